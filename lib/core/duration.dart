/// A span of time, to the microsecond. It may be negative.
class Duration implements Comparable<Duration> {
  static const int microsecondsPerMillisecond = 1000;
  static const int millisecondsPerSecond = 1000;
  static const int secondsPerMinute = 60;
  static const int minutesPerHour = 60;
  static const int hoursPerDay = 24;

  static const int minutesPerDay = 1440;
  static const int secondsPerHour = 3600;
  static const int secondsPerDay = 86400;
  static const int millisecondsPerMinute = 60000;
  static const int millisecondsPerHour = 3600000;
  static const int millisecondsPerDay = 86400000;
  static const int microsecondsPerSecond = 1000000;
  static const int microsecondsPerMinute = 60000000;
  static const int microsecondsPerHour = 3600000000;
  static const int microsecondsPerDay = 86400000000;

  static const Duration zero = Duration._(0);

  final int _microseconds;

  const Duration({
    int days = 0,
    int hours = 0,
    int minutes = 0,
    int seconds = 0,
    int milliseconds = 0,
    int microseconds = 0,
  }) : this._(
         microseconds +
             milliseconds * microsecondsPerMillisecond +
             seconds * microsecondsPerSecond +
             minutes * microsecondsPerMinute +
             hours * microsecondsPerHour +
             days * microsecondsPerDay,
       );

  /// Adding zero turns `-0.0` into `0`.
  const Duration._(int microseconds) : _microseconds = microseconds + 0;

  int get inDays => _microseconds ~/ microsecondsPerDay;
  int get inHours => _microseconds ~/ microsecondsPerHour;
  int get inMinutes => _microseconds ~/ microsecondsPerMinute;
  int get inSeconds => _microseconds ~/ microsecondsPerSecond;
  int get inMilliseconds => _microseconds ~/ microsecondsPerMillisecond;
  int get inMicroseconds => _microseconds;
  bool get isNegative => _microseconds < 0;

  Duration abs() => Duration._(_microseconds.abs());
  Duration operator -() => Duration._(-_microseconds);

  Duration operator +(Duration other) =>
      Duration._(_microseconds + other.inMicroseconds);

  Duration operator -(Duration other) =>
      Duration._(_microseconds - other.inMicroseconds);

  Duration operator *(num factor) =>
      Duration._((_microseconds * factor).round());

  Duration operator ~/(int quotient) => quotient == 0
      ? throw const IntegerDivisionByZeroException()
      : Duration._(_microseconds ~/ quotient);

  bool operator <(Duration other) => _microseconds < other.inMicroseconds;
  bool operator >(Duration other) => _microseconds > other.inMicroseconds;
  bool operator <=(Duration other) => _microseconds <= other.inMicroseconds;
  bool operator >=(Duration other) => _microseconds >= other.inMicroseconds;

  int compareTo(Duration other) =>
      _microseconds.compareTo(other.inMicroseconds);

  bool operator ==(Object other) =>
      other is Duration && _microseconds == other.inMicroseconds;

  int get hashCode => _microseconds.hashCode;

  /// Such as `-25:03:04.000500`.
  String toString() {
    final total = _microseconds.abs();
    final hours = total ~/ microsecondsPerHour;
    final minutes = total % microsecondsPerHour ~/ microsecondsPerMinute;
    final seconds = total % microsecondsPerMinute ~/ microsecondsPerSecond;
    final fraction = total % microsecondsPerSecond;
    return '${isNegative ? '-' : ''}$hours:${_withDigits(minutes, 2)}:'
        '${_withDigits(seconds, 2)}.${_withDigits(fraction, 6)}';
  }
}

String _withDigits(int value, int count) => '$value'.padLeft(count, '0');
