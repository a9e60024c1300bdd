// Streams that work on each event of another as it arrives.

/// Each listener gets a stage of its own, and a subscription to the source.
final class _StagedStream<S, T> extends Stream<T> {
  final Stream<S> _source;
  final _Stage<S, T> Function() _createStage;

  _StagedStream(this._source, this._createStage);

  bool get isBroadcast => _source.isBroadcast;

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) {
    final stage = _createStage()
      .._setHandlers(onData, onError, onDone, cancelOnError);
    stage._input = _source.listen(
      stage._receive,
      onError: _unpacked(stage._receiveError),
      onDone: stage._receiveEnd,
    );
    return stage;
  }
}

/// A subscription that makes its events from those of another. By default it
/// passes them on.
abstract class _Stage<S, T> extends _Subscription<T> {
  StreamSubscription<Object?>? _input;

  void _receive(Object? value) {
    try {
      _process(_trust<S>(value));
    } catch (error, trace) {
      _recover(error, trace);
    }
  }

  @pragma('reifold:unchecked')
  void _process(S value) => _add(value);

  /// Takes what [_process] threw.
  void _recover(Object error, StackTrace trace) =>
      _addError(_interceptThrown(error, trace));

  void _receiveError(AsyncError error) => _addError(error);
  void _receiveEnd() => _close();

  void _pauseSource() => _input?.pause();
  void _resumeSource() => _input?.resume();

  Future<void>? _cancelSource() {
    final input = _input;
    _input = null;
    return input?.cancel();
  }
}

final class _MapStage<S, T> extends _Stage<S, T> {
  final T Function(S value) _convert;

  _MapStage(this._convert);

  @pragma('reifold:unchecked')
  void _process(S value) => _add(_convert(value));
}

final class _WhereStage<T> extends _Stage<T, T> {
  final bool Function(T value) _test;

  _WhereStage(this._test);

  @pragma('reifold:unchecked')
  void _process(T value) {
    if (_test(value)) _add(value);
  }
}

/// A test of whether a value differs from the last one that passed.
bool Function(T value) _isChange<T>(bool Function(T a, T b)? equals) {
  final previous = _Found<T>();
  return (value) {
    if (previous.isSet) {
      final last = previous.get();
      if (equals == null ? last == value : equals(last, value)) return false;
    }
    previous.set(value);
    return true;
  };
}

final class _ExpandStage<S, T> extends _Stage<S, T> {
  final Iterable<T> Function(S value) _convert;

  _ExpandStage(this._convert);

  @pragma('reifold:unchecked')
  void _process(S value) {
    for (final element in _convert(value)) {
      _add(element);
    }
  }
}

final class _CatchStage<T> extends _Stage<T, T> {
  final _ErrorHandler _handler;
  final bool Function(dynamic error)? _test;

  _CatchStage(this._handler, this._test);

  void _receiveError(AsyncError failure) {
    final AsyncError(:error, :stackTrace) = failure;
    try {
      if (!(_test?.call(error) ?? true)) return _addError(failure);
      _handler.call(error, stackTrace);
    } catch (thrown, trace) {
      identical(thrown, error) ? _addError(failure) : _recover(thrown, trace);
    }
  }
}

final class _TakeStage<T> extends _Stage<T, T> {
  int _wanted;

  _TakeStage(this._wanted);

  void _receive(Object? value) {
    if (_wanted <= 0) return;
    _add(value);
    if (--_wanted == 0) _close();
  }
}

/// `take(0)`. The source is still listened to, and at once cancelled.
final class _UnheardStream<T> extends Stream<T> {
  final Stream<T> _source;

  _UnheardStream(this._source);

  bool get isBroadcast => _source.isBroadcast;

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) {
    _source.listen(null).cancel();
    return _EndedSubscription<T>(onDone);
  }
}

final class _TakeWhileStage<T> extends _Stage<T, T> {
  final bool Function(T value) _test;

  _TakeWhileStage(this._test);

  @pragma('reifold:unchecked')
  void _process(T value) => _test(value) ? _add(value) : _close();

  void _recover(Object error, StackTrace trace) {
    super._recover(error, trace);
    _close();
  }
}

final class _SkipWhileStage<T> extends _Stage<T, T> {
  final bool Function(T value) _test;
  bool _isSkipping = true;

  _SkipWhileStage(this._test);

  @pragma('reifold:unchecked')
  void _process(T value) {
    if (_isSkipping && _test(value)) return;
    _isSkipping = false;
    _add(value);
  }

  void _recover(Object error, StackTrace trace) {
    _isSkipping = false;
    super._recover(error, trace);
  }
}

/// It adds no queue of its own. A value of the wrong type goes to the error
/// handler, and does not cancel the subscription.
final class _CastStream<T> extends Stream<T> {
  final Stream<Object?> _source;

  _CastStream(this._source);

  bool get isBroadcast => _source.isBroadcast;

  Stream<R> cast<R>() => _CastStream<R>(_source);

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) =>
      _CastSubscription<T>(
          _source.listen(null, onDone: onDone, cancelOnError: cancelOnError),
        )
        ..onData(onData)
        ..onError(onError);
}

final class _CastSubscription<T> implements StreamSubscription<T> {
  final StreamSubscription<Object?> _source;
  final _CustomZone? _zone = _currentZone;
  _ErrorHandler? _onError;

  _CastSubscription(this._source);

  bool get isPaused => _source.isPaused;

  void onData(void Function(T data)? handleData) {
    if (handleData == null) return _source.onData(null);
    _source.onData((value) {
      final T data;
      try {
        data = value as T;
      } catch (error, trace) {
        final failure = AsyncError._(error, trace);
        final onError = _onError;
        if (onError == null) return _reportUncaught(_zone, failure);
        return onError.runGuarded(_zone, failure);
      }
      handleData(data);
    });
  }

  void onError(Function? handleError) {
    _source.onError(handleError);
    _onError = _streamErrorHandler(handleError, _zone);
  }

  void onDone(void Function()? handleDone) => _source.onDone(handleDone);
  void pause([Future<void>? resumeSignal]) => _source.pause(resumeSignal);
  void resume() => _source.resume();
  Future<void> cancel() => _source.cancel();
  Future<E> asFuture<E>([E? futureValue]) => _source.asFuture<E>(futureValue);
}
