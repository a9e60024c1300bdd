/// An instant, to the microsecond, that is read in UTC or in the local zone.
class DateTime implements Comparable<DateTime> {
  static const int monday = 1;
  static const int tuesday = 2;
  static const int wednesday = 3;
  static const int thursday = 4;
  static const int friday = 5;
  static const int saturday = 6;
  static const int sunday = 7;
  static const int daysPerWeek = 7;

  static const int january = 1;
  static const int february = 2;
  static const int march = 3;
  static const int april = 4;
  static const int may = 5;
  static const int june = 6;
  static const int july = 7;
  static const int august = 8;
  static const int september = 9;
  static const int october = 10;
  static const int november = 11;
  static const int december = 12;
  static const int monthsPerYear = 12;

  /// Since 1970, rounded down. One number can't hold every microsecond in range.
  final int _milliseconds;

  /// From 0 to 999.
  final int _microseconds;

  final bool isUtc;

  /// JavaScript's `Date`, once a part has been asked for.
  Object? _knownDate;

  /// A part that is out of its range carries into the next larger one.
  DateTime(
    int year, [
    int month = 1,
    int day = 1,
    int hour = 0,
    int minute = 0,
    int second = 0,
    int millisecond = 0,
    int microsecond = 0,
  ]) : this._fromParts(
         year, month, day, hour, minute, second, millisecond, microsecond, //
         false,
       );

  DateTime.utc(
    int year, [
    int month = 1,
    int day = 1,
    int hour = 0,
    int minute = 0,
    int second = 0,
    int millisecond = 0,
    int microsecond = 0,
  ]) : this._fromParts(
         year, month, day, hour, minute, second, millisecond, microsecond, //
         true,
       );

  DateTime.now() : this._(_dateNow(), 0, false);
  DateTime.timestamp() : this._(_dateNow(), 0, true);

  DateTime.fromMillisecondsSinceEpoch(
    int millisecondsSinceEpoch, {
    bool isUtc = false,
  }) : this._checked(millisecondsSinceEpoch, 0, isUtc);

  DateTime.fromMicrosecondsSinceEpoch(
    int microsecondsSinceEpoch, {
    bool isUtc = false,
  }) : this._checked(0, microsecondsSinceEpoch, isUtc);

  DateTime._(this._milliseconds, this._microseconds, this.isUtc);

  /// There may be any number of [microseconds].
  DateTime._checked(int milliseconds, int microseconds, this.isUtc)
    : _milliseconds = _checkTime(
        milliseconds + _wholeMilliseconds(microseconds),
        microseconds % 1000,
      ),
      _microseconds = microseconds % 1000;

  DateTime._fromParts(
    int year,
    int month,
    int day,
    int hour,
    int minute,
    int second,
    int millisecond,
    int microsecond,
    this.isUtc,
  ) : _milliseconds =
          _timeOf(
            year, month, day, hour, minute, second, millisecond, microsecond, //
            isUtc,
          ) ??
          _throwArgumentError(
            '($year, $month, $day, $hour, $minute, $second, $millisecond, '
            '$microsecond)',
          ),
      _microseconds = microsecond % 1000;

  /// Reads a subset of ISO 8601. A text with a zone gives a time in UTC.
  static DateTime parse(String formattedString) =>
      _parseDateTime(formattedString);

  static DateTime? tryParse(String formattedString) {
    try {
      return _parseDateTime(formattedString);
    } on FormatException {
      return null;
    }
  }

  Object get _date => _knownDate ??= _newDate(_milliseconds);

  int get millisecondsSinceEpoch => _milliseconds;
  int get microsecondsSinceEpoch => _milliseconds * 1000 + _microseconds;
  int get year => _dateYear(_date, isUtc);
  int get month => _dateMonth(_date, isUtc) + 1;
  int get day => _dateDay(_date, isUtc);
  int get weekday => (_dateWeekday(_date, isUtc) + 6) % daysPerWeek + 1;
  int get hour => _dateHour(_date, isUtc);
  int get minute => _dateMinute(_date, isUtc);
  int get second => _dateSecond(_date, isUtc);
  int get millisecond => _dateMillisecond(_date, isUtc);
  int get microsecond => _microseconds;

  Duration get timeZoneOffset => isUtc
      ? Duration.zero
      : Duration(seconds: (_dateZoneOffset(_date) * -60).round());

  String get timeZoneName {
    if (isUtc) return 'UTC';
    // Such as "12:00:00 GMT+0100 (Central European Standard Time)".
    final text = _dateTimeText(_date);
    final open = text.indexOf('(');
    return open < 0
        ? text.substring(text.indexOf(' ') + 1)
        : text.substring(open + 1, text.length - 1);
  }

  DateTime toUtc() =>
      isUtc ? this : DateTime._(_milliseconds, _microseconds, true);

  DateTime toLocal() =>
      isUtc ? DateTime._(_milliseconds, _microseconds, false) : this;

  DateTime add(Duration duration) => _moved(duration.inMicroseconds);
  DateTime subtract(Duration duration) => _moved(0 - duration.inMicroseconds);

  DateTime _moved(int microseconds) => DateTime._checked(
    _milliseconds + _wholeMilliseconds(microseconds),
    _microseconds + microseconds % 1000,
    isUtc,
  );

  Duration difference(DateTime other) => Duration(
    milliseconds: millisecondsSinceEpoch - other.millisecondsSinceEpoch,
    microseconds: microsecond - other.microsecond,
  );

  bool isBefore(DateTime other) => _lead(other) < 0;
  bool isAfter(DateTime other) => _lead(other) > 0;
  bool isAtSameMomentAs(DateTime other) => _lead(other) == 0;
  int compareTo(DateTime other) => _lead(other).sign;

  /// A number that is positive if this is the later one.
  int _lead(DateTime other) {
    final lead = millisecondsSinceEpoch - other.millisecondsSinceEpoch;
    return lead == 0 ? microsecond - other.microsecond : lead;
  }

  bool operator ==(Object other) =>
      other is DateTime && _lead(other) == 0 && isUtc == other.isUtc;

  int get hashCode => _mixHash(_milliseconds.hashCode, _microseconds);

  String toString() => _format(_yearText(year), ' ');

  String toIso8601String() => _format(
    year.abs() < 10000
        ? _yearText(year)
        : '${year < 0 ? '-' : '+'}${_withDigits(year.abs(), 6)}',
    'T',
  );

  String _format(String yearText, String separator) =>
      '$yearText-${_withDigits(month, 2)}-${_withDigits(day, 2)}$separator'
      '${_withDigits(hour, 2)}:${_withDigits(minute, 2)}:'
      '${_withDigits(second, 2)}.${_withDigits(millisecond, 3)}'
      '${microsecond == 0 ? '' : _withDigits(microsecond, 3)}'
      '${isUtc ? 'Z' : ''}';
}

extension DateTimeCopyWith on DateTime {
  /// The parts are kept as they read, so to change [isUtc] changes the instant.
  DateTime copyWith({
    int? year,
    int? month,
    int? day,
    int? hour,
    int? minute,
    int? second,
    int? millisecond,
    int? microsecond,
    bool? isUtc,
  }) => DateTime._fromParts(
    year ?? this.year,
    month ?? this.month,
    day ?? this.day,
    hour ?? this.hour,
    minute ?? this.minute,
    second ?? this.second,
    millisecond ?? this.millisecond,
    microsecond ?? this.microsecond,
    isUtc ?? this.isUtc,
  );
}

/// The milliseconds in 100,000,000 days.
const int _latestTime = 8640000000000000;

String _yearText(int year) =>
    '${year < 0 ? '-' : ''}${_withDigits(year.abs(), 4)}';

int _wholeMilliseconds(int microseconds) =>
    (microseconds - microseconds % 1000) ~/ 1000;

int _checkTime(int milliseconds, int microseconds) {
  _checkRange(
    milliseconds,
    -_latestTime,
    _latestTime,
    'millisecondsSinceEpoch',
  );
  if (milliseconds < _latestTime || microseconds == 0) return milliseconds;
  throw ArgumentError.value(
    microseconds,
    'microsecond',
    'Time including microseconds is outside valid range',
  );
}

/// The whole milliseconds since 1970, or null if that is out of range.
int? _timeOf(
  int year,
  int month,
  int day,
  int hour,
  int minute,
  int second,
  int millisecond,
  int microsecond,
  bool isUtc,
) {
  // JavaScript takes the years from 0 to 99 for those from 1900.
  final shift = year >= 0 && year < 100 ? 100 : 0;
  year += shift;
  month -= 1 + shift * 12;
  millisecond += _wholeMilliseconds(microsecond);
  final time = isUtc
      ? _utcTime(year, month, day, hour, minute, second, millisecond)
      : _localTime(year, month, day, hour, minute, second, millisecond);
  final fits =
      time < _latestTime || time == _latestTime && microsecond % 1000 == 0;
  return fits ? _trust<int>(time) : null;
}

final RegExp _dateTimeSyntax = RegExp(
  r'^([+-]?\d{4,6})-?(\d\d)-?(\d\d)'
  r'(?:[T ](\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?'
  r'(?: ?([Zz]|[+-]\d\d(?::?(\d\d))?))?)?$',
);

DateTime _parseDateTime(String text) {
  final match =
      _dateTimeSyntax.firstMatch(text) ??
      _throwFormatException('Invalid date format', text);
  int number(int group) => _parseInt(match[group] ?? '0', 10);

  final fraction = _substring('${match[7] ?? ''}000000', 0, 6);
  final microsecond = _parseInt(fraction, 10);
  final zone = match[8];
  var minute = number(5);
  if (zone != null && zone.length > 1) {
    final offset = _parseInt(_substring(zone, 1, 3), 10) * 60 + number(9);
    minute += zone.startsWith('-') ? offset : -offset;
  }
  final time = _timeOf(
    number(1), number(2), number(3), number(4), minute, number(6), 0, //
    microsecond, zone != null,
  );
  if (time == null) _throwFormatException('Time out of range', text);
  return DateTime._(time, microsecond % 1000, zone != null);
}

@pragma('reifold:intrinsic', 'date.now')
external int _dateNow();
@pragma('reifold:intrinsic', 'date.utcTime')
external num _utcTime(int y, int month, int d, int h, int m, int s, int ms);
@pragma('reifold:intrinsic', 'date.localTime')
external num _localTime(int y, int month, int d, int h, int m, int s, int ms);
@pragma('reifold:intrinsic', 'date.new')
external Object _newDate(int time);
@pragma('reifold:intrinsic', 'date.year')
external int _dateYear(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.month')
external int _dateMonth(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.day')
external int _dateDay(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.weekday')
external int _dateWeekday(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.hour')
external int _dateHour(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.minute')
external int _dateMinute(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.second')
external int _dateSecond(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.millisecond')
external int _dateMillisecond(Object date, bool isUtc);
@pragma('reifold:intrinsic', 'date.zoneOffset')
external num _dateZoneOffset(Object date);
@pragma('reifold:intrinsic', 'date.timeText')
external String _dateTimeText(Object date);
