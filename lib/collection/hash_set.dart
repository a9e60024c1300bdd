/// A hash set that promises no order of its elements.
abstract final class HashSet<E> implements Set<E> {
  factory HashSet({
    bool Function(E, E)? equals,
    int Function(E)? hashCode,
    bool Function(dynamic)? isValidKey,
  }) => _UnorderedSet<E>(_tableWith<E>(equals, hashCode, isValidKey));

  factory HashSet.identity() => _UnorderedSet<E>(_HashTable(false));

  factory HashSet.of(Iterable<E> elements) =>
      _UnorderedSet<E>(_tableOfElements(elements));

  factory HashSet.from(Iterable<dynamic> elements) =>
      _UnorderedSet<E>(_checkedElements<E>(elements));
}

final class _UnorderedSet<E> extends _TableSet<E> implements HashSet<E> {
  final _HashTable _table;

  _UnorderedSet(this._table);

  _HashTable get _modifiableTable => _table;

  Set<E> _setOf(_HashTable table) => _UnorderedSet<E>(table);
}
