// The results of `cast`: views that check each element on its way in or out.

final class _CastIterable<E> extends Iterable<E> implements _View {
  final Iterable<Object?> _source;

  _CastIterable(this._source);

  Iterator<E> get iterator => _CastIterator<E>(_source.iterator);
  bool get _knowsLength => _hasKnownLength(_source);
  int get length => _source.length;
  bool get isEmpty => _source.isEmpty;
  E get first => _source.first as E;
  E get last => _source.last as E;
  E get single => _source.single as E;
  E elementAt(int index) => _source.elementAt(index) as E;
  bool contains(Object? element) => _source.contains(element);
  Iterable<E> take(int count) => _CastIterable<E>(_source.take(count));
  Iterable<E> skip(int count) => _CastIterable<E>(_source.skip(count));
  Iterable<R> cast<R>() => _CastIterable<R>(_source);

  E lastWhere(bool test(E element), {E orElse()?}) {
    // The source's own `orElse` would have to give one of its elements.
    if (orElse != null) return super.lastWhere(test, orElse: orElse);
    return _source.lastWhere((element) => test(element as E)) as E;
  }
}

final class _CastIterator<E> implements Iterator<E> {
  final Iterator<Object?> _source;

  _CastIterator(this._source);

  E get current => _source.current as E;
  Object? get _element => _source._element as E;
  bool moveNext() => _source.moveNext();
}

final class _CastList<S, E> extends _ListView<E> implements ListBase<E> {
  final List<S> _source;

  _CastList(this._source);

  int get length => _source.length;
  E operator [](int index) => _source[index] as E;
  bool contains(Object? element) => _source.contains(element);
  List<R> cast<R>() => _CastList<S, R>(_source);

  void operator []=(int index, E value) {
    _source[index] = value as S;
  }

  set first(E value) {
    _source.first = value as S;
  }

  set last(E value) {
    _source.last = value as S;
  }

  set length(int newLength) {
    _source.length = newLength;
  }

  void setAll(int index, Iterable<E> iterable) =>
      _source.setAll(index, _CastIterable<S>(iterable));

  void setRange(
    int start,
    int end,
    Iterable<E> iterable, [
    int skipCount = 0,
  ]) => _source.setRange(start, end, _CastIterable<S>(iterable), skipCount);

  void fillRange(int start, int end, [E? fillValue]) =>
      _source.fillRange(start, end, fillValue as S);

  void sort([int compare(E a, E b)?]) =>
      _source.sort(compare == null ? null : (a, b) => compare(a as E, b as E));

  void shuffle([Random? random]) => _source.shuffle(random);

  void add(E value) => _source.add(value as S);

  void addAll(Iterable<E> iterable) =>
      _source.addAll(_CastIterable<S>(iterable));

  void insert(int index, E element) => _source.insert(index, element as S);

  void insertAll(int index, Iterable<E> iterable) =>
      _source.insertAll(index, _CastIterable<S>(iterable));

  void replaceRange(int start, int end, Iterable<E> replacements) =>
      _source.replaceRange(start, end, _CastIterable<S>(replacements));

  void clear() => _source.clear();
  bool remove(Object? value) => _source.remove(value);
  E removeAt(int index) => _source.removeAt(index) as E;
  E removeLast() => _source.removeLast() as E;
  void removeRange(int start, int end) => _source.removeRange(start, end);

  void removeWhere(bool test(E element)) =>
      _source.removeWhere((element) => test(element as E));

  void retainWhere(bool test(E element)) =>
      _source.retainWhere((element) => test(element as E));
}

final class _CastSet<S, E> extends _SetBase<E> {
  final Set<S> _source;
  final Set<R> Function<R>()? _newSet;

  _CastSet(this._source, this._newSet);

  int get length => _source.length;
  Iterator<E> get iterator => _CastIterator<E>(_source.iterator);
  bool contains(Object? value) => _source.contains(value);
  E? lookup(Object? object) => _source.lookup(object) as E;
  Set<R> cast<R>() => _CastSet<S, R>(_source, _newSet);

  Set<E> toSet() => _collect(this);
  Set<E> union(Set<E> other) => _collect(followedBy(other));

  Set<E> intersection(Set<Object?> other) => _newSet == null
      ? _CastSet<S, E>(_source.intersection(other), null)
      : _collect(where((element) => other.contains(element)));

  Set<E> difference(Set<Object?> other) => _newSet == null
      ? _CastSet<S, E>(_source.difference(other), null)
      : _collect(where((element) => !other.contains(element)));

  bool add(E value) => _source.add(value as S);

  void addAll(Iterable<E> elements) =>
      _source.addAll(_CastIterable<S>(elements));

  bool remove(Object? value) => _source.remove(value);
  void removeAll(Iterable<Object?> elements) => _source.removeAll(elements);
  void retainAll(Iterable<Object?> elements) => _source.retainAll(elements);

  void removeWhere(bool test(E element)) =>
      _source.removeWhere((element) => test(element as E));

  void retainWhere(bool test(E element)) =>
      _source.retainWhere((element) => test(element as E));

  void clear() => _source.clear();

  Set<E> _collect(Iterable<E> elements) {
    final newSet = _newSet;
    return (newSet == null ? Set<E>() : newSet<E>())..addAll(elements);
  }
}

final class _CastMap<SK, SV, K, V> extends _MapBase<K, V>
    implements MapBase<K, V> {
  final Map<SK, SV> _source;

  _CastMap(this._source);

  int get length => _source.length;
  Iterable<K> get keys => _CastIterable<K>(_source.keys);
  Iterable<V> get values => _CastIterable<V>(_source.values);

  Iterable<MapEntry<K, V>> get entries => _source.entries.map(
    (entry) => MapEntry<K, V>(entry.key as K, entry.value as V),
  );

  V? operator [](Object? key) => _source[key] as V?;
  bool containsKey(Object? key) => _source.containsKey(key);
  bool containsValue(Object? value) => _source.containsValue(value);
  Map<RK, RV> cast<RK, RV>() => _CastMap<SK, SV, RK, RV>(_source);

  void operator []=(K key, V value) {
    _source[key as SK] = value as SV;
  }

  V putIfAbsent(K key, V ifAbsent()) =>
      _source.putIfAbsent(key as SK, () => ifAbsent() as SV) as V;

  V update(K key, V update(V value), {V ifAbsent()?}) =>
      _source.update(
            key as SK,
            (value) => update(value as V) as SV,
            ifAbsent: ifAbsent == null ? null : () => ifAbsent() as SV,
          )
          as V;

  void addAll(Map<K, V> other) => _source.addAll(_CastMap<K, V, SK, SV>(other));
  V? remove(Object? key) => _source.remove(key) as V?;
  void clear() => _source.clear();
}
