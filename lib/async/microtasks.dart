// The queue of microtasks. One microtask of the host's runs all of it.

/// Futures, listeners and subscriptions are tasks themselves, so that to wait
/// for a turn in the root zone allocates nothing.
abstract class _Task {
  _Task? _nextTask;

  void _run();

  /// Gives this task a turn. It must not be waiting for one already.
  void _scheduleIn(_CustomZone? zone) {
    if (zone == null) return _enqueueTask(this);
    zone._scheduleTask(this);
  }
}

final class _CallbackTask extends _Task {
  final void Function() _callback;

  _CallbackTask(this._callback);

  void _run() => _callback();
}

_Task? _firstTask;
_Task? _lastTask;

/// Whether the host is running the queue, or has been asked to.
bool _isQueueAwake = false;

/// An error that nothing handled. It ends the program before the next task.
AsyncError? _fatalError;

void scheduleMicrotask(void Function() callback) {
  final zone = _currentZone;
  if (zone == null) return _enqueueTask(_CallbackTask(callback));
  zone._scheduleCallback(callback);
}

/// Any call may overflow the stack, so each comes before what relies on it.
void _enqueueTask(_Task task) {
  _wakeQueue();
  final last = _lastTask;
  _lastTask = task;
  if (last != null) {
    last._nextTask = task;
  } else {
    _firstTask = task;
  }
}

void _wakeQueue() {
  if (_isQueueAwake) return;
  _hostMicrotask(_runQueue);
  _isQueueAwake = true;
}

void _runQueue() {
  _beforeTask();
  try {
    while (_fatalError == null) {
      final task = _firstTask;
      if (task == null) break;
      if ((_firstTask = task._nextTask) == null) _lastTask = null;
      task._nextTask = null;
      task._run();
    }
  } catch (error, trace) {
    _failProgram(AsyncError._(error, trace));
  }
  _isQueueAwake = false;
  final fatal = _fatalError;
  if (fatal != null) _throwUncaught(fatal.error, fatal.stackTrace);
}

/// What the root zone does with an uncaught error.
@pragma('reifold:if-library', '_reportToCaller')
void _failProgram(AsyncError error) {
  _fatalError ??= error;
  _wakeQueue();
}
