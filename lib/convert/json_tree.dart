// The trees of JavaScript's own parser and printer. A node is a primitive, or
// an array or object that only the intrinsics below may look into.

Object? _decodeJson(String source, _Reviver? reviver) {
  try {
    // A reviver must also see what comes before a mistake, and repeated keys.
    var text = source;
    for (var hasMarks = false; reviver == null; hasMarks = true) {
      final converter = _JsonTreeConverter(hasMarks);
      final value = converter.valueOf(_jsonParse(text));
      if (hasMarks || converter.isInOrder) return value;
      // An escape could pass for a mark, or hide a digit.
      if (source.contains(r'\u0000') || source.contains(r'\u003')) break;
      // With a null character before it, a key of digits is no index.
      final keyStart = _newRegExp(r'"(?=\d+"\s*:)(?<!\\")', 'g');
      text = _replaceMatches(keyStart, source, r'"\u0000');
    }
  } catch (_) {
    // The reader says what is wrong, and where; and it takes any depth.
  }
  return _JsonReader(source, reviver).readDocument();
}

/// Makes lists and maps of a parsed tree.
final class _JsonTreeConverter {
  /// Whether a null character at the start of a key is to be dropped.
  final bool _hasMarks;

  /// Whether the keys are known to stand as they did in the text. JavaScript
  /// puts those that are array indices before all others.
  bool isInOrder = true;

  _JsonTreeConverter(this._hasMarks);

  @pragma('reifold:always-inline')
  Object? valueOf(Object? node) =>
      _isJsonContainer(node) ? _containerOf(node) : _jsonPrimitive(node);

  @pragma('reifold:never-inline')
  Object _containerOf(Object? node) {
    if (_isJsonArray(node)) {
      final list = <dynamic>[];
      for (var i = 0; i < _jsonLength(node); i++) {
        _listPush(list, valueOf(_jsonGet(node, i)));
      }
      return list;
    }
    final keys = _jsonKeys(node);
    final count = _jsonLength(keys);
    final table = _HashTable(true);
    for (var i = 0; i < count && isInOrder; i++) {
      final key = _trust<String>(_jsonPrimitive(_jsonGet(keys, i)));
      if (i == 0 && count > 1 && _isDigitsFrom(key, 0, 10)) isInOrder = false;
      final isMarked = _hasMarks && _unitOrZero(key, 0) == 0;
      _mapSet(
        table._entries,
        isMarked ? _substring(key, 1, key.length) : key,
        valueOf(_jsonGet(node, key)),
      );
    }
    return _HashMap<String, dynamic>(table);
  }
}

@pragma('reifold:intrinsic', 'json.parse')
external Object? _jsonParse(String text);
@pragma('reifold:intrinsic', 'json.print')
external String _jsonPrint(Object? node, String indent);
@pragma('reifold:intrinsic', 'json.isContainer')
external bool _isJsonContainer(Object? node);
@pragma('reifold:intrinsic', 'json.isArray')
external bool _isJsonArray(Object? node);
@pragma('reifold:intrinsic', 'json.primitive')
external Object? _jsonPrimitive(Object? node);
@pragma('reifold:intrinsic', 'json.keys')
external Object _jsonKeys(Object? node);
@pragma('reifold:intrinsic', 'json.length')
external int _jsonLength(Object? node);
@pragma('reifold:intrinsic', 'json.has')
external bool _jsonHas(Object? node, String key);
@pragma('reifold:intrinsic', 'json.get')
external Object? _jsonGet(Object? node, Object key);
@pragma('reifold:intrinsic', 'json.set')
external void _jsonSet(Object? container, Object key, Object? node);
@pragma('reifold:intrinsic', 'json.newArray')
external Object _newJsonArray();
@pragma('reifold:intrinsic', 'json.newObject')
external Object _newJsonObject();
