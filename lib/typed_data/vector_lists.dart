/// A list of 16-byte vectors, over a list of their lanes.
abstract final class _VectorList<E> extends _ListView<E>
    implements TypedDataList<E> {
  _TypedList<num> get _lanes;

  ByteBuffer get buffer => _lanes.buffer;
  int get offsetInBytes => _lanes.offsetInBytes;
  int get lengthInBytes => _lanes.lengthInBytes;
  int get elementSizeInBytes => 16;

  set first(E value) {
    this[isEmpty ? _throwNoElement() : 0] = value;
  }

  set last(E value) {
    this[isEmpty ? _throwNoElement() : length - 1] = value;
  }

  void setAll(int index, Iterable<E> iterable) {
    if (iterable is List) {
      return setRange(index, index + iterable.length, iterable);
    }
    for (final element in iterable) {
      this[index++] = element;
    }
  }

  void setRange(int start, int end, Iterable<E> iterable, [int skipCount = 0]) {
    _lanes._checkWritable();
    _copyInto<E>(this, start, end, iterable, skipCount);
  }

  void fillRange(int start, int end, [E? fillValue]) {
    final value = fillValue ?? null as E;
    _lanes._checkWritable();
    _checkSlice(start, end, length);
    for (var i = start; i < end; i++) {
      this[i] = value;
    }
  }

  void sort([int compare(E a, E b)?]) {
    _lanes._checkWritable();
    _sortView<E>(this, compare);
  }

  void shuffle([Random? random]) {
    _lanes._checkWritable();
    _shuffle<E>(this, random);
  }
}

final class Float32x4List extends _VectorList<Float32x4> {
  static const int bytesPerElement = 16;

  final Float32List _lanes;

  Float32x4List._(this._lanes);

  factory Float32x4List(int length) =>
      Float32x4List._(Float32List(_checkNotNegative(length) * 4));

  factory Float32x4List.fromList(List<Float32x4> elements) =>
      Float32x4List(elements.length)..setAll(0, elements);

  factory Float32x4List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asFloat32x4List(offsetInBytes, length);

  factory Float32x4List.sublistView(
    TypedData data, [
    int start = 0,
    int? end,
  ]) => data.buffer.asFloat32x4List(
    _sublistOffset(data, start),
    _sublistLength(data, start, end, bytesPerElement),
  );

  int get length => _lanes.length ~/ 4;

  Float32x4 operator [](int index) {
    final at = _checkBounds(index, length) * 4;
    return Float32x4(
      _lanes[at],
      _lanes[at + 1],
      _lanes[at + 2],
      _lanes[at + 3],
    );
  }

  void operator []=(int index, Float32x4 value) {
    _lanes._checkWritable();
    final at = _checkBounds(index, length) * 4;
    _lanes[at] = value.x;
    _lanes[at + 1] = value.y;
    _lanes[at + 2] = value.z;
    _lanes[at + 3] = value.w;
  }

  Float32x4List asUnmodifiableView() =>
      Float32x4List._(_lanes.asUnmodifiableView());

  Float32x4List sublist(int start, [int? end]) => Float32x4List._(
    _lanes.sublist(start * 4, _checkSlice(start, end, length) * 4),
  );
}

final class Int32x4List extends _VectorList<Int32x4> {
  static const int bytesPerElement = 16;

  final Int32List _lanes;

  Int32x4List._(this._lanes);

  factory Int32x4List(int length) =>
      Int32x4List._(Int32List(_checkNotNegative(length) * 4));

  factory Int32x4List.fromList(List<Int32x4> elements) =>
      Int32x4List(elements.length)..setAll(0, elements);

  factory Int32x4List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asInt32x4List(offsetInBytes, length);

  factory Int32x4List.sublistView(TypedData data, [int start = 0, int? end]) =>
      data.buffer.asInt32x4List(
        _sublistOffset(data, start),
        _sublistLength(data, start, end, bytesPerElement),
      );

  int get length => _lanes.length ~/ 4;

  Int32x4 operator [](int index) {
    final at = _checkBounds(index, length) * 4;
    return Int32x4(_lanes[at], _lanes[at + 1], _lanes[at + 2], _lanes[at + 3]);
  }

  void operator []=(int index, Int32x4 value) {
    _lanes._checkWritable();
    final at = _checkBounds(index, length) * 4;
    _lanes[at] = value.x;
    _lanes[at + 1] = value.y;
    _lanes[at + 2] = value.z;
    _lanes[at + 3] = value.w;
  }

  Int32x4List asUnmodifiableView() =>
      Int32x4List._(_lanes.asUnmodifiableView());

  Int32x4List sublist(int start, [int? end]) => Int32x4List._(
    _lanes.sublist(start * 4, _checkSlice(start, end, length) * 4),
  );
}

final class Float64x2List extends _VectorList<Float64x2> {
  static const int bytesPerElement = 16;

  final Float64List _lanes;

  Float64x2List._(this._lanes);

  factory Float64x2List(int length) =>
      Float64x2List._(Float64List(_checkNotNegative(length) * 2));

  factory Float64x2List.fromList(List<Float64x2> elements) =>
      Float64x2List(elements.length)..setAll(0, elements);

  factory Float64x2List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => buffer.asFloat64x2List(offsetInBytes, length);

  factory Float64x2List.sublistView(
    TypedData data, [
    int start = 0,
    int? end,
  ]) => data.buffer.asFloat64x2List(
    _sublistOffset(data, start),
    _sublistLength(data, start, end, bytesPerElement),
  );

  int get length => _lanes.length ~/ 2;

  Float64x2 operator [](int index) {
    final at = _checkBounds(index, length) * 2;
    return Float64x2(_lanes[at], _lanes[at + 1]);
  }

  void operator []=(int index, Float64x2 value) {
    _lanes._checkWritable();
    final at = _checkBounds(index, length) * 2;
    _lanes[at] = value.x;
    _lanes[at + 1] = value.y;
  }

  Float64x2List asUnmodifiableView() =>
      Float64x2List._(_lanes.asUnmodifiableView());

  Float64x2List sublist(int start, [int? end]) => Float64x2List._(
    _lanes.sublist(start * 2, _checkSlice(start, end, length) * 2),
  );
}
