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
  void operator []=(K key, V value) => _throwUnmodifiable();
  V putIfAbsent(K key, V ifAbsent()) => _throwUnmodifiable();
  void updateAll(V update(K key, V value)) => _throwUnmodifiable();
  void addAll(Map<K, V> other) => _throwUnmodifiable();
  void addEntries(Iterable<MapEntry<K, V>> entries) => _throwUnmodifiable();
  V? remove(Object? key) => _throwUnmodifiable();
  void removeWhere(bool test(K key, V value)) => _throwUnmodifiable();
  void clear() => _throwUnmodifiable();

  V update(K key, V update(V value), {V Function()? ifAbsent}) =>
      _throwUnmodifiable();
}
