// What a program holds for a value of JavaScript's, and the other way round.
//
// Null, booleans, numbers and strings are the same on both sides, and
// `undefined` comes in as null. Any other value comes in inside a box, which is
// an ordinary instance. So no test or call can mistake it for a list or a
// closure, and it gets no property. An object has only one box, which keeps
// `identical`, maps and `Expando`s right.

/// The box of an object. That of a typed array is a typed list.
abstract interface class _JSObject {
  _Foreign get _raw;
}

/// Any box but those of typed data.
abstract interface class _JSBox {
  _Foreign get _raw;
}

base class _JSPlainObject implements _JSObject, _JSBox {
  final _Foreign _object;

  _JSPlainObject(this._object);

  _Foreign get _raw => _object;
  Type get runtimeType => _JSObject;
  String toString() => _foreignToString(_object);
}

base class _JSFunction extends _JSPlainObject {
  _JSFunction(super._object);
}

final class _JSArray extends _JSPlainObject {
  /// The list that shares its elements, once there is one.
  Object? _list;
  bool _isBeingPrinted = false;

  _JSArray(super._object);

  Type get runtimeType => _JSArray;

  String toString() {
    if (_isBeingPrinted) return '[...]';
    _isBeingPrinted = true;
    try {
      var text = '';
      for (var i = 0; i < _foreignLength(_object); i++) {
        text = '$text${i > 0 ? ', ' : ''}${_adopt(_foreignGet(_object, i))}';
      }
      return '[$text]';
    } finally {
      _isBeingPrinted = false;
    }
  }
}

/// An object that JavaScript is given in place of the program's [_target].
final class _JSHandle extends _JSPlainObject {
  final Object _target;

  _JSHandle(super._object, this._target);
}

/// A weak map cannot have these as keys, so one value may have several boxes.
abstract final class _JSPrimitive implements _JSBox {
  final _Foreign _value;

  _JSPrimitive(this._value);

  _Foreign get _raw => _value;

  bool operator ==(Object other) =>
      other is _JSPrimitive && _foreignStrictEquals(_value, other._value);

  int get hashCode => toString().hashCode;
  String toString() => _foreignToString(_value);
}

final class _JSSymbol extends _JSPrimitive {
  _JSSymbol(super._value);
}

final class _JSBigInt extends _JSPrimitive {
  _JSBigInt(super._value);
}

/// The box of [object], which must be an object or a function.
@pragma('reifold:always-inline')
_JSObject _box(_Foreign object) => _foreignBox(object, _findBox);

@pragma('reifold:always-inline')
_Foreign _unbox(_JSObject box) => _foreignUnbox(box, _rawOf);

_Foreign _rawOf(_JSObject box) => box._raw;

_JSObject _findBox(_Foreign object) =>
    _trust<_JSObject?>(_weakMapGet(_foreignBoxes(), object._value)) ??
    _registerBox(object, _newBox(object));

_JSObject _newBox(_Foreign object) {
  if (_foreignTypeOf(object) == 'function') return _JSFunction(object);
  if (_foreignIsArray(object)) return _JSArray(object);
  return _newBinaryBox(object) ?? _JSPlainObject(object);
}

/// Makes [box] that of [object], which has had none.
_JSObject _registerBox(_Foreign object, _JSObject box) {
  _weakMapSet(_foreignBoxes(), object._value, box);
  return box;
}

/// A typed array, a view or a buffer that was made for [box] comes back as that.
_Foreign _share(Object host, _JSObject box) {
  final object = _foreign(host);
  if (_weakMapGet(_foreignBoxes(), host) == null) _registerBox(object, box);
  return object;
}

/// The value that the program holds for [value].
Object? _adopt(_Foreign value) {
  if (_foreignIsNullish(value)) return null;
  if (_foreignIsObject(value)) {
    final box = _box(value);
    return box is _JSHandle ? box._target : box;
  }
  if (_foreignTypeOf(value) == 'string') return _foreignAsString(value);
  if (_foreignTypeOf(value) == 'number') return _foreignAsNum(value);
  if (_foreignTypeOf(value) == 'boolean') return _foreignAsBool(value);
  return _foreignTypeOf(value) == 'symbol'
      ? _JSSymbol(value)
      : _JSBigInt(value);
}

/// From an object of the program to its [_JSHandle].
final Object _handles = _newWeakMap();

/// The reverse of [_adopt]. An object of the program's own goes out as a handle,
/// always the same one, which comes back as that object.
_Foreign _release(Object? value) {
  if (value == null || value is String || value is num || value is bool) {
    return _foreign(value);
  }
  if (value is _JSObject) return _unbox(value);
  if (value is _JSBox) return value._raw;
  final known = _trust<_JSHandle?>(_weakMapGet(_handles, value));
  if (known != null) return known._object;
  // Under dart2js a list is an array, so a program may just cast one to `JSAny`.
  final handle = _isNativeList(value)
      ? _proxyFor(_trust<List<Object?>>(value), _newForeignArray())
      : _newForeignObject();
  _weakMapSet(_handles, value, _registerBox(handle, _JSHandle(handle, value)));
  return handle;
}

// What the compiler uses in place of `_adopt(value) as T`, where it knows `T`.

@pragma('reifold:always-inline')
_JSObject _adoptObject(_Foreign value) => _box(_expectObject(value));

_Foreign _expectObject(_Foreign value) =>
    _foreignIsObject(value) ? value : _throwMismatch(value, 'JSObject');

String _adoptString(_Foreign value) => _foreignTypeOf(value) == 'string'
    ? _foreignAsString(value)
    : _throwMismatch(value, 'String');

bool _adoptBool(_Foreign value) => _foreignTypeOf(value) == 'boolean'
    ? _foreignAsBool(value)
    : _throwMismatch(value, 'bool');

num _adoptNumber(_Foreign value) => _foreignTypeOf(value) == 'number'
    ? _foreignAsNum(value)
    : _throwMismatch(value, 'num');

@pragma('reifold:never-inline')
Never _throwMismatch(_Foreign value, String type) {
  final kind = _foreignIsNullish(value)
      ? _foreignToString(value)
      : _foreignTypeOf(value);
  _throwTypeError("JavaScript's '$kind' is not a subtype of type '$type'");
}
