/// A view of some of the bytes of a [ByteBuffer].
abstract final class TypedData {
  ByteBuffer get buffer;
  int get offsetInBytes;
  int get lengthInBytes;
  int get elementSizeInBytes;
}

/// A list of fixed length whose elements are kept as bytes.
abstract final class TypedDataList<E> implements TypedData, List<E> {}

/// A list over one of JavaScript's typed arrays.
abstract final class _TypedList<E extends num> extends _ListView<E>
    implements TypedDataList<E>, _JSObject {
  final Object _array;
  final int _firstLength;
  final bool _isReadOnly;

  _TypedList(this._array, this._firstLength, this._isReadOnly);

  @pragma('reifold:always-inline')
  int get _length => _typedLength(_array, _firstLength);

  _Foreign get _raw => _isReadOnly ? _foreign(_array) : _share(_array, this);

  int get length => _length;
  ByteBuffer get buffer => ByteBuffer._(_arrayBuffer(_array), _isReadOnly);
  int get offsetInBytes => _arrayOffset(_array);
  int get lengthInBytes => _length * elementSizeInBytes;
  int get elementSizeInBytes => _arrayElementSize(_array);

  set first(E value) {
    this[isEmpty ? _throwNoElement() : 0] = value;
  }

  set last(E value) {
    this[isEmpty ? _throwNoElement() : _length - 1] = value;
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
    _checkWritable();
    if (iterable is! _TypedList<E>) {
      return _copyInto<E>(this, start, end, iterable, skipCount);
    }
    final count = _checkSlice(start, end, _length) - start;
    final sourceEnd = _checkNotNegative(skipCount, 'skipCount') + count;
    if (sourceEnd > iterable._length) throw StateError('Too few elements');
    _arrayCopy(_array, start, iterable._array, skipCount, sourceEnd);
  }

  void fillRange(int start, int end, [E? fillValue]) {
    final value = fillValue ?? null as E;
    _checkWritable();
    _arrayFill(_array, value, start, _checkSlice(start, end, _length));
  }

  void sort([int compare(E a, E b)?]) {
    _checkWritable();
    if (compare == null) return _arraySort(_array);
    _sortView<E>(this, compare);
  }

  void shuffle([Random? random]) {
    _checkWritable();
    _shuffle<E>(this, random);
  }

  @pragma('reifold:always-inline')
  void _checkWritable() {
    if (_isReadOnly) _throwUnmodifiable();
  }

  /// Fills a new list with as many elements of [source] as it takes.
  void _copyFrom(List<num> source, int start) {
    if (source is _TypedList<num>) {
      return _arrayCopy(_array, 0, source._array, start, start + _length);
    }
    for (var i = 0; i < _length; i++) {
      _arraySet(_array, i, source[start + i]);
    }
  }
}

/// Each subclass reads its own elements, so that their range is known.
abstract final class _TypedIntList extends _TypedList<int> {
  _TypedIntList(super.array, super.length, super.isReadOnly);

  @pragma('reifold:always-inline')
  void operator []=(int index, int value) {
    _checkWritable();
    _arraySet(_array, _checkBounds(index, _length), value);
  }
}

abstract final class _TypedFloatList extends _TypedList<double> {
  _TypedFloatList(super.array, super.length, super.isReadOnly);

  @pragma('reifold:always-inline')
  double operator [](int index) =>
      _arrayGetFloat(_array, _checkBounds(index, _length));

  @pragma('reifold:always-inline')
  void operator []=(int index, double value) {
    _checkWritable();
    _arraySet(_array, _checkBounds(index, _length), value);
  }
}

@pragma('reifold:always-inline')
@pragma('reifold:if-foreign', '_sharedLength')
int _typedLength(Object array, int firstLength) => firstLength;

/// JavaScript can resize or detach a buffer that it shares.
@pragma('reifold:always-inline')
int _sharedLength(Object array, int firstLength) => _arrayLength(array);

/// Where the element [start] of [data] lies in its buffer.
int _sublistOffset(TypedData data, int start) =>
    data.offsetInBytes + start * data.elementSizeInBytes;

/// How many elements of [size] bytes make up those of [data] in the range.
int _sublistLength(TypedData data, int start, int? end, int size) {
  final count = data.lengthInBytes ~/ data.elementSizeInBytes;
  final bytes =
      (_checkSlice(start, end, count) - start) * data.elementSizeInBytes;
  if (bytes % size == 0) return bytes ~/ size;
  _throwArgumentError('The range does not hold a whole number of elements');
}

@pragma('reifold:intrinsic', 'array.getFloat')
external double _arrayGetFloat(Object array, int index);
@pragma('reifold:intrinsic', 'array.set')
external void _arraySet(Object array, int index, num value);
@pragma('reifold:intrinsic', 'array.fill')
external void _arrayFill(Object array, num value, int start, int end);
@pragma('reifold:intrinsic', 'array.copy')
external void _arrayCopy(Object to, int index, Object from, int start, int end);
@pragma('reifold:intrinsic', 'array.sort')
external void _arraySort(Object array);
@pragma('reifold:intrinsic', 'array.length')
external int _arrayLength(Object array);
@pragma('reifold:intrinsic', 'array.elementSize')
external int _arrayElementSize(Object array);
@pragma('reifold:intrinsic', 'array.offset')
external int _arrayOffset(Object array);
@pragma('reifold:intrinsic', 'array.buffer')
external Object _arrayBuffer(Object array);
