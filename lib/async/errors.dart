// Errors on their way through futures and streams.

/// An error with its stack trace.
final class AsyncError implements Error {
  final Object error;
  final StackTrace stackTrace;

  AsyncError(this.error, StackTrace? stackTrace)
    : stackTrace = stackTrace ?? defaultStackTrace(error);

  AsyncError._(this.error, this.stackTrace);

  static StackTrace defaultStackTrace(Object error) =>
      (error is Error ? error.stackTrace : null) ?? StackTrace.empty;

  String toString() => '$error';
}

class TimeoutException implements Exception {
  final String? message;
  final Duration? duration;

  TimeoutException(this.message, [this.duration]);

  String toString() => _withDetail(
    duration == null ? 'TimeoutException' : 'TimeoutException after $duration',
    message,
  );
}

/// A deferred library could not be loaded.
final class DeferredLoadException implements Exception {
  final String _message;

  DeferredLoadException(String message) : _message = message;

  String toString() => "DeferredLoadException: '$_message'";
}

/// What a callback threw, or what the current zone puts in its place.
AsyncError _interceptThrown(Object error, StackTrace trace) =>
    _currentZone?._replacementFor(error, trace) ?? AsyncError._(error, trace);

/// An error that the program hands over without throwing it, or what the
/// current zone puts in its place.
AsyncError _interceptGiven(Object error, StackTrace? trace) =>
    _currentZone?._replacementFor(error, trace) ??
    _asIfThrown(AsyncError(error, trace));

/// Sets [Error.stackTrace], which only a throw can do.
AsyncError _asIfThrown(AsyncError failure) {
  final error = failure.error;
  if (error is Error && _firstThrowOf(error) == null) {
    try {
      _throwWithTrace(error, failure.stackTrace);
    } catch (_) {}
  }
  return failure;
}

/// A handler that throws the error that it was given keeps that error's trace.
AsyncError _errorAfter(AsyncError? handled, Object thrown, StackTrace trace) =>
    handled != null && identical(handled.error, thrown)
    ? handled
    : AsyncError._(thrown, trace);

/// An `onError` callback, which may or may not take the stack trace.
final class _ErrorHandler {
  final Object? Function(Object error, StackTrace trace)? _binary;
  final Object? Function(Object error)? _unary;

  _ErrorHandler._(this._binary, this._unary);

  /// Registers [callback] in [zone]. Null if it has neither form.
  static _ErrorHandler? of(Function callback, _CustomZone? zone) {
    if (callback is dynamic Function(Object, StackTrace)) {
      return _ErrorHandler._(_registerBinary(zone, callback), null);
    }
    if (callback is dynamic Function(Object)) {
      return _ErrorHandler._(null, _registerUnary(zone, callback));
    }
    return null;
  }

  Object? call(Object error, StackTrace trace) {
    final unary = _unary;
    return unary != null ? unary(error) : _binary!(error, trace);
  }

  Object? run(_CustomZone? zone, AsyncError failure) {
    if (zone == null) return call(failure.error, failure.stackTrace);
    final unary = _unary;
    return unary != null
        ? zone.runUnary(unary, failure.error)
        : zone.runBinary(_binary!, failure.error, failure.stackTrace);
  }

  void runGuarded(_CustomZone? zone, AsyncError failure) {
    final AsyncError(:error, :stackTrace) = failure;
    if (zone == null) return _runGuarded(null, () => call(error, stackTrace));
    final unary = _unary;
    unary != null
        ? zone.runUnaryGuarded(unary, error)
        : zone.runBinaryGuarded(_binary!, error, stackTrace);
  }
}

/// [onError] in the form that `then` and `listen` take.
void Function(Object error, StackTrace trace) _unpacked(
  void Function(AsyncError error) onError,
) =>
    (error, trace) => onError(AsyncError._(error, trace));
