// Futures that are made of other futures.

/// Says that [future] is meant to go unawaited.
void unawaited(Future<void>? future) {}

extension FutureExtensions<T> on Future<T> {
  Future<T> onError<E extends Object>(
    FutureOr<T> Function(E error, StackTrace stackTrace) handleError, {
    bool Function(E error)? test,
  }) {
    FutureOr<T> handle(Object error, StackTrace trace) =>
        error is E && (test == null || test(error))
        ? handleError(error, trace)
        : Error.throwWithStackTrace(error, trace);
    final future = this;
    if (future is! _Future<Object?>) {
      return then<T>((value) => value, onError: handle);
    }
    // The result has the static type, which may be wider than this future's.
    final listener = _CatchListener<T>(handle, null);
    _trust<_Future<Object?>>(future)._listen(listener);
    return listener._result;
  }

  /// An error of this future is not to count as uncaught.
  void ignore() {
    final Future<Object?> future = this;
    if (future is _Future<Object?>) {
      future._lastLeader._ignoresError = true;
    } else {
      _observe<Object?>(future, (_) {}, (_) {});
    }
  }
}

/// One call of [Future.wait].
final class _Gathering<T> {
  final bool _failsEagerly;
  final void Function(T value)? _cleanUp;
  final _Future<List<T>> _result = _Future<List<T>>();

  /// Null where a future has not given its value.
  final List<Object?> _values = [];
  int _pending = 0;

  /// Whether it has seen all the futures. A foreign one may answer before that.
  bool _isCounted = false;
  AsyncError? _firstError;

  _Gathering(this._failsEagerly, this._cleanUp);

  Future<List<T>> start(Iterable<Future<T>> futures) {
    try {
      for (final future in futures) {
        final index = _values.length;
        _values.add(null);
        _observe<T>(future, (value) => _addValue(index, value), _addError);
        _pending++;
      }
    } catch (error, trace) {
      _firstError ??= _interceptThrown(error, trace);
    }
    _isCounted = true;
    // An error must wait until the caller has had time to listen.
    final error = _firstError;
    if (_isDue) error == null ? _finish() : _result._failLater(error);
    return _result;
  }

  void _addValue(int index, Object? value) {
    _pending--;
    _firstError == null ? _values[index] = value : _discard(value);
    if (_isDue) _finish();
  }

  void _addError(AsyncError error) {
    _pending--;
    if (_firstError == null) {
      _firstError = error;
      for (final value in _values) {
        _discard(value);
      }
    }
    if (_isDue) _finish();
  }

  void _discard(Object? value) {
    final cleanUp = _cleanUp;
    if (cleanUp == null || value == null) return;
    // What it throws is uncaught, and does not stop the others.
    Future<void>.sync(() {
      cleanUp(_trust<T>(value));
    });
  }

  bool get _isDue =>
      _isCounted &&
      _result._isOpen &&
      (_pending == 0 || _failsEagerly && _firstError != null);

  void _finish() {
    final error = _firstError;
    if (error != null) return _result._fail(error);
    _result._succeed(<T>[for (final value in _values) _trust<T>(value)]);
  }
}

Future<T> _firstToComplete<T>(Iterable<Future<T>> futures) {
  final result = _Future<T>();
  void onValue(T value) {
    if (result._isOpen) result._complete(value);
  }

  void onError(AsyncError failure) {
    if (!result._isOpen) return;
    result._fail(_interceptThrown(failure.error, failure.stackTrace));
  }

  for (final future in futures) {
    _observe<T>(future, onValue, onError);
  }
  return result;
}

Future<void> _forEachInTurn<T>(
  Iterator<T> elements,
  Object? Function(T element) action,
) => _repeatWhile(() {
  if (!elements.moveNext()) return false;
  final pending = action(elements.current);
  return pending is Future<Object?> ? pending.then<bool>((_) => true) : true;
});

Future<void> _repeatWhile(FutureOr<bool> Function() action) {
  final result = _Future<void>();
  void proceed(bool goesOn) {
    while (goesOn) {
      final FutureOr<bool> answer;
      try {
        answer = action();
      } catch (error, trace) {
        return result._failLater(_interceptThrown(error, trace));
      }
      if (answer is Future<bool>) {
        return _observe<bool>(answer, proceed, result._fail);
      }
      goesOn = answer;
    }
    result._succeed(null);
  }

  proceed(true);
  return result;
}

Future<T> _withTimeLimit<T>(
  _Future<T> source,
  Duration limit,
  FutureOr<T> Function()? onTimeout,
) {
  final result = _Future<T>();
  if (source._isSettled) return result.._completeLater(source);
  final zone = _currentZone;
  final fallback = onTimeout == null ? null : _register(zone, onTimeout);
  final timer = Timer(limit, () {
    if (fallback == null) {
      final error = TimeoutException('Future not completed', limit);
      return result._fail(AsyncError._(error, StackTrace.current));
    }
    _Future<T>? ready;
    try {
      ready = result._resolve(_runIn(zone, fallback));
    } catch (error, trace) {
      ready = result._store(null, AsyncError._(error, trace));
    }
    ready?._settle();
  });
  void finish(Object? value, AsyncError? error) {
    if (!timer.isActive) return;
    timer.cancel();
    result._store(value, error)._settle();
  }

  _observe<T>(
    source,
    (value) => finish(value, null),
    (error) => finish(null, error),
  );
  return result;
}
