/// A hash map that keeps its keys in order of insertion, as map literals do.
abstract final class LinkedHashMap<K, V> implements Map<K, V> {
  factory LinkedHashMap({
    bool Function(K, K)? equals,
    int Function(K)? hashCode,
    bool Function(dynamic)? isValidKey,
  }) => _HashMap<K, V>(_tableWith<K>(equals, hashCode, isValidKey));

  factory LinkedHashMap.identity() => _HashMap<K, V>(_HashTable(false));

  factory LinkedHashMap.of(Map<K, V> other) =>
      _HashMap<K, V>(_tableOfMap(other));

  factory LinkedHashMap.from(Map<dynamic, dynamic> other) =>
      _HashMap<K, V>(_checkedTable<K, V>(other));

  factory LinkedHashMap.fromEntries(Iterable<MapEntry<K, V>> entries) =>
      _HashMap<K, V>(_tableOfEntries(entries));

  factory LinkedHashMap.fromIterable(
    Iterable iterable, {
    K Function(dynamic element)? key,
    V Function(dynamic element)? value,
  }) {
    final table = _HashTable(true);
    _putMapped<K, V>(iterable, key, value, table.put);
    return _HashMap<K, V>(table);
  }

  factory LinkedHashMap.fromIterables(Iterable<K> keys, Iterable<V> values) {
    final table = _HashTable(true);
    _putPaired(keys, values, table.put);
    return _HashMap<K, V>(table);
  }
}
