/// A map that is kept in a [_HashTable].
abstract class _TableMap<K, V> extends _MapBase<K, V> {
  const _TableMap();

  _HashTable get _table;

  int get length => _table.length;
  Iterable<K> get keys => _MapKeys<K>(this);
  Iterable<V> get values => _MapValues<V>(this);
  Iterable<MapEntry<K, V>> get entries => _MapEntries<K, V>(this);

  V? operator [](Object? key) => _trust<V?>(_table.valueOf(key));
  bool containsKey(Object? key) => _table.has(key);

  void forEach(void action(K key, V value)) {
    final table = _table;
    final version = table._version;
    final keys = _mapKeys(table._entries);
    final values = _mapValues(table._entries);
    for (var remaining = table.length; remaining > 0; remaining--) {
      final key = table.keyOf(_cursorNext(keys));
      action(_trust<K>(key), _trust<V>(_cursorNext(values)));
      table.checkVersion(version, this);
    }
  }

  void operator []=(K key, V value) {
    _beforeChange();
    _table.put(key, value);
  }

  V? remove(Object? key) {
    _beforeChange();
    final value = _table.remove(key);
    return identical(value, _absent) ? null : _trust<V>(value);
  }

  void clear() {
    _beforeChange();
    _table.clear();
  }
}

final class _HashMap<K, V> extends _TableMap<K, V>
    implements LinkedHashMap<K, V>, MapBase<K, V> {
  final _HashTable _table;

  _HashMap(this._table);
}

/// What a constant map literal evaluates to. Its table is built on first use.
final class _ConstantMap<K, V> extends _TableMap<K, V> {
  final List<K> _keys;
  final List<V> _values;
  _HashTable? _index = null;

  const _ConstantMap(this._keys, this._values);

  _HashTable get _table => _index ??= _tableOf(_keys, _values);

  void _beforeChange() => _throwUnmodifiableMap();
}

/// Takes two arrays of one length.
@pragma('reifold:never-inline')
_HashTable _tableOf(List<Object?> keys, List<Object?> values) {
  final table = _HashTable(true);
  for (var i = 0; i < _listLength(keys); i++) {
    table.put(_listGet(keys, i), _listGet(values, i));
  }
  return table;
}

/// A live view of the keys, the values or the entries of a map.
abstract class _MapPart<E> extends Iterable<E> implements _View {
  final _TableMap<Object?, Object?> _map;

  _MapPart(this._map);

  bool get _knowsLength => true;
  int get length => _map.length;
  bool get isEmpty => _map.isEmpty;
}

final class _MapKeys<K> extends _MapPart<K> {
  _MapKeys(super.map);

  Iterator<K> get iterator => _KeyIterator<K>(_map, _map._table);
  bool contains(Object? element) => _map.containsKey(element);
}

final class _MapValues<V> extends _MapPart<V> {
  _MapValues(super.map);

  Iterator<V> get iterator => _ValueIterator<V>(_map, _map._table);
}

final class _MapEntries<K, V> extends _MapPart<MapEntry<K, V>> {
  _MapEntries(super.map);

  Iterator<MapEntry<K, V>> get iterator =>
      _EntryIterator<K, V>(_map, _map._table);
}
