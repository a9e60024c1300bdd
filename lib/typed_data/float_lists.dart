/// Single-precision numbers. A value is stored as the nearest of them.
final class Float32List extends _TypedFloatList {
  static const int bytesPerElement = 4;

  Float32List._(super.array, super.length, super.isReadOnly);

  factory Float32List(int length) =>
      Float32List._(_newFloat32Array(_checkNotNegative(length)), length, false);

  factory Float32List.fromList(List<double> elements) =>
      Float32List(elements.length).._copyFrom(elements, 0);

  factory Float32List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asFloat32List(offsetInBytes, length);

  factory Float32List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asFloat32List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  Float32List asUnmodifiableView() => Float32List._(_array, _length, true);

  Float32List sublist(int start, [int? end]) =>
      Float32List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

/// Double-precision numbers.
final class Float64List extends _TypedFloatList {
  static const int bytesPerElement = 8;

  Float64List._(super.array, super.length, super.isReadOnly);

  factory Float64List(int length) =>
      Float64List._(_newFloat64Array(_checkNotNegative(length)), length, false);

  factory Float64List.fromList(List<double> elements) =>
      Float64List(elements.length).._copyFrom(elements, 0);

  factory Float64List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asFloat64List(offsetInBytes, length);

  factory Float64List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asFloat64List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  Float64List asUnmodifiableView() => Float64List._(_array, _length, true);

  Float64List sublist(int start, [int? end]) =>
      Float64List(_checkSlice(start, end, _length) - start)
        .._copyFrom(this, start);
}

@pragma('reifold:intrinsic', 'array.newFloat32')
external Object _newFloat32Array(int length);
@pragma('reifold:intrinsic', 'array.newFloat64')
external Object _newFloat64Array(int length);
