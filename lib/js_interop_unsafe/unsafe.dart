// Properties and calls whose names are known only at run time.

extension JSObjectUnsafeUtilExtension on JSObject {
  bool has(String property) => _foreignHas(_unbox(_jsObject), property);

  /// `property in this`.
  JSBoolean hasProperty(JSAny property) =>
      _foreignHas(_unbox(_jsObject), _release(property)._value).toJS;

  @pragma('reifold:interop', '[]')
  external JSAny? operator [](String property);

  @pragma('reifold:interop', '[]')
  external R getProperty<R extends JSAny?>(JSAny property);

  void operator []=(String property, JSAny? value) =>
      setProperty(property.toJS, value);

  /// It does nothing if the object refuses, as a frozen one does.
  void setProperty(JSAny property, JSAny? value) {
    _foreignInvoke3(
      _globalNamed('Reflect'),
      'set',
      _unbox(_jsObject),
      _release(property),
      _release(value),
    );
  }

  /// The arguments end before the first that is null.
  R callMethod<R extends JSAny?>(
    JSAny method, [
    JSAny? arg1,
    JSAny? arg2,
    JSAny? arg3,
    JSAny? arg4,
  ]) => _callMethod(method, _untilNull(arg1, arg2, arg3, arg4)) as R;

  R callMethodVarArgs<R extends JSAny?>(
    JSAny method, [
    List<JSAny?>? arguments,
  ]) => _callMethod(method, _copyToArray(arguments ?? const [])) as R;

  /// False if the object refuses.
  JSBoolean delete(JSAny property) =>
      _foreignDelete(_unbox(_jsObject), _release(property)._value).toJS;

  Object? _callMethod(JSAny name, _Foreign arguments) {
    final self = _unbox(_jsObject);
    final key = _release(name);
    final method = _foreignGet(self, key._value);
    if (_foreignTypeOf(method) == 'function') {
      return _adopt(_foreignApply(method, self, arguments));
    }
    _throwNoSuchMethod("the object has no method '${_foreignToString(key)}'");
  }
}

extension JSFunctionUnsafeUtilExtension on JSFunction {
  /// It passes the arguments that are not null, or none if the first is.
  R callAsConstructor<R>([JSAny? arg1, JSAny? arg2, JSAny? arg3, JSAny? arg4]) {
    final given = arg1 == null ? const [] : [arg1, ?arg2, ?arg3, ?arg4];
    return _construct(_copyToArray(given)) as R;
  }

  R callAsConstructorVarArgs<R extends JSObject>([List<JSAny?>? arguments]) =>
      _construct(_copyToArray(arguments ?? const [])) as R;

  _JSObject _construct(_Foreign arguments) =>
      _box(_foreignConstruct(_unbox(_jsObject), arguments));
}

_Foreign _untilNull(JSAny? a, JSAny? b, JSAny? c, JSAny? d) {
  final arguments = _newForeignArray();
  for (final argument in [a, b, c, d]) {
    if (argument == null) break;
    _foreignPush(arguments, _release(argument));
  }
  return arguments;
}
