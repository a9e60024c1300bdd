/// Shows the changes of its source, and refuses any of its own.
class UnmodifiableMapView<K, V> extends MapView<K, V>
    with _RefusesChanges<K, V> {
  UnmodifiableMapView(super.map);

  Map<RK, RV> cast<RK, RV>() =>
      UnmodifiableMapView<RK, RV>(_map.cast<RK, RV>());
}

/// An unmodifiable map that needs only `keys` and `[]`.
abstract class UnmodifiableMapBase<K, V> = MapBase<K, V>
    with _RefusesChanges<K, V>;

mixin _RefusesChanges<K, V> implements Map<K, V> {
  void operator []=(K key, V value) => _throwUnmodifiableMap();
  V putIfAbsent(K key, V ifAbsent()) => _throwUnmodifiableMap();
  void updateAll(V update(K key, V value)) => _throwUnmodifiableMap();
  void addAll(Map<K, V> other) => _throwUnmodifiableMap();
  void addEntries(Iterable<MapEntry<K, V>> entries) => _throwUnmodifiableMap();
  V? remove(Object? key) => _throwUnmodifiableMap();
  void removeWhere(bool test(K key, V value)) => _throwUnmodifiableMap();
  void clear() => _throwUnmodifiableMap();

  V update(K key, V update(V value), {V Function()? ifAbsent}) =>
      _throwUnmodifiableMap();
}
