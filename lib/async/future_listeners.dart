// What waits for a future.

/// It runs in the zone in which it was made.
abstract class _Listener extends _Task {
  final _CustomZone? _zone = _currentZone;
  _Listener? _nextListener;

  /// The settled future whose outcome it is about to get.
  _Future<Object?>? _source;

  /// Takes an outcome, and must not throw. If it stores an outcome in another
  /// future, it gives that future for the caller to settle, so that a chain of
  /// any length takes no stack.
  _Future<Object?>? _react(Object? value, AsyncError? error);

  void _run() => _notifyListeners(this);

  _Future<Object?>? _receive() {
    final source = _trust<_Future<Object?>>(_source);
    _source = null;
    final error = source._error;
    if (error != null && !_shareErrorZone(source._zone, _zone)) {
      _reportUncaught(source._zone, error);
      return null;
    }
    final outer = _currentZone;
    _currentZone = _zone;
    final next = _react(source._value, error);
    _currentZone = outer;
    return next;
  }
}

/// Runs a list of listeners depth first: those of a future that one of them
/// settles go to the front.
void _notifyListeners(_Listener? listener) {
  while (listener != null) {
    final rest = listener._nextListener;
    listener._nextListener = null;
    final next = listener._receive();
    listener = next == null ? rest : next._release(rest);
  }
}

/// A suspended function. One waiter serves all of its `await`s, one at a time.
abstract class _Waiter extends _Listener {
  /// [_resume] as a custom zone has registered it.
  void Function(Object? value, AsyncError? error)? _registeredResume;

  _Waiter() {
    _zone?._registerWaiter(this);
  }

  /// Continues the function, under the contract of [_react].
  _Future<Object?>? _resume(Object? value, AsyncError? error);

  void _waitForFuture(Future<Object?> future) {
    if (future is _Future<Object?>) return future._listen(this);
    future.then<void>(
      (value) => _resume(value, null)?._settle(),
      onError: (Object error, StackTrace trace) =>
          _resume(null, AsyncError._(error, trace))?._settle(),
    );
  }

  /// Resumes with [value] in a microtask.
  void _waitForValue(Object? value) {
    _source = _Future<Object?>.settled(value);
    _scheduleIn(_zone);
  }

  _Future<Object?>? _react(Object? value, AsyncError? error) {
    final zone = _zone;
    if (zone == null) return _resume(value, error);
    zone._runWaiter(this, value, error);
    return null;
  }
}

/// `then`.
final class _ThenListener<S, T> extends _Listener {
  final _Future<T> _result = _Future<T>();
  final FutureOr<T> Function(S value) _onValue;
  final _ErrorHandler? _onError;

  _ThenListener(FutureOr<T> Function(S value) onValue, Function? onError)
    : _onValue = _registerUnary<FutureOr<T>, S>(_currentZone, onValue),
      _onError = onError == null ? null : _futureErrorHandler(onError);

  _Future<Object?>? _react(Object? value, AsyncError? error) {
    final Object? outcome;
    try {
      if (error == null) {
        outcome = _runUnary<FutureOr<T>, S>(_zone, _onValue, _trust<S>(value));
      } else {
        final onError = _onError;
        if (onError == null) return _result._store(null, error);
        outcome = _checkRecovery<T>(
          onError.run(_zone, error),
          "Future.then must return a value of the returned future's type",
        );
      }
    } catch (thrown, trace) {
      return _result._store(null, _errorAfter(error, thrown, trace));
    }
    return _result._resolveReturned(outcome);
  }
}

/// `catchError`.
final class _CatchListener<T> extends _Listener {
  final _Future<T> _result = _Future<T>();
  final _ErrorHandler _onError;
  final bool Function(Object error)? _test;

  _CatchListener(Function onError, bool Function(Object error)? test)
    : _onError = _currentZone == null
          ? _lenientErrorHandler(onError)
          : _futureErrorHandler(onError),
      _test = test == null ? null : _registerUnary(_currentZone, test);

  _Future<Object?>? _react(Object? value, AsyncError? error) {
    final test = _test;
    final Object? outcome;
    try {
      if (error == null ||
          test != null && !_runUnary(_zone, test, error.error)) {
        return _result._store(value, error);
      }
      outcome = _checkRecovery<T>(
        _onError.run(_zone, error),
        "Future.catchError must return a value of the future's type",
      );
    } catch (thrown, trace) {
      return _result._store(null, _errorAfter(error, thrown, trace));
    }
    return _result._resolveReturned(outcome);
  }
}

/// `whenComplete`.
final class _FinallyListener extends _Listener {
  final _Future<Object?> _result;
  final Object? Function() _action;

  _FinallyListener(this._result, Object? Function() action)
    : _action = _register<dynamic>(_currentZone, action);

  _Future<Object?>? _react(Object? value, AsyncError? error) {
    try {
      final pending = _runIn<dynamic>(_zone, _action);
      if (pending is! Future<Object?>) return _result._store(value, error);
      if (pending is _Future<Object?> && pending._isSettled) {
        return _result._store(value, pending._error ?? error);
      }
      _observe<Object?>(
        pending,
        (_) => _result._store(value, error)._settle(),
        _result._fail,
      );
      return null;
    } catch (thrown, trace) {
      return _result._store(null, _errorAfter(error, thrown, trace));
    }
  }
}

/// The library's own `then`, which makes no future and tests no function type.
/// What a callback throws is uncaught.
void _observe<T>(
  Future<T> future,
  void Function(T value) onValue,
  void Function(AsyncError error) onError,
) {
  if (future is _Future<Object?> && _currentZone == null) {
    _trust<_Future<Object?>>(future)._listen(_Observer<T>(onValue, onError));
    return;
  }
  future.then<void>(onValue, onError: _unpacked(onError));
}

final class _Observer<T> extends _Listener {
  final void Function(T value) _onValue;
  final void Function(AsyncError error) _onError;

  _Observer(this._onValue, this._onError);

  _Future<Object?>? _react(Object? value, AsyncError? error) {
    try {
      error == null ? _onValue(_trust<T>(value)) : _onError(error);
    } catch (thrown, trace) {
      _failProgram(AsyncError._(thrown, trace));
    }
    return null;
  }
}

_ErrorHandler _futureErrorHandler(Function onError) =>
    _ErrorHandler.of(onError, _currentZone) ??
    (throw ArgumentError.value(
      onError,
      'onError',
      'Error handler must accept one Object or one Object and a StackTrace as '
          "arguments, and return a value of the returned future's type",
    ));

/// In the root zone, `catchError` minds a bad handler only if an error comes.
_ErrorHandler _lenientErrorHandler(Function onError) =>
    _ErrorHandler.of(onError, null) ??
    _ErrorHandler._(null, (error) => (onError as Function(Object))(error));

Object? _checkRecovery<T>(Object? outcome, String rule) {
  if (outcome is FutureOr<T>) return outcome;
  throw ArgumentError('The error handler of $rule', 'onError');
}
