/// Calls a function after a delay, once or repeatedly.
abstract interface class Timer {
  factory Timer(Duration duration, void Function() callback) {
    final zone = _currentZone;
    if (zone == null) return _HostTimer.once(duration, callback);
    return zone.createTimer(duration, zone.bindCallbackGuarded(callback));
  }

  factory Timer.periodic(
    Duration duration,
    void Function(Timer timer) callback,
  ) {
    final zone = _currentZone;
    if (zone == null) return _HostTimer.periodic(duration, callback);
    return zone.createPeriodicTimer(
      duration,
      zone.bindUnaryCallbackGuarded<Timer>(callback),
    );
  }

  static void run(void Function() callback) {
    Timer(Duration.zero, callback);
  }

  /// How many periods had passed at the latest call.
  int get tick;
  bool get isActive;

  void cancel();
}

final class _HostTimer implements Timer {
  Object? _handle;
  int _tick = 0;

  _HostTimer.once(Duration delay, void Function() callback) {
    _handle = _hostTimer(_hostDelay(delay), () {
      _beforeTask();
      _handle = null;
      _tick = 1;
      _callGuarded(callback);
    });
  }

  _HostTimer.periodic(Duration period, void Function(Timer timer) callback) {
    final milliseconds = _hostDelay(period);
    final start = _clockMilliseconds();
    _handle = _hostPeriodicTimer(milliseconds, () {
      _beforeTask();
      _tick++;
      if (milliseconds > 0) {
        // The periods that a busy program has missed count too.
        final passed = (_clockMilliseconds() - start) ~/ milliseconds;
        if (passed > _tick) _tick = passed;
      }
      _callGuarded(() => callback(this));
    });
  }

  int get tick => _tick;
  bool get isActive => _handle != null;

  void cancel() {
    final handle = _handle;
    _handle = null;
    if (handle != null) _cancelHostTimer(handle);
  }
}

/// JavaScript would take a delay that does not fit in 31 bits as none at all.
int _hostDelay(Duration duration) {
  const longest = 0x7fffffff;
  final milliseconds = duration.inMilliseconds;
  if (milliseconds > longest) return longest;
  return milliseconds < 0 ? 0 : milliseconds;
}
