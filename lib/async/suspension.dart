// What runs the bodies of `async` and `async*` functions.
//
// A body is a generator. Each `await` suspends it with a future, whose outcome
// it is resumed with. What it returns or yields it hands to its call instead,
// so that the passes do not mix those values with the ones of other calls.

/// Each gives what the body has suspended for, or null if it has ended.
@pragma('reifold:intrinsic', 'generator.send')
external Object? _sendToBody(Object generator, Object? value);
@pragma('reifold:intrinsic', 'generator.throw')
external Object? _throwInBody(Object generator, Object error, StackTrace trace);

Object? _resumeBody(Object? generator, Object? value, AsyncError? error) {
  final body = _trust<Object>(generator);
  return error == null
      ? _sendToBody(body, value)
      : _throwInBody(body, error.error, error.stackTrace);
}

/// What `await` waits for. A future of another type is a value like any other.
@pragma('reifold:always-inline')
Future<Object?> _futureToAwait<T>(Object? operand) =>
    operand is Future<Object?> && operand is Future<T>
    ? operand
    : _Future<Object?>.settled(operand);

/// One call of an `async` function.
final class _AsyncCall<T> extends _Waiter {
  final _Future<T> _future = _Future<T>();
  Object? _generator;

  /// What the body has returned: a `FutureOr<T>`.
  Object? _outcome;

  _Future<Object?>? _resume(Object? value, AsyncError? error) {
    try {
      final pending = _resumeBody(_generator, value, error);
      if (pending != null) {
        _waitForFuture(_trust<Future<Object?>>(pending));
        return null;
      }
    } catch (thrown, trace) {
      return _future._store(null, AsyncError._(thrown, trace));
    }
    final outcome = _outcome;
    if (outcome is Future<Object?> && outcome is Future<T>) {
      _future._completeLater(outcome);
      return null;
    }
    return _future._store(outcome, null);
  }
}

@pragma('reifold:always-inline')
void _setOutcome(_AsyncCall<Object?> call, Object? outcome) {
  call._outcome = outcome;
}

/// Runs the body up to its first `await`.
Future<T> _startAsync<T>(_AsyncCall<T> call, Object generator) {
  call._generator = generator;
  try {
    final pending = _sendToBody(generator, null);
    if (pending == null) return _returnAtOnce<T>(call);
    call._waitForFuture(_trust<Future<Object?>>(pending));
  } catch (error, trace) {
    call._future._failLater(AsyncError._(error, trace));
  }
  return call._future;
}

// A body that ends before any `await` completes its future in a microtask,
// which leaves the caller time to listen to it.

@pragma('reifold:always-inline')
Future<T> _returnAtOnce<T>(_AsyncCall<T> call) =>
    call._future.._completeLater(call._outcome);

@pragma('reifold:always-inline')
Future<T> _throwAtOnce<T>(_AsyncCall<T> call, Object exception) =>
    call._future.._failLater(_caughtAsyncError(exception));

AsyncError _caughtAsyncError(Object exception) =>
    AsyncError._(_caughtValue(exception), _caughtStackTrace(exception));

/// One call of an `async*` function.
final class _AsyncStarCall<T> {
  final _SingleController<T> _controller = _SingleController<T>();

  /// What `cancel` has given, which the end of the body completes.
  _Future<void>? _cancellation;

  /// Whether the body stands at a `yield` until the listener resumes.
  bool _isParked = false;

  void _listen(Object generator) {
    final waiter = _AsyncStarWaiter(this, generator);
    void unpark() {
      if (!_isParked) return;
      _isParked = false;
      waiter._waitForValue(null);
    }

    _controller.onResume = unpark;
    _controller.onCancel = () {
      if (_controller.isClosed) return null;
      unpark();
      return _cancellation = _Future<void>();
    };
    waiter._waitForValue(null);
  }

  _Future<Object?>? _end(AsyncError? error) {
    final cancellation = _cancellation;
    if (cancellation != null) return cancellation._store(null, error);
    if (error != null) _controller.addError(error.error, error.stackTrace);
    _controller.close();
    return null;
  }
}

/// Runs the body of an `async*` function, in the zone of the listener.
final class _AsyncStarWaiter extends _Waiter {
  final _AsyncStarCall<Object?> _call;
  final Object _generator;

  /// Whether it is giving the listener a turn to take an element, and to pause.
  bool _hasYielded = false;

  _AsyncStarWaiter(this._call, this._generator);

  _Future<Object?>? _resume(Object? value, AsyncError? error) {
    final call = _call;
    call._isParked = _hasYielded && call._controller.isPaused;
    _hasYielded = false;
    if (call._isParked) return null;
    try {
      var pending = _resumeBody(_generator, value, error);
      while (identical(pending, call) && _hasLostListener(call)) {
        pending = _sendToBody(_generator, null);
      }
      if (pending == null) return call._end(null);
      if (identical(pending, call)) {
        _hasYielded = true;
        _waitForValue(null);
      } else {
        _waitForFuture(_trust<Future<Object?>>(pending));
      }
      return null;
    } catch (thrown, trace) {
      return call._end(AsyncError._(thrown, trace));
    }
  }
}

Stream<T> _startAsyncStar<T>(_AsyncStarCall<T> call, Object generator) {
  call._controller.onListen = () => call._listen(generator);
  return call._controller.stream;
}

// `yield` and `yield*`, up to the suspension. Each gives what to suspend for,
// which is the call itself where there is no future.

Object _yieldEvent(_AsyncStarCall<Object?> call, Object? element) {
  if (!_hasLostListener(call)) call._controller._add(element);
  return call;
}

Object _yieldStream(_AsyncStarCall<Object?> call, Stream<Object?> elements) =>
    _hasLostListener(call) ? call : call._controller._addStream(elements, false);

bool _hasLostListener(_AsyncStarCall<Object?> call) =>
    !call._controller.hasListener;
