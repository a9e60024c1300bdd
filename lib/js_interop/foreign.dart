// The boundary with JavaScript, for all of the platform's libraries.

/// Any value of JavaScript's, `null` and `undefined` included.
///
/// Only the intrinsics below may look at one. It must never be tested, compared
/// or printed, be made nullable, be put in a list or a `late` variable, or reach
/// the program. [_adopt] gives the value that the program may hold.
extension type _Foreign._(Object _value) {}

/// The foreign value for null, a bool, a number, a string or one of the host's
/// objects, such as a typed array.
@pragma('reifold:intrinsic', 'foreign.of')
external _Foreign _foreign(Object? value);
@pragma('reifold:intrinsic', 'foreign.global')
external _Foreign _foreignGlobal();
@pragma('reifold:intrinsic', 'foreign.undefined')
external _Foreign _foreignUndefined();

// Each of these three needs a value of its kind.
@pragma('reifold:intrinsic', 'foreign.asBool')
external bool _foreignAsBool(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.asNum')
external num _foreignAsNum(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.asString')
external String _foreignAsString(_Foreign value);

@pragma('reifold:intrinsic', 'foreign.toString')
external String _foreignToString(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.typeOf')
external String _foreignTypeOf(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.isNullish')
external bool _foreignIsNullish(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.isObject')
external bool _foreignIsObject(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.isArray')
external bool _foreignIsArray(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.binaryKind')
external String _foreignBinaryKind(_Foreign value);
@pragma('reifold:intrinsic', 'foreign.operate')
external _Foreign _foreignOperate(String operator, _Foreign a, _Foreign b);
@pragma('reifold:intrinsic', 'foreign.strictEquals')
external bool _foreignStrictEquals(_Foreign a, _Foreign b);
@pragma('reifold:intrinsic', 'foreign.instanceOf')
external bool _foreignInstanceOf(_Foreign value, _Foreign type);

// A key is a string or a number, or else the `_value` of a foreign value.

@pragma('reifold:intrinsic', 'foreign.get')
external _Foreign _foreignGet(_Foreign object, Object key);
@pragma('reifold:intrinsic', 'foreign.set')
external void _foreignSet(_Foreign object, Object key, _Foreign value);
@pragma('reifold:intrinsic', 'foreign.define')
external void _foreignDefine(_Foreign object, Object key, _Foreign value);
@pragma('reifold:intrinsic', 'foreign.has')
external bool _foreignHas(_Foreign object, Object key);
@pragma('reifold:intrinsic', 'foreign.delete')
external bool _foreignDelete(_Foreign object, Object key);
@pragma('reifold:intrinsic', 'foreign.newObject')
external _Foreign _newForeignObject();
@pragma('reifold:intrinsic', 'foreign.newArray')
external _Foreign _newForeignArray();

@pragma('reifold:intrinsic', 'foreign.invoke0')
external _Foreign _foreignInvoke0(_Foreign object, Object key);
@pragma('reifold:intrinsic', 'foreign.invoke1')
external _Foreign _foreignInvoke1(_Foreign object, Object key, _Foreign a);
@pragma('reifold:intrinsic', 'foreign.invoke2')
external _Foreign _foreignInvoke2(
  _Foreign object,
  Object key,
  _Foreign a,
  _Foreign b,
);
@pragma('reifold:intrinsic', 'foreign.invoke3')
external _Foreign _foreignInvoke3(
  _Foreign object,
  Object key,
  _Foreign a,
  _Foreign b,
  _Foreign c,
);
@pragma('reifold:intrinsic', 'foreign.invoke4')
external _Foreign _foreignInvoke4(
  _Foreign object,
  Object key,
  _Foreign a,
  _Foreign b,
  _Foreign c,
  _Foreign d,
);
@pragma('reifold:intrinsic', 'foreign.apply')
external _Foreign _foreignApply(
  _Foreign function,
  _Foreign self,
  _Foreign arguments,
);

@pragma('reifold:intrinsic', 'foreign.new0')
external _Foreign _foreignNew0(_Foreign type);
@pragma('reifold:intrinsic', 'foreign.new1')
external _Foreign _foreignNew1(_Foreign type, _Foreign a);
@pragma('reifold:intrinsic', 'foreign.new2')
external _Foreign _foreignNew2(_Foreign type, _Foreign a, _Foreign b);
@pragma('reifold:intrinsic', 'foreign.construct')
external _Foreign _foreignConstruct(_Foreign type, _Foreign arguments);

/// A function of JavaScript's, which may be called with `new` too.
@pragma('reifold:intrinsic', 'foreign.function')
external _Foreign _foreignFunction(
  _Foreign Function(_Foreign self, _Foreign arguments) body,
);

@pragma('reifold:intrinsic', 'foreign.import')
external _Foreign _foreignImport(_Foreign name);

@pragma('reifold:intrinsic', 'foreign.boxes')
external Object _foreignBoxes();
@pragma('reifold:intrinsic', 'foreign.box')
external _JSObject _foreignBox(_Foreign object, Object findOrMake);
@pragma('reifold:intrinsic', 'foreign.unbox')
external _Foreign _foreignUnbox(_JSObject box, Object read);

@pragma('reifold:intrinsic', 'foreign.throw')
external void _foreignThrow(_Foreign value);
@pragma('reifold:intrinsic', 'exception.foreign')
external _Foreign _foreignThrown(Object exception);

Never _throwForeign(_Foreign value) {
  while (true) {
    _foreignThrow(value);
  }
}

@pragma('reifold:always-inline')
_Foreign _globalNamed(String name) => _foreignGet(_foreignGlobal(), name);

@pragma('reifold:always-inline')
void _foreignPush(_Foreign array, _Foreign element) {
  _foreignInvoke1(array, 'push', element);
}

/// Calls a static method of one of JavaScript's classes, such as `Object.keys`.
@pragma('reifold:always-inline')
_Foreign _callStatic(String type, String method, _Foreign argument) =>
    _foreignInvoke1(_globalNamed(type), method, argument);

/// `Object.defineProperty`.
void _defineProperty(_Foreign object, String key, _Foreign descriptor) {
  _foreignInvoke3(
    _globalNamed('Object'),
    'defineProperty',
    object,
    _foreign(key),
    descriptor,
  );
}

/// The `length` of an array, or zero if that is no number.
int _foreignLength(_Foreign array) {
  final length = _foreignGet(array, 'length');
  return _foreignTypeOf(length) == 'number' ? _foreignAsNum(length) as int : 0;
}
