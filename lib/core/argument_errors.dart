/// A function was given an argument that it does not accept.
class ArgumentError extends Error {
  final dynamic invalidValue;
  final String? name;
  final dynamic message;
  final bool _hasValue;

  ArgumentError([this.message, this.name])
    : invalidValue = null,
      _hasValue = false;

  ArgumentError.value(value, [this.name, this.message])
    : invalidValue = value,
      _hasValue = true;

  ArgumentError.notNull([String? name]) : this('Must not be null', name);

  static T checkNotNull<T>(T? argument, [String? name]) =>
      argument ?? (throw ArgumentError.notNull(name));

  String toString() => _hasValue
      ? '${_heading('Invalid argument')}: ${Error.safeToString(invalidValue)}'
      : _heading('Invalid argument(s)');

  String _heading(String kind) =>
      _withDetail(name == null ? kind : '$kind ($name)', message);
}

/// A number was outside the range from [start] to [end], inclusive.
class RangeError extends ArgumentError {
  final num? start;
  final num? end;

  RangeError(message) : start = null, end = null, super(message);

  RangeError.value(num value, [String? name, String? message])
    : start = null,
      end = null,
      super.value(value, name, message ?? 'Value not in range');

  RangeError.range(
    num invalidValue,
    int? minValue,
    int? maxValue, [
    String? name,
    String? message,
  ]) : start = minValue,
       end = maxValue,
       super.value(invalidValue, name, message ?? 'Invalid value');

  factory RangeError.index(
    int index,
    dynamic indexable, [
    String? name,
    String? message,
    int? length,
  ]) = IndexError;

  static int checkValueInInterval(
    int value,
    int minValue,
    int maxValue, [
    String? name,
    String? message,
  ]) {
    if (value >= minValue && value <= maxValue) return value;
    throw RangeError.range(value, minValue, maxValue, name, message);
  }

  static int checkValidIndex(
    int index,
    dynamic indexable, [
    String? name,
    int? length,
    String? message,
  ]) => IndexError.check(
    index,
    length ?? indexable.length as int,
    indexable: indexable,
    name: name,
    message: message,
  );

  /// Returns [end], which defaults to [length].
  static int checkValidRange(
    int start,
    int? end,
    int length, [
    String? startName,
    String? endName,
    String? message,
  ]) {
    checkValueInInterval(start, 0, length, startName ?? 'start', message);
    if (end == null) return length;
    return checkValueInInterval(end, start, length, endName ?? 'end', message);
  }

  static int checkNotNegative(int value, [String? name, String? message]) {
    if (value >= 0) return value;
    throw RangeError.range(value, 0, null, name ?? 'index', message);
  }

  num? get invalidValue => _trust<num?>(super.invalidValue);

  String toString() {
    final heading = _heading('RangeError');
    return _withDetail(_withDetail(heading, _limits()), invalidValue);
  }

  String? _limits() {
    final start = this.start;
    final end = this.end;
    if (start == null) {
      return end == null ? null : 'Not less than or equal to $end';
    }
    if (end == null) return 'Not greater than or equal to $start';
    if (end > start) return 'Not in inclusive range $start..$end';
    return end < start
        ? 'Valid value range is empty'
        : 'Only valid value is $start';
  }
}

/// An index was not below [length], or was negative.
class IndexError extends ArgumentError implements RangeError {
  final Object? indexable;
  final int length;

  @Deprecated('Use IndexError.withLength')
  IndexError(
    int invalidValue,
    dynamic indexable, [
    String? name,
    String? message,
    int? length,
  ]) : this.withLength(
         invalidValue,
         length ?? indexable.length as int,
         indexable: indexable,
         name: name,
         message: message,
       );

  IndexError.withLength(
    int invalidValue,
    this.length, {
    this.indexable,
    String? name,
    String? message,
  }) : super.value(invalidValue, name, message ?? 'Index out of range');

  static int check(
    int index,
    int length, {
    Object? indexable,
    String? name,
    String? message,
  }) {
    if (index >= 0 && index < length) return index;
    throw IndexError.withLength(
      index,
      length,
      indexable: indexable,
      name: name ?? 'index',
      message: message,
    );
  }

  int get invalidValue => _trust<int>(super.invalidValue);
  int get start => 0;
  int get end => length - 1;

  String toString() => '${_heading('RangeError')}: ${_limits()}: $invalidValue';

  String _limits() => invalidValue < 0
      ? 'index must not be negative'
      : length == 0
      ? 'no indices are valid'
      : 'index should be less than $length';
}
