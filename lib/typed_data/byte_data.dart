/// The order of the bytes of a number.
final class Endian {
  static const Endian big = Endian._(false);
  static const Endian little = Endian._(true);

  /// The order that typed lists use.
  static final Endian host =
      Uint16List.fromList([1]).buffer.asUint8List()[0] == 1 ? little : big;

  final bool _isLittle;

  const Endian._(this._isLittle);
}

/// Bytes in which a number of any kind can be read or written at any offset.
final class ByteData implements TypedData, _JSObject {
  final ByteBuffer buffer;
  final int offsetInBytes;
  final int lengthInBytes;

  /// JavaScript's `DataView`.
  final Object _view;

  ByteData._(this.buffer, this.offsetInBytes, this.lengthInBytes)
    : _view = _newView(buffer._bytes, offsetInBytes, lengthInBytes);

  ByteData._over(
    this._view,
    this.buffer,
    this.offsetInBytes,
    this.lengthInBytes,
  );

  factory ByteData(int length) =>
      ByteData._(Uint8List(length).buffer, 0, length);

  factory ByteData.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asByteData(offsetInBytes, length);

  factory ByteData.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asByteData(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, 1),
      );

  int get elementSizeInBytes => 1;

  _Foreign get _raw => _share(_view, this);

  ByteData asUnmodifiableView() => ByteData._(
    ByteBuffer._(buffer._bytes, true),
    offsetInBytes,
    lengthInBytes,
  );

  int getInt8(int byteOffset) =>
      _getInt8(_view, _readable(byteOffset, 1), false);

  void setInt8(int byteOffset, int value) =>
      _setInt8(_view, _writable(byteOffset, 1), value, false);

  int getUint8(int byteOffset) =>
      _getUint8(_view, _readable(byteOffset, 1), false);

  void setUint8(int byteOffset, int value) =>
      _setUint8(_view, _writable(byteOffset, 1), value, false);

  int getInt16(int byteOffset, [Endian endian = Endian.big]) =>
      _getInt16(_view, _readable(byteOffset, 2), endian._isLittle);

  void setInt16(int byteOffset, int value, [Endian endian = Endian.big]) =>
      _setInt16(_view, _writable(byteOffset, 2), value, endian._isLittle);

  int getUint16(int byteOffset, [Endian endian = Endian.big]) =>
      _getUint16(_view, _readable(byteOffset, 2), endian._isLittle);

  void setUint16(int byteOffset, int value, [Endian endian = Endian.big]) =>
      _setUint16(_view, _writable(byteOffset, 2), value, endian._isLittle);

  int getInt32(int byteOffset, [Endian endian = Endian.big]) =>
      _getInt32(_view, _readable(byteOffset, 4), endian._isLittle);

  void setInt32(int byteOffset, int value, [Endian endian = Endian.big]) =>
      _setInt32(_view, _writable(byteOffset, 4), value, endian._isLittle);

  int getUint32(int byteOffset, [Endian endian = Endian.big]) =>
      _getUint32(_view, _readable(byteOffset, 4), endian._isLittle);

  void setUint32(int byteOffset, int value, [Endian endian = Endian.big]) =>
      _setUint32(_view, _writable(byteOffset, 4), value, endian._isLittle);

  double getFloat32(int byteOffset, [Endian endian = Endian.big]) =>
      _getFloat32(_view, _readable(byteOffset, 4), endian._isLittle);

  void setFloat32(int byteOffset, double value, [Endian endian = Endian.big]) =>
      _setFloat32(_view, _writable(byteOffset, 4), value, endian._isLittle);

  double getFloat64(int byteOffset, [Endian endian = Endian.big]) =>
      _getFloat64(_view, _readable(byteOffset, 8), endian._isLittle);

  void setFloat64(int byteOffset, double value, [Endian endian = Endian.big]) =>
      _setFloat64(_view, _writable(byteOffset, 8), value, endian._isLittle);

  int getInt64(int byteOffset, [Endian endian = Endian.big]) =>
      _throwNo64Bits();

  void setInt64(int byteOffset, int value, [Endian endian = Endian.big]) =>
      _throwNo64Bits();

  int getUint64(int byteOffset, [Endian endian = Endian.big]) =>
      _throwNo64Bits();

  void setUint64(int byteOffset, int value, [Endian endian = Endian.big]) =>
      _throwNo64Bits();

  int _readable(int offset, int size) =>
      _checkRange(offset, 0, lengthInBytes - size);

  int _writable(int offset, int size) =>
      buffer._isReadOnly ? _throwUnmodifiable() : _readable(offset, size);
}

@pragma('reifold:intrinsic', 'view.new')
external Object _newView(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'view.getInt8')
external int _getInt8(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setInt8')
external void _setInt8(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getUint8')
external int _getUint8(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setUint8')
external void _setUint8(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getInt16')
external int _getInt16(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setInt16')
external void _setInt16(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getUint16')
external int _getUint16(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setUint16')
external void _setUint16(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getInt32')
external int _getInt32(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setInt32')
external void _setInt32(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getUint32')
external int _getUint32(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setUint32')
external void _setUint32(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getFloat32')
external double _getFloat32(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setFloat32')
external void _setFloat32(Object view, int offset, num value, bool isLittle);
@pragma('reifold:intrinsic', 'view.getFloat64')
external double _getFloat64(Object view, int offset, bool isLittle);
@pragma('reifold:intrinsic', 'view.setFloat64')
external void _setFloat64(Object view, int offset, num value, bool isLittle);
