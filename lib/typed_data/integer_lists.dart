// Each list keeps as many low bits of what is stored as it has room for.

/// Signed 16-bit integers.
final class Int16List extends _TypedIntList {
  static const int bytesPerElement = 2;

  Int16List._(super.array, super.length, super.isReadOnly);

  factory Int16List(int length) =>
      Int16List._(_newInt16Array(_checkNotNegative(length)), length, false);

  factory Int16List.fromList(List<int> elements) =>
      Int16List(elements.length).._copyFrom(elements, 0);

  factory Int16List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asInt16List(offsetInBytes, length);

  factory Int16List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asInt16List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetInt16(_array, _checkBounds(index, _length));

  Int16List asUnmodifiableView() => Int16List._(_array, _length, true);

  Int16List sublist(int start, [int? end]) =>
      Int16List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

/// Unsigned 16-bit integers.
final class Uint16List extends _TypedIntList {
  static const int bytesPerElement = 2;

  Uint16List._(super.array, super.length, super.isReadOnly);

  factory Uint16List(int length) =>
      Uint16List._(_newUint16Array(_checkNotNegative(length)), length, false);

  factory Uint16List.fromList(List<int> elements) =>
      Uint16List(elements.length).._copyFrom(elements, 0);

  factory Uint16List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asUint16List(offsetInBytes, length);

  factory Uint16List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asUint16List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetUint16(_array, _checkBounds(index, _length));

  Uint16List asUnmodifiableView() => Uint16List._(_array, _length, true);

  Uint16List sublist(int start, [int? end]) =>
      Uint16List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

/// Signed 32-bit integers.
final class Int32List extends _TypedIntList {
  static const int bytesPerElement = 4;

  Int32List._(super.array, super.length, super.isReadOnly);

  factory Int32List(int length) =>
      Int32List._(_newInt32Array(_checkNotNegative(length)), length, false);

  factory Int32List.fromList(List<int> elements) =>
      Int32List(elements.length).._copyFrom(elements, 0);

  factory Int32List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asInt32List(offsetInBytes, length);

  factory Int32List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asInt32List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetInt32(_array, _checkBounds(index, _length));

  Int32List asUnmodifiableView() => Int32List._(_array, _length, true);

  Int32List sublist(int start, [int? end]) =>
      Int32List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

/// Unsigned 32-bit integers.
final class Uint32List extends _TypedIntList {
  static const int bytesPerElement = 4;

  Uint32List._(super.array, super.length, super.isReadOnly);

  factory Uint32List(int length) =>
      Uint32List._(_newUint32Array(_checkNotNegative(length)), length, false);

  factory Uint32List.fromList(List<int> elements) =>
      Uint32List(elements.length).._copyFrom(elements, 0);

  factory Uint32List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asUint32List(offsetInBytes, length);

  factory Uint32List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asUint32List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  @pragma('reifold:always-inline')
  int operator [](int index) =>
      _arrayGetUint32(_array, _checkBounds(index, _length));

  Uint32List asUnmodifiableView() => Uint32List._(_array, _length, true);

  Uint32List sublist(int start, [int? end]) =>
      Uint32List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

@pragma('reifold:intrinsic', 'array.newInt16')
external Object _newInt16Array(int length);
@pragma('reifold:intrinsic', 'array.newUint16')
external Object _newUint16Array(int length);
@pragma('reifold:intrinsic', 'array.newInt32')
external Object _newInt32Array(int length);
@pragma('reifold:intrinsic', 'array.newUint32')
external Object _newUint32Array(int length);
@pragma('reifold:intrinsic', 'array.getInt16')
external int _arrayGetInt16(Object array, int index);
@pragma('reifold:intrinsic', 'array.getUint16')
external int _arrayGetUint16(Object array, int index);
@pragma('reifold:intrinsic', 'array.getInt32')
external int _arrayGetInt32(Object array, int index);
@pragma('reifold:intrinsic', 'array.getUint32')
external int _arrayGetUint32(Object array, int index);
