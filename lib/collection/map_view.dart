/// Hands every operation on to another map.
class MapView<K, V> implements Map<K, V> {
  final Map<K, V> _map;

  const MapView(Map<K, V> map) : _map = map;

  int get length => _map.length;
  bool get isEmpty => _map.isEmpty;
  bool get isNotEmpty => _map.isNotEmpty;
  Iterable<K> get keys => _map.keys;
  Iterable<V> get values => _map.values;
  Iterable<MapEntry<K, V>> get entries => _map.entries;

  V? operator [](Object? key) => _map[key];
  bool containsKey(Object? key) => _map.containsKey(key);
  bool containsValue(Object? value) => _map.containsValue(value);
  void forEach(void action(K key, V value)) => _map.forEach(action);
  Map<RK, RV> cast<RK, RV>() => _map.cast<RK, RV>();
  String toString() => _map.toString();

  Map<K2, V2> map<K2, V2>(MapEntry<K2, V2> transform(K key, V value)) =>
      _map.map<K2, V2>(transform);

  void operator []=(K key, V value) {
    _map[key] = value;
  }

  V putIfAbsent(K key, V ifAbsent()) => _map.putIfAbsent(key, ifAbsent);

  V update(K key, V update(V value), {V Function()? ifAbsent}) =>
      _map.update(key, update, ifAbsent: ifAbsent);

  void updateAll(V update(K key, V value)) => _map.updateAll(update);
  void addAll(Map<K, V> other) => _map.addAll(other);
  void addEntries(Iterable<MapEntry<K, V>> entries) => _map.addEntries(entries);
  V? remove(Object? key) => _map.remove(key);
  void removeWhere(bool test(K key, V value)) => _map.removeWhere(test);
  void clear() => _map.clear();
}
