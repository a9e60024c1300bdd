// Views that show the changes of their source, and refuse any of their own.

class UnmodifiableListView<E> extends _ListView<E> implements ListBase<E> {
  final Iterable<E> _source;

  UnmodifiableListView(Iterable<E> source) : _source = source;

  int get length => _source.length;
  E operator [](int index) => _source.elementAt(index);
  List<R> cast<R>() => UnmodifiableListView<R>(_source.cast<R>());
}

class UnmodifiableSetView<E> extends SetBase<E> {
  final Set<E> _source;

  UnmodifiableSetView(Set<E> source) : _source = source;

  int get length => _source.length;
  Iterator<E> get iterator => _source.iterator;
  bool contains(Object? element) => _source.contains(element);
  E? lookup(Object? element) => _source.lookup(element);
  Set<E> toSet() => _source.toSet();

  bool add(E value) => _throwUnmodifiableSet();
  void addAll(Iterable<E> elements) => _throwUnmodifiableSet();
  bool remove(Object? value) => _throwUnmodifiableSet();
  void removeAll(Iterable<Object?> elements) => _throwUnmodifiableSet();
  void retainAll(Iterable<Object?> elements) => _throwUnmodifiableSet();
  void removeWhere(bool test(E element)) => _throwUnmodifiableSet();
  void retainWhere(bool test(E element)) => _throwUnmodifiableSet();
  void clear() => _throwUnmodifiableSet();
}
