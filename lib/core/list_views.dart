/// A list that is not an array. It needs `length` and `[]`, and is unmodifiable
/// unless a subclass says otherwise.
abstract class _ListView<E> extends _IndexedIterable<E> implements List<E> {
  E elementAt(int index) => this[index];

  int indexOf(Object? element, [int start = 0]) =>
      _indexWhere<E>(this, (candidate) => candidate == element, start);

  int lastIndexOf(Object? element, [int? start]) =>
      _lastIndexWhere<E>(this, (candidate) => candidate == element, start);

  int indexWhere(bool test(E element), [int start = 0]) =>
      _indexWhere<E>(this, test, start);

  int lastIndexWhere(bool test(E element), [int? start]) =>
      _lastIndexWhere<E>(this, test, start);

  List<R> cast<R>() => _CastList<E, R>(this);
  Map<int, E> asMap() => _ListMap<E>(this);
  Iterable<E> get reversed => _ReversedIterable<E>(this);

  Iterable<E> getRange(int start, int end) =>
      _Slice<E>(this, start, _checkSlice(start, end, length));

  List<E> sublist(int start, [int? end]) =>
      getRange(start, end ?? length).toList();

  List<E> operator +(List<E> other) => [...this, ...other];

  String toString() => Iterable.iterableToFullString(this, '[', ']');

  void operator []=(int index, E value) => _throwUnmodifiable();
  set first(E value) => _throwUnmodifiable();
  set last(E value) => _throwUnmodifiable();
  set length(int newLength) => _throwUnmodifiable('change the length of');
  void setAll(int index, Iterable<E> iterable) => _throwUnmodifiable();
  void fillRange(int start, int end, [E? fillValue]) => _throwUnmodifiable();
  void sort([int compare(E a, E b)?]) => _throwUnmodifiable();
  void shuffle([Random? random]) => _throwUnmodifiable();
  void add(E value) => _throwUnmodifiable('add to');
  void addAll(Iterable<E> iterable) => _throwUnmodifiable('add to');
  void insert(int index, E element) => _throwUnmodifiable('add to');
  void insertAll(int index, Iterable<E> iterable) =>
      _throwUnmodifiable('add to');
  void clear() => _throwUnmodifiable('clear');
  bool remove(Object? value) => _throwUnmodifiable('remove from');
  E removeAt(int index) => _throwUnmodifiable('remove from');
  E removeLast() => _throwUnmodifiable('remove from');
  void removeRange(int start, int end) => _throwUnmodifiable('remove from');
  void removeWhere(bool test(E element)) => _throwUnmodifiable('remove from');
  void retainWhere(bool test(E element)) => _throwUnmodifiable('remove from');

  void setRange(
    int start,
    int end,
    Iterable<E> iterable, [
    int skipCount = 0,
  ]) => _throwUnmodifiable();

  void replaceRange(int start, int end, Iterable<E> replacements) =>
      _throwUnmodifiable('remove from');
}

int _indexWhere<E>(List<E> list, bool test(E element), int start) {
  for (var i = start < 0 ? 0 : start; i < list.length; i++) {
    if (test(list[i])) return i;
  }
  return -1;
}

int _lastIndexWhere<E>(List<E> list, bool test(E element), int? start) {
  final last = list.length - 1;
  for (var i = start == null || start > last ? last : start; i >= 0; i--) {
    if (test(list[i])) return i;
  }
  return -1;
}

/// `setRange`, through `[]=`. The elements are copied first, because they may
/// come from [list] itself.
void _copyInto<E>(
  List<E> list,
  int start,
  int end,
  Iterable<E> elements,
  int skipCount,
) {
  final count = _checkSlice(start, end, list.length) - start;
  if (count == 0) return;
  final copy = _copySlice(
    elements,
    _checkNotNegative(skipCount, 'skipCount'),
    skipCount + count,
  );
  if (_listLength(copy) != count) throw StateError('Too few elements');
  for (var i = 0; i < count; i++) {
    list[start + i] = _itemAt<E>(copy, i);
  }
}

/// `sort`, through `[]` and `[]=`.
void _sortView<E>(List<E> list, int compare(E a, E b)?) {
  final sorted = <E>[for (var i = 0; i < list.length; i++) list[i]];
  _sortList<E>(sorted, compare ?? _compareNaturally);
  for (var i = 0; i < sorted.length; i++) {
    list[i] = sorted[i];
  }
}

/// The result of [List.asMap].
final class _ListMap<E> extends _MapBase<int, E>
    implements UnmodifiableMapBase<int, E> {
  final List<E> _list;

  _ListMap(this._list);

  int get length => _list.length;
  Iterable<int> get keys => _ListIndices(_list);
  Iterable<E> get values => _Slice<E>(_list, 0, null);

  bool containsKey(Object? key) => key is int && key >= 0 && key < _list.length;
  E? operator [](Object? key) => containsKey(key) ? _list[key as int] : null;

  void _beforeChange() => _throwUnmodifiableMap();
  void operator []=(int key, E value) => _throwUnmodifiableMap();
  E? remove(Object? key) => _throwUnmodifiableMap();
  void clear() => _throwUnmodifiableMap();
}

final class _ListIndices extends _IndexedIterable<int> {
  final List<Object?> _list;

  _ListIndices(this._list);

  int get length => _list.length;
  int elementAt(int index) => _checkIndex(index, length, this);
}
