// A collection that leaves a library is a copy, unless it is a view of one
// that came in.

_Foreign _sendList<E>(List<E> list, bool isReadOnly, _Send<E> send) {
  if (list is _ArrayView<Object?>) return _trust<_ForeignView>(list)._original;
  final copy = _newForeignArray();
  for (final element in list) {
    _foreignPush(copy, send(element, isReadOnly));
  }
  if (isReadOnly) _freeze(copy);
  return copy;
}

_Foreign _sendSet<E>(Set<E> set, bool isReadOnly, _Send<E> send) {
  if (set is _ForeignSet<Object?>) return _trust<_ForeignView>(set)._original;
  final copy = _foreignNew0(_globalNamed('Set'));
  for (final element in set) {
    _foreignInvoke1(copy, 'add', send(element, isReadOnly));
  }
  if (isReadOnly) _freezeCollection(copy);
  return copy;
}

_Foreign _sendMap<K, V>(
  Map<K, V> map,
  bool isReadOnly,
  _Send<K> sendKey,
  _Send<V> send,
) {
  if (map is _ForeignView) return _trust<_ForeignView>(map)._original;
  final copy = _foreignNew0(_globalNamed('Map'));
  map.forEach((key, value) {
    final sentKey = sendKey(key, isReadOnly);
    _foreignInvoke2(copy, 'set', sentKey, send(value, isReadOnly));
  });
  if (isReadOnly) _freezeCollection(copy);
  return copy;
}

// By the value.

_Foreign _sendAny(Object? value, bool isReadOnly) => _isCopied(value)
    ? _DeepCopy(isReadOnly)._of(value!, _emptyCopyOf(value))
    : _sendUncopied(value);

_Foreign _sendListByValue<E>(List<E> list, bool isReadOnly, _Send<E> _) =>
    _sendInto(_newForeignArray(), list, isReadOnly);

_Foreign _sendSetByValue<E>(Set<E> set, bool isReadOnly, _Send<E> _) =>
    _sendInto(_foreignNew0(_globalNamed('Set')), set, isReadOnly);

_Foreign _sendMapByValue<K, V>(
  Map<K, V> map,
  bool isReadOnly,
  _Send<K> _,
  _Send<V> _,
) => _sendInto(_foreignNew0(_globalNamed('Map')), map, isReadOnly);

_Foreign _sendJson<K, V>(
  Map<K, V> map,
  bool isReadOnly,
  _Send<K> _,
  _Send<V> _,
) => _sendInto(_newForeignObject(), map, isReadOnly);

_Foreign _sendInto(_Foreign empty, Object collection, bool isReadOnly) =>
    collection is _ForeignView
    ? collection._original
    : _DeepCopy(isReadOnly)._of(collection, empty);

bool _isCopied(Object? value) =>
    (value is List || value is Map || value is Set) &&
    value is! _ForeignView &&
    value is! _TypedList;

_Foreign _sendUncopied(Object? value) {
  if (value is _ForeignView) return value._original;
  if (value is _TypedList) return _sendTypedList(value, false);
  if (value is ByteData) return _sendByteData(value, false);
  if (value is ByteBuffer) return _sendByteBuffer(value, false);
  if (value is BigInt) return _sendBigInt(value, false);
  if (value is Future) return _promiseByValue(value);
  if (value is! DateTime) return _sendOpaque(value);
  // Any other `Date` comes in as an opaque value.
  final date = _sendDateTime(value, false);
  _weakMapSet(_viewsByValue, date._value, value);
  return date;
}

_Foreign _emptyCopyOf(Object collection) {
  if (collection is List) return _newForeignArray();
  if (collection is! Map) return _foreignNew0(_globalNamed('Set'));
  for (final key in collection.keys) {
    if (key is! String) return _foreignNew0(_globalNamed('Map'));
  }
  return _newForeignObject();
}

/// It keeps cycles and shared parts as they are, and needs no stack for depth.
final class _DeepCopy {
  final bool _isReadOnly;

  /// From each collection to its copy.
  final Object _copies = _newNativeMap();

  /// The collections whose copies are still empty.
  final List<Object> _unfilled = <Object>[];

  _DeepCopy(this._isReadOnly);

  _Foreign _of(Object root, _Foreign empty) {
    _begin(root, empty);
    while (_listLength(_unfilled) > 0) {
      final next = _listPop(_unfilled);
      _fill(next, _Foreign._(_trust<Object>(_mapGet(_copies, next))));
    }
    return empty;
  }

  _Foreign _begin(Object collection, _Foreign empty) {
    _mapSet(_copies, collection, empty._value);
    _listPush(_unfilled, collection);
    return empty;
  }

  _Foreign _part(Object? value) {
    if (!_isCopied(value)) return _sendUncopied(value);
    final known = _mapGet(_copies, value);
    return known != null
        ? _Foreign._(known)
        : _begin(value!, _emptyCopyOf(value));
  }

  void _fill(Object collection, _Foreign copy) {
    if (collection is Map) {
      final isObject = _isPlainObject(copy);
      collection.forEach((key, value) {
        if (!isObject) {
          _foreignInvoke2(copy, 'set', _part(key), _part(value));
        } else if (key is String) {
          // To assign an inherited key, such as `__proto__`, may run a setter.
          _foreignHas(copy, key)
              ? _foreignDefine(copy, key, _part(value))
              : _foreignSet(copy, key, _part(value));
        } else {
          _throwConcurrentModification(collection);
        }
      });
    } else {
      final method = _foreignIsArray(copy) ? 'push' : 'add';
      for (final element in _trust<Iterable<Object?>>(collection)) {
        _foreignInvoke1(copy, method, _part(element));
      }
    }
    if (_isReadOnly) _freezeCollection(copy);
  }
}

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
  if (_isCopied(value) && _isCopy(copy)) {
    _lastStored = _StoredCopy(value!, copy, convert, _lastStored);
    _weakMapSet(_storedCollections ??= _newWeakMap(), copy._value, value);
  }
  return copy;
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

@pragma('reifold:intrinsic', 'boundary.freeze')
external void _freeze(_Foreign array);
@pragma('reifold:intrinsic', 'boundary.freezeCollection')
external void _freezeCollection(_Foreign collection);
@pragma('reifold:intrinsic', 'boundary.haveSameContents')
external bool _haveSameContents(_Foreign a, _Foreign b, bool isStrict);
@pragma('reifold:intrinsic', 'boundary.refill')
external void _refill(_Foreign target, _Foreign source);
