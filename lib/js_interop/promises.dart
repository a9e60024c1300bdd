/// A promise was rejected with `null` or `undefined`, which cannot be thrown.
class NullRejectionException implements Exception {
  final bool isUndefined;

  NullRejectionException(this.isUndefined);

  String toString() =>
      'Promise was rejected with a value of `${isUndefined ? 'undefined' : 'null'}`.';
}

extension JSPromiseToFuture<T extends JSAny?> on JSPromise<T> {
  /// It fails with the reason of a rejection, or if the value is no [T].
  Future<T> get toDart =>
      _futureOf<T>(_unbox(_jsObject), (value) => value as T);
}

extension FutureOfJSAnyToJSPromise<T extends JSAny?> on Future<T> {
  /// It is rejected with an `Error` that has the boxed `error` and its `stack`.
  JSPromise<T> get toJS => JSPromise._(_promiseOf<T>(this, _release));
}

extension FutureOfVoidToJSPromise on Future<void> {
  JSPromise<JSAny?> get toJS =>
      JSPromise._(_promiseOf<void>(this, (_) => _foreignUndefined()));
}

Future<T> _futureOf<T>(_Foreign promise, T Function(Object? value) convert) {
  final completer = Completer<T>();
  final onValue = _foreignFunction((_, arguments) {
    try {
      completer.complete(convert(_adopt(_foreignGet(arguments, 0))));
    } on TypeError catch (error, trace) {
      completer.completeError(error, trace);
    }
    return _foreignUndefined();
  });
  final onError = _foreignFunction((_, arguments) {
    final reason = _foreignGet(arguments, 0);
    completer.completeError(
      _adopt(reason) ??
          NullRejectionException(_foreignTypeOf(reason) == 'undefined'),
    );
    return _foreignUndefined();
  });
  _foreignInvoke2(promise, 'then', onValue, onError);
  return completer.future;
}

_JSObject _promiseOf<T>(Future<T> future, _Foreign Function(T value) convert) {
  final executor = _foreignFunction((_, settlers) {
    // The first of them resolves the promise, and the second rejects it.
    future.then<void>(
      (value) {
        _foreignInvoke1(settlers, 0, convert(value));
      },
      onError: (Object error, StackTrace trace) {
        _foreignInvoke1(settlers, 1, _rejectionFor(error, trace));
      },
    );
    return _foreignUndefined();
  });
  return _box(_foreignNew1(_globalNamed('Promise'), executor));
}

_Foreign _rejectionFor(Object error, StackTrace trace) {
  final reason = _foreignNew1(
    _globalNamed('Error'),
    _foreign("A Dart future failed: see the properties 'error' and 'stack'"),
  );
  final box = _newForeignObject();
  _registerBox(box, _JSBoxedObject(box, error));
  _foreignSet(reason, 'error', box);
  _foreignSet(reason, 'stack', _foreign('$trace'));
  return reason;
}
