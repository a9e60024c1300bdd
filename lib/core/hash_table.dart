/// The keys and values of a map or a set, in order of insertion.
///
/// A JavaScript `Map` does the work, and most keys go into it as they are. The
/// rest are represented there by a [_Slot]: an object that overrides `==`, whose
/// slot is found through its hash, and NaN, whose slot is never found again.
final class _HashTable {
  final Object _entries = _newNativeMap();
  final bool _usesEquality;

  /// A native map from a hash to the first [_Slot] that has it.
  Object? _buckets;

  /// The key that `0` stands for, since JavaScript drops the sign of `-0.0`.
  Object? _zero = 0;

  /// It changes whenever a key comes or goes.
  int _version = 0;

  _HashTable(this._usesEquality);

  _HashTable emptyCopy() => _HashTable(_usesEquality);

  int get length => _mapSize(_entries);

  bool has(Object? key) => _mapHas(_entries, _find(key));
  Object? valueOf(Object? key) => _mapGet(_entries, _find(key));

  /// The stored key that equals [key], or null.
  Object? storedKey(Object? key) {
    final found = _find(key);
    if (found is _Slot) return found.key;
    return _mapHas(_entries, found) ? key : null;
  }

  /// Returns whether the key is new.
  @pragma('reifold:never-inline')
  bool put(Object? key, Object? value) {
    final stored = key != null && _needsSlot(key) || !identical(key, key)
        ? _slotFor(key)
        : key;
    final before = length;
    _beforeWrite(this);
    _mapSet(_entries, stored, value);
    if (length == before) return false;
    if (identical(stored, 0)) _zero = stored;
    _didChange();
    return true;
  }

  /// Returns the key's value, or [_absent].
  Object? remove(Object? key) {
    final found = _find(key);
    final value = _mapGet(_entries, found);
    _beforeWrite(this);
    if (!_mapDelete(_entries, found)) return _absent;
    if (found is _Slot) _unlink(found);
    _didChange();
    return value;
  }

  void clear() {
    if (length == 0) return;
    _beforeWrite(this);
    _mapClear(_entries);
    _buckets = null;
    _didChange();
  }

  /// The key behind what a cursor over the native keys gave.
  Object? keyOf(Object? stored) {
    if (stored is _Slot) return stored.key;
    return identical(stored, 0) ? _zero : stored;
  }

  void checkVersion(int version, Object owner) {
    if (_version != version) _throwConcurrentModification(owner);
  }

  void _didChange() {
    _version = (_version + 1) & _hashMask;
  }

  @pragma('reifold:always-inline')
  bool _needsSlot(Object key) => key._hasOwnEquality && _usesEquality;

  /// What to look for in [_entries].
  @pragma('reifold:always-inline')
  Object? _find(Object? key) =>
      key != null && _needsSlot(key) ? _slotOrAbsent(key) : key;

  @pragma('reifold:never-inline')
  Object _slotOrAbsent(Object key) => _findSlot(key, key.hashCode) ?? _absent;

  _Slot? _findSlot(Object? key, int hash) {
    final buckets = _buckets;
    if (buckets == null) return null;
    var slot = _trust<_Slot?>(_mapGet(buckets, hash));
    while (slot != null && !_areEqual(slot.key, key)) {
      slot = slot.next;
    }
    return slot;
  }

  bool _areEqual(Object? stored, Object? key) => stored == key;

  _Slot _slotFor(Object? key) => key != null && _needsSlot(key)
      ? _slotWithHash(key, key.hashCode)
      : _Slot(key, 0, null);

  _Slot _slotWithHash(Object? key, int hash) {
    final known = _findSlot(key, hash);
    if (known != null) return known;
    final buckets = _buckets ??= _newNativeMap();
    final slot = _Slot(key, hash, _trust<_Slot?>(_mapGet(buckets, hash)));
    _mapSet(buckets, hash, slot);
    return slot;
  }

  void _unlink(_Slot slot) {
    final buckets = _trust<Object>(_buckets);
    var previous = _trust<_Slot>(_mapGet(buckets, slot.hash));
    if (!identical(previous, slot)) {
      while (!identical(previous.next, slot)) {
        previous = _trust<_Slot>(previous.next);
      }
      previous.next = slot.next;
    } else if (slot.next == null) {
      _mapDelete(buckets, slot.hash);
    } else {
      _mapSet(buckets, slot.hash, slot.next);
    }
  }
}

final class _Slot {
  final Object? key;
  final int hash;

  /// Another slot with the same hash.
  _Slot? next;

  _Slot(this.key, this.hash, this.next);
}

abstract class _TableIterator<E> extends _IteratorBase<E> {
  final Object _owner;
  final _HashTable _table;
  final int _version;
  int _remaining;

  _TableIterator(this._owner, _HashTable table)
    : _table = table,
      _version = table._version,
      _remaining = table.length;

  /// Whether the cursors have another item, which the caller must then take.
  bool _advance() {
    _table.checkVersion(_version, _owner);
    return _remaining-- > 0;
  }
}

final class _KeyIterator<K> extends _TableIterator<K> {
  final Object _keys;

  _KeyIterator(super.owner, super.table) : _keys = _mapKeys(table._entries);

  bool moveNext() =>
      _advance() ? _produce(_table.keyOf(_cursorNext(_keys))) : _finish();
}

final class _ValueIterator<V> extends _TableIterator<V> {
  final Object _values;

  _ValueIterator(super.owner, super.table)
    : _values = _mapValues(table._entries);

  bool moveNext() => _advance() ? _produce(_cursorNext(_values)) : _finish();
}

final class _EntryIterator<K, V> extends _TableIterator<MapEntry<K, V>> {
  final Object _keys;
  final Object _values;

  _EntryIterator(super.owner, super.table)
    : _keys = _mapKeys(table._entries),
      _values = _mapValues(table._entries);

  bool moveNext() {
    if (!_advance()) return _finish();
    final key = _trust<K>(_table.keyOf(_cursorNext(_keys)));
    return _produce(MapEntry<K, V>(key, _trust<V>(_cursorNext(_values))));
  }
}
