typedef MapMixin<K, V> = MapBase<K, V>;

/// A map that needs only the members that are abstract here.
///
/// Any class may implement this one, so it has no private members.
abstract mixin class MapBase<K, V> implements Map<K, V> {
  const MapBase();

  static String mapToString(Map<Object?, Object?> m) => _describeMap(m);

  Iterable<K> get keys;
  V? operator [](Object? key);
  void operator []=(K key, V value);
  V? remove(Object? key);
  void clear();

  int get length => keys.length;
  bool get isEmpty => keys.isEmpty;
  bool get isNotEmpty => keys.isNotEmpty;
  Iterable<V> get values => _ValuesByKey<K, V>(this);

  Iterable<MapEntry<K, V>> get entries =>
      keys.map((key) => MapEntry<K, V>(key, this[key] as V));

  bool containsKey(Object? key) => keys.contains(key);

  bool containsValue(Object? value) {
    for (final key in keys) {
      if (this[key] == value) return true;
    }
    return false;
  }

  void forEach(void action(K key, V value)) {
    for (final key in keys) {
      action(key, this[key] as V);
    }
  }

  Map<RK, RV> cast<RK, RV>() => _CastMap<K, V, RK, RV>(this);

  Map<K2, V2> map<K2, V2>(MapEntry<K2, V2> transform(K key, V value)) =>
      Map<K2, V2>.fromEntries(
        keys.map((key) => transform(key, this[key] as V)),
      );

  String toString() => mapToString(this);

  V putIfAbsent(K key, V ifAbsent()) =>
      containsKey(key) ? this[key] as V : this[key] = ifAbsent();

  V update(K key, V update(V value), {V Function()? ifAbsent}) {
    if (containsKey(key)) return this[key] = update(this[key] as V);
    if (ifAbsent == null) _throwMissingKey(key);
    return this[key] = ifAbsent();
  }

  void updateAll(V update(K key, V value)) {
    for (final key in keys) {
      this[key] = update(key, this[key] as V);
    }
  }

  void addAll(Map<K, V> other) {
    other.forEach((key, value) {
      this[key] = value;
    });
  }

  void addEntries(Iterable<MapEntry<K, V>> newEntries) {
    for (final entry in newEntries) {
      this[entry.key] = entry.value;
    }
  }

  void removeWhere(bool test(K key, V value)) {
    final doomed = <Object?>[
      for (final key in keys)
        if (test(key, this[key] as V)) key,
    ];
    for (final key in doomed) {
      remove(key);
    }
  }
}

/// A live view: it asks the map for its keys each time.
final class _ValuesByKey<K, V> extends Iterable<V> implements _View {
  final Map<K, V> _map;

  _ValuesByKey(this._map);

  bool get _knowsLength => true;
  int get length => _map.length;
  bool get isEmpty => _map.isEmpty;
  V get first => _map[_map.keys.first] as V;
  V get last => _map[_map.keys.last] as V;
  V get single => _map[_map.keys.single] as V;

  Iterator<V> get iterator =>
      _MappedIterator<K, V>(_map.keys.iterator, (key) => _map[key] as V);
}
