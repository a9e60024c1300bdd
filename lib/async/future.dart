/// A value or an error that comes later.
abstract interface class Future<T> {
  factory Future(FutureOr<T> Function() computation) =>
      Future<T>.delayed(Duration.zero, computation);

  factory Future.microtask(FutureOr<T> Function() computation) {
    final result = _Future<T>();
    scheduleMicrotask(() => result._completeWithCall(computation));
    return result;
  }

  factory Future.sync(FutureOr<T> Function() computation) {
    final FutureOr<T> outcome;
    try {
      outcome = computation();
    } catch (error, trace) {
      return _Future<T>().._failLater(_interceptThrown(error, trace));
    }
    return outcome is Future<T> ? outcome : _Future<T>.settled(outcome);
  }

  factory Future.syncValue(T value) => _Future<T>.settled(value);

  factory Future.value([FutureOr<T>? value]) =>
      _Future<T>().._completeLater(value ?? null as T);

  factory Future.error(Object error, [StackTrace? stackTrace]) =>
      _Future<T>().._failLater(_interceptGiven(error, stackTrace));

  factory Future.delayed(
    Duration duration, [
    FutureOr<T> Function()? computation,
  ]) {
    if (computation == null && null is! T) {
      throw ArgumentError.value(
        null,
        'computation',
        'The type parameter is not nullable',
      );
    }
    final result = _Future<T>();
    Timer(duration, () {
      if (computation == null) return result._succeed(null);
      result._completeWithCall(computation);
    });
    return result;
  }

  static Future<List<T>> wait<T>(
    Iterable<Future<T>> futures, {
    bool eagerError = false,
    void Function(T successValue)? cleanUp,
  }) => _Gathering<T>(eagerError, cleanUp).start(futures);

  static Future<T> any<T>(Iterable<Future<T>> futures) =>
      _firstToComplete<T>(futures);

  static Future<void> forEach<T>(
    Iterable<T> elements,
    FutureOr<dynamic> Function(T element) action,
  ) => _forEachInTurn<T>(elements.iterator, action);

  static Future<void> doWhile(FutureOr<bool> Function() action) =>
      _repeatWhile(action);

  Future<R> then<R>(FutureOr<R> Function(T value) onValue, {Function? onError});
  Future<T> catchError(Function onError, {bool Function(Object error)? test});
  Future<T> whenComplete(FutureOr<void> Function() action);
  Stream<T> asStream();
  Future<T> timeout(Duration timeLimit, {FutureOr<T> Function()? onTimeout});
}

/// A future gets its outcome in two steps. First the outcome is stored. Then
/// the future is settled, at once or in a microtask, and its listeners run.
///
/// The private methods take `Object?` where the caller knows that it has a `T`,
/// so that they need no covariance check.
final class _Future<T> extends _Task implements Future<T> {
  /// Nothing has completed it.
  static const _open = 0;

  /// It has been completed, but its listeners must still wait.
  static const _claimed = 1;
  static const _settled = 2;

  final _CustomZone? _zone;
  int _state = _open;
  Object? _value;
  AsyncError? _error;
  bool _ignoresError = false;

  /// The future that this one was completed with, which keeps the listeners of
  /// both. So a loop of futures that each return the next holds only the last.
  _Future<Object?>? _leader;

  /// The listeners form a ring, in which the first follows the last.
  _Listener? _lastListener;

  _Future() : _zone = _currentZone;

  _Future.inZone(this._zone);

  _Future.settled(this._value) : _zone = _currentZone, _state = _settled;

  bool get _isOpen => _state == _open;
  bool get _isSettled => _state == _settled;

  Future<R> then<R>(
    FutureOr<R> Function(T value) onValue, {
    Function? onError,
  }) {
    final listener = _ThenListener<T, R>(onValue, onError);
    _listen(listener);
    return listener._result;
  }

  Future<T> catchError(Function onError, {bool Function(Object error)? test}) {
    final listener = _CatchListener<T>(onError, test);
    _listen(listener);
    return listener._result;
  }

  Future<T> whenComplete(FutureOr<void> Function() action) {
    final result = _Future<T>();
    _listen(_FinallyListener(result, action));
    return result;
  }

  Stream<T> asStream() => Stream<T>.fromFuture(this);

  Future<T> timeout(Duration timeLimit, {FutureOr<T> Function()? onTimeout}) =>
      _withTimeLimit<T>(this, timeLimit, onTimeout);

  // To store an outcome. Each gives this future if it is now to be settled.

  _Future<T> _store(Object? value, AsyncError? error) {
    _value = value;
    _error = error;
    return this;
  }

  /// [outcome] is a `FutureOr<T>`.
  _Future<T>? _resolve(Object? outcome) {
    // The first test is the cheaper one.
    if (outcome is Future<Object?> && outcome is Future<T>) {
      return _follow(outcome);
    }
    _value = outcome;
    return this;
  }

  /// [_resolve] for what a callback of `then` or `catchError` has returned. If
  /// that is a failed future, the listeners get the error from it, in its zone.
  _Future<Object?>? _resolveReturned(Object? outcome) {
    if (outcome is! _Future<Object?> ||
        !outcome._isSettled ||
        outcome._error == null ||
        outcome is! Future<T>) {
      return _resolve(outcome);
    }
    _error = outcome._error;
    _state = _settled;
    outcome._lastListener = _lastListener;
    _lastListener = null;
    return outcome;
  }

  _Future<T>? _follow(Future<Object?> other) {
    _state = _claimed;
    if (other is! _Future<Object?>) {
      _followForeign(other);
      return null;
    }
    final leader = other._lastLeader;
    if (identical(leader, this)) {
      final error = ArgumentError.value(
        this,
        null,
        'Cannot complete a future with itself',
      );
      _failLater(AsyncError._(error, StackTrace.current));
      return null;
    }
    if (_ignoresError) leader._ignoresError = true;
    if (leader._isSettled) return _store(leader._value, leader._error);
    _leader = leader;
    final last = _lastListener;
    _lastListener = null;
    if (last != null) leader._appendRing(last);
    return null;
  }

  void _followForeign(Future<Object?> other) {
    void fail(Object error, StackTrace trace) =>
        _fail(AsyncError._(error, trace));
    try {
      other.then<void>(_succeed, onError: fail);
    } catch (error, trace) {
      scheduleMicrotask(() => fail(error, trace));
    }
  }

  _Future<Object?> get _lastLeader {
    _Future<Object?> future = this;
    for (var next = _leader; next != null; next = next._leader) {
      future = next;
    }
    return future;
  }

  // To complete at once. The listeners run inside the call.

  /// [value] is a `T`, even if it is a future.
  void _succeed(Object? value) => _store(value, null)._settle();

  void _fail(AsyncError error) => _store(null, error)._settle();

  /// [outcome] is a `FutureOr<T>`.
  void _complete(Object? outcome) => _resolve(outcome)?._settle();

  void _completeWithCall(Object? Function() computation) {
    final Object? outcome;
    try {
      outcome = computation();
    } catch (error, trace) {
      return _fail(_interceptThrown(error, trace));
    }
    _complete(outcome);
  }

  void _settle() => _notifyListeners(_release(null));

  // To complete in a microtask.

  void _succeedLater(Object? value) => _store(value, null)._settleLater();

  void _failLater(AsyncError error) => _store(null, error)._settleLater();

  /// [outcome] is a `FutureOr<T>`.
  void _completeLater(Object? outcome) {
    if (_resolve(outcome) == null) return;
    // The outcome of a settled future is taken at once if no callback follows.
    final hasFollowed = _state == _claimed;
    if (hasFollowed && _lastListener == null && !_hasErrorToReport) {
      _state = _settled;
    } else {
      _settleLater();
    }
  }

  void _settleLater() {
    _state = _claimed;
    _scheduleIn(_zone);
  }

  void _run() => _settle();

  // Listeners.

  /// [listener] runs when this future is settled, or in a microtask if it is.
  void _listen(_Listener listener) {
    _Future<Object?> future = this;
    for (var leader = _leader; leader != null; leader = leader._leader) {
      if (leader._isSettled) {
        future._store(leader._value, leader._error)
          .._state = _settled
          .._leader = null;
        break;
      }
      future = leader;
    }
    if (future._isSettled) {
      listener._source = future;
      listener._scheduleIn(future._zone);
    } else {
      future._appendRing(listener._nextListener = listener);
    }
  }

  void _appendRing(_Listener last) {
    final previous = _lastListener;
    _lastListener = last;
    if (previous == null) return;
    final first = previous._nextListener;
    previous._nextListener = last._nextListener;
    last._nextListener = first;
  }

  bool get _hasErrorToReport => _error != null && !_ignoresError;

  /// Marks this future as settled, and gives its listeners followed by [rest].
  _Listener? _release(_Listener? rest) {
    _state = _settled;
    final last = _lastListener;
    if (last == null) {
      if (_hasErrorToReport) _reportUncaught(_zone, _trust<AsyncError>(_error));
      return rest;
    }
    _lastListener = null;
    final first = last._nextListener;
    last._nextListener = null;
    for (var each = first; each != null; each = each._nextListener) {
      each._source = this;
    }
    last._nextListener = rest;
    return first;
  }
}

/// The side of a future that gives it its outcome.
abstract interface class Completer<T> {
  factory Completer() => _Completer<T>(false);
  factory Completer.sync() => _Completer<T>(true);

  Future<T> get future;
  bool get isCompleted;

  void complete([FutureOr<T>? value]);
  void completeError(Object error, [StackTrace? stackTrace]);
}

final class _Completer<T> implements Completer<T> {
  final _Future<T> future = _Future<T>();
  final bool _isSync;

  _Completer(this._isSync);

  bool get isCompleted => !future._isOpen;

  void complete([FutureOr<T>? value]) {
    _checkOpen();
    final Object? outcome = value ?? null as T;
    _isSync ? future._complete(outcome) : future._completeLater(outcome);
  }

  void completeError(Object error, [StackTrace? stackTrace]) {
    _checkOpen();
    final failure = _interceptGiven(error, stackTrace);
    _isSync ? future._fail(failure) : future._failLater(failure);
  }

  void _checkOpen() {
    if (isCompleted) throw StateError('Future already completed');
  }
}
