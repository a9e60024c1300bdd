// Serves lookups through least-recently-used caches, and indexes what they evict.
// Stresses the library's Map and Set under generic keys, and generic linked nodes.

const rounds = 1500000;

/// A small linear congruential generator with 30 bits of state.
class Lcg {
  int _state;
  Lcg(this._state);

  int next(int bound) {
    _state = (_state * 1664525 + 1013904223) & 0x3fffffff;
    return (_state >> 8) % bound;
  }
}

int mix(int hash, int value) => (hash * 31 + value) & 0x3fffffff;

class Entry<K, V> {
  final K key;
  final V value;
  Entry<K, V>? newer;
  Entry<K, V>? older;
  Entry(this.key, this.value);
}

class Cache<K, V> {
  final int capacity;
  final V Function(K) load;
  final void Function(K, V) onEvict;
  final _entries = <K, Entry<K, V>>{};
  Entry<K, V>? _newest;
  Entry<K, V>? _oldest;
  int misses = 0;

  Cache(this.capacity, this.load, this.onEvict);

  V operator [](K key) {
    var entry = _entries[key];
    if (entry == null) {
      misses++;
      if (_entries.length == capacity) _evict(_oldest!);
      entry = _entries[key] = Entry(key, load(key));
    } else {
      _unlink(entry);
    }
    entry.older = _newest;
    entry.newer = null;
    _newest?.newer = entry;
    _newest = entry;
    _oldest ??= entry;
    return entry.value;
  }

  void _evict(Entry<K, V> entry) {
    _unlink(entry);
    _entries.remove(entry.key);
    onEvict(entry.key, entry.value);
  }

  void _unlink(Entry<K, V> entry) {
    final newer = entry.newer, older = entry.older;
    if (newer == null) {
      _newest = older;
    } else {
      newer.older = older;
    }
    if (older == null) {
      _oldest = newer;
    } else {
      older.newer = newer;
    }
  }
}

/// A map from each key to the set of values that it has been seen with.
class Index<K, V> {
  final _sets = <K, Set<V>>{};

  void add(K key, V value) => _sets.putIfAbsent(key, () => <V>{}).add(value);

  int digest(int Function(V) weigh) {
    var digest = 0;
    for (final values in _sets.values) {
      for (final value in values) {
        digest = mix(digest, weigh(value));
      }
    }
    return digest;
  }
}

void main() {
  final random = Lcg(29);
  final names = List.generate(3001, (i) => 'n${random.next(999983)}');
  final byRest = Index<int, String>();
  final byName = Index<String, int>();
  final nameOf = Cache<int, String>(
    1000,
    (id) => names[id],
    (id, name) => byRest.add(id % 97, name),
  );
  final sizeOf = Cache<String, int>(
    700,
    (name) => name.length * name.codeUnitAt(1),
    (name, size) => byName.add(name, size % 5),
  );
  var sizes = 0;
  for (var round = 0; round < rounds; round++) {
    final id = random.next(4) == 0 ? random.next(3001) : random.next(600);
    sizes = mix(sizes, sizeOf[nameOf[id]]);
  }
  print('sizes $sizes');
  print('misses ${nameOf.misses} ${sizeOf.misses}');
  print('evicted ${byRest.digest((name) => name.length)} ${byName.digest((size) => size)}');
}
