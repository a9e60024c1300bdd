// Streams with any number of listeners.

class _BroadcastController<T> extends _Controller<T> {
  /// The subscriptions, oldest first.
  _BroadcastSubscription<T>? _first;
  _BroadcastSubscription<T>? _last;

  /// Whether an event is being delivered inside the call that added it.
  bool _isFiring = false;

  bool get _isBroadcast => true;
  bool get hasListener => _first != null;
  bool get isPaused => false;

  void Function()? get onPause => _refusePauses();
  set onPause(void Function()? callback) => _refusePauses();
  void Function()? get onResume => _refusePauses();
  set onResume(void Function()? callback) => _refusePauses();

  Never _refusePauses() => throw UnsupportedError(
    'Broadcast stream controllers do not support pause callbacks',
  );

  void _checkCanAdd() {
    _checkNotFiring();
    if (_isClosed) {
      throw StateError('Cannot add new events after calling close');
    }
    if (_added != null) {
      throw StateError('Cannot add new events while doing an addStream');
    }
  }

  void _checkNotFiring() {
    if (!_isFiring) return;
    throw StateError(
      'Cannot fire new event. Controller is already firing an event',
    );
  }

  void _emit(Object? value) {
    for (var each = _first; each != null; each = each._next) {
      each._enqueue(_StreamEvent(value, null));
    }
  }

  void _emitError(AsyncError error) {
    for (var each = _first; each != null; each = each._next) {
      each._enqueue(_StreamEvent(null, error));
    }
  }

  void _emitEnd() {
    for (var each = _first; each != null; each = each._next) {
      each._enqueue(_StreamEvent.end());
    }
  }

  void _end() {
    _done ??= _Future<void>();
    if (!hasListener) _completeDone();
    super._end();
  }

  StreamSubscription<T> _subscribe(
    void Function(T data)? onData,
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  ) {
    if (_isClosed) return _EndedSubscription<T>(onDone);
    final last = _last;
    final subscription = _BroadcastSubscription<T>(this, last, _isFiring)
      .._setHandlers(onData, onError, onDone, cancelOnError);
    _last = subscription;
    if (last != null) return last._next = subscription;
    _first = subscription;
    _callGuarded(onListen);
    return subscription;
  }

  void _remove(_BroadcastSubscription<T> subscription) {
    final previous = subscription._previous;
    final next = subscription._next;
    previous == null ? _first = next : previous._next = next;
    next == null ? _last = previous : next._previous = previous;
    subscription._previous = subscription._next = null;
    if (!_isFiring && !hasListener) _becomeIdle();
  }

  void _becomeIdle() {
    if (_isClosed) _completeDone();
    _callGuarded(onCancel);
  }
}

class _SyncBroadcastController<T> extends _BroadcastController<T>
    implements SynchronousStreamController<T> {
  void _emit(Object? value) {
    final first = _first;
    if (first == null || first._next != null) {
      return _fire(_StreamEvent(value, null));
    }
    _isFiring = true;
    first._add(value);
    _finishFiring();
  }

  void _emitError(AsyncError error) => _fire(_StreamEvent(null, error));
  void _emitEnd() => _fire(_StreamEvent.end());

  void _fire(_StreamEvent event) {
    _checkNotFiring();
    var each = _first;
    if (each == null) return;
    _isFiring = true;
    while (each != null && !each._isNew) {
      each._isReceiving = true;
      each._addEvent(event);
      each._isReceiving = false;
      final next = each._next;
      if (each._isCancelled) _remove(each);
      each = next;
    }
    _finishFiring();
  }

  void _finishFiring() {
    _isFiring = false;
    for (var each = _last; each != null && each._isNew; each = each._previous) {
      each._isNew = false;
    }
    if (!hasListener) _becomeIdle();
  }
}

final class _BroadcastSubscription<T> extends _Subscription<T> {
  final _BroadcastController<Object?> _controller;
  _BroadcastSubscription<T>? _previous;
  _BroadcastSubscription<T>? _next;

  /// It came while the present event was being fired, and does not get that.
  bool _isNew;

  /// The controller's walk is here, so it must stay in the list for now.
  bool _isReceiving = false;

  _BroadcastSubscription(this._controller, this._previous, this._isNew);

  Future<void>? _cancelSource() {
    if (!_isReceiving) _controller._remove(this);
    return null;
  }
}

/// Passes on the events of another stream, which may come during a firing.
final class _RelayController<T> extends _SyncBroadcastController<T> {
  final _EventQueue _waiting = _EventQueue();

  void relay(_StreamEvent event) {
    if (_isClosed) return;
    if (event.isEnd) _isClosed = true;
    _waiting.add(event);
    while (!_isFiring && !_waiting.isEmpty) {
      final next = _waiting.removeFirst();
      next.isEnd || next.error != null ? _fire(next) : _emit(next.value);
    }
  }

  void _becomeIdle() {
    _waiting.clear();
    super._becomeIdle();
  }
}

/// [Stream.asBroadcastStream]. It listens to its source once, for all.
final class _SharedStream<T> extends Stream<T> {
  final Stream<T> _source;
  final _RelayController<T> _relay = _RelayController<T>();
  StreamSubscription<T>? _subscription;

  /// Whether a callback has cancelled the subscription to the source.
  bool _isAbandoned = false;

  _SharedStream(
    this._source,
    void Function(StreamSubscription<T> subscription)? onListen,
    void Function(StreamSubscription<T> subscription)? onCancel,
  ) {
    _relay.onListen = _bind(onListen);
    final notify = _bind(onCancel);
    _relay.onCancel = () {
      final isOver = _isOver;
      notify?.call();
      if (!isOver) return;
      _subscription?.cancel();
      _subscription = null;
    };
  }

  bool get isBroadcast => true;
  bool get _isOver => _isAbandoned || _relay.isClosed;

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) {
    if (_isOver) return _EndedSubscription<T>(onDone);
    _subscription ??= _source.listen(
      (value) => _relay.relay(_StreamEvent(value, null)),
      onError: (Object error, StackTrace trace) =>
          _relay.relay(_StreamEvent(null, _interceptGiven(error, trace))),
      onDone: () => _relay.relay(_StreamEvent.end()),
    );
    return _relay._subscribe(onData, onError, onDone, cancelOnError);
  }

  void Function()? _bind(void Function(StreamSubscription<T>)? callback) {
    if (callback == null) return null;
    final zone = _currentZone;
    final registered = _registerUnary(zone, callback);
    return () => _runUnaryGuarded<StreamSubscription<T>>(
      zone,
      registered,
      _SharedSubscription<T>(this),
    );
  }
}

/// What the callbacks of a [_SharedStream] see of its subscription.
final class _SharedSubscription<T> implements StreamSubscription<T> {
  final _SharedStream<T> _stream;

  _SharedSubscription(this._stream);

  bool get isPaused => _stream._subscription?.isPaused ?? false;

  void onData(void Function(T data)? handleData) => _refuse();
  void onError(Function? handleError) => _refuse();
  void onDone(void Function()? handleDone) => _refuse();
  Future<E> asFuture<E>([E? futureValue]) => _refuse();
  void resume() => _stream._subscription?.resume();

  void pause([Future<void>? resumeSignal]) =>
      _stream._subscription?.pause(resumeSignal);

  Future<void> cancel() {
    final subscription = _stream._subscription;
    if (subscription != null) {
      _stream
        .._subscription = null
        .._isAbandoned = true;
      subscription.cancel();
    }
    return _nothingToAwait;
  }

  Never _refuse() => throw UnsupportedError(
    'Cannot change handlers of asBroadcastStream source subscription.',
  );
}
