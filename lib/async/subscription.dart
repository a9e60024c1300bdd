/// One listener's connection to a stream.
abstract interface class StreamSubscription<T> {
  bool get isPaused;

  void onData(void Function(T data)? handleData);
  void onError(Function? handleError);
  void onDone(void Function()? handleDone);
  void pause([Future<void>? resumeSignal]);
  void resume();
  Future<void> cancel();
  Future<E> asFuture<E>([E? futureValue]);
}

/// What a cancellation gives if it has nothing to wait for.
final _Future<Null> _nothingToAwait = _settledInRoot<Null>(null);

_Future<T> _settledInRoot<T>(T value) =>
    _Future<T>.inZone(null).._succeed(value);

/// Calls [action] when [cancellation] completes, or at once if there is
/// nothing to wait for.
void _afterCancellation(Future<void>? cancellation, void Function() action) {
  if (cancellation == null || identical(cancellation, _nothingToAwait)) {
    return action();
  }
  cancellation.whenComplete(action);
}

/// A value, an error or the end, in a queue.
final class _StreamEvent {
  final Object? value;
  final AsyncError? error;
  final bool isEnd;
  _StreamEvent? next;

  _StreamEvent(this.value, this.error) : isEnd = false;
  _StreamEvent.end() : value = null, error = null, isEnd = true;
}

final class _EventQueue {
  _StreamEvent? _first;
  _StreamEvent? _last;

  bool get isEmpty => _first == null;

  void add(_StreamEvent event) {
    final last = _last;
    _last = event;
    last == null ? _first = event : last.next = event;
  }

  _StreamEvent removeFirst() {
    final event = _trust<_StreamEvent>(_first);
    if ((_first = event.next) == null) _last = null;
    event.next = null;
    return event;
  }

  void clear() => _first = _last = null;
}

/// The subscription of every stream in this library. It calls one handler at a
/// time, and queues what comes meanwhile or during a pause. As a task, it
/// delivers one queued event.
///
/// A subclass connects it to the source of its events.
abstract class _Subscription<T> extends _Task implements StreamSubscription<T> {
  final _CustomZone? _zone = _currentZone;
  void Function(T data)? _onData;
  _ErrorHandler? _onError;
  void Function()? _onDone;
  bool _cancelsOnError = false;

  _EventQueue _queue = _EventQueue();
  bool _isScheduled = false;
  int _pauses = 0;

  /// Whether the source is to hold back. After a pause, that lasts until the
  /// queue is empty.
  bool _isSourcePaused = false;

  /// Whether a handler, or a callback of the source, is running.
  bool _isBusy = false;

  /// Whether the source has given its end.
  bool _isClosed = false;
  bool _isCancelled = false;
  Future<void>? _cancellation;

  /// It has cancelled itself for a last event, which the listener still wants.
  bool _owesLastEvent = false;

  void _pauseSource() {}
  void _resumeSource() {}
  Future<void>? _cancelSource() => null;

  void _setHandlers(
    void Function(T data)? onData,
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  ) {
    this.onData(onData);
    this.onError(onError);
    this.onDone(onDone);
    _cancelsOnError = cancelOnError ?? false;
  }

  // The listener's side.

  bool get isPaused => _pauses > 0;

  void onData(void Function(T data)? handleData) {
    _onData = handleData == null
        ? null
        : _registerUnary<void, T>(_zone, handleData);
  }

  void onError(Function? handleError) {
    _onError = _streamErrorHandler(handleError, _zone);
  }

  void onDone(void Function()? handleDone) {
    _onDone = handleDone == null ? null : _register<void>(_zone, handleDone);
  }

  void pause([Future<void>? resumeSignal]) {
    if (_isCancelled) return;
    _pauses++;
    final wasSourcePaused = _isSourcePaused;
    _isSourcePaused = true;
    resumeSignal?.whenComplete(resume);
    if (!_isBusy) _catchUp(wasSourcePaused);
  }

  void resume() {
    if (_isCancelled || _pauses == 0 || --_pauses > 0) return;
    if (!_queue.isEmpty) return _schedule();
    _isSourcePaused = false;
    if (!_isBusy) _catchUp(true);
  }

  Future<void> cancel() {
    _owesLastEvent = false;
    if (!_isCancelled) _disconnect();
    return _cancellation ?? _nothingToAwait;
  }

  Future<E> asFuture<E>([E? futureValue]) {
    if (futureValue is! E) throw ArgumentError.notNull('futureValue');
    final result = _Future<E>();
    _onDone = () => result._complete(futureValue);
    _onError = _ErrorHandler._(
      _unpacked(
        (error) => _afterCancellation(cancel(), () => result._fail(error)),
      ),
      null,
    );
    return result;
  }

  // The source's side. These deliver at once if they can.

  /// [value] is a `T`.
  void _add(Object? value) {
    if (_isCancelled || _isClosed) return;
    _isReady ? _deliverData(value) : _enqueue(_StreamEvent(value, null));
  }

  void _addError(AsyncError error) {
    if (_isCancelled || _isClosed) return;
    _isReady ? _deliverError(error) : _enqueue(_StreamEvent(null, error));
  }

  void _close() {
    if (_isCancelled || _isClosed) return;
    _isClosed = true;
    _isReady ? _deliverEnd() : _enqueue(_StreamEvent.end());
  }

  void _addEvent(_StreamEvent event) {
    if (event.isEnd) return _close();
    final error = event.error;
    error == null ? _add(event.value) : _addError(error);
  }

  /// Delivers [event] in a later microtask.
  void _enqueue(_StreamEvent event) {
    final wasEmpty = _queue.isEmpty;
    _queue.add(event);
    if (wasEmpty && !_isDraining && _pauses == 0) _schedule();
  }

  /// Runs a callback of the source, with events and pauses held back meanwhile.
  void _whileBusy(void Function()? callback) {
    final wasSourcePaused = _isSourcePaused;
    _isBusy = true;
    _callGuarded(callback);
    _isBusy = false;
    _catchUp(wasSourcePaused);
  }

  // Delivery.

  /// Whether the running handler has an event from the queue. If so, the next
  /// turn is asked for only once it returns.
  bool _isDraining = false;

  bool get _isReady => !_isBusy && _pauses == 0 && _queue.isEmpty;

  void _schedule() {
    if (_isScheduled) return;
    _isScheduled = true;
    final zone = _currentZone;
    zone == null ? _enqueueTask(this) : zone._scheduleCallback(_run);
  }

  void _run() {
    _isScheduled = false;
    if (_isCancelled || _pauses > 0 || _queue.isEmpty) return;
    final event = _queue.removeFirst();
    final error = event.error;
    _isDraining = true;
    if (event.isEnd) return _deliverEnd();
    error == null ? _deliverData(event.value) : _deliverError(error);
  }

  void _deliverData(Object? value) {
    final wasSourcePaused = _isSourcePaused;
    final onData = _onData;
    _isBusy = true;
    if (onData != null) _runUnaryGuarded<T>(_zone, onData, _trust<T>(value));
    _isBusy = false;
    _catchUp(wasSourcePaused);
  }

  void _deliverError(AsyncError error) {
    if (_cancelsOnError) return _deliverLast(() => _handleError(error));
    final wasSourcePaused = _isSourcePaused;
    _isBusy = true;
    _handleError(error);
    _isBusy = false;
    _catchUp(wasSourcePaused);
  }

  void _handleError(AsyncError error) {
    final onError = _onError;
    if (onError == null) return _reportUncaught(_zone, error);
    onError.runGuarded(_zone, error);
  }

  void _deliverEnd() => _deliverLast(() {
    final onDone = _onDone;
    if (onDone != null) _runGuarded(_zone, onDone);
  });

  /// The last event comes when the source has finished its cancellation.
  void _deliverLast(void Function() deliver) {
    _owesLastEvent = true;
    _disconnect();
    _afterCancellation(_cancellation, () {
      if (_owesLastEvent) deliver();
    });
  }

  void _disconnect() {
    _isCancelled = true;
    _queue.clear();
    _cancellation = _cancelSource();
  }

  /// After a callback, tells the source of a pause or a resumption that it has
  /// not heard of, and asks for a turn if events wait.
  void _catchUp(bool wasSourcePaused) {
    if (_isDraining && _queue.isEmpty) {
      _isDraining = false;
      if (_pauses == 0) _isSourcePaused = false;
    }
    while (!_isCancelled && wasSourcePaused != _isSourcePaused) {
      wasSourcePaused = _isSourcePaused;
      _isBusy = true;
      wasSourcePaused ? _pauseSource() : _resumeSource();
      _isBusy = false;
    }
    _isDraining = false;
    if (_pauses == 0 && !_queue.isEmpty) _schedule();
  }
}

_ErrorHandler? _streamErrorHandler(Function? onError, _CustomZone? zone) {
  if (onError == null) return null;
  return _ErrorHandler.of(onError, zone) ??
      (throw ArgumentError(
        'handleError callback must take either an Object (the error), or both '
        'an Object (the error) and a StackTrace.',
      ));
}

/// A subscription to a stream that has ended already.
final class _EndedSubscription<T> extends _Subscription<T> {
  _EndedSubscription(void Function()? onDone) {
    this.onDone(onDone);
    _enqueue(_StreamEvent.end());
  }

  bool get isPaused => !_isCancelled && _pauses > 0;

  void onData(void Function(T data)? handleData) {}
  void onError(Function? handleError) {}
}
