// The streams that the constructors of Stream make.

final class _EmptyStream<T> extends Stream<T> {
  final bool isBroadcast;

  const _EmptyStream({bool broadcast = true}) : isBroadcast = broadcast;

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) => _EndedSubscription<T>(onDone);
}

final class _MultiStream<T> extends Stream<T> {
  final void Function(MultiStreamController<T>) _onListen;
  final bool isBroadcast;

  _MultiStream(this._onListen, this.isBroadcast);

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) {
    final controller = _MultiController<T>();
    controller.onListen = () => _onListen(controller);
    return controller._subscribe(onData, onError, onDone, cancelOnError);
  }
}

/// Each listener goes through the elements afresh.
final class _IterableStream<T> extends Stream<T> {
  final Iterable<T> _elements;

  _IterableStream(this._elements);

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) => _IterableSubscription<T>()
    .._setHandlers(onData, onError, onDone, cancelOnError)
    .._start(_elements);
}

final class _IterableSubscription<T> extends _Subscription<T> {
  _ElementPump? _pump;

  void _start(Iterable<Object?> elements) {
    try {
      _pump = _ElementPump(elements.iterator, this)..wake();
    } catch (error, trace) {
      _enqueue(_StreamEvent(null, _interceptThrown(error, trace)));
      _enqueue(_StreamEvent.end());
    }
  }

  void _resumeSource() => _pump?.wake();
}

/// Hands over one element in each microtask, while they are wanted.
final class _ElementPump extends _Task {
  final Iterator<Object?> _elements;
  final _Subscription<Object?> _output;
  bool _isAwake = false;

  _ElementPump(this._elements, this._output);

  bool get _isWanted => !_output._isCancelled && !_output._isSourcePaused;

  void wake() {
    if (_isAwake) return;
    _isAwake = true;
    _scheduleIn(_output._zone);
  }

  void _run() {
    if (_isWanted && !_advance()) return _output._close();
    _isAwake = false;
    if (_isWanted) wake();
  }

  /// Returns whether there may be more.
  bool _advance() {
    var hasElement = false;
    try {
      hasElement = _elements.moveNext();
      if (hasElement) _output._add(_elements.current);
    } catch (error, trace) {
      _output._addError(_interceptThrown(error, trace));
    }
    return hasElement;
  }
}

Stream<T> _streamOfFutures<T>(Iterable<Future<T>> futures) {
  final controller = _SyncSingleController<T>();
  var pending = 0;
  void pass(Object? value, AsyncError? error) {
    controller._emitEvent(_StreamEvent(value, error));
    if (--pending == 0) controller._end();
  }

  for (final future in futures) {
    pending++;
    _observe<T>(
      future,
      (value) => pass(value, null),
      (error) => pass(null, error),
    );
  }
  if (pending == 0) scheduleMicrotask(controller._end);
  return controller.stream;
}

Stream<T> _periodicStream<T>(Duration period, T Function(int count)? compute) {
  if (compute == null && null is! T) {
    throw ArgumentError.value(
      null,
      'computation',
      'Must not be omitted when the event type is non-nullable',
    );
  }
  final controller = _SyncSingleController<T>();
  // The part of the present period that has passed, pauses aside.
  final watch = Stopwatch();
  Timer? timer;
  var count = 0;
  void fire() {
    watch.reset();
    final Object? value;
    try {
      value = compute?.call(count++);
    } catch (error, trace) {
      return controller.addError(error, trace);
    }
    controller._emit(value);
  }

  void repeat() => timer = Timer.periodic(period, (_) => fire());

  controller
    ..onListen = () {
      watch.start();
      repeat();
    }
    ..onPause = () {
      watch.stop();
      timer?.cancel();
    }
    ..onResume = () {
      timer = Timer(period - watch.elapsed, () {
        repeat();
        fire();
      });
      watch.start();
    }
    ..onCancel = () {
      timer?.cancel();
      return _nothingToAwait;
    };
  return controller.stream;
}
