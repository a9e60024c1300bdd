// Dart's functions and objects, as JavaScript can call them. The compiler writes
// the code that checks the arguments, from the static types.

final class _JSExportedFunction extends _JSFunction {
  final Function _original;

  _JSExportedFunction(super._object, this._original);
}

extension FunctionToJSExportedDartFunction on Function {
  /// A new function, which calls this one. It drops any further arguments.
  @pragma('reifold:interop', 'toJS')
  external JSExportedDartFunction get toJS;

  /// The same, but JavaScript's `this` is the first argument.
  @pragma('reifold:interop', 'toJSCaptureThis')
  external JSExportedDartFunction get toJSCaptureThis;
}

extension JSExportedDartFunctionToFunction on JSExportedDartFunction {
  Function get toDart => (_jsFunction as _JSExportedFunction)._original;
}

extension JSFunctionUtilExtension on JSFunction {
  @JS('call')
  external JSAny? callAsFunction([
    JSAny? thisArg,
    JSAny? arg1,
    JSAny? arg2,
    JSAny? arg3,
    JSAny? arg4,
  ]);
}

/// An object with a property for each member that [T] marks with [JSExport].
@pragma('reifold:interop', 'createJSInteropWrapper')
external JSObject createJSInteropWrapper<T extends Object>(
  T dartObject, [
  JSObject? proto,
]);

/// Completes the [function] that stands for [original].
_JSFunction _exportFunction(_Foreign function, Function original, int length) {
  if (length > 0) {
    final descriptor = _newForeignObject();
    _foreignSet(descriptor, 'value', _foreign(length));
    _defineProperty(function, 'length', descriptor);
  }
  final box = _JSExportedFunction(function, original);
  _registerBox(function, box);
  return box;
}

/// How many [arguments] a callback got, which must be [least] or more.
int _countArguments(_Foreign arguments, int least) {
  final count = _trust<int>(_foreignAsNum(_foreignGet(arguments, 'length')));
  if (count >= least) return count;
  _throwNoSuchMethod('JavaScript passed $count of $least required arguments');
}

_Foreign _newExportedObject(_JSObject? prototype) => _callStatic(
  'Object',
  'create',
  prototype == null ? _foreign(null) : _unbox(prototype),
);

/// Either function may be `undefined`.
void _defineAccessors(_Foreign object, String key, _Foreign get, _Foreign set) {
  final descriptor = _newForeignObject();
  _foreignSet(descriptor, 'get', get);
  _foreignSet(descriptor, 'set', set);
  _defineProperty(object, key, descriptor);
}
