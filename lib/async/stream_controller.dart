// The sinks, and the controller of a stream with a single listener.

abstract interface class EventSink<T> implements Sink<T> {
  void add(T event);
  void addError(Object error, [StackTrace? stackTrace]);
  void close();
}

abstract interface class StreamConsumer<S> {
  Future<dynamic> addStream(Stream<S> stream);
  Future<dynamic> close();
}

abstract interface class StreamSink<S>
    implements EventSink<S>, StreamConsumer<S> {
  Future<dynamic> get done;

  Future<dynamic> close();
}

typedef ControllerCallback = void Function();
typedef ControllerCancelCallback = FutureOr<void> Function();

/// The side of a stream that gives it its events.
abstract interface class StreamController<T> implements StreamSink<T> {
  factory StreamController({
    void Function()? onListen,
    void Function()? onPause,
    void Function()? onResume,
    FutureOr<void> Function()? onCancel,
    bool sync = false,
  }) => (sync ? _SyncSingleController<T>() : _SingleController<T>())
    ..onListen = onListen
    ..onPause = onPause
    ..onResume = onResume
    ..onCancel = onCancel;

  factory StreamController.broadcast({
    void Function()? onListen,
    void Function()? onCancel,
    bool sync = false,
  }) => (sync ? _SyncBroadcastController<T>() : _BroadcastController<T>())
    ..onListen = onListen
    ..onCancel = onCancel;

  abstract void Function()? onListen;
  abstract void Function()? onPause;
  abstract void Function()? onResume;
  abstract FutureOr<void> Function()? onCancel;

  Stream<T> get stream;
  StreamSink<T> get sink;
  bool get isClosed;
  bool get isPaused;
  bool get hasListener;
  Future<dynamic> get done;

  void add(T event);
  void addError(Object error, [StackTrace? stackTrace]);
  Future<dynamic> addStream(Stream<T> source, {bool? cancelOnError});
  Future<dynamic> close();
}

/// A controller that delivers an event inside the call that adds it.
abstract interface class SynchronousStreamController<T>
    implements StreamController<T> {
  void add(T data);
  void addError(Object error, [StackTrace? stackTrace]);
  Future<dynamic> close();
}

/// The controller of one listener of a [Stream.multi].
abstract interface class MultiStreamController<T>
    implements StreamController<T> {
  void addSync(T value);
  void addErrorSync(Object error, [StackTrace? stackTrace]);
  void closeSync();
}

/// What the controllers of both kinds of stream share.
abstract class _Controller<T> implements StreamController<T> {
  void Function()? onListen;
  FutureOr<void> Function()? onCancel;
  bool _isClosed = false;
  _Future<void>? _done;

  /// The call of [addStream] that is under way.
  _AddedStream? _added;

  bool get _isBroadcast;

  /// Throws unless an event may be added now.
  void _checkCanAdd();

  /// [value] is a `T`.
  void _emit(Object? value);
  void _emitError(AsyncError error);
  void _emitEnd();

  StreamSubscription<T> _subscribe(
    void Function(T data)? onData,
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  );

  Stream<T> get stream => _ControlledStream<T>(this);
  StreamSink<T> get sink => _ControllerSink<T>(this);
  bool get isClosed => _isClosed;
  Future<void> get done => _done ??= _Future<void>();

  void add(T event) => _add(event);

  /// [event] is a `T`, so this needs no covariance check.
  void _add(Object? event) {
    _checkCanAdd();
    _emit(event);
  }

  void addError(Object error, [StackTrace? stackTrace]) {
    _checkCanAdd();
    _emitError(_interceptGiven(error, stackTrace));
  }

  Future<void> close() {
    if (!_isClosed) {
      _checkCanAdd();
      _end();
    }
    return done;
  }

  Future<void> addStream(Stream<T> source, {bool? cancelOnError}) =>
      _addStream(source, cancelOnError ?? false);

  /// [source] is a `Stream<T>`.
  Future<void> _addStream(Stream<Object?> source, bool cancelOnError) {
    _checkCanAdd();
    final finished = _Future<void>();
    void finish() {
      _added = null;
      finished._succeedLater(null);
    }

    final subscription = source.listen(
      _emit,
      onError: _unpacked((error) {
        _emitError(error);
        if (cancelOnError) finish();
      }),
      onDone: finish,
      cancelOnError: cancelOnError,
    );
    if (isPaused) subscription.pause();
    if (finished._isOpen) _added = _AddedStream(subscription, finished);
    return finished;
  }

  void _end() {
    _isClosed = true;
    _emitEnd();
  }

  void _completeDone() {
    final done = _done;
    if (done != null && done._isOpen) done._succeedLater(null);
  }
}

final class _AddedStream {
  final StreamSubscription<Object?> subscription;
  final _Future<void> _finished;

  _AddedStream(this.subscription, this._finished);

  Future<void> cancel() =>
      subscription.cancel().whenComplete(() => _finished._succeedLater(null));
}

class _SingleController<T> extends _Controller<T> {
  void Function()? onPause;
  void Function()? onResume;

  /// The events so far. Null once a listener has taken them over.
  _EventQueue? _early = _EventQueue();

  /// Null before the listener comes, and after it has gone.
  _Subscription<T>? _subscription;

  bool get _isBroadcast => false;
  bool get _isCancelled => _early == null && _subscription == null;
  bool get hasListener => _subscription != null;
  bool get isPaused => _subscription?._isSourcePaused ?? _early != null;

  Future<void> get done =>
      _done ??= _isCancelled ? _nothingToAwait : _Future<void>();

  Future<void> _addStream(Stream<Object?> source, bool cancelOnError) {
    if (!_isCancelled) return super._addStream(source, cancelOnError);
    _checkCanAdd();
    return _Future<void>().._succeedLater(null);
  }

  void _checkCanAdd() {
    if (_isClosed) throw StateError('Cannot add event after closing');
    if (_added != null) {
      throw StateError('Cannot add event while adding a stream');
    }
  }

  void _emit(Object? value) => _emitEvent(_StreamEvent(value, null));
  void _emitError(AsyncError error) => _emitEvent(_StreamEvent(null, error));
  void _emitEnd() => _emitEvent(_StreamEvent.end());

  void _emitEvent(_StreamEvent event) {
    final subscription = _subscription;
    subscription == null ? _early?.add(event) : subscription._enqueue(event);
  }

  StreamSubscription<T> _subscribe(
    void Function(T data)? onData,
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  ) {
    final early = _early;
    if (early == null) throw StateError('Stream has already been listened to.');
    final subscription = _SingleSubscription<T>(this)
      .._setHandlers(onData, onError, onDone, cancelOnError);
    _early = null;
    _subscription = subscription.._queue = early;
    _added?.subscription.resume();
    if (!early.isEmpty) subscription._schedule();
    return subscription.._whileBusy(onListen);
  }

  Future<void>? _cancel() {
    var pending = _added?.cancel();
    _added = null;
    _subscription = null;
    final onCancel = this.onCancel;
    if (onCancel != null) {
      pending = pending?.whenComplete(onCancel) ?? _futureOfCall(onCancel);
    }
    if (pending != null) return pending.whenComplete(_completeDone);
    _completeDone();
    return null;
  }
}

/// The future that [callback] returns, or one of its error, or else null.
Future<void>? _futureOfCall(Object? Function() callback) {
  try {
    final result = callback();
    return result is Future<void> ? result : null;
  } catch (error, trace) {
    return _Future<void>().._failLater(AsyncError._(error, trace));
  }
}

final class _SyncSingleController<T> extends _SingleController<T>
    implements SynchronousStreamController<T> {
  void _emit(Object? value) {
    final subscription = _subscription;
    subscription == null ? super._emit(value) : subscription._add(value);
  }

  void _emitEvent(_StreamEvent event) {
    final subscription = _subscription;
    subscription == null ? _early?.add(event) : subscription._addEvent(event);
  }
}

final class _MultiController<T> extends _SingleController<T>
    implements MultiStreamController<T> {
  Stream<T> get stream => throw UnsupportedError('Not available');

  void addSync(T value) {
    _checkCanAdd();
    _subscription?._add(value);
  }

  void addErrorSync(Object error, [StackTrace? stackTrace]) {
    _checkCanAdd();
    _subscription?._addError(_interceptGiven(error, stackTrace));
  }

  void closeSync() {
    if (_isClosed) return;
    _checkCanAdd();
    _isClosed = true;
    _subscription?._close();
  }
}

final class _SingleSubscription<T> extends _Subscription<T> {
  final _SingleController<T> _controller;

  _SingleSubscription(this._controller);

  void _pauseSource() {
    _controller._added?.subscription.pause();
    _callGuarded(_controller.onPause);
  }

  void _resumeSource() {
    _controller._added?.subscription.resume();
    _callGuarded(_controller.onResume);
  }

  Future<void>? _cancelSource() => _controller._cancel();
}

final class _ControlledStream<T> extends Stream<T> {
  final _Controller<T> _controller;

  _ControlledStream(this._controller);

  bool get isBroadcast => _controller._isBroadcast;
  int get hashCode => _controller.hashCode;

  bool operator ==(Object other) =>
      other is _ControlledStream<Object?> &&
      identical(_controller, other._controller);

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) => _controller._subscribe(onData, onError, onDone, cancelOnError);
}

/// It hides the rest of the controller.
final class _ControllerSink<T> implements StreamSink<T> {
  final _Controller<T> _controller;

  _ControllerSink(this._controller);

  Future<dynamic> get done => _controller.done;

  void add(T data) => _controller.add(data);
  Future<dynamic> addStream(Stream<T> source) => _controller.addStream(source);
  Future<dynamic> close() => _controller.close();

  void addError(Object error, [StackTrace? stackTrace]) =>
      _controller.addError(error, stackTrace);
}
