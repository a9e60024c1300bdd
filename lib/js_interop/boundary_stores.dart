// A collection that Dart stores in a view goes in as a copy, but Dart may go on
// to change it: `groups.putIfAbsent(key, () => []).add(item)`. So the copy is
// pending until the call ends: Dart reads its own collection back, and then the
// copy is made again, unless it is JavaScript that has changed it. A write in a
// later call meets a write barrier, which makes the copy pending again.

final class _StoredCopy {
  final Object _collection;
  final _Send<Object?> _send;

  /// Weak, since Dart may keep one collection and store it for many callers.
  Object? _copyReference;

  /// What the collection held when the copy was last made.
  _Foreign _agreed;

  /// A native map from each copy inside the copy to its collection, if any.
  Object? _parts;

  /// The same, for what [_convert] gave last.
  Object? _newParts;

  bool _isPending = false;

  /// Whether Dart reads the copy back as its own collection, and not as a view.
  bool _isOpen = false;

  /// Whether the two go their own ways, as after a lost write has been reported.
  bool _isDetached = false;

  _StoredCopy(this._collection, this._send) : _agreed = _foreignUndefined();

  /// Null if there is nothing left to keep up to date.
  Object? get _copy {
    final reference = _copyReference;
    return _isDetached || reference == null ? null : _weakRefTarget(reference);
  }

  _Foreign _makeCopy() {
    final copy = _convert();
    if (!_isCopy(copy) || _collection is Record && _newParts == null) return copy;
    final object = _trust<Object>(copy._value);
    _copyReference = _newWeakRef(object);
    _parts = _newParts;
    _agreed = _convert();
    _weakMapSet(_storedByCopy ??= _newWeakMap(), object, _newWeakRef(this));
    _makePending();
    return copy;
  }

  _Foreign _convert() {
    final outer = _copying;
    _copying = this;
    _newParts = null;
    try {
      return _send(_collection, false);
    } finally {
      _copying = outer;
    }
  }

  bool _isUntouched(Object copy) =>
      _haveSameContents(_agreed, _Foreign._(copy), false);

  void _makePending() {
    if (_isPending) return;
    final copy = _copy;
    _isOpen = copy != null && _isUntouched(copy);
    if (copy == null) return;
    _updateAfterTask();
    _isPending = true;
    _lastPending = _PendingCopy(this, _lastPending);
  }

  /// It throws if a write must be lost, and then leaves the copy alone for good.
  void _update(bool isFinal) {
    _isPending = _isOpen = false;
    final copy = _copy;
    if (copy == null) return;
    _isDetached = true;
    final current = _convert();
    final isUntouched = _isUntouched(copy);
    if (!_haveSameContents(_agreed, current, true)) {
      if (!isUntouched) throw _lostWrite();
      final parts = _newParts;
      final isFlat = _refill(
        _Foreign._(copy),
        current,
        _foreign(_parts),
        _foreign(parts),
      );
      _parts = parts;
      // The caller must not be able to change any part of it.
      _agreed = isFlat ? current : _convert();
    }
    _isDetached = false;
    // A call that ends does not take the collection from one that goes on.
    _isOpen = isUntouched && (!isFinal || _openCopies?._has(this) == true);
    if (_isOpen) (_openCopies ??= _CopySet())._add(this);
  }
}

final class _PendingCopy {
  final _StoredCopy _stored;
  final _PendingCopy? _earlier;

  _PendingCopy(this._stored, this._earlier);
}

_PendingCopy? _lastPending;

/// From each copy to a weak reference to its [_StoredCopy]. Null until there is one.
Object? _storedByCopy;

/// From a collection to the [_StoredCopy] that Dart last read it back from.
Object? _storedByCollection;

/// How many futures JavaScript is waiting for. Their calls have not ended.
int _promisedCount = 0;

/// The copies of those calls, which Dart still reads back as its own collections.
_CopySet? _openCopies;

/// Whether the call that is about to return has given a promise.
bool _hasPromised = false;

/// [send] is known to take [value], which is to take the place of [replaced].
_Foreign _store(Object? value, _Send<Never> send, _Foreign replaced) {
  final convert = _trust<_Send<Object?>>(send);
  // A record may hold a collection.
  if (!_isCopied(value) && value is! Record) return convert(value, false);
  final copy = _reusableCopy(value!, convert, replaced)?._copy;
  return copy != null
      ? _Foreign._(copy)
      : _StoredCopy(value, convert)._makeCopy();
}

/// Without it, `groups[key] = list..add(item)` would leave a copy for each item,
/// and each of those would follow every later write.
_StoredCopy? _reusableCopy(
  Object collection,
  _Send<Object?> send,
  _Foreign replaced,
) {
  final old = _storedCopyOf(replaced);
  if (old != null && identical(old._collection, collection)) {
    old._makePending();
    if (old._isOpen) return old;
    // Dart overwrites what JavaScript has changed, and means to.
    old._isDetached = true;
    return null;
  }
  final byCollection = _storedByCollection;
  if (byCollection == null) return null;
  final moved = _trust<_StoredCopy?>(_weakMapGet(byCollection, collection));
  if (moved == null || !identical(moved._send, send)) return null;
  return moved._isPending && moved._isOpen ? moved : null;
}

@pragma('reifold:always-inline')
_StoredCopy? _storedCopyOf(_Foreign value) {
  final byCopy = _storedByCopy;
  if (byCopy == null) return null;
  final reference = _weakMapGet(byCopy, value._value);
  return reference == null
      ? null
      : _trust<_StoredCopy?>(_weakRefTarget(reference));
}

bool _isUpdateScheduled = false;

/// The updates since the host last ran a timer, while a promise is open.
int _burstLength = 0;

/// A timer or a listener runs in no call, at whose end its copies would be made.
void _updateAfterTask() {
  // An update after each step of an `await for` would take quadratic time.
  const longestBurst = 32;
  if (_isUpdateScheduled) return;
  _isUpdateScheduled = true;
  if (_promisedCount > 0 && _burstLength++ == 0) {
    _hostTimer(0, () {
      _burstLength = 0;
      _updateOutsideCall();
    });
  }
  if (_promisedCount == 0 || _burstLength <= longestBurst) {
    _hostMicrotask(_updateOutsideCall);
  }
}

void _updateOutsideCall() {
  _isUpdateScheduled = false;
  if (_isSettling) return;
  final failure = _updateCopies(null, _promisedCount == 0);
  if (failure != null) _rejectUnhandled(_errorOf(failure, ''));
}

/// Whether a promise is about to settle, and to take the error of an update.
bool _isSettling = false;

/// [settle] gets the error if a write is lost. It waits for a microtask, so that
/// calls which end together share one update.
@pragma('reifold:always-inline')
void _leavePromise(void settle(Object? failure)) {
  if (_lastPending == null) return settle(_endPromise());
  _isSettling = true;
  _hostMicrotask(() {
    _isSettling = false;
    settle(_endPromise());
  });
}

@pragma('reifold:always-inline')
Object? _endPromise() {
  final isLast = --_promisedCount == 0;
  final failure = _lastPending == null ? null : _updateCopies(null, isLast);
  if (isLast) {
    _openCopies?._forEachLive((stored) => stored._isOpen = false);
    _openCopies = null;
    _isUpdateScheduled = false;
  }
  return failure;
}

/// A class of the API goes out in a wrapper, though it may be a collection.
bool _isCopy(_Foreign sent) =>
    _unwrap(sent) == null && !_hasMethod(sent, 'asyncIterator');

@pragma('reifold:always-inline')
E _load<E>(_Foreign value, String place, _Receive<E> receive) {
  final stored = _storedCopyOf(value);
  if (stored != null && stored._isOpen) {
    // JavaScript may have changed the copy since the last step of an open call.
    stored._makePending();
    final collection = stored._collection;
    if (stored._isOpen && collection is E) {
      _weakMapSet(_storedByCollection ??= _newWeakMap(), collection, stored);
      return _trust<E>(collection);
    }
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
  if (_lastPending == null) return;
  final failure = _updateCopies(mark, !_hasPromised);
  if (failure != null) throw failure;
}

/// The same, for a call that throws an error of its own.
@pragma('reifold:always-inline')
void _abandonLibrary(Object? mark) {
  if (_lastPending == null) return;
  final failure = _updateCopies(mark, !_hasPromised);
  if (failure != null) _rejectUnhandled(_errorOf(failure, ''));
}

Error _lostWrite() => StateError(
  "Dart stored a collection in one of the caller's, and then both changed it",
);

/// Gives the first error if a write is lost. The other copies are still made.
@pragma('reifold:never-inline')
Object? _updateCopies(Object? mark, bool isFinal) {
  _hasPromised = false;
  Object? failure;
  var next = _lastPending;
  _lastPending = _trust<_PendingCopy?>(mark);
  for (; next != null && !identical(next, mark); next = next._earlier) {
    try {
      next._stored._update(isFinal);
    } catch (error) {
      failure ??= error;
    }
  }
  return failure;
}

// The write barrier.

/// The copy that is being made, which depends on each collection that is read.
_StoredCopy? _copying;

/// From an array, a [_HashTable] or a [_SplayTree] to its [_CopySet]. Null until there is one.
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

  bool _has(_StoredCopy stored) => _mapHas(_copies, stored);

  void _makePending() => _forEachLive((stored) => stored._makePending());

  void _forEachLive(void action(_StoredCopy stored)) {
    final keys = _mapKeys(_copies);
    for (var remaining = _mapSize(_copies); remaining > 0; remaining--) {
      final stored = _trust<_StoredCopy>(_cursorNext(keys));
      if (identical(stored, _copying)) continue;
      stored._copy == null ? _mapDelete(_copies, stored) : action(stored);
    }
  }
}

@pragma('reifold:always-inline')
void _noteCopied(Object collection, _Foreign copy) {
  final copying = _copying;
  if (copying == null) return;
  _addDependent(collection, copying);
  if (identical(collection, copying._collection)) return;
  _mapSet(copying._newParts ??= _newNativeMap(), copy._value, collection);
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
  } else if (collection is SplayTreeMap) {
    storage = collection._tree;
  } else if (collection is SplayTreeSet) {
    storage = collection._tree;
  } else if (collection is _CastList) {
    return _addDependent(collection._source, stored);
  } else if (collection is _CastSet) {
    return _addDependent(collection._source, stored);
  } else if (collection is _CastMap) {
    return _addDependent(collection._source, stored);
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
external bool _refill(
  _Foreign target,
  _Foreign source,
  _Foreign targetParts,
  _Foreign sourceParts,
);
