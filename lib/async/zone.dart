// Zones: the public interface, and what the root zone and forked zones share.

typedef ZoneCallback<R> = R Function();
typedef ZoneUnaryCallback<R, T> = R Function(T);
typedef ZoneBinaryCallback<R, T1, T2> = R Function(T1, T2);

/// An environment that stays with a computation across its callbacks.
abstract final class Zone {
  static const Zone root = _rootZone;

  static Zone get current => _currentZone ?? _rootZone;

  Zone? get parent;
  Zone get errorZone;

  bool inSameErrorZone(Zone otherZone);
  void handleUncaughtError(Object error, StackTrace stackTrace);
  AsyncError? errorCallback(Object error, StackTrace? stackTrace);

  Zone fork({
    ZoneSpecification? specification,
    Map<Object?, Object?>? zoneValues,
  });

  R run<R>(R Function() action);
  R runUnary<R, T>(R Function(T argument) action, T argument);
  R runBinary<R, T1, T2>(
    R Function(T1 argument1, T2 argument2) action,
    T1 argument1,
    T2 argument2,
  );

  void runGuarded(void Function() action);
  void runUnaryGuarded<T>(void Function(T argument) action, T argument);
  void runBinaryGuarded<T1, T2>(
    void Function(T1 argument1, T2 argument2) action,
    T1 argument1,
    T2 argument2,
  );

  ZoneCallback<R> registerCallback<R>(R Function() callback);
  ZoneUnaryCallback<R, T> registerUnaryCallback<R, T>(
    R Function(T arg) callback,
  );
  ZoneBinaryCallback<R, T1, T2> registerBinaryCallback<R, T1, T2>(
    R Function(T1 arg1, T2 arg2) callback,
  );

  ZoneCallback<R> bindCallback<R>(R Function() callback);
  ZoneUnaryCallback<R, T> bindUnaryCallback<R, T>(
    R Function(T argument) callback,
  );
  ZoneBinaryCallback<R, T1, T2> bindBinaryCallback<R, T1, T2>(
    R Function(T1 argument1, T2 argument2) callback,
  );

  void Function() bindCallbackGuarded(void Function() callback);
  void Function(T) bindUnaryCallbackGuarded<T>(
    void Function(T argument) callback,
  );
  void Function(T1, T2) bindBinaryCallbackGuarded<T1, T2>(
    void Function(T1 argument1, T2 argument2) callback,
  );

  void scheduleMicrotask(void Function() callback);
  Timer createTimer(Duration duration, void Function() callback);
  Timer createPeriodicTimer(
    Duration period,
    void Function(Timer timer) callback,
  );
  void print(String line);

  dynamic operator [](Object? key);
}

R runZoned<R>(
  R Function() body, {
  Map<Object?, Object?>? zoneValues,
  ZoneSpecification? zoneSpecification,
  @Deprecated('Use runZonedGuarded instead') Function? onError,
}) {
  if (onError == null) {
    return Zone.current
        .fork(specification: zoneSpecification, zoneValues: zoneValues)
        .run<R>(body);
  }
  final handler =
      _ErrorHandler.of(onError, null) ??
      (throw ArgumentError.value(
        onError,
        'onError',
        'Must be Function(Object) or Function(Object, StackTrace)',
      ));
  return runZonedGuarded<R>(
        body,
        handler.call,
        zoneValues: zoneValues,
        zoneSpecification: zoneSpecification,
      )
      as R;
}

R? runZonedGuarded<R>(
  R Function() body,
  void Function(Object error, StackTrace stack) onError, {
  Map<Object?, Object?>? zoneValues,
  ZoneSpecification? zoneSpecification,
}) {
  final outer = Zone.current;
  final specification = ZoneSpecification.from(
    zoneSpecification ?? const ZoneSpecification(),
    handleUncaughtError: (self, parent, zone, error, trace) {
      try {
        outer.runBinary(onError, error, trace);
      } catch (thrown, thrownTrace) {
        final traceToKeep = identical(thrown, error) ? trace : thrownTrace;
        parent.handleUncaughtError(zone, thrown, traceToKeep);
      }
    },
  );
  try {
    return outer
        .fork(specification: specification, zoneValues: zoneValues)
        .run<R>(body);
  } catch (error, trace) {
    onError(error, trace);
    return null;
  }
}

/// Each operation that a specification can override goes to [_delegate], with
/// this zone as the one in which it was asked for.
abstract final class _Zone implements Zone {
  const _Zone();

  _ZoneDelegate get _delegate;

  bool inSameErrorZone(Zone otherZone) =>
      identical(errorZone, otherZone.errorZone);

  void handleUncaughtError(Object error, StackTrace stackTrace) =>
      _delegate.handleUncaughtError(this, error, stackTrace);

  AsyncError? errorCallback(Object error, StackTrace? stackTrace) =>
      _delegate.errorCallback(this, error, stackTrace);

  Zone fork({
    ZoneSpecification? specification,
    Map<Object?, Object?>? zoneValues,
  }) => _delegate.fork(this, specification, zoneValues);

  R run<R>(R Function() action) => _delegate.run<R>(this, action);

  R runUnary<R, T>(R Function(T) action, T argument) =>
      _delegate.runUnary<R, T>(this, action, argument);

  R runBinary<R, T1, T2>(R Function(T1, T2) action, T1 first, T2 second) =>
      _delegate.runBinary<R, T1, T2>(this, action, first, second);

  void runGuarded(void Function() action) {
    try {
      run<void>(action);
    } catch (error, trace) {
      handleUncaughtError(error, trace);
    }
  }

  void runUnaryGuarded<T>(void Function(T) action, T argument) {
    try {
      runUnary<void, T>(action, argument);
    } catch (error, trace) {
      handleUncaughtError(error, trace);
    }
  }

  void runBinaryGuarded<T1, T2>(
    void Function(T1, T2) action,
    T1 first,
    T2 second,
  ) {
    try {
      runBinary<void, T1, T2>(action, first, second);
    } catch (error, trace) {
      handleUncaughtError(error, trace);
    }
  }

  R Function() registerCallback<R>(R Function() callback) =>
      _delegate.registerCallback<R>(this, callback);

  R Function(T) registerUnaryCallback<R, T>(R Function(T) callback) =>
      _delegate.registerUnaryCallback<R, T>(this, callback);

  R Function(T1, T2) registerBinaryCallback<R, T1, T2>(
    R Function(T1, T2) callback,
  ) => _delegate.registerBinaryCallback<R, T1, T2>(this, callback);

  R Function() bindCallback<R>(R Function() callback) {
    final registered = registerCallback<R>(callback);
    return () => run<R>(registered);
  }

  R Function(T) bindUnaryCallback<R, T>(R Function(T) callback) {
    final registered = registerUnaryCallback<R, T>(callback);
    return (argument) => runUnary<R, T>(registered, argument);
  }

  R Function(T1, T2) bindBinaryCallback<R, T1, T2>(
    R Function(T1, T2) callback,
  ) {
    final registered = registerBinaryCallback<R, T1, T2>(callback);
    return (first, second) => runBinary<R, T1, T2>(registered, first, second);
  }

  void Function() bindCallbackGuarded(void Function() callback) {
    final registered = registerCallback<void>(callback);
    return () => runGuarded(registered);
  }

  void Function(T) bindUnaryCallbackGuarded<T>(void Function(T) callback) {
    final registered = registerUnaryCallback<void, T>(callback);
    return (argument) => runUnaryGuarded<T>(registered, argument);
  }

  void Function(T1, T2) bindBinaryCallbackGuarded<T1, T2>(
    void Function(T1, T2) callback,
  ) {
    final registered = registerBinaryCallback<void, T1, T2>(callback);
    return (first, second) =>
        runBinaryGuarded<T1, T2>(registered, first, second);
  }

  void scheduleMicrotask(void Function() callback) =>
      _delegate.scheduleMicrotask(this, callback);

  Timer createTimer(Duration duration, void Function() callback) =>
      _delegate.createTimer(this, duration, callback);

  Timer createPeriodicTimer(Duration period, void Function(Timer) callback) =>
      _delegate.createPeriodicTimer(this, period, callback);

  void print(String line) => _delegate.print(this, line);
}

const _rootZone = _RootZone();

final class _RootZone extends _Zone {
  const _RootZone();

  _ZoneDelegate get _delegate => const _ZoneDelegate(null);
  Zone? get parent => null;
  Zone get errorZone => this;

  dynamic operator [](Object? key) => null;
}

/// A zone that was forked.
final class _CustomZone extends _Zone {
  /// Null for the root zone, as is [_errorZone].
  final _CustomZone? _parent;
  final ZoneSpecification _specification;
  final Map<Object?, Object?>? _values;
  _CustomZone? _errorZone;
  late final _ZoneDelegate _delegate = _ZoneDelegate(this);

  _CustomZone(this._parent, this._specification, Map<Object?, Object?>? values)
    : _values = values == null ? null : Map<Object?, Object?>.of(values) {
    final handlesErrors = _specification.handleUncaughtError != null;
    _errorZone = handlesErrors ? this : _parent?._errorZone;
    _printer = const _ZonePrinter();
  }

  _Zone get parent => _parent ?? _rootZone;
  Zone get errorZone => _errorZone ?? _rootZone;

  dynamic operator [](Object? key) {
    for (_CustomZone? zone = this; zone != null; zone = zone._parent) {
      final values = zone._values;
      if (values != null && values.containsKey(key)) return values[key];
    }
    return null;
  }

  // What the rest of the library does in a forked zone. These are methods so
  // that they are compiled only if the program forks one.

  void _scheduleTask(_Task task) => this.scheduleMicrotask(task._run);

  void _scheduleCallback(void Function() callback) {
    final isPlain =
        _errorZone == null &&
        _delegate._nearest((each) => each.scheduleMicrotask) == null;
    this.scheduleMicrotask(
      isPlain
          ? registerCallback<void>(callback)
          : bindCallbackGuarded(callback),
    );
  }

  AsyncError? _replacementFor(Object error, StackTrace? trace) {
    final replacement = errorCallback(error, trace);
    return replacement == null ? null : _asIfThrown(replacement);
  }

  void _registerWaiter(_Waiter waiter) {
    waiter._registeredResume = registerBinaryCallback(
      (Object? value, AsyncError? error) =>
          waiter._resume(value, error)?._settle(),
    );
  }

  void _runWaiter(_Waiter waiter, Object? value, AsyncError? failure) {
    final resume = waiter._registeredResume!;
    if (failure == null) {
      return runUnaryGuarded<Object?>((value) => resume(value, null), value);
    }
    runBinaryGuarded<Object, StackTrace>(
      (error, trace) => resume(null, AsyncError._(error, trace)),
      failure.error,
      failure.stackTrace,
    );
  }
}

class _ZonePrinter extends _Printer {
  const _ZonePrinter();

  @override
  void print(String line) => Zone.current.print(line);
}
