final class _JsonWriter {
  final String? _indent;
  final _ToEncodable? _toEncodable;

  /// The objects that are being written, as the keys of a native map.
  final Object _open = _newNativeMap();
  String _text = '';

  _JsonWriter(this._indent, this._toEncodable);

  String textOf(Object? object) {
    _write(object, _indent == null ? '' : '\n');
    return _text;
  }

  /// [newline] starts a line at the depth of [object].
  void _write(Object? object, String newline) {
    if (_writeDirectly(object, newline)) return;
    _enter(object);
    Object? cause;
    try {
      final toEncodable = _toEncodable;
      final Object? substitute = toEncodable == null
          ? (object as dynamic).toJson()
          : toEncodable(object);
      if (_writeDirectly(substitute, newline)) return _leave(object);
    } catch (error) {
      cause = error;
    }
    throw JsonUnsupportedObjectError(
      object,
      cause: cause,
      partialResult: _text,
    );
  }

  /// Returns whether JSON has a form for [object].
  bool _writeDirectly(Object? object, String newline) {
    if (object is String) {
      _text += _quote(object);
    } else if (object is num) {
      if (!object.isFinite) return false;
      _text += object.toString();
    } else if (object is bool?) {
      _text += '$object';
    } else if (object is List<Object?>) {
      _writeList(object, newline);
    } else {
      return object is Map<Object?, Object?> && _writeMap(object, newline);
    }
    return true;
  }

  void _writeList(List<Object?> list, String newline) {
    _enter(list);
    final inner = newline + (_indent ?? '');
    _text += '[';
    for (var i = 0; i < list.length; i++) {
      _text += i == 0 ? inner : ',$inner';
      _write(list[i], inner);
    }
    _text += list.isEmpty ? ']' : '$newline]';
    _leave(list);
  }

  /// Returns whether all the keys are strings.
  bool _writeMap(Map<Object?, Object?> map, String newline) {
    final keys = <Object?>[];
    final values = <Object?>[];
    map.forEach((key, value) {
      _listPush(keys, key);
      _listPush(values, value);
    });
    for (final key in keys) {
      if (key is! String) return false;
    }
    _enter(map);
    final inner = newline + (_indent ?? '');
    final colon = _indent == null ? ':' : ': ';
    _text += '{';
    for (var i = 0; i < keys.length; i++) {
      _text += i == 0 ? inner : ',$inner';
      _text += _quote(_trust<String>(keys[i])) + colon;
      _write(values[i], inner);
    }
    _text += keys.isEmpty ? '}' : '$newline}';
    _leave(map);
    return true;
  }

  void _enter(Object? object) {
    if (_mapHas(_open, object)) throw JsonCyclicError(object);
    _mapSet(_open, object, null);
  }

  void _leave(Object? object) {
    _mapDelete(_open, object);
  }
}
