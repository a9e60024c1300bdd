// How a forked zone overrides the operations of its parent.

typedef HandleUncaughtErrorHandler =
    void Function(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      Object error,
      StackTrace stackTrace,
    );
typedef RunHandler =
    R Function<R>(Zone self, ZoneDelegate parent, Zone zone, R Function() f);
typedef RunUnaryHandler =
    R Function<R, T>(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      R Function(T arg) f,
      T arg,
    );
typedef RunBinaryHandler =
    R Function<R, T1, T2>(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      R Function(T1 arg1, T2 arg2) f,
      T1 arg1,
      T2 arg2,
    );
typedef RegisterCallbackHandler =
    ZoneCallback<R> Function<R>(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      R Function() f,
    );
typedef RegisterUnaryCallbackHandler =
    ZoneUnaryCallback<R, T> Function<R, T>(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      R Function(T arg) f,
    );
typedef RegisterBinaryCallbackHandler =
    ZoneBinaryCallback<R, T1, T2> Function<R, T1, T2>(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      R Function(T1 arg1, T2 arg2) f,
    );
typedef ErrorCallbackHandler =
    AsyncError? Function(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      Object error,
      StackTrace? stackTrace,
    );
typedef ScheduleMicrotaskHandler =
    void Function(Zone self, ZoneDelegate parent, Zone zone, void Function() f);
typedef CreateTimerHandler =
    Timer Function(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      Duration duration,
      void Function() f,
    );
typedef CreatePeriodicTimerHandler =
    Timer Function(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      Duration period,
      void Function(Timer timer) f,
    );
typedef PrintHandler =
    void Function(Zone self, ZoneDelegate parent, Zone zone, String line);
typedef ForkHandler =
    Zone Function(
      Zone self,
      ZoneDelegate parent,
      Zone zone,
      ZoneSpecification? specification,
      Map<Object?, Object?>? zoneValues,
    );

/// The handlers of a zone. Where one is null, the parent's applies.
final class ZoneSpecification {
  final HandleUncaughtErrorHandler? handleUncaughtError;
  final RunHandler? run;
  final RunUnaryHandler? runUnary;
  final RunBinaryHandler? runBinary;
  final RegisterCallbackHandler? registerCallback;
  final RegisterUnaryCallbackHandler? registerUnaryCallback;
  final RegisterBinaryCallbackHandler? registerBinaryCallback;
  final ErrorCallbackHandler? errorCallback;
  final ScheduleMicrotaskHandler? scheduleMicrotask;
  final CreateTimerHandler? createTimer;
  final CreatePeriodicTimerHandler? createPeriodicTimer;
  final PrintHandler? print;
  final ForkHandler? fork;

  const ZoneSpecification({
    this.handleUncaughtError,
    this.run,
    this.runUnary,
    this.runBinary,
    this.registerCallback,
    this.registerUnaryCallback,
    this.registerBinaryCallback,
    this.errorCallback,
    this.scheduleMicrotask,
    this.createTimer,
    this.createPeriodicTimer,
    this.print,
    this.fork,
  });

  factory ZoneSpecification.from(
    ZoneSpecification other, {
    HandleUncaughtErrorHandler? handleUncaughtError,
    RunHandler? run,
    RunUnaryHandler? runUnary,
    RunBinaryHandler? runBinary,
    RegisterCallbackHandler? registerCallback,
    RegisterUnaryCallbackHandler? registerUnaryCallback,
    RegisterBinaryCallbackHandler? registerBinaryCallback,
    ErrorCallbackHandler? errorCallback,
    ScheduleMicrotaskHandler? scheduleMicrotask,
    CreateTimerHandler? createTimer,
    CreatePeriodicTimerHandler? createPeriodicTimer,
    PrintHandler? print,
    ForkHandler? fork,
  }) => ZoneSpecification(
    handleUncaughtError: handleUncaughtError ?? other.handleUncaughtError,
    run: run ?? other.run,
    runUnary: runUnary ?? other.runUnary,
    runBinary: runBinary ?? other.runBinary,
    registerCallback: registerCallback ?? other.registerCallback,
    registerUnaryCallback: registerUnaryCallback ?? other.registerUnaryCallback,
    registerBinaryCallback:
        registerBinaryCallback ?? other.registerBinaryCallback,
    errorCallback: errorCallback ?? other.errorCallback,
    scheduleMicrotask: scheduleMicrotask ?? other.scheduleMicrotask,
    createTimer: createTimer ?? other.createTimer,
    createPeriodicTimer: createPeriodicTimer ?? other.createPeriodicTimer,
    print: print ?? other.print,
    fork: fork ?? other.fork,
  );
}

/// The operations of a parent zone, to be done on behalf of another zone.
abstract final class ZoneDelegate {
  void handleUncaughtError(Zone zone, Object error, StackTrace stackTrace);
  R run<R>(Zone zone, R Function() f);
  R runUnary<R, T>(Zone zone, R Function(T arg) f, T arg);
  R runBinary<R, T1, T2>(
    Zone zone,
    R Function(T1 arg1, T2 arg2) f,
    T1 arg1,
    T2 arg2,
  );
  ZoneCallback<R> registerCallback<R>(Zone zone, R Function() f);
  ZoneUnaryCallback<R, T> registerUnaryCallback<R, T>(
    Zone zone,
    R Function(T arg) f,
  );
  ZoneBinaryCallback<R, T1, T2> registerBinaryCallback<R, T1, T2>(
    Zone zone,
    R Function(T1 arg1, T2 arg2) f,
  );
  AsyncError? errorCallback(Zone zone, Object error, StackTrace? stackTrace);
  void scheduleMicrotask(Zone zone, void Function() f);
  Timer createTimer(Zone zone, Duration duration, void Function() f);
  Timer createPeriodicTimer(
    Zone zone,
    Duration period,
    void Function(Timer timer) f,
  );
  void print(Zone zone, String line);
  Zone fork(
    Zone zone,
    ZoneSpecification? specification,
    Map<dynamic, dynamic>? zoneValues,
  );
}

/// Each operation calls the nearest handler, or else does what the root does.
final class _ZoneDelegate implements ZoneDelegate {
  /// Where the search for a handler starts.
  final _CustomZone? _start;

  const _ZoneDelegate(this._start);

  _CustomZone? _nearest(Function? Function(ZoneSpecification) handlerOf) {
    var zone = _start;
    while (zone != null && handlerOf(zone._specification) == null) {
      zone = zone._parent;
    }
    return zone;
  }

  void handleUncaughtError(Zone zone, Object error, StackTrace stackTrace) {
    final failure = AsyncError._(error, stackTrace);
    final self = _start?._errorZone;
    if (self == null) return _failProgram(failure);
    // The handler runs in the parent, so that its own errors do not come back.
    final outer = _currentZone;
    _currentZone = self._parent;
    try {
      self._specification.handleUncaughtError!(
        self,
        self.parent._delegate,
        zone,
        error,
        stackTrace,
      );
    } catch (thrown, trace) {
      final next = _errorAfter(failure, thrown, trace);
      self.parent._delegate.handleUncaughtError(
        self,
        next.error,
        next.stackTrace,
      );
    } finally {
      _currentZone = outer;
    }
  }

  R run<R>(Zone zone, R Function() f) {
    final self = _nearest((each) => each.run);
    if (self != null) {
      final handler = self._specification.run!;
      return handler<R>(self, self.parent._delegate, zone, f);
    }
    final outer = _currentZone;
    _currentZone = _asCustom(zone);
    try {
      return f();
    } finally {
      _currentZone = outer;
    }
  }

  R runUnary<R, T>(Zone zone, R Function(T arg) f, T arg) {
    final self = _nearest((each) => each.runUnary);
    if (self != null) {
      final handler = self._specification.runUnary!;
      return handler<R, T>(self, self.parent._delegate, zone, f, arg);
    }
    final outer = _currentZone;
    _currentZone = _asCustom(zone);
    try {
      return f(arg);
    } finally {
      _currentZone = outer;
    }
  }

  R runBinary<R, T1, T2>(
    Zone zone,
    R Function(T1 arg1, T2 arg2) f,
    T1 arg1,
    T2 arg2,
  ) {
    final self = _nearest((each) => each.runBinary);
    if (self != null) {
      final handler = self._specification.runBinary!;
      return handler<R, T1, T2>(
        self,
        self.parent._delegate,
        zone,
        f,
        arg1,
        arg2,
      );
    }
    final outer = _currentZone;
    _currentZone = _asCustom(zone);
    try {
      return f(arg1, arg2);
    } finally {
      _currentZone = outer;
    }
  }

  ZoneCallback<R> registerCallback<R>(Zone zone, R Function() f) {
    final self = _nearest((each) => each.registerCallback);
    if (self != null) {
      final handler = self._specification.registerCallback!;
      return handler<R>(self, self.parent._delegate, zone, f);
    }
    return f;
  }

  ZoneUnaryCallback<R, T> registerUnaryCallback<R, T>(
    Zone zone,
    R Function(T arg) f,
  ) {
    final self = _nearest((each) => each.registerUnaryCallback);
    if (self != null) {
      final handler = self._specification.registerUnaryCallback!;
      return handler<R, T>(self, self.parent._delegate, zone, f);
    }
    return f;
  }

  ZoneBinaryCallback<R, T1, T2> registerBinaryCallback<R, T1, T2>(
    Zone zone,
    R Function(T1 arg1, T2 arg2) f,
  ) {
    final self = _nearest((each) => each.registerBinaryCallback);
    if (self != null) {
      final handler = self._specification.registerBinaryCallback!;
      return handler<R, T1, T2>(self, self.parent._delegate, zone, f);
    }
    return f;
  }

  AsyncError? errorCallback(Zone zone, Object error, StackTrace? stackTrace) {
    final self = _nearest((each) => each.errorCallback);
    if (self != null) {
      final handler = self._specification.errorCallback!;
      return handler(self, self.parent._delegate, zone, error, stackTrace);
    }
    return null;
  }

  void scheduleMicrotask(Zone zone, void Function() f) {
    final self = _nearest((each) => each.scheduleMicrotask);
    if (self != null) {
      final handler = self._specification.scheduleMicrotask!;
      return handler(self, self.parent._delegate, zone, f);
    }
    final isGuarded = _asCustom(zone)?._errorZone != null;
    _enqueueTask(
      _CallbackTask(
        isGuarded ? zone.bindCallbackGuarded(f) : zone.bindCallback(f),
      ),
    );
  }

  Timer createTimer(Zone zone, Duration duration, void Function() f) {
    final self = _nearest((each) => each.createTimer);
    if (self != null) {
      final handler = self._specification.createTimer!;
      return handler(self, self.parent._delegate, zone, duration, f);
    }
    return _HostTimer.once(duration, zone.bindCallback(f));
  }

  Timer createPeriodicTimer(
    Zone zone,
    Duration period,
    void Function(Timer timer) f,
  ) {
    final self = _nearest((each) => each.createPeriodicTimer);
    if (self != null) {
      final handler = self._specification.createPeriodicTimer!;
      return handler(self, self.parent._delegate, zone, period, f);
    }
    return _HostTimer.periodic(period, zone.bindUnaryCallback(f));
  }

  void print(Zone zone, String line) {
    final self = _nearest((each) => each.print);
    if (self != null) {
      final handler = self._specification.print!;
      return handler(self, self.parent._delegate, zone, line);
    }
    _printLine(line);
  }

  Zone fork(
    Zone zone,
    ZoneSpecification? specification,
    Map<dynamic, dynamic>? zoneValues,
  ) {
    final self = _nearest((each) => each.fork);
    if (self != null) {
      final handler = self._specification.fork!;
      return handler(
        self,
        self.parent._delegate,
        zone,
        specification,
        zoneValues,
      );
    }
    return _CustomZone(
      _asCustom(zone),
      specification ?? const ZoneSpecification(),
      zoneValues,
    );
  }
}

_CustomZone? _asCustom(Zone zone) => zone is _CustomZone ? zone : null;
