@pragma('reifold:always-inline')
_HashTable _tableWith<K>(
  bool Function(K, K)? equals,
  int Function(K)? hash,
  bool Function(dynamic)? isValidKey,
) => equals == null && hash == null && isValidKey == null
    ? _HashTable(true)
    : _CustomTable<K>(equals, hash, isValidKey);

/// A table with the program's own equality, in which every key has a [_Slot].
final class _CustomTable<K> extends _HashTable {
  final bool Function(K, K)? _equals;
  final int Function(K)? _hash;
  final bool Function(dynamic)? _isValidKey;

  _CustomTable(this._equals, this._hash, this._isValidKey) : super(false);

  _HashTable emptyCopy() => _CustomTable<K>(_equals, _hash, _isValidKey);

  bool put(Object? key, Object? value) =>
      super.put(_slotWithHash(key, _hashOf(key)), value);

  Object? _find(Object? key) {
    if (!_acceptsKey<K>(_isValidKey, key)) return _absent;
    return _findSlot(key, _hashOf(key)) ?? _absent;
  }

  bool _areEqual(Object? stored, Object? key) {
    final equals = _equals;
    return equals == null ? stored == key : equals(_trust<K>(stored), key as K);
  }

  int _hashOf(Object? key) {
    final hash = _hash;
    return hash == null ? key.hashCode : hash(key as K);
  }
}

/// Whether [key] is worth looking for in a collection whose keys are [K]s.
bool _acceptsKey<K>(bool Function(dynamic)? isValidKey, Object? key) =>
    isValidKey == null ? key is K : isValidKey(key);
