// The trees of JavaScript's own parser and printer. A node is a primitive, or
// an array or object that only the intrinsics below may look into.

Object? _decodeJson(String source, _Reviver? reviver) {
  // A reviver must also see what comes before a mistake, and repeated keys.
  if (reviver == null) {
    final converter = _JsonTreeConverter();
    try {
      final value = converter.valueOf(_jsonParse(source));
      if (converter.isInOrder) return value;
    } catch (_) {
      // The reader says what is wrong, and where; and it takes any depth.
    }
  }
  return _JsonReader(source, reviver).readDocument();
}

/// JavaScript puts the keys that are array indices before all others. This also
/// holds for a key that starts with a null character, as the writer needs.
bool _mayBeIndex(String key) {
  final unit = _unitOrZero(key, 0);
  return unit == 0 || unit >= _digitZero && unit <= _digitZero + 9;
}

/// Makes lists and maps of a parsed tree.
final class _JsonTreeConverter {
  /// Whether the keys are known to stand as they did in the text.
  bool isInOrder = true;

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
      if (i == 0 && count > 1 && _mayBeIndex(key)) isInOrder = false;
      _mapSet(table._entries, key, valueOf(_jsonGet(node, key)));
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
