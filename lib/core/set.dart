/// Distinct elements. The sets made here keep them in order of insertion.
abstract interface class Set<E> implements Iterable<E> {
  factory Set() => _HashSet<E>(_HashTable(true));
  factory Set.identity() => _HashSet<E>(_HashTable(false));

  factory Set.of(Iterable<E> elements) =>
      _HashSet<E>(_tableOfElements(elements));

  factory Set.from(Iterable elements) =>
      _HashSet<E>(_checkedElements<E>(elements));

  factory Set.unmodifiable(Iterable<E> elements) =>
      UnmodifiableSetView<E>(Set<E>.of(elements));

  static Set<T> castFrom<S, T>(Set<S> source, {Set<R> Function<R>()? newSet}) =>
      _CastSet<S, T>(source, newSet);

  Set<R> cast<R>();
  bool contains(Object? value);
  bool containsAll(Iterable<Object?> other);
  E? lookup(Object? object);
  Set<E> union(Set<E> other);
  Set<E> intersection(Set<Object?> other);
  Set<E> difference(Set<Object?> other);

  bool add(E value);
  void addAll(Iterable<E> elements);
  bool remove(Object? value);
  void removeAll(Iterable<Object?> elements);
  void retainAll(Iterable<Object?> elements);
  void removeWhere(bool test(E element));
  void retainWhere(bool test(E element));
  void clear();
}

/// What follows from a set's basic members.
abstract class _SetBase<E> extends Iterable<E> implements Set<E> {
  const _SetBase();

  bool get isEmpty => length == 0;

  Set<R> cast<R>() => _CastSet<E, R>(this, null);

  bool containsAll(Iterable<Object?> other) {
    for (final element in other) {
      if (!contains(element)) return false;
    }
    return true;
  }

  String toString() => Iterable.iterableToFullString(this, '{', '}');
}

/// A set that is kept in a [_HashTable], whose values it does not use.
abstract class _TableSet<E> extends _SetBase<E> implements SetBase<E> {
  const _TableSet();

  _HashTable get _table;

  /// An unmodifiable set refuses even the changes that would do nothing.
  _HashTable get _modifiableTable => _throwUnmodifiableSet();

  int get length => _table.length;
  Iterator<E> get iterator => _KeyIterator<E>(this, _table);
  bool contains(Object? value) => _table.has(value);
  E? lookup(Object? object) => _trust<E?>(_table.storedKey(object));

  Set<E> toSet() => _setOf(_copyTable());

  Set<E> union(Set<E> other) {
    final table = _copyTable();
    _putAll(table, other);
    return _setOf(table);
  }

  Set<E> intersection(Set<Object?> other) => _select(other, true);
  Set<E> difference(Set<Object?> other) => _select(other, false);

  bool add(E value) => _modifiableTable.put(value, null);

  void addAll(Iterable<E> elements) {
    _putAll(_modifiableTable, elements);
  }

  bool remove(Object? value) =>
      !identical(_modifiableTable.remove(value), _absent);

  void removeAll(Iterable<Object?> elements) {
    final table = _modifiableTable;
    for (final element in elements) {
      table.remove(element);
    }
  }

  void retainAll(Iterable<Object?> elements) {
    final table = _modifiableTable;
    final kept = table.emptyCopy();
    for (final element in elements) {
      if (table.has(element)) kept.put(element, null);
    }
    retainWhere((element) => kept.has(element));
  }

  void removeWhere(bool test(E element)) {
    final table = _modifiableTable;
    final keys = _mapKeys(table._entries);
    for (var remaining = table.length; remaining > 0; remaining--) {
      final version = table._version;
      final element = _trust<E>(table.keyOf(_cursorNext(keys)));
      final isDoomed = test(element);
      table.checkVersion(version, this);
      if (isDoomed) table.remove(element);
    }
  }

  void retainWhere(bool test(E element)) {
    removeWhere((element) => !test(element));
  }

  void clear() {
    _modifiableTable.clear();
  }

  /// A modifiable set of the same kind as this one.
  Set<E> _setOf(_HashTable table) => _HashSet<E>(table);

  _HashTable _copyTable() {
    final table = _table.emptyCopy();
    _putAll(table, this);
    return table;
  }

  /// The elements for which `other.contains` gives [isInOther].
  Set<E> _select(Set<Object?> other, bool isInOther) {
    final table = _table.emptyCopy();
    for (final element in this) {
      if (other.contains(element) == isInOther) table.put(element, null);
    }
    return _setOf(table);
  }
}

final class _HashSet<E> extends _TableSet<E> implements LinkedHashSet<E> {
  final _HashTable _table;

  _HashSet(this._table);

  _HashTable get _modifiableTable => _table;
}

/// What a constant set literal evaluates to. Its table is built on first use.
final class _ConstantSet<E> extends _TableSet<E> {
  final List<E> _elements;
  _HashTable? _index = null;

  const _ConstantSet(this._elements);

  _HashTable get _table => _index ??= _tableOf(_elements, _elements);
}

_HashTable _tableOfElements(Iterable<Object?> elements) {
  final table = _HashTable(true);
  _putAll(table, elements);
  return table;
}

_HashTable _checkedElements<E>(Iterable<Object?> elements) {
  final table = _HashTable(true);
  for (final element in elements) {
    table.put(element as E, null);
  }
  return table;
}

void _putAll(_HashTable table, Iterable<Object?> elements) {
  for (final element in elements) {
    table.put(element, null);
  }
}
