/// A hash set that keeps its elements in order of insertion, as literals do.
abstract final class LinkedHashSet<E> implements Set<E> {
  factory LinkedHashSet({
    bool Function(E, E)? equals,
    int Function(E)? hashCode,
    bool Function(dynamic)? isValidKey,
  }) => _HashSet<E>(_tableWith<E>(equals, hashCode, isValidKey));

  factory LinkedHashSet.identity() => _HashSet<E>(_HashTable(false));

  factory LinkedHashSet.of(Iterable<E> elements) =>
      _HashSet<E>(_tableOfElements(elements));

  factory LinkedHashSet.from(Iterable<dynamic> elements) =>
      _HashSet<E>(_checkedElements<E>(elements));
}
