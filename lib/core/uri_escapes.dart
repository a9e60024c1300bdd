// Percent-encoding. Every part of a URI may hold letters, digits and `-._~`,
// which are "unreserved". Its "marks" are what else it may hold unescaped.

const String _hostMarks = r"!$&'()*+,;=";
const String _userInfoMarks = '$_hostMarks:';
const String _segmentMarks = '$_userInfoMarks@';
const String _pathMarks = '$_segmentMarks/';
const String _queryMarks = '$_pathMarks?';

/// These end the parts of an authority, so to find one inside is an error.
const String _uriDelimiters = ':/?#[]@';

const int _percent = 0x25;

bool _isAsciiLetter(int unit) => unit | 0x20 >= 0x61 && unit | 0x20 <= 0x7a;

bool _isAmong(int unit, String characters) {
  for (var i = 0; i < characters.length; i++) {
    if (_codeUnitAt(characters, i) == unit) return true;
  }
  return false;
}

bool _standsUnescaped(int unit, String marks) =>
    _isAsciiLetter(unit) ||
    _isDigit(unit, 10) ||
    _isAmong(unit, '-._~') ||
    _isAmong(unit, marks);

String _asciiLowerCase(String text) {
  var lower = '';
  for (var i = 0; i < text.length; i++) {
    final unit = _codeUnitAt(text, i);
    lower += _fromCodeUnit(_isAsciiLetter(unit) ? unit | 0x20 : unit);
  }
  return lower;
}

String _escapeByte(int byte, String marks) {
  const digits = '0123456789ABCDEF';
  return _standsUnescaped(byte, marks)
      ? _fromCodeUnit(byte)
      : '%${_charAt(digits, byte >> 4 & 15)}${_charAt(digits, byte & 15)}';
}

String _escapeBytes(List<int> bytes, String marks) {
  var text = '';
  for (var i = 0; i < bytes.length; i++) {
    text += _escapeByte(bytes[i], marks);
  }
  return text;
}

/// The first index from [start] whose character needs an escape, or [end].
int _skipUnescaped(String text, int start, int end, String marks) {
  while (start < end && _standsUnescaped(_codeUnitAt(text, start), marks)) {
    start++;
  }
  return start;
}

/// Escapes [text] as UTF-8. A `%` is a character like any other.
String _escapeText(String text, String marks) =>
    _skipUnescaped(text, 0, text.length, marks) == text.length
    ? text
    : _escapeBytes(_encodeUtf8(text, 0, text.length), marks);

/// Escapes only what must be, in capitals, and keeps what escapes there are.
/// It throws for a character that is [forbidden] and not one of the [marks].
String _normalizeEscapes(
  String text,
  int start,
  int end,
  String marks, [
  String forbidden = '',
]) {
  var normal = '';
  while (true) {
    final at = _skipUnescaped(text, start, end, marks);
    normal += _substring(text, start, at);
    if (at == end) return normal;
    final unit = _codeUnitAt(text, at);
    if (_isAmong(unit, forbidden)) {
      throw FormatException('Invalid character', text, at);
    }
    final byte = unit == _percent && at + 3 <= end
        ? _hexPairAt(text, at + 1)
        : -1;
    if (byte >= 0) {
      normal += _escapeByte(byte, '');
      start = at + 3;
    } else {
      start = at + (_scalarValueAt(text, at, end) > 0xffff ? 2 : 1);
      // Half a surrogate pair is kept, though it won't decode.
      final bytes = start == at + 1 && unit & 0xf800 == 0xd800
          ? [0xed, 0x80 | unit >> 6 & 0x3f, 0x80 | unit & 0x3f]
          : _encodeUtf8(text, at, start);
      normal += _escapeBytes(bytes, '');
    }
  }
}

String _normalizeUserInfo(String text) =>
    _normalizeEscapes(text, 0, text.length, _userInfoMarks, _uriDelimiters);

/// As in browsers, a backslash counts as a slash.
String _normalizePath(String text) {
  if (text.contains(r'\')) text = text.replaceAll(r'\', '/');
  return _normalizeEscapes(text, 0, text.length, _pathMarks);
}

/// It serves for a fragment too.
String _normalizeQuery(String text) =>
    _normalizeEscapes(text, 0, text.length, _queryMarks);

List<int> _unescapeBytes(String text) {
  final bytes = <int>[];
  for (var i = 0; i < text.length; i++) {
    var byte = _codeUnitAt(text, i);
    if (byte > 0x7f) _throwArgumentError('Illegal percent encoding in URI');
    if (byte == _percent) {
      if (i + 3 > text.length) _throwArgumentError('Truncated URI');
      byte = _hexPairAt(text, i + 1);
      if (byte < 0) _throwArgumentError('Invalid URL encoding');
      i += 2;
    }
    bytes.add(byte);
  }
  return bytes;
}

String _unescape(String text, [Encoding encoding = utf8]) =>
    identical(encoding, utf8) &&
        _skipUnescaped(text, 0, text.length, _queryMarks) == text.length
    ? text
    : encoding.decode(_unescapeBytes(text));
