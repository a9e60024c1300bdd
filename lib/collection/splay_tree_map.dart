/// A map that keeps its keys in order: their natural one, or that of `compare`.
final class SplayTreeMap<K, V> extends MapBase<K, V> {
  final _SplayTree<K> _tree;

  SplayTreeMap([
    int Function(K key1, K key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) : _tree = _SplayTree<K>(compare, isValidKey);

  factory SplayTreeMap.of(
    Map<K, V> other, [
    int Function(K key1, K key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) => SplayTreeMap<K, V>(compare, isValidKey)..addAll(other);

  factory SplayTreeMap.from(
    Map<Object?, Object?> other, [
    int Function(K key1, K key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) {
    final map = SplayTreeMap<K, V>(compare, isValidKey);
    other.forEach((key, value) {
      map._tree.put(key as K, value as V);
    });
    return map;
  }

  factory SplayTreeMap.fromIterable(
    Iterable iterable, {
    K Function(dynamic element)? key,
    V Function(dynamic element)? value,
    int Function(K key1, K key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  }) {
    final map = SplayTreeMap<K, V>(compare, isValidKey);
    _putMapped<K, V>(iterable, key, value, map._tree.put);
    return map;
  }

  factory SplayTreeMap.fromIterables(
    Iterable<K> keys,
    Iterable<V> values, [
    int Function(K key1, K key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) {
    final map = SplayTreeMap<K, V>(compare, isValidKey);
    _putPaired(keys, values, map._tree.put);
    return map;
  }

  int get length => _tree.length;
  bool get isEmpty => length == 0;
  bool get isNotEmpty => length != 0;
  Iterable<K> get keys => _TreeKeys<K>(_tree);
  Iterable<V> get values => _TreeIterable<V>(_tree, (node) => node.value);

  Iterable<MapEntry<K, V>> get entries => _TreeIterable<MapEntry<K, V>>(
    _tree,
    (node) => MapEntry<K, V>(_trust<K>(node.key), _trust<V>(node.value)),
  );

  V? operator [](Object? key) => _trust<V?>(_tree.find(key)?.value);
  bool containsKey(Object? key) => _tree.find(key) != null;
  bool containsValue(Object? value) => values.contains(value);

  K? firstKey() => _trust<K?>(_tree.first?.key);
  K? lastKey() => _trust<K?>(_tree.last?.key);
  K? lastKeyBefore(K key) => _trust<K?>(_tree.before(_checkKey(key))?.key);
  K? firstKeyAfter(K key) => _trust<K?>(_tree.after(_checkKey(key))?.key);

  void forEach(void f(K key, V value)) {
    final version = _tree.version;
    for (var node = _tree.first; node != null; node = node.next) {
      f(_trust<K>(node.key), _trust<V>(node.value));
      _tree.checkVersion(version, this);
    }
  }

  void operator []=(K key, V value) {
    _tree.put(key, value);
  }

  V putIfAbsent(K key, V ifAbsent()) {
    final node = _tree.findValid(key);
    if (node != null) return _trust<V>(node.value);
    final value = ifAbsent();
    _tree.put(key, value);
    return value;
  }

  V update(K key, V update(V value), {V Function()? ifAbsent}) {
    final version = _tree.version;
    final node = _tree.findValid(key);
    final value = node != null
        ? update(_trust<V>(node.value))
        : (ifAbsent ?? _throwMissingKey(key))();
    _tree.checkVersion(version, this);
    _tree.put(key, value);
    return value;
  }

  void updateAll(V update(K key, V value)) {
    final version = _tree.version;
    for (var node = _tree.first; node != null; node = node.next) {
      final value = update(_trust<K>(node.key), _trust<V>(node.value));
      _tree.checkVersion(version, this);
      _beforeWrite(_tree);
      node.value = value;
    }
  }

  V? remove(Object? key) => _trust<V?>(_tree.remove(key)?.value);
  void clear() => _tree.clear();
}

Object _checkKey(Object? key) =>
    key ?? _throwArgumentError('The key must not be null');
