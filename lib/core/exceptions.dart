/// A failure that the program is expected to catch.
abstract interface class Exception {
  factory Exception([message]) => _Exception(message);
}

final class _Exception implements Exception {
  final dynamic message;

  _Exception(this.message);

  String toString() => _withDetail('Exception', message);
}

/// Some input did not have the form that it should.
class FormatException implements Exception {
  final String message;
  final dynamic source;
  final int? offset;

  const FormatException([this.message = '', this.source, this.offset]);

  String toString() {
    final heading = message == ''
        ? 'FormatException'
        : 'FormatException: $message';
    final Object? text = source;
    final at = offset;
    if (text is! String) {
      return at == null ? heading : '$heading (at offset $at)';
    }
    if (at == null || at < 0 || at > text.length) return '$heading\n$text';
    return '$heading ${_pointAt(text, at)}';
  }
}

/// The position of [offset], then its line with a caret beneath.
String _pointAt(String text, int offset) {
  var line = 1;
  var start = 0;
  var end = _stringIndexOf(text, '\n', 0);
  while (end >= 0 && end < offset) {
    line++;
    start = end + 1;
    end = _stringIndexOf(text, '\n', start);
  }
  final column = offset - start;
  final place = line == 1 ? '' : 'line $line, ';
  final excerpt = _substring(text, start, end < 0 ? text.length : end);
  return '(at ${place}character ${column + 1})\n$excerpt\n${' ' * column}^\n';
}

/// Never thrown on the web, where `~/` by zero is an [UnsupportedError].
@Deprecated('Use UnsupportedError')
class IntegerDivisionByZeroException implements Exception, UnsupportedError {
  const IntegerDivisionByZeroException();

  String? get message => 'Division resulted in non-finite value';
  StackTrace? get stackTrace => null;
  String toString() => 'IntegerDivisionByZeroException';
}
