/// Values by key. The maps made here keep their keys in order of insertion.
abstract interface class Map<K, V> {
  factory Map() => _HashMap<K, V>(_HashTable(true));
  factory Map.identity() => _HashMap<K, V>(_HashTable(false));

  factory Map.of(Map<K, V> other) => _HashMap<K, V>(_tableOfMap(other));
  factory Map.from(Map other) => _HashMap<K, V>(_checkedTable<K, V>(other));

  factory Map.unmodifiable(Map<dynamic, dynamic> other) =>
      UnmodifiableMapView<K, V>(Map<K, V>.from(other));

  factory Map.fromEntries(Iterable<MapEntry<K, V>> entries) =>
      _HashMap<K, V>(_tableOfEntries(entries));

  factory Map.fromIterable(
    Iterable iterable, {
    K key(dynamic element)?,
    V value(dynamic element)?,
  }) = LinkedHashMap<K, V>.fromIterable;

  factory Map.fromIterables(Iterable<K> keys, Iterable<V> values) =
      LinkedHashMap<K, V>.fromIterables;

  static Map<K2, V2> castFrom<K, V, K2, V2>(Map<K, V> source) =>
      _CastMap<K, V, K2, V2>(source);

  int get length;
  bool get isEmpty;
  bool get isNotEmpty;
  Iterable<K> get keys;
  Iterable<V> get values;
  Iterable<MapEntry<K, V>> get entries;

  V? operator [](Object? key);
  bool containsKey(Object? key);
  bool containsValue(Object? value);
  void forEach(void action(K key, V value));
  Map<RK, RV> cast<RK, RV>();
  Map<K2, V2> map<K2, V2>(MapEntry<K2, V2> convert(K key, V value));

  void operator []=(K key, V value);
  V putIfAbsent(K key, V ifAbsent());
  V update(K key, V update(V value), {V ifAbsent()?});
  void updateAll(V update(K key, V value));
  void addAll(Map<K, V> other);
  void addEntries(Iterable<MapEntry<K, V>> newEntries);
  V? remove(Object? key);
  void removeWhere(bool test(K key, V value));
  void clear();
}

/// A key with its value.
final class MapEntry<K, V> {
  final K key;
  final V value;

  const MapEntry(this.key, this.value);

  String toString() => 'MapEntry($key: $value)';
}

/// What follows from a map's basic members.
abstract class _MapBase<K, V> implements Map<K, V> {
  const _MapBase();

  /// An unmodifiable map refuses even the changes that would do nothing.
  void _beforeChange() {}

  bool get isEmpty => length == 0;
  bool get isNotEmpty => length != 0;

  Iterable<MapEntry<K, V>> get entries =>
      keys.map((key) => MapEntry<K, V>(key, this[key] as V));

  bool containsValue(Object? value) => values.contains(value);

  void forEach(void action(K key, V value)) {
    for (final entry in entries) {
      action(entry.key, entry.value);
    }
  }

  Map<RK, RV> cast<RK, RV>() => _CastMap<K, V, RK, RV>(this);

  Map<K2, V2> map<K2, V2>(MapEntry<K2, V2> convert(K key, V value)) {
    final table = _HashTable(true);
    forEach((key, value) {
      final entry = convert(key, value);
      table.put(entry.key, entry.value);
    });
    return _HashMap<K2, V2>(table);
  }

  V putIfAbsent(K key, V ifAbsent()) {
    _beforeChange();
    final present = this[key];
    if (present != null || containsKey(key)) return _trust<V>(present);
    return this[key] = ifAbsent();
  }

  V update(K key, V update(V value), {V ifAbsent()?}) {
    _beforeChange();
    final present = this[key];
    if (present != null || containsKey(key)) {
      return this[key] = update(_trust<V>(present));
    }
    if (ifAbsent == null) _throwMissingKey(key);
    return this[key] = ifAbsent();
  }

  void updateAll(V update(K key, V value)) {
    _beforeChange();
    forEach((key, value) {
      this[key] = update(key, value);
    });
  }

  void addAll(Map<K, V> other) {
    _beforeChange();
    other.forEach((key, value) {
      this[key] = value;
    });
  }

  void addEntries(Iterable<MapEntry<K, V>> newEntries) {
    _beforeChange();
    for (final entry in newEntries) {
      this[entry.key] = entry.value;
    }
  }

  void removeWhere(bool test(K key, V value)) {
    _beforeChange();
    final doomed = <Object?>[];
    forEach((key, value) {
      if (test(key, value)) _listPush(doomed, key);
    });
    for (final key in doomed) {
      remove(key);
    }
  }

  String toString() => _describeMap(this);
}

String _describeMap(Map<Object?, Object?> map) =>
    _describeCollection(map, '{', '}', () {
      var text = '';
      map.forEach((key, value) {
        text += '${text.isEmpty ? '' : ', '}$key: $value';
      });
      return text;
    });

_HashTable _tableOfMap(Map<Object?, Object?> source) {
  final table = _HashTable(true);
  source.forEach((key, value) {
    table.put(key, value);
  });
  return table;
}

_HashTable _tableOfEntries(Iterable<MapEntry<Object?, Object?>> entries) {
  final table = _HashTable(true);
  for (final entry in entries) {
    table.put(entry.key, entry.value);
  }
  return table;
}

_HashTable _checkedTable<K, V>(Map<Object?, Object?> source) {
  final table = _HashTable(true);
  source.forEach((key, value) {
    table.put(key as K, value as V);
  });
  return table;
}

/// Stores a key and a value, which are known to have the right types.
typedef _Put = void Function(Object? key, Object? value);

void _putMapped<K, V>(
  Iterable<Object?> elements,
  K key(dynamic element)?,
  V value(dynamic element)?,
  _Put put,
) {
  for (final element in elements) {
    put(
      key == null ? element as K : key(element),
      value == null ? element as V : value(element),
    );
  }
}

void _putPaired(Iterable<Object?> keys, Iterable<Object?> values, _Put put) {
  final keyIterator = keys.iterator;
  final valueIterator = values.iterator;
  while (true) {
    final hasKey = keyIterator.moveNext();
    if (hasKey != valueIterator.moveNext()) {
      _throwArgumentError('There must be as many keys as values');
    }
    if (!hasKey) return;
    put(_elementOf(keyIterator), _elementOf(valueIterator));
  }
}
