/// Values and errors that come over time, and then perhaps an end.
abstract mixin class Stream<T> {
  const Stream();

  const factory Stream.empty({bool broadcast}) = _EmptyStream<T>;

  factory Stream.value(T value) =>
      (_SingleController<T>()
            .._emit(value)
            .._end())
          .stream;

  factory Stream.error(Object error, [StackTrace? stackTrace]) =>
      (_SingleController<T>()
            .._emitError(_interceptGiven(error, stackTrace))
            .._end())
          .stream;

  factory Stream.fromFuture(Future<T> future) => _streamOfFutures<T>([future]);

  factory Stream.fromFutures(Iterable<Future<T>> futures) =>
      _streamOfFutures<T>(futures);

  factory Stream.fromIterable(Iterable<T> elements) = _IterableStream<T>;

  factory Stream.multi(
    void Function(MultiStreamController<T>) onListen, {
    bool isBroadcast = false,
  }) => _MultiStream<T>(onListen, isBroadcast);

  factory Stream.periodic(
    Duration period, [
    T Function(int computationCount)? computation,
  ]) => _periodicStream<T>(period, computation);

  factory Stream.eventTransformed(
    Stream<dynamic> source,
    EventSink<dynamic> Function(EventSink<T> sink) mapSink,
  ) => _throughSink<dynamic, T>(source, mapSink);

  static Stream<T> castFrom<S, T>(Stream<S> source) => _CastStream<T>(source);

  bool get isBroadcast => false;

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  });

  // Other streams.

  Stream<T> asBroadcastStream({
    void Function(StreamSubscription<T> subscription)? onListen,
    void Function(StreamSubscription<T> subscription)? onCancel,
  }) => _SharedStream<T>(this, onListen, onCancel);

  Stream<R> cast<R>() => _CastStream<R>(this);

  Stream<S> transform<S>(StreamTransformer<T, S> streamTransformer) =>
      streamTransformer.bind(this);

  Stream<S> map<S>(S Function(T event) convert) =>
      _StagedStream<T, S>(this, () => _MapStage<T, S>(convert));

  Stream<T> where(bool Function(T event) test) =>
      _StagedStream<T, T>(this, () => _WhereStage<T>(test));

  Stream<S> expand<S>(Iterable<S> Function(T element) convert) =>
      _StagedStream<T, S>(this, () => _ExpandStage<T, S>(convert));

  Stream<T> handleError(
    Function onError, {
    bool Function(dynamic error)? test,
  }) {
    final handler =
        _ErrorHandler.of(onError, null) ??
        (throw ArgumentError.value(
          onError,
          'onError',
          'Error handler must accept one Object or one Object and a StackTrace '
              'as arguments.',
        ));
    return _StagedStream<T, T>(this, () => _CatchStage<T>(handler, test));
  }

  Stream<T> take(int count) => count == 0
      ? _UnheardStream<T>(this)
      : _StagedStream<T, T>(this, () => _TakeStage<T>(count));

  Stream<T> takeWhile(bool Function(T element) test) =>
      _StagedStream<T, T>(this, () => _TakeWhileStage<T>(test));

  Stream<T> skip(int count) {
    RangeError.checkNotNegative(count, 'count');
    return _StagedStream<T, T>(this, () {
      var skipped = 0;
      return _SkipWhileStage<T>((_) => skipped++ < count);
    });
  }

  Stream<T> skipWhile(bool Function(T element) test) =>
      _StagedStream<T, T>(this, () => _SkipWhileStage<T>(test));

  Stream<T> distinct([bool Function(T previous, T next)? equals]) =>
      _StagedStream<T, T>(this, () => _WhereStage<T>(_isChange<T>(equals)));

  Stream<E> asyncMap<E>(FutureOr<E> Function(T event) convert) =>
      _asyncMapped<T, E>(this, convert);

  Stream<E> asyncExpand<E>(Stream<E>? Function(T event) convert) =>
      _asyncExpanded<T, E>(this, convert);

  Stream<T> timeout(
    Duration timeLimit, {
    void Function(EventSink<T> sink)? onTimeout,
  }) => _withGapLimit<T>(this, timeLimit, onTimeout);

  // Futures that take all of the events.

  Future<dynamic> pipe(StreamConsumer<T> streamConsumer) =>
      streamConsumer.addStream(this).then((_) => streamConsumer.close());

  Future<E> drain<E>([E? futureValue]) {
    final value = futureValue ?? null as E;
    return listen(null, cancelOnError: true).asFuture<E>(value);
  }

  Future<int> get length {
    var count = 0;
    return _collect<T, int>(this, (_) => count++, () => count);
  }

  Future<T> get last {
    final last = _Found<T>();
    return _collect<T, T>(this, last.set, last.get);
  }

  Future<List<T>> toList() {
    final list = <T>[];
    void take(T event) => _listPush(list, event);
    return _collect<T, List<T>>(this, take, () => list);
  }

  Future<Set<T>> toSet() {
    final table = _HashTable(true);
    void take(T event) => table.put(event, null);
    return _collect<T, Set<T>>(this, take, () => _HashSet<T>(table));
  }

  // Futures that cancel when they have their answer, or a callback throws.

  Future<void> forEach(void Function(T element) action) =>
      _consume<T, void>(this, (event) {
        action(event);
        return false;
      }, () {});

  Future<S> fold<S>(S initialValue, S Function(S previous, T element) combine) {
    var value = initialValue;
    return _consume<T, S>(this, (event) {
      value = combine(value, event);
      return false;
    }, () => value);
  }

  Future<T> reduce(T Function(T previous, T element) combine) {
    final value = _Found<T>();
    return _consume<T, T>(this, (event) {
      value.set(value.isSet ? combine(value.get(), event) : event);
      return false;
    }, value.get);
  }

  Future<String> join([String separator = '']) {
    String? text;
    return _consume<T, String>(this, (event) {
      text = text == null ? '$event' : '$text$separator$event';
      return false;
    }, () => text ?? '');
  }

  Future<bool> get isEmpty => _search<T>(this, (_) => true, false);

  Future<bool> contains(Object? needle) =>
      _search<T>(this, (event) => event == needle, true);

  Future<bool> any(bool Function(T element) test) =>
      _search<T>(this, test, true);

  Future<bool> every(bool Function(T element) test) =>
      _search<T>(this, (event) => !test(event), false);

  Future<T> get first => _firstMatch<T>(this, (_) => true, null);
  Future<T> get single => _singleMatch<T>(this, (_) => true, null);

  Future<T> firstWhere(bool Function(T element) test, {T Function()? orElse}) =>
      _firstMatch<T>(this, test, orElse);

  Future<T> singleWhere(
    bool Function(T element) test, {
    T Function()? orElse,
  }) => _singleMatch<T>(this, test, orElse);

  Future<T> lastWhere(bool Function(T element) test, {T Function()? orElse}) {
    final match = _Found<T>(orElse);
    return _consume<T, T>(this, (event) {
      if (test(event)) match.set(event);
      return false;
    }, match.get);
  }

  Future<T> elementAt(int index) {
    RangeError.checkNotNegative(index, 'index');
    var count = 0;
    return _firstMatch<T>(
      this,
      (_) => count++ == index,
      () => throw IndexError.withLength(
        index,
        count,
        indexable: this,
        name: 'index',
      ),
    );
  }
}

/// Shows only the [Stream] side of a stream.
class StreamView<T> extends Stream<T> {
  final Stream<T> _stream;

  const StreamView(Stream<T> stream) : _stream = stream;

  bool get isBroadcast => _stream.isBroadcast;

  Stream<T> asBroadcastStream({
    void Function(StreamSubscription<T> subscription)? onListen,
    void Function(StreamSubscription<T> subscription)? onCancel,
  }) => _stream.asBroadcastStream(onListen: onListen, onCancel: onCancel);

  StreamSubscription<T> listen(
    void Function(T event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) => _stream.listen(
    onData,
    onError: onError,
    onDone: onDone,
    cancelOnError: cancelOnError,
  );
}
