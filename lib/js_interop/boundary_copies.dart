// A collection that leaves a library is a copy, unless it is a view of one
// that came in.

_Foreign _sendList<E>(List<E> list, bool isReadOnly, _Send<E> send) {
  if (list is _ArrayView<Object?>) return _trust<_ForeignView>(list)._original;
  final copy = _newForeignArray();
  _noteCopied(list, copy);
  for (final element in list) {
    _foreignPush(copy, send(element, isReadOnly));
  }
  if (isReadOnly) _freeze(copy);
  return copy;
}

_Foreign _sendSet<E>(Set<E> set, bool isReadOnly, _Send<E> send) {
  if (set is _ForeignSet<Object?>) return _trust<_ForeignView>(set)._original;
  final copy = _foreignNew0(_globalNamed('Set'));
  _noteCopied(set, copy);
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
  _noteCopied(map, copy);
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
    _noteCopied(collection, copy);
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

@pragma('reifold:intrinsic', 'boundary.freeze')
external void _freeze(_Foreign array);
@pragma('reifold:intrinsic', 'boundary.freezeCollection')
external void _freezeCollection(_Foreign collection);
