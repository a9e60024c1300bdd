// What `dart:async` has from the compiler and from the host.

/// A [T], or a `Future<T>`. The compiler reads this alias as that union.
typedef FutureOr<T> = Future<T>;

// The host's event loop. A task runs when no other code does. An exception
// that leaves one is uncaught: it is printed, and no task runs after that.

/// Runs [task] after the host's earlier microtasks, and before any timer.
@pragma('reifold:intrinsic', 'event.microtask')
external void _hostMicrotask(void Function() task);

@pragma('reifold:intrinsic', 'event.timer')
external Object _hostTimer(int milliseconds, void Function() task);

@pragma('reifold:intrinsic', 'event.periodicTimer')
external Object _hostPeriodicTimer(int milliseconds, void Function() task);

@pragma('reifold:intrinsic', 'event.cancelTimer')
external void _cancelHostTimer(Object handle);

/// Ends the program. It must be called from a task of the host, under no `try`.
Never _throwUncaught(Object error, StackTrace trace) {
  var frames = trace.toString();
  // `Future.error` gives an error no trace, but has noted where it was called.
  final firstThrow = error is Error ? _firstThrowOf(error) : null;
  if (frames == '' && firstThrow != null) frames = _exceptionFrames(firstThrow);
  while (true) {
    _throwWithFrames(error, frames);
  }
}

@pragma('reifold:intrinsic', 'exception.throwWithFrames')
external void _throwWithFrames(Object value, String frames);
