/// A hash map that promises no order of its keys.
abstract final class HashMap<K, V> implements Map<K, V> {
  factory HashMap({
    bool Function(K, K)? equals,
    int Function(K)? hashCode,
    bool Function(dynamic)? isValidKey,
  }) => _UnorderedMap<K, V>(_tableWith<K>(equals, hashCode, isValidKey));

  factory HashMap.identity() => _UnorderedMap<K, V>(_HashTable(false));

  factory HashMap.of(Map<K, V> other) =>
      _UnorderedMap<K, V>(_tableOfMap(other));

  factory HashMap.from(Map<dynamic, dynamic> other) =>
      _UnorderedMap<K, V>(_checkedTable<K, V>(other));

  factory HashMap.fromEntries(Iterable<MapEntry<K, V>> entries) =>
      _UnorderedMap<K, V>(_tableOfEntries(entries));

  factory HashMap.fromIterable(
    Iterable iterable, {
    K Function(dynamic element)? key,
    V Function(dynamic element)? value,
  }) {
    final table = _HashTable(true);
    _putMapped<K, V>(iterable, key, value, table.put);
    return _UnorderedMap<K, V>(table);
  }

  factory HashMap.fromIterables(Iterable<K> keys, Iterable<V> values) {
    final table = _HashTable(true);
    _putPaired(keys, values, table.put);
    return _UnorderedMap<K, V>(table);
  }
}

final class _UnorderedMap<K, V> extends _TableMap<K, V>
    implements HashMap<K, V>, MapBase<K, V> {
  final _HashTable _table;

  _UnorderedMap(this._table);
}
