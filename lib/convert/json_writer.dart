/// Builds a tree for JavaScript's printer.
///
/// What that would print otherwise than Dart does goes into the tree as a
/// marked string, which starts with a null character, and is put right in the
/// text. After the mark comes one of these:
///
/// - `-`, for `-0.0`;
/// - `!`, where writing failed;
/// - a tag, a space, and then a key or a string as it is to be printed.
final class _JsonWriter {
  final String? _indent;
  final _ToEncodable? _toEncodable;

  /// The objects that are being written.
  final List<Object?> _open = [];

  /// An array, whose one element is the tree.
  final Object _root;

  /// Where the next node goes.
  Object _container;
  Object _key = 0;

  bool _hasMarks = false;

  _JsonWriter(String? indent, _ToEncodable? toEncodable)
    : this._(indent, toEncodable, _newJsonArray());

  _JsonWriter._(this._indent, this._toEncodable, this._root)
    : _container = _root;

  String textOf(Object? object) {
    _write(object);
    return _print();
  }

  /// Once writing has failed.
  String get partialText {
    _add(_marked('!'));
    return _print();
  }

  void _write(Object? object) {
    if (_writeDirectly(object)) return;
    _enter(object);
    Object? cause;
    try {
      final toEncodable = _toEncodable;
      final Object? substitute = toEncodable == null
          ? (object as dynamic).toJson()
          : toEncodable(object);
      if (_writeDirectly(substitute)) return _leave();
    } catch (error) {
      cause = error;
    }
    throw JsonUnsupportedObjectError._(object, cause, this);
  }

  /// Returns whether JSON has a form for [object].
  bool _writeDirectly(Object? object) {
    if (object is String) {
      _add(_stringStartsWith(object, '\x00', 0) ? _marked(' $object') : object);
    } else if (object is num) {
      if (!object.isFinite) return false;
      _add(_isNegativeZero(object) ? _marked('-') : object);
    } else if (object is bool?) {
      _add(object);
    } else if (object is List<Object?>) {
      _writeList(object);
    } else {
      return object is Map<Object?, Object?> && _writeMap(object);
    }
    return true;
  }

  void _writeList(List<Object?> list) {
    _enter(list);
    final array = _newJsonArray();
    _add(array);
    for (var i = 0; ; i++) {
      _container = array;
      _key = i;
      if (i >= list.length) return _leave();
      _write(list[i]);
    }
  }

  /// Returns whether all the keys are strings.
  bool _writeMap(Map<Object?, Object?> map) {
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
    final object = _newJsonObject();
    _add(object);
    for (var i = 0; i < keys.length; i++) {
      final key = _trust<String>(keys[i]);
      // An object would move an index, and lose `__proto__` or a repeated key.
      final unit = _unitOrZero(key, 0);
      final isUnfit = unit == 0 || _isDigit(unit, 10) || _jsonHas(object, key);
      _container = object;
      _key = isUnfit ? _marked('$i $key') : key;
      _write(values[i]);
    }
    _leave();
    return true;
  }

  void _add(Object? node) => _jsonSet(_container, _key, node);

  @pragma('reifold:never-inline')
  void _enter(Object? object) {
    for (final other in _open) {
      final areBothNaN = !identical(other, other) && !identical(object, object);
      if (identical(other, object) || areBothNaN) throw JsonCyclicError(object);
    }
    _listPush(_open, object);
  }

  void _leave() {
    _listPop(_open);
  }

  @pragma('reifold:never-inline')
  String _marked(String text) {
    _hasMarks = true;
    return '\x00$text';
  }

  /// The printer takes no empty or long indent. A tab is never part of a string.
  String _print() {
    final indent = _indent;
    var text = _jsonPrint(_jsonGet(_root, 0), indent == null ? '' : '\t');
    if (_hasMarks) text = _withoutMarks(text);
    return indent == null ? text : text.replaceAll('\t', indent);
  }
}

String _withoutMarks(String text) {
  const mark = r'"\u0000';
  var result = '';
  var from = 0;
  for (var at = -1; (at = _stringIndexOf(text, mark, at + 1)) >= 0;) {
    // This quotation mark is part of a string.
    if (at > 0 && _unitOrZero(text, at - 1) == _backslash) continue;
    result += _substring(text, from, at);
    final after = at + mark.length;
    if (_stringStartsWith(text, '!', after)) return result;
    final isZero = _stringStartsWith(text, '-', after);
    result += isZero ? '-0.0' : '"';
    from = _stringIndexOf(text, isZero ? '"' : ' ', after) + 1;
  }
  return result + _substring(text, from, text.length);
}
