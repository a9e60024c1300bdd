/// An indexed sequence: both the interface, and the class of JavaScript arrays.
///
/// The bodies here run on arrays alone. Any class may implement the interface,
/// so it has no private members, and another list is never taken for an array.
abstract interface class List<E> extends Iterable<E> {
  factory List.empty({bool growable = false}) {
    final list = <E>[];
    if (!growable) _markFixedLength(list);
    return list;
  }

  factory List.filled(int length, E fill, {bool growable = false}) {
    final list = <E>[];
    _growTo(list, length, fill);
    if (!growable) _markFixedLength(list);
    return list;
  }

  factory List.generate(
    int length,
    E generator(int index), {
    bool growable = true,
  }) {
    _checkRange(length, 0, _longestList);
    final list = <E>[];
    for (var i = 0; i < length; i++) {
      _listPush(list, generator(i));
    }
    if (!growable) _markFixedLength(list);
    return list;
  }

  factory List.of(Iterable<E> elements, {bool growable = true}) {
    final list = <E>[];
    _pushAll(list, elements);
    if (!growable) _markFixedLength(list);
    return list;
  }

  factory List.from(Iterable elements, {bool growable = true}) {
    final list = <E>[for (final element in elements) element as E];
    if (!growable) _markFixedLength(list);
    return list;
  }

  factory List.unmodifiable(Iterable elements) {
    final list = List<E>.from(elements);
    _markUnmodifiable(list);
    return list;
  }

  static List<T> castFrom<S, T>(List<S> source) => _CastList<S, T>(source);

  static void copyRange<T>(
    List<T> target,
    int at,
    List<T> source, [
    int? start,
    int? end,
  ]) {
    final from = start ?? 0;
    final count = _checkSlice(from, end, source.length) - from;
    if (at + count > target.length) {
      throw ArgumentError.value(target, 'target', 'The elements do not fit');
    }
    final elements = _copySlice(source, from, from + count);
    for (var i = 0; i < count; i++) {
      target[at + i] = _trust<T>(_listGet(elements, i));
    }
  }

  static void writeIterable<T>(List<T> target, int at, Iterable<T> source) {
    var index = _checkRange(at, 0, target.length, 'at');
    for (final element in source) {
      if (index == target.length)
        throw IndexError.withLength(index, index, indexable: target);
      target[index++] = element;
    }
  }

  // Reading.

  @pragma('reifold:intrinsic', 'list.length')
  external int get length;

  bool get isEmpty => _listLength(this) == 0;
  bool get isNotEmpty => _listLength(this) != 0;

  @pragma('reifold:always-inline')
  E operator [](int index) =>
      _listGet(this, _checkBounds(index, _listLength(this)));

  E elementAt(int index) =>
      _listGet(this, _checkBounds(index, _listLength(this)));

  E get first => _listGet(this, _checkNotEmpty(this, 0));
  E get last => _listGet(this, _checkNotEmpty(this, _listLength(this) - 1));

  E get single => _listLength(this) > 1
      ? _throwTooManyElements()
      : _listGet(this, _checkNotEmpty(this, 0));

  Iterator<E> get iterator => _ListIterator<E>(this, _listLength(this));

  // Searching.

  bool contains(Object? element) => _indexOf(this, element, 0) >= 0;

  @pragma('reifold:unchecked')
  int indexOf(E element, [int start = 0]) =>
      _indexOf(this, element, start < 0 ? 0 : start);

  @pragma('reifold:unchecked')
  int lastIndexOf(E element, [int? start]) =>
      _lastIndexWhere<E>(this, (candidate) => candidate == element, start);

  int indexWhere(bool test(E element), [int start = 0]) =>
      _indexWhere<E>(this, test, start);

  int lastIndexWhere(bool test(E element), [int? start]) =>
      _lastIndexWhere<E>(this, test, start);

  E firstWhere(bool test(E element), {E orElse()?}) {
    final length = _listLength(this);
    for (var i = 0; i < length; i++) {
      final element = _listGet(this, i);
      if (test(element)) return element;
      _checkSameLength(this, length);
    }
    return orElse == null ? _throwNoElement() : orElse();
  }

  E lastWhere(bool test(E element), {E orElse()?}) =>
      _lastWhere<E>(this, test, orElse);

  bool any(bool test(E element)) {
    final length = _listLength(this);
    for (var i = 0; i < length; i++) {
      if (test(_listGet(this, i))) return true;
      _checkSameLength(this, length);
    }
    return false;
  }

  bool every(bool test(E element)) {
    final length = _listLength(this);
    for (var i = 0; i < length; i++) {
      if (!test(_listGet(this, i))) return false;
      _checkSameLength(this, length);
    }
    return true;
  }

  // Going through all the elements.

  void forEach(void action(E element)) {
    final length = _listLength(this);
    for (var i = 0; i < length; i++) {
      action(_listGet(this, i));
      _checkSameLength(this, length);
    }
  }

  T fold<T>(T initialValue, T combine(T previousValue, E element)) {
    final length = _listLength(this);
    var value = initialValue;
    for (var i = 0; i < length; i++) {
      value = combine(value, _listGet(this, i));
      _checkSameLength(this, length);
    }
    return value;
  }

  E reduce(E combine(E value, E element)) {
    final length = _listLength(this);
    var value = _listGet(this, _checkNotEmpty(this, 0));
    for (var i = 1; i < length; i++) {
      value = combine(value, _listGet(this, i));
      _checkSameLength(this, length);
    }
    return value;
  }

  String join([String separator = '']) {
    var text = '';
    for (var i = 0; i < _listLength(this); i++) {
      if (i > 0) text += separator;
      text += '${_listGet(this, i)}';
    }
    return text;
  }

  String toString() => _describeCollection(this, '[', ']', () => join(', '));

  // Views and copies.

  List<R> cast<R>() => _CastList<E, R>(this);
  Map<int, E> asMap() => _ListMap<E>(this);
  Iterable<E> get reversed => _ReversedIterable<E>(this);

  Iterable<T> map<T>(T toElement(E e)) =>
      _MappedIndexedIterable<E, T>(this, toElement);

  Iterable<E> take(int count) =>
      _Slice<E>(this, 0, _checkNotNegative(count, 'end'));
  Iterable<E> skip(int count) =>
      _Slice<E>(this, _checkNotNegative(count, 'start'), null);

  Iterable<E> getRange(int start, int end) =>
      _Slice<E>(this, start, _checkSlice(start, end, _listLength(this)));

  List<E> sublist(int start, [int? end]) {
    final copy = <E>[];
    _pushSlice(copy, this, start, _checkSlice(start, end, _listLength(this)));
    return copy;
  }

  List<E> toList({bool growable = true}) {
    final copy = <E>[];
    _pushSlice(copy, this, 0, _listLength(this));
    if (!growable) _markFixedLength(copy);
    return copy;
  }

  List<E> operator +(List<E> other) {
    final both = <E>[];
    _pushSlice(both, this, 0, _listLength(this));
    _pushAll(both, other);
    return both;
  }

  // Changing elements.

  @pragma('reifold:always-inline')
  void operator []=(int index, E value) {
    _checkModifiable(this);
    _listSet(this, _checkBounds(index, _listLength(this)), value);
  }

  set first(E value) {
    final index = _checkNotEmpty(this, 0);
    _checkModifiable(this);
    _listSet(this, index, value);
  }

  set last(E value) {
    final index = _checkNotEmpty(this, _listLength(this) - 1);
    _checkModifiable(this);
    _listSet(this, index, value);
  }

  void setAll(int index, Iterable<E> iterable) {
    _checkModifiable(this);
    var next = _checkRange(index, 0, _listLength(this), 'index');
    for (final element in iterable) {
      _listSet(this, _checkBounds(next++, _listLength(this)), element);
    }
  }

  void setRange(int start, int end, Iterable<E> iterable, [int skipCount = 0]) {
    _setRange(this, start, end, iterable, skipCount);
  }

  void fillRange(int start, int end, [E? fillValue]) {
    _checkModifiable(this);
    _checkSlice(start, end, _listLength(this));
    _listFill(this, fillValue ?? null as E, start, end);
  }

  void sort([int compare(E a, E b)?]) {
    _checkModifiable(this);
    _sortList<E>(this, compare ?? _compareNaturally);
  }

  void shuffle([Random? random]) {
    _checkModifiable(this);
    _shuffle<E>(this, random);
  }

  // Changing the length.

  set length(int newLength) {
    _checkGrowable(this);
    if (newLength > _listLength(this)) {
      _growTo(this, newLength, null as E);
    } else {
      _listSetLength(this, _checkNotNegative(newLength));
    }
  }

  @pragma('reifold:always-inline')
  void add(E value) {
    _checkGrowable(this);
    _listPush(this, value);
  }

  void addAll(Iterable<E> iterable) {
    _checkGrowable(this);
    if (identical(iterable, this) && _listLength(this) > 0) {
      _throwConcurrentModification(this);
    }
    _pushAll(this, iterable);
  }

  void insert(int index, E element) {
    _checkGrowable(this);
    _listInsert(this, _checkRange(index, 0, _listLength(this)), element);
  }

  void insertAll(int index, Iterable<E> iterable) {
    _replaceRange(this, index, index, iterable);
  }

  void replaceRange(int start, int end, Iterable<E> replacements) {
    _replaceRange(this, start, end, replacements);
  }

  void clear() {
    _checkGrowable(this);
    _listSetLength(this, 0);
  }

  bool remove(Object? value) {
    _checkGrowable(this);
    final index = _indexOf(this, value, 0);
    if (index < 0) return false;
    _listRemove(this, index, 1);
    return true;
  }

  E removeAt(int index) {
    _checkGrowable(this);
    final element = _listGet(
      this,
      _checkRange(index, 0, _listLength(this) - 1),
    );
    _listRemove(this, index, 1);
    return element;
  }

  E removeLast() {
    _checkGrowable(this);
    if (_listLength(this) == 0) _throwIndexError(-1, 0);
    return _listPop(this);
  }

  void removeRange(int start, int end) {
    _checkGrowable(this);
    _listRemove(
      this,
      start,
      _checkSlice(start, end, _listLength(this)) - start,
    );
  }

  void removeWhere(bool test(E element)) {
    _filter<E>(this, test, false);
  }

  void retainWhere(bool test(E element)) {
    _filter<E>(this, test, true);
  }
}
