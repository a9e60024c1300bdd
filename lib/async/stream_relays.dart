// Streams whose events may come later than those of their source. Each has one
// subscription to the source, however many listeners it has itself.

/// A controller of the same kind as [source].
_Controller<T> _controllerLike<T>(Stream<Object?> source) => source.isBroadcast
    ? _SyncBroadcastController<T>()
    : _SyncSingleController<T>();

/// A stream that gets the errors and the end of [source]. [onData] gets the
/// values, with the means to hold back the rest.
Stream<T> _relayed<S, T>(
  Stream<S> source,
  void Function(S value, StreamSubscription<S> input, _Controller<T> output)
  onData,
) {
  final output = _controllerLike<T>(source);
  output.onListen = () {
    final input = source.listen(
      null,
      onError: _unpacked(output._emitError),
      onDone: output.close,
    );
    input.onData((value) => onData(value, input, output));
    output.onCancel = input.cancel;
    if (output._isBroadcast) return;
    output
      ..onPause = input.pause
      ..onResume = input.resume;
  };
  return output.stream;
}

Stream<T> _asyncMapped<S, T>(
  Stream<S> source,
  FutureOr<T> Function(S value) convert,
) => _relayed<S, T>(source, (value, input, output) {
  final FutureOr<T> converted;
  try {
    converted = convert(value);
  } catch (error, trace) {
    return output.addError(error, trace);
  }
  if (converted is! Future<T>) return output._emit(converted);
  input.pause();
  _observe<T>(
    converted,
    (value) {
      output._emit(value);
      input.resume();
    },
    (error) {
      output._emitError(error);
      input.resume();
    },
  );
});

Stream<T> _asyncExpanded<S, T>(
  Stream<S> source,
  Stream<T>? Function(S value) convert,
) => _relayed<S, T>(source, (value, input, output) {
  final Stream<T>? inner;
  try {
    inner = convert(value);
  } catch (error, trace) {
    return output.addError(error, trace);
  }
  if (inner == null) return;
  input.pause();
  output._addStream(inner, false).whenComplete(input.resume);
});

/// [Stream.timeout].
Stream<T> _withGapLimit<T>(
  Stream<T> source,
  Duration limit,
  void Function(EventSink<T> sink)? onTimeout,
) {
  final output = _controllerLike<T>(source);
  final zone = _currentZone;
  final handler = onTimeout == null ? null : _registerUnary(zone, onTimeout);
  void expire() {
    if (handler == null) {
      return output.addError(TimeoutException('No stream event', limit));
    }
    _runUnaryGuarded<EventSink<T>>(zone, handler, _ControllerEventSink(output));
  }

  output.onListen = () {
    Timer? timer;
    void restart() {
      timer?.cancel();
      timer =
          zone?.createTimer(limit, expire) ?? _HostTimer.once(limit, expire);
    }

    restart();
    final input = source.listen(null)
      ..onData((value) {
        restart();
        output._add(value);
      })
      ..onError(
        _unpacked((error) {
          restart();
          output._emitError(error);
        }),
      )
      ..onDone(() {
        timer?.cancel();
        output.close();
      });
    output.onCancel = () {
      timer?.cancel();
      return input.cancel();
    };
    if (output._isBroadcast) return;
    output
      ..onPause = () {
        timer?.cancel();
        input.pause();
      }
      ..onResume = () {
        input.resume();
        restart();
      };
  };
  return output.stream;
}

final class _ControllerEventSink<T> implements EventSink<T> {
  final _Controller<T> _controller;

  _ControllerEventSink(this._controller);

  void add(T data) => _controller.add(data);
  void close() => _controller.close();

  void addError(Object error, [StackTrace? stackTrace]) =>
      _controller.addError(error, stackTrace);
}
