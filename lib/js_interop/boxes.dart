// What a program holds for a value of JavaScript's, and the other way round.
//
// Null, booleans, numbers and strings are the same on both sides, and
// `undefined` comes in as null. Any other value comes in inside a box, which is
// an ordinary instance. So no test or call can mistake it for a list or a
// closure, and it gets no property. An object has only one box, which keeps
// `identical`, maps and `Expando`s right.

abstract final class _JSBox {
  final _Foreign _raw;

  _JSBox(this._raw);

  String toString() => _foreignToString(_raw);
}

final class _JSObject extends _JSBox {
  _JSObject(super._raw);
}

final class _JSFunction extends _JSObject {
  _JSFunction(super._raw);
}

final class _JSArray extends _JSObject {
  _JSArray(super._raw);
}

/// A weak map cannot have these as keys, so one value may have several boxes.
abstract final class _JSPrimitive extends _JSBox {
  _JSPrimitive(super._raw);

  bool operator ==(Object other) =>
      other is _JSPrimitive && _foreignStrictEquals(_raw, other._raw);

  int get hashCode => toString().hashCode;
}

final class _JSSymbol extends _JSPrimitive {
  _JSSymbol(super._raw);
}

final class _JSBigInt extends _JSPrimitive {
  _JSBigInt(super._raw);
}

/// From a foreign object to its box, or to the object that it is a handle for.
final Object _adopted = _newWeakMap();

/// From an object of the program to its handle.
final Object _handles = _newWeakMap();

/// The value that the program holds for [value].
Object? _adopt(_Foreign value) {
  if (_foreignIsNullish(value)) return null;
  if (_foreignIsObject(value)) return _adoptObject(value);
  if (_foreignTypeOf(value) == 'string') return _foreignAsString(value);
  if (_foreignTypeOf(value) == 'number') return _foreignAsNum(value);
  if (_foreignTypeOf(value) == 'boolean') return _foreignAsBool(value);
  return _foreignTypeOf(value) == 'symbol'
      ? _JSSymbol(value)
      : _JSBigInt(value);
}

Object _adoptObject(_Foreign object) {
  final known = _weakMapGet(_adopted, object._value);
  if (known != null) return known;
  final box = _foreignTypeOf(object) == 'function'
      ? _JSFunction(object)
      : _foreignIsArray(object)
      ? _JSArray(object)
      : _JSObject(object);
  _weakMapSet(_adopted, object._value, box);
  return box;
}

/// The reverse of [_adopt]. An object of the program's own goes out as a handle:
/// an empty object, always the same one, which comes back as that object.
_Foreign _release(Object? value) {
  if (value is _JSBox) return value._raw;
  if (value == null || value is String || value is num || value is bool) {
    return _foreign(value);
  }
  final known = _weakMapGet(_handles, value);
  if (known != null) return _trust<_JSBox>(known)._raw;
  final handle = _newForeignObject();
  _weakMapSet(_handles, value, _JSObject(handle));
  _weakMapSet(_adopted, handle._value, value);
  return handle;
}
