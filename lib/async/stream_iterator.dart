/// Takes the values of a stream one by one, and pauses it in between.
abstract interface class StreamIterator<T> {
  factory StreamIterator(Stream<T> stream) = _StreamIterator<T>;

  T get current;

  Future<bool> moveNext();
  Future<dynamic> cancel();
}

final _Future<bool> _noMoreElements = _settledInRoot<bool>(false);

final class _StreamIterator<T> implements StreamIterator<T> {
  /// Null once it has been listened to, or is no longer wanted.
  Stream<T>? _stream;
  StreamSubscription<T>? _subscription;

  /// The call of [moveNext] that has no answer yet.
  _Future<bool>? _request;
  Object? _current;

  _StreamIterator(this._stream);

  bool get _hasCurrent => _subscription != null && _request == null;

  /// Where there is no element it is null, if `T` allows that.
  T get current => _hasCurrent ? _trust<T>(_current) : null as T;

  Future<bool> moveNext() {
    if (_request != null) throw StateError('Already waiting for next.');
    final subscription = _subscription;
    if (subscription == null) return _start();
    final request = _request = _Future<bool>();
    _current = null;
    subscription.resume();
    return request;
  }

  Future<void> cancel() {
    final subscription = _subscription;
    _request?._succeedLater(false);
    _stream = _subscription = _request = _current = null;
    return subscription?.cancel() ?? _nothingToAwait;
  }

  Future<bool> _start() {
    final stream = _stream;
    if (stream == null) return _noMoreElements;
    _stream = null;
    final request = _request = _Future<bool>();
    final subscription = stream.listen(
      _receive,
      onError: _unpacked(_finish),
      onDone: () => _finish(null),
      cancelOnError: true,
    );
    if (_request != null) _subscription = subscription;
    return request;
  }

  void _receive(Object? value) {
    final request = _request;
    if (_subscription == null || request == null) return;
    _request = null;
    _current = value;
    request._succeed(true);
    // A listener that has asked for the next value already spares the pause.
    if (_hasCurrent) _subscription?.pause();
  }

  void _finish(AsyncError? error) {
    // A stream that ends inside `listen` has no one waiting for the answer yet.
    final isAwaited = _subscription != null;
    final answer = _request?._store(false, error);
    _subscription = _request = _current = null;
    isAwaited ? answer?._settle() : answer?._settleLater();
  }
}
