// `jsify` and `dartify`. Both keep sharing and cycles, and take no stack for depth.

abstract base class _DeepConverter {
  /// From each collection that has been met to its copy.
  final Object _copies = _newNativeMap();

  /// What is left to do: each fills a copy that was made empty.
  final List<void Function()> _unfilled = [];

  Object? convertDeeply(Object? root) {
    final result = convert(root);
    while (_unfilled.isNotEmpty) {
      _unfilled.removeLast()();
    }
    return result;
  }

  Object? convert(Object? value) =>
      value == null ? null : _mapGet(_copies, value) ?? convertNew(value);

  Object? convertNew(Object value);

  Object remember(Object value, Object copy, [void Function()? fill]) {
    _mapSet(_copies, value, copy);
    if (fill != null) _unfilled.add(fill);
    return copy;
  }
}

/// Any object that is no collection stays as it is, and goes out as a handle.
final class _Jsifier extends _DeepConverter {
  Object? convertNew(Object value) {
    if (value is _JSObject) return value;
    if (value is Iterable) return convertIterable(value);
    if (value is! Map) return value;
    final object = _newForeignObject();
    return remember(value, _box(object), () {
      value.forEach((key, element) {
        final name = key is _JSSymbol ? key._value : _foreign('$key');
        _foreignDefine(object, name._value, _release(convert(element)));
      });
    });
  }

  Object convertIterable(Iterable<Object?> elements) {
    final array = _newForeignArray();
    return remember(elements, _box(array), () {
      for (final element in elements) {
        _foreignPush(array, _release(convert(element)));
      }
    });
  }
}

/// Any object that is not plain, an array, a date or a promise stays as it is.
final class _Dartifier extends _DeepConverter {
  Object? convertNew(Object value) {
    if (value is! _JSPlainObject || value is _JSBoxedObject) return value;
    final object = value._object;
    if (value is _JSArray) {
      final list = <dynamic>[];
      return remember(value, list, () {
        for (var i = 0; i < _foreignLength(object); i++) {
          list.add(convert(_adopt(_foreignGet(object, i))));
        }
      });
    }
    if (_foreignInstanceOf(object, _globalNamed('Date'))) {
      final time = _adoptNumber(_foreignInvoke0(object, 'getTime')) as int;
      return DateTime.fromMillisecondsSinceEpoch(time, isUtc: true);
    }
    if (_foreignInstanceOf(object, _globalNamed('Promise'))) {
      return remember(value, _futureOf<Object?>(object, (result) => result));
    }
    if (!_isPlain(object)) return value;
    final map = <Object?, Object?>{};
    return remember(value, map, () {
      final keys = _callStatic('Object', 'keys', object);
      for (var i = 0; i < _foreignLength(keys); i++) {
        final key = _adoptString(_foreignGet(keys, i));
        map[key] = convert(_adopt(_foreignGet(object, key)));
      }
    });
  }

  bool _isPlain(_Foreign object) {
    final prototype = _callStatic('Object', 'getPrototypeOf', object);
    return _foreignIsNullish(prototype) ||
        _foreignStrictEquals(
          prototype,
          _foreignGet(_globalNamed('Object'), 'prototype'),
        );
  }
}
