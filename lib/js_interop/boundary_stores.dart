// A collection that Dart stores in a view goes in as a copy, but Dart may go on
// to change it: `groups.putIfAbsent(key, () => []).add(item)`. So the copy is
// pending until the call ends: Dart reads its own collection back, and then the
// copy is made again, unless it is JavaScript that has changed it. A write in a
// later call meets a write barrier, which makes the copy pending again.

final class _StoredCopy {
  final Object _collection;
  final _Send<Object?> _send;

  /// Weak, since Dart may keep one collection and store it for many callers.
  final Object _copyReference;

  /// What the collection held when the copy was last made.
  _Foreign _agreed;

  bool _isPending = false;

  /// Whether a lost write has been reported, after which the two go their own ways.
  bool _isDetached = false;

  _StoredCopy(this._collection, _Foreign copy, this._send)
    : _copyReference = _newWeakRef(_trust<Object>(copy._value)),
      _agreed = copy {
    _agreed = _snapshot();
  }

  /// Null if there is nothing left to keep up to date.
  Object? get _copy => _isDetached ? null : _weakRefTarget(_copyReference);

  _Foreign _snapshot() {
    final outer = _copying;
    _copying = this;
    try {
      return _send(_collection, false);
    } finally {
      _copying = outer;
    }
  }

  bool _isUntouched(Object copy) =>
      _haveSameContents(_agreed, _Foreign._(copy), false);

  void _makePending() {
    final copy = _copy;
    if (_isPending || copy == null) return;
    _updateAfterTask();
    _isPending = true;
    _lastPending = _PendingCopy(this, _lastPending);
    if (_isUntouched(copy)) {
      _weakMapSet(_storedCollections ??= _newWeakMap(), copy, _collection);
    }
  }

  /// From now on, Dart reads the copy back as any value of the caller's.
  void _close() {
    final copy = _weakRefTarget(_copyReference);
    final stored = _storedCollections;
    if (copy != null && stored != null) _weakMapSet(stored, copy, null);
  }

  /// Gives false if both sides have written, so that one write must be lost.
  bool _update(bool isFinal) {
    _isPending = false;
    final copy = _copy;
    if (copy == null) return true;
    final current = _snapshot();
    final isUntouched = _isUntouched(copy);
    if (isFinal || !isUntouched) {
      _close();
    } else {
      (_openCopies ??= _CopySet())._add(this);
    }
    if (_haveSameContents(_agreed, current, true)) return true;
    _isDetached = !isUntouched;
    if (isUntouched) {
      _refill(_Foreign._(copy), current);
      _agreed = _snapshot();
    }
    return isUntouched;
  }
}

final class _PendingCopy {
  final _StoredCopy _stored;
  final _PendingCopy? _earlier;

  _PendingCopy(this._stored, this._earlier);
}

_PendingCopy? _lastPending;

/// From each pending or open copy to its collection. Null until there is one.
Object? _storedCollections;

/// How many futures JavaScript is waiting for. Their calls have not ended.
int _promisedCount = 0;

/// The copies of those calls, which Dart still reads back as its own collections.
_CopySet? _openCopies;

/// Whether the call that is about to return has given a promise.
bool _hasPromised = false;

/// [send] is known to take [value].
_Foreign _store(Object? value, _Send<Never> send) {
  final convert = _trust<_Send<Object?>>(send);
  final copy = convert(value, false);
  // A record may hold a collection.
  if ((_isCopied(value) || value is Record) && _isCopy(copy)) {
    _StoredCopy(value!, copy, convert)._makePending();
  }
  return copy;
}

bool _isUpdateScheduled = false;

/// A timer or a listener runs in no call, at whose end its copies would be made.
void _updateAfterTask() {
  if (_isUpdateScheduled) return;
  _isUpdateScheduled = true;
  _hostMicrotask(() {
    _isUpdateScheduled = false;
    if (!_updateCopies(null, _promisedCount == 0)) {
      _rejectUnhandled(_errorOf(_lostWrite(), ''));
    }
  });
}

/// Gives false if a write is lost.
@pragma('reifold:always-inline')
bool _leavePromise() {
  final isLast = --_promisedCount == 0;
  final agree = _lastPending == null || _updateCopies(null, isLast);
  if (isLast) {
    _openCopies?._forEachLive((stored) => stored._close());
    _openCopies = null;
  }
  return agree;
}

/// A class of the API goes out in a wrapper, though it may be a collection.
bool _isCopy(_Foreign sent) =>
    _unwrap(sent) == null && !_hasMethod(sent, 'asyncIterator');

@pragma('reifold:always-inline')
E _load<E>(_Foreign value, String place, _Receive<E> receive) {
  final stored = _storedCollections;
  if (stored != null) {
    final collection = _weakMapGet(stored, value._value);
    if (collection != null && collection is E) return _trust<E>(collection);
  }
  return receive(value, place);
}

@pragma('reifold:always-inline')
Object? _enterLibrary() {
  final mark = _lastPending;
  _pollCopies();
  return mark;
}

/// [mark] is what [_enterLibrary] gave.
@pragma('reifold:always-inline')
void _leaveLibrary(Object? mark) {
  if (_lastPending != null && !_updateCopies(mark, !_hasPromised)) {
    throw _lostWrite();
  }
}

/// The same, for a call that fails anyway.
@pragma('reifold:always-inline')
void _abandonLibrary(Object? mark) {
  if (_lastPending != null) _updateCopies(mark, !_hasPromised);
}

Error _lostWrite() => StateError(
  "Dart stored a collection in one of the caller's, and then both changed it",
);

/// Gives false if a write is lost.
@pragma('reifold:never-inline')
bool _updateCopies(Object? mark, bool isFinal) {
  _hasPromised = false;
  var agree = true;
  var next = _lastPending;
  _lastPending = _trust<_PendingCopy?>(mark);
  for (; next != null && !identical(next, mark); next = next._earlier) {
    if (!next._stored._update(isFinal)) agree = false;
  }
  return agree;
}

// The write barrier.

/// The copy that is being made, which depends on each collection that is read.
_StoredCopy? _copying;

/// From an array or a [_HashTable] to its [_CopySet]. Null until there is one.
Object? _dependentsByStorage;

/// The copies of collections that have no barrier. Any Dart code may change those.
_CopySet? _polledCopies;

final class _CopySet {
  /// Its keys are the copies.
  final Object _copies = _newNativeMap();
  int _sizeToPruneAt = 16;

  void _add(_StoredCopy stored) {
    _mapSet(_copies, stored, null);
    if (_mapSize(_copies) < _sizeToPruneAt) return;
    _forEachLive((_) {});
    _sizeToPruneAt = 16 + 2 * _mapSize(_copies);
  }

  void _makePending() => _forEachLive((stored) => stored._makePending());

  void _forEachLive(void action(_StoredCopy stored)) {
    final keys = _mapKeys(_copies);
    for (var remaining = _mapSize(_copies); remaining > 0; remaining--) {
      final stored = _trust<_StoredCopy>(_cursorNext(keys));
      stored._copy == null ? _mapDelete(_copies, stored) : action(stored);
    }
  }
}

@pragma('reifold:always-inline')
void _noteCopied(Object collection) {
  final copying = _copying;
  if (copying != null) _addDependent(collection, copying);
}

void _addDependent(Object collection, _StoredCopy stored) {
  final Object storage;
  if (_isNativeList(collection)) {
    if (_isUnmodifiable(_trust<List<Object?>>(collection))) return;
    storage = collection;
  } else if (collection is _TableMap) {
    if (collection is _ConstantMap) return;
    storage = collection._table;
  } else if (collection is _TableSet) {
    if (collection is _ConstantSet) return;
    storage = collection._table;
  } else if (collection is UnmodifiableMapView) {
    return _addDependent(collection._map, stored);
  } else if (collection is UnmodifiableListView) {
    return _addDependent(collection._source, stored);
  } else if (collection is UnmodifiableSetView) {
    return _addDependent(collection._source, stored);
  } else {
    return (_polledCopies ??= _CopySet())._add(stored);
  }
  final byStorage = _dependentsByStorage ??= _newWeakMap();
  var dependents = _trust<_CopySet?>(_weakMapGet(byStorage, storage));
  if (dependents == null) {
    _weakMapSet(byStorage, storage, dependents = _CopySet());
  }
  dependents._add(stored);
  _setWatched(storage, true);
}

@pragma('reifold:always-inline')
void _writeBarrier(Object storage) {
  final byStorage = _dependentsByStorage;
  if (byStorage != null && _isWatched(storage)) _unwatch(byStorage, storage);
}

/// The pending copies watch [storage] again when they are updated.
@pragma('reifold:never-inline')
void _unwatch(Object byStorage, Object storage) {
  _trust<_CopySet>(_weakMapGet(byStorage, storage))._makePending();
  _weakMapSet(byStorage, storage, null);
  _setWatched(storage, false);
}

@pragma('reifold:always-inline')
void _pollCopies() => _polledCopies?._makePending();

@pragma('reifold:intrinsic', 'boundary.isWatched')
external bool _isWatched(Object storage);
@pragma('reifold:intrinsic', 'boundary.setWatched')
external void _setWatched(Object storage, bool isWatched);
@pragma('reifold:intrinsic', 'boundary.haveSameContents')
external bool _haveSameContents(_Foreign a, _Foreign b, bool isStrict);
@pragma('reifold:intrinsic', 'boundary.refill')
external void _refill(_Foreign target, _Foreign source);
