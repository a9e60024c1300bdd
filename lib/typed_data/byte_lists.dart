// Unless it is clamped, a list keeps the low eight bits of what is stored.

/// Signed bytes.
final class Int8List extends _TypedIntList {
  static const int bytesPerElement = 1;

  Int8List._(super.array, super.length, super.isReadOnly);

  factory Int8List(int length) =>
      Int8List._(_newInt8Array(_checkNotNegative(length)), length, false);

  factory Int8List.fromList(List<int> elements) =>
      Int8List(elements.length).._copyFrom(elements, 0);

  factory Int8List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asInt8List(offsetInBytes, length);

  factory Int8List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asInt8List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetInt8(_array, _checkBounds(index, _length));

  Int8List asUnmodifiableView() => Int8List._(_array, _length, true);

  Int8List sublist(int start, [int? end]) =>
      Int8List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

/// Unsigned bytes.
final class Uint8List extends _TypedIntList {
  static const int bytesPerElement = 1;

  Uint8List._(super.array, super.length, super.isReadOnly);

  factory Uint8List(int length) =>
      Uint8List._(_newUint8Array(_checkNotNegative(length)), length, false);

  factory Uint8List.fromList(List<int> elements) =>
      Uint8List(elements.length).._copyFrom(elements, 0);

  factory Uint8List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asUint8List(offsetInBytes, length);

  factory Uint8List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asUint8List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetUint8(_array, _checkBounds(index, _length));

  Uint8List asUnmodifiableView() => Uint8List._(_array, _length, true);

  Uint8List sublist(int start, [int? end]) =>
      Uint8List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

/// Unsigned bytes. A value outside 0 to 255 is stored as the nearer of the two.
final class Uint8ClampedList extends _TypedIntList {
  static const int bytesPerElement = 1;

  Uint8ClampedList._(super.array, super.length, super.isReadOnly);

  factory Uint8ClampedList(int length) => Uint8ClampedList._(
    _newUint8ClampedArray(_checkNotNegative(length)),
    length,
    false,
  );

  factory Uint8ClampedList.fromList(List<int> elements) =>
      Uint8ClampedList(elements.length).._copyFrom(elements, 0);

  factory Uint8ClampedList.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asUint8ClampedList(offsetInBytes, length);

  factory Uint8ClampedList.sublistView(
    TypedData data, [
    int start = 0,
    int? end,
  ]) => data.buffer.asUint8ClampedList(
    _sublistOffset(data, start),
    _sublistLength(data, start, end, bytesPerElement),
  );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetUint8(_array, _checkBounds(index, _length));

  Uint8ClampedList asUnmodifiableView() =>
      Uint8ClampedList._(_array, _length, true);

  Uint8ClampedList sublist(int start, [int? end]) =>
      Uint8ClampedList(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

@pragma('reifold:intrinsic', 'array.newInt8')
external Object _newInt8Array(int length);
@pragma('reifold:intrinsic', 'array.newUint8')
external Object _newUint8Array(int length);
@pragma('reifold:intrinsic', 'array.newUint8Clamped')
external Object _newUint8ClampedArray(int length);
@pragma('reifold:intrinsic', 'array.getInt8')
external int _arrayGetInt8(Object array, int index);
@pragma('reifold:intrinsic', 'array.getUint8')
external int _arrayGetUint8(Object array, int index);
