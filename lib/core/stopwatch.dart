/// Measures the time that passes while it runs. A tick is a microsecond.
class Stopwatch {
  /// The ticks of the runs that have ended.
  int _banked = 0;
  int? _startedAt;

  Stopwatch();

  int get frequency => 1000000;
  bool get isRunning => _startedAt != null;

  int get elapsedTicks {
    final startedAt = _startedAt;
    return startedAt == null ? _banked : _banked + _now() - startedAt;
  }

  int get elapsedMicroseconds => elapsedTicks;
  int get elapsedMilliseconds => elapsedTicks ~/ 1000;
  Duration get elapsed => Duration(microseconds: elapsedMicroseconds);

  void start() {
    _startedAt ??= _now();
  }

  void stop() {
    _banked = elapsedTicks;
    _startedAt = null;
  }

  void reset() {
    _banked = 0;
    if (_startedAt != null) _startedAt = _now();
  }

  static int _now() => (_clockMilliseconds() * 1000).floor();
}
