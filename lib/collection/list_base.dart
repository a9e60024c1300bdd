typedef ListMixin<E> = ListBase<E>;

/// A list that needs only `length`, `length=`, `[]` and `[]=`. It grows through
/// [add] alone, which a list of elements that cannot be null must override.
///
/// A mixin class has no superclass, so it borrows [Iterable]'s members from a
/// [_Slice]. Any class may implement this one, so it has no private members.
abstract mixin class ListBase<E> implements List<E> {
  const ListBase();

  static String listToString(List<Object?> list) =>
      Iterable.iterableToFullString(list, '[', ']');

  // Reading.

  Iterator<E> get iterator => _IndexedIterator<E>(this, length);
  bool get isEmpty => length == 0;
  bool get isNotEmpty => !isEmpty;
  E elementAt(int index) => this[index];
  E get first => length == 0 ? _throwNoElement() : this[0];
  E get last => length == 0 ? _throwNoElement() : this[length - 1];

  E get single {
    if (length == 0) _throwNoElement();
    return length > 1 ? _throwTooManyElements() : this[0];
  }

  // Searching.

  bool contains(Object? element) => _whole<E>(this).contains(element);
  bool any(bool test(E element)) => _whole<E>(this).any(test);
  bool every(bool test(E element)) => _whole<E>(this).every(test);

  E firstWhere(bool test(E element), {E Function()? orElse}) =>
      _whole<E>(this).firstWhere(test, orElse: orElse);

  E lastWhere(bool test(E element), {E Function()? orElse}) =>
      _lastWhere<E>(this, test, orElse);

  E singleWhere(bool test(E element), {E Function()? orElse}) =>
      _whole<E>(this).singleWhere(test, orElse: orElse);

  int indexOf(Object? element, [int start = 0]) =>
      _indexWhere<E>(this, (candidate) => candidate == element, start);

  int lastIndexOf(Object? element, [int? start]) =>
      _lastIndexWhere<E>(this, (candidate) => candidate == element, start);

  int indexWhere(bool test(E element), [int start = 0]) =>
      _indexWhere<E>(this, test, start);

  int lastIndexWhere(bool test(E element), [int? start]) =>
      _lastIndexWhere<E>(this, test, start);

  // Going through all the elements.

  void forEach(void action(E element)) => _whole<E>(this).forEach(action);

  T fold<T>(T initialValue, T combine(T previousValue, E element)) =>
      _whole<E>(this).fold<T>(initialValue, combine);

  E reduce(E combine(E previousValue, E element)) =>
      _whole<E>(this).reduce(combine);

  String join([String separator = '']) => _join(this, separator);
  String toString() => listToString(this);

  // Views and copies.

  List<R> cast<R>() => _CastList<E, R>(this);
  Map<int, E> asMap() => _ListMap<E>(this);
  Iterable<E> get reversed => _ReversedIterable<E>(this);
  Iterable<E> where(bool test(E element)) => _WhereIterable<E>(this, test);
  Iterable<T> whereType<T>() => _WhereTypeIterable<T>(this);
  Iterable<E> followedBy(Iterable<E> other) => _ChainedIterable<E>(this, other);

  Iterable<T> map<T>(T f(E element)) => _MappedIndexedIterable<E, T>(this, f);

  Iterable<T> expand<T>(Iterable<T> f(E element)) =>
      _ExpandedIterable<E, T>(this, f);

  Iterable<E> take(int count) =>
      _Slice<E>(this, 0, _checkNotNegative(count, 'end'));
  Iterable<E> skip(int count) =>
      _Slice<E>(this, _checkNotNegative(count, 'start'), null);

  Iterable<E> takeWhile(bool test(E element)) =>
      _TakeWhileIterable<E>(this, test);

  Iterable<E> skipWhile(bool test(E element)) =>
      _SkipWhileIterable<E>(this, test);

  Iterable<E> getRange(int start, int end) =>
      _Slice<E>(this, start, _checkSlice(start, end, length));

  List<E> sublist(int start, [int? end]) =>
      List<E>.of(getRange(start, _checkSlice(start, end, length)));

  List<E> toList({bool growable = true}) =>
      List<E>.of(_whole<E>(this), growable: growable);

  Set<E> toSet() => Set<E>.of(_whole<E>(this));
  List<E> operator +(List<E> other) => [...this, ...other];

  // Changing elements.

  set first(E value) {
    if (length == 0) _throwNoElement();
    this[0] = value;
  }

  set last(E value) {
    if (length == 0) _throwNoElement();
    this[length - 1] = value;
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
    _copyInto<E>(this, start, end, iterable, skipCount);
  }

  void fillRange(int start, int end, [E? fill]) {
    final value = fill as E;
    _checkSlice(start, end, length);
    for (var i = start; i < end; i++) {
      this[i] = value;
    }
  }

  void sort([int Function(E a, E b)? compare]) => _sortView<E>(this, compare);
  void shuffle([Random? random]) => _shuffle<E>(this, random);

  // Changing the length.

  void add(E element) {
    this[length++] = element;
  }

  void addAll(Iterable<E> iterable) {
    for (final element in iterable) {
      add(element);
    }
  }

  void insert(int index, E element) {
    final end = length;
    _checkRange(index, 0, end, 'index');
    add(element);
    if (index == end) return;
    setRange(index + 1, end + 1, this, index);
    this[index] = element;
  }

  void insertAll(int index, Iterable<E> iterable) {
    if (_checkRange(index, 0, length, 'index') == length)
      return addAll(iterable);
    _spliceView<E>(this, index, index, iterable);
  }

  void replaceRange(int start, int end, Iterable<E> newContents) {
    _spliceView<E>(this, start, _checkSlice(start, end, length), newContents);
  }

  void clear() {
    length = 0;
  }

  bool remove(Object? element) {
    for (var i = 0; i < length; i++) {
      if (this[i] != element) continue;
      _closeGap<E>(this, i, i + 1);
      return true;
    }
    return false;
  }

  E removeAt(int index) {
    final element = this[index];
    _closeGap<E>(this, index, index + 1);
    return element;
  }

  E removeLast() {
    if (length == 0) _throwNoElement();
    final element = this[length - 1];
    length--;
    return element;
  }

  void removeRange(int start, int end) {
    if (_checkSlice(start, end, length) > start) _closeGap<E>(this, start, end);
  }

  void removeWhere(bool test(E element)) => _filterView<E>(this, test, false);
  void retainWhere(bool test(E element)) => _filterView<E>(this, test, true);
}

Iterable<E> _whole<E>(List<E> list) => _Slice<E>(list, 0, null);

void _closeGap<E>(List<E> list, int start, int end) {
  final length = list.length;
  for (var i = end; i < length; i++) {
    list[i - (end - start)] = list[i];
  }
  list.length = length - (end - start);
}

void _spliceView<E>(List<E> list, int start, int end, Iterable<E> elements) {
  final length = list.length;
  final incoming = List<E>.of(elements);
  if (list.length != length) _throwConcurrentModification(list);
  final newEnd = start + incoming.length;
  if (newEnd < end) _closeGap<E>(list, newEnd, end);
  if (newEnd > end) {
    // Any element will do to make room, since all are overwritten.
    for (var i = end; i < newEnd; i++) {
      list.add(incoming.last);
    }
    list.setRange(newEnd, list.length, list, end);
  }
  if (incoming.isNotEmpty) list.setRange(start, newEnd, incoming);
}

void _filterView<E>(List<E> list, bool test(E element), bool keep) {
  final kept = <E>[
    for (final element in _whole<E>(list))
      if (test(element) == keep) element,
  ];
  if (kept.length == list.length) return;
  list.setRange(0, kept.length, kept);
  list.length = kept.length;
}
