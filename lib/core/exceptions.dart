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
    if (at == null || at < 0 || at > text.length) {
      return '$heading\n${_excerpt(text, 0, text.length, null)}';
    }
    return '$heading ${_pointAt(text, at)}';
  }
}

/// The position of [offset], then its line with a caret beneath.
String _pointAt(String text, int offset) {
  const lineFeed = 0x0a;
  const carriageReturn = 0x0d;
  var line = 1;
  var start = 0;
  var end = 0;
  for (var previous = 0; end < text.length; end++) {
    final unit = _codeUnitAt(text, end);
    if (unit == lineFeed || unit == carriageReturn) {
      if (end >= offset) break;
      if (unit != lineFeed || previous != carriageReturn) line++;
      start = end + 1;
    }
    previous = unit;
  }
  final place = line == 1 ? '' : 'line $line, ';
  final excerpt = _excerpt(text, start, end, offset);
  return '(at ${place}character ${offset - start + 1})\n$excerpt';
}

/// At most 78 characters around [offset], with a caret beneath it if it is given.
String _excerpt(String text, int start, int end, int? offset) {
  const width = 78;
  const kept = width - '...'.length;
  const reach = 36;
  var from = start;
  var to = end;
  if (end - start > width) {
    if (offset == null || offset - start < kept) {
      to = start + kept;
    } else if (end - offset < kept) {
      from = end - kept;
    } else {
      from = offset - reach;
      to = offset + reach;
    }
  }
  final lead = from > start ? '...' : '';
  final trail = to < end ? '...' : '';
  final shown = lead + _substring(text, from, to) + trail;
  if (offset == null) return shown;
  return '$shown\n${' ' * (lead.length + offset - from)}^\n';
}

/// Never thrown on the web, where `~/` by zero is an [UnsupportedError].
@Deprecated('Use UnsupportedError')
class IntegerDivisionByZeroException implements Exception, UnsupportedError {
  const IntegerDivisionByZeroException();

  String? get message => 'Division resulted in non-finite value';
  StackTrace? get stackTrace => null;
  String toString() => 'IntegerDivisionByZeroException';
}
