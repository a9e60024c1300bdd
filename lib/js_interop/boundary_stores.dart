// A collection that Dart stores in a view goes in as a copy, but Dart may go on
// to change it: `groups.putIfAbsent(key, () => []).add(item)`. So until the call
// ends, Dart reads its own collection back, and then the copy is made again,
// unless it is JavaScript that has changed it.

final class _StoredCopy {
  final Object _collection;
  final _Foreign _copy;
  final _Send<Object?> _send;
  final _StoredCopy? _earlier;

  /// What both held when they last agreed.
  _Foreign _agreed;

  /// Whether JavaScript's change has made the copy the only valid one.
  bool _isHandedOver = false;

  _StoredCopy(this._collection, this._copy, this._send, this._earlier)
    : _agreed = _send(_collection, false);

  /// Gives false if both sides have written, so that one write must be lost.
  bool _update() {
    if (_isHandedOver) return true;
    final current = _send(_collection, false);
    final isChanged = !_haveSameContents(_agreed, current, true);
    _isHandedOver = !_haveSameContents(_agreed, _copy, false);
    if (isChanged && !_isHandedOver) {
      _refill(_copy, current);
      _agreed = _send(_collection, false);
    }
    return !(isChanged && _isHandedOver);
  }
}

_StoredCopy? _lastStored;

/// From each copy to its collection. Null until there is one.
Object? _storedCollections;

/// How many futures JavaScript is waiting for. Their calls have not ended.
int _promisedCount = 0;

/// Whether the call that is about to return has given a promise.
bool _hasPromised = false;

/// [send] is known to take [value].
_Foreign _store(Object? value, _Send<Never> send) {
  final convert = _trust<_Send<Object?>>(send);
  final copy = convert(value, false);
  // A record may hold a collection.
  if ((_isCopied(value) || value is Record) && _isCopy(copy)) {
    _updateAfterTask();
    _lastStored = _StoredCopy(value!, copy, convert, _lastStored);
    _weakMapSet(_storedCollections ??= _newWeakMap(), copy._value, value);
  }
  return copy;
}

bool _isUpdateScheduled = false;

/// A timer or a listener runs in no call, at whose end its copies would be made.
void _updateAfterTask() {
  if (_isUpdateScheduled) return;
  _isUpdateScheduled = true;
  final mark = _lastStored;
  _hostMicrotask(() {
    _isUpdateScheduled = false;
    final isFinal = _promisedCount == 0;
    if (!_updateCopies(isFinal ? null : mark, isFinal)) {
      _rejectUnhandled(_errorOf(_lostWrite(), ''));
    }
  });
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
Object? _enterLibrary() => _lastStored;

/// [mark] is what [_enterLibrary] gave.
@pragma('reifold:always-inline')
void _leaveLibrary(Object? mark) {
  if (_lastStored != null && !_updateCopies(mark, !_hasPromised)) {
    throw _lostWrite();
  }
}

/// The same, for a call that fails anyway.
@pragma('reifold:always-inline')
void _abandonLibrary(Object? mark) {
  if (_lastStored != null) _updateCopies(mark, !_hasPromised);
}

Error _lostWrite() => StateError(
  "Dart stored a collection in one of the caller's, and then both changed it",
);

/// Gives false if a write is lost.
@pragma('reifold:never-inline')
bool _updateCopies(Object? mark, bool isFinal) {
  _hasPromised = false;
  var agree = true;
  var next = _lastStored;
  if (isFinal) _lastStored = _trust<_StoredCopy?>(mark);
  for (; next != null && !identical(next, mark); next = next._earlier) {
    if (!next._update()) agree = false;
    if (isFinal || next._isHandedOver) {
      _weakMapSet(_storedCollections!, next._copy._value, null);
    }
  }
  return agree;
}

@pragma('reifold:intrinsic', 'boundary.haveSameContents')
external bool _haveSameContents(_Foreign a, _Foreign b, bool isStrict);
@pragma('reifold:intrinsic', 'boundary.refill')
external void _refill(_Foreign target, _Foreign source);
