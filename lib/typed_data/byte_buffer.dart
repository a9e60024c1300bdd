/// The bytes under typed lists and [ByteData]s, any number of which may share it.
final class ByteBuffer implements _JSObject {
  /// JavaScript's `ArrayBuffer`.
  final Object _bytes;

  /// Whether it came from an unmodifiable view, and so gives only such views.
  final bool _isReadOnly;

  ByteBuffer._(this._bytes, this._isReadOnly);

  _Foreign get _raw => _isReadOnly ? _foreign(_bytes) : _share(_bytes, this);

  int get lengthInBytes => _bufferLength(_bytes);

  bool operator ==(Object other) =>
      other is ByteBuffer && identical(_bytes, other._bytes);

  int get hashCode => _identityHash(_bytes);

  ByteData asByteData([int offsetInBytes = 0, int? length]) =>
      ByteData._(this, offsetInBytes, _fit(offsetInBytes, length, 1));

  Int8List asInt8List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 1);
    final array = _viewInt8Array(_bytes, offsetInBytes, count);
    return Int8List._(array, count, _isReadOnly);
  }

  Uint8List asUint8List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 1);
    final array = _viewUint8Array(_bytes, offsetInBytes, count);
    return Uint8List._(array, count, _isReadOnly);
  }

  Uint8ClampedList asUint8ClampedList([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 1);
    final array = _viewUint8ClampedArray(_bytes, offsetInBytes, count);
    return Uint8ClampedList._(array, count, _isReadOnly);
  }

  Int16List asInt16List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 2);
    final array = _viewInt16Array(_bytes, offsetInBytes, count);
    return Int16List._(array, count, _isReadOnly);
  }

  Uint16List asUint16List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 2);
    final array = _viewUint16Array(_bytes, offsetInBytes, count);
    return Uint16List._(array, count, _isReadOnly);
  }

  Int32List asInt32List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 4);
    final array = _viewInt32Array(_bytes, offsetInBytes, count);
    return Int32List._(array, count, _isReadOnly);
  }

  Uint32List asUint32List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 4);
    final array = _viewUint32Array(_bytes, offsetInBytes, count);
    return Uint32List._(array, count, _isReadOnly);
  }

  Float32List asFloat32List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 4);
    final array = _viewFloat32Array(_bytes, offsetInBytes, count);
    return Float32List._(array, count, _isReadOnly);
  }

  Float64List asFloat64List([int offsetInBytes = 0, int? length]) {
    final count = _fit(offsetInBytes, length, 8);
    final array = _viewFloat64Array(_bytes, offsetInBytes, count);
    return Float64List._(array, count, _isReadOnly);
  }

  Float32x4List asFloat32x4List([int offsetInBytes = 0, int? length]) {
    final count = length ?? (lengthInBytes - offsetInBytes) ~/ 16;
    return Float32x4List._(asFloat32List(offsetInBytes, count * 4));
  }

  Int32x4List asInt32x4List([int offsetInBytes = 0, int? length]) {
    final count = length ?? (lengthInBytes - offsetInBytes) ~/ 16;
    return Int32x4List._(asInt32List(offsetInBytes, count * 4));
  }

  Float64x2List asFloat64x2List([int offsetInBytes = 0, int? length]) {
    final count = length ?? (lengthInBytes - offsetInBytes) ~/ 16;
    return Float64x2List._(asFloat64List(offsetInBytes, count * 2));
  }

  Int64List asInt64List([int offsetInBytes = 0, int? length]) =>
      _throwNo64Bits();

  Uint64List asUint64List([int offsetInBytes = 0, int? length]) =>
      _throwNo64Bits();

  /// The length of a view whose elements have [size] bytes, if it fits.
  int _fit(int offset, int? length, int size) {
    final room =
        (lengthInBytes - _checkRange(offset, 0, lengthInBytes)) ~/ size;
    if (offset % size != 0) {
      throw RangeError.value(
        offset,
        'offsetInBytes',
        'Not a multiple of $size',
      );
    }
    return length == null ? room : _checkRange(length, 0, room);
  }
}

@pragma('reifold:intrinsic', 'buffer.length')
external int _bufferLength(Object buffer);
@pragma('reifold:intrinsic', 'array.viewInt8')
external Object _viewInt8Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewUint8')
external Object _viewUint8Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewUint8Clamped')
external Object _viewUint8ClampedArray(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewInt16')
external Object _viewInt16Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewUint16')
external Object _viewUint16Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewInt32')
external Object _viewInt32Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewUint32')
external Object _viewUint32Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewFloat32')
external Object _viewFloat32Array(Object buffer, int offset, int length);
@pragma('reifold:intrinsic', 'array.viewFloat64')
external Object _viewFloat64Array(Object buffer, int offset, int length);
