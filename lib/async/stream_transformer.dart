/// Makes one stream from another.
abstract interface class StreamTransformer<S, T> {
  const factory StreamTransformer(
    StreamSubscription<T> Function(Stream<S> stream, bool cancelOnError)
    onListen,
  ) = _SubscriptionTransformer<S, T>;

  factory StreamTransformer.fromHandlers({
    void Function(S data, EventSink<T> sink)? handleData,
    void Function(Object error, StackTrace stackTrace, EventSink<T> sink)?
    handleError,
    void Function(EventSink<T> sink)? handleDone,
  }) => _BindTransformer<S, T>(
    (stream) => _throughSink<S, T>(
      stream,
      (output) =>
          _HandlerSink<S, T>(handleData, handleError, handleDone, output),
    ),
  );

  factory StreamTransformer.fromBind(Stream<T> Function(Stream<S>) bind) =
      _BindTransformer<S, T>;

  static StreamTransformer<TS, TT> castFrom<SS, ST, TS, TT>(
    StreamTransformer<SS, ST> source,
  ) => _CastTransformer<SS, TS, TT>(source);

  Stream<T> bind(Stream<S> stream);
  StreamTransformer<RS, RT> cast<RS, RT>();
}

abstract class StreamTransformerBase<S, T> implements StreamTransformer<S, T> {
  const StreamTransformerBase();

  StreamTransformer<RS, RT> cast<RS, RT>() => _CastTransformer<S, RS, RT>(this);
}

final class _BindTransformer<S, T> extends StreamTransformerBase<S, T> {
  final Stream<T> Function(Stream<S>) _bind;

  _BindTransformer(this._bind);

  Stream<T> bind(Stream<S> stream) => _bind(stream);
}

final class _CastTransformer<Inner, S, T> extends StreamTransformerBase<S, T> {
  final StreamTransformer<Inner, Object?> _source;

  _CastTransformer(this._source);

  Stream<T> bind(Stream<S> stream) =>
      _source.bind(stream.cast<Inner>()).cast<T>();

  StreamTransformer<RS, RT> cast<RS, RT>() =>
      _CastTransformer<Inner, RS, RT>(_source);
}

final class _SubscriptionTransformer<S, T> extends StreamTransformerBase<S, T> {
  final StreamSubscription<T> Function(Stream<S>, bool) _subscribe;

  const _SubscriptionTransformer(this._subscribe);

  Stream<T> bind(Stream<S> stream) =>
      _ResubscribedStream<S, T>(stream, _subscribe);
}

final class _ResubscribedStream<S, T> extends Stream<T> {
  final Stream<S> _source;
  final StreamSubscription<T> Function(Stream<S>, bool) _subscribe;

  _ResubscribedStream(this._source, this._subscribe);

  bool get isBroadcast => _source.isBroadcast;

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) => _subscribe(_source, cancelOnError ?? false)
    ..onData(onData)
    ..onError(onError)
    ..onDone(onDone);
}

/// For each listener, [wrap] makes a sink that takes the events of [source].
Stream<T> _throughSink<S, T>(
  Stream<S> source,
  EventSink<S> Function(EventSink<T> output) wrap,
) => _StagedStream<S, T>(source, () {
  final stage = _SinkStage<S, T>();
  return stage.._sink = wrap(_StageOutput<T>(stage));
});

final class _SinkStage<S, T> extends _Stage<S, T> {
  late final EventSink<S> _sink;

  @pragma('reifold:unchecked')
  void _process(S value) => _sink.add(value);

  void _recover(Object error, StackTrace trace) =>
      _addThrown(AsyncError._(error, trace));

  void _receiveError(AsyncError failure) {
    try {
      _sink.addError(failure.error, failure.stackTrace);
    } catch (error, trace) {
      _addThrown(_errorAfter(failure, error, trace));
    }
  }

  void _receiveEnd() {
    _input = null;
    try {
      _sink.close();
    } catch (error, trace) {
      _recover(error, trace);
    }
  }

  void _addThrown(AsyncError error) {
    _checkStillOpen(this);
    _addError(error);
  }
}

void _checkStillOpen(_Subscription<Object?> subscription) {
  if (subscription._isClosed) throw StateError('Stream is already closed');
}

final class _StageOutput<T> implements EventSink<T> {
  final _Subscription<T> _stage;

  _StageOutput(this._stage);

  void add(T data) {
    _checkStillOpen(_stage);
    _stage._add(data);
  }

  void addError(Object error, [StackTrace? stackTrace]) {
    _checkStillOpen(_stage);
    _stage._addError(AsyncError(error, stackTrace));
  }

  void close() {
    _checkStillOpen(_stage);
    _stage._close();
  }
}

/// Where a handler is missing, the event is passed on.
final class _HandlerSink<S, T> implements EventSink<S> {
  final void Function(S, EventSink<T>)? _onData;
  final void Function(Object, StackTrace, EventSink<T>)? _onError;
  final void Function(EventSink<T>)? _onDone;
  final EventSink<T> _output;

  _HandlerSink(this._onData, this._onError, this._onDone, this._output);

  void add(S data) {
    final onData = _onData;
    onData == null ? _output.add(data as T) : onData(data, _output);
  }

  void addError(Object error, [StackTrace? stackTrace]) {
    final onError = _onError;
    if (onError == null) return _output.addError(error, stackTrace);
    onError(error, stackTrace ?? StackTrace.empty, _output);
  }

  void close() {
    final onDone = _onDone;
    onDone == null ? _output.close() : onDone(_output);
  }
}
