// The current zone, as the rest of the library sees it.
//
// Null stands for the root zone. In a program that forks no zone, every zone
// that the library holds is therefore null, and the passes fold these functions
// to plain calls.

_CustomZone? _currentZone;

R Function() _register<R>(_CustomZone? zone, R Function() callback) =>
    zone == null ? callback : zone.registerCallback<R>(callback);

R Function(T) _registerUnary<R, T>(_CustomZone? zone, R Function(T) callback) =>
    zone == null ? callback : zone.registerUnaryCallback<R, T>(callback);

R Function(T1, T2) _registerBinary<R, T1, T2>(
  _CustomZone? zone,
  R Function(T1, T2) callback,
) => zone == null ? callback : zone.registerBinaryCallback<R, T1, T2>(callback);

/// [zone] must be the current zone.
R _runIn<R>(_CustomZone? zone, R Function() action) =>
    zone == null ? action() : zone.run<R>(action);

/// [zone] must be the current zone.
R _runUnary<R, T>(_CustomZone? zone, R Function(T) action, T argument) =>
    zone == null ? action(argument) : zone.runUnary<R, T>(action, argument);

bool _shareErrorZone(_CustomZone? a, _CustomZone? b) =>
    identical(a?._errorZone, b?._errorZone);

void _reportUncaught(_CustomZone? zone, AsyncError failure) {
  if (zone == null) return _failProgram(failure);
  zone.handleUncaughtError(failure.error, failure.stackTrace);
}

/// Runs [action] in [zone], which gets what it throws.
void _runGuarded(_CustomZone? zone, void Function() action) {
  if (zone != null) return zone.runGuarded(action);
  final outer = _currentZone;
  _currentZone = null;
  _callGuarded(action);
  _currentZone = outer;
}

void _runUnaryGuarded<T>(
  _CustomZone? zone,
  void Function(T) action,
  T argument,
) {
  if (zone != null) return zone.runUnaryGuarded<T>(action, argument);
  final outer = _currentZone;
  _currentZone = null;
  try {
    action(argument);
  } catch (error, trace) {
    _failProgram(AsyncError._(error, trace));
  }
  _currentZone = outer;
}

/// Calls [action], if there is one. The current zone gets what it throws.
void _callGuarded(void Function()? action) {
  if (action == null) return;
  try {
    action();
  } catch (error, trace) {
    _reportUncaught(_currentZone, AsyncError._(error, trace));
  }
}
