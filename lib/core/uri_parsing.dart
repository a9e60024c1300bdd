// The syntax of RFC 3986. A character that a part may not hold is escaped
// wherever that leaves no doubt about the meaning.

_Uri _parseUri(String text) {
  if (_hasDataScheme(text)) return _trust<_Uri>(UriData.parse(text).uri);
  final end = text.length;
  var scheme = '';
  var start = 0;
  final colon = _findAny(text, r':/\?#', 0, end);
  if (text.startsWith(':', colon)) {
    if (colon == 0) throw FormatException('Invalid empty scheme', text, 0);
    scheme = _normalizeScheme(text, colon);
    start = colon + 1;
  }

  var userInfo = '';
  String? host;
  int? port;
  bool isSlash(int index) =>
      index < end && _isAmong(_codeUnitAt(text, index), r'/\');
  if (isSlash(start) && isSlash(start + 1)) {
    final pathStart = _findAny(text, r'/\?#', start + 2, end);
    (userInfo, host, port) = _parseAuthority(text, start + 2, pathStart);
    start = pathStart;
  }

  final hash = _findAny(text, '#', start, end);
  final question = _findAny(text, '?', start, hash);
  return _Uri.assemble(
    scheme,
    userInfo,
    host,
    port,
    _normalizePath(_substring(text, start, question)),
    question < hash
        ? _normalizeEscapes(text, question + 1, hash, _queryMarks)
        : null,
    hash < end ? _normalizeEscapes(text, hash + 1, end, _queryMarks) : null,
  );
}

/// The index of the first of the [characters] from [start], or else [end].
int _findAny(String text, String characters, int start, int end) {
  while (start < end && !_isAmong(_codeUnitAt(text, start), characters)) {
    start++;
  }
  return start;
}

String _normalizeScheme(String text, [int? end]) {
  end ??= text.length;
  for (var i = 0; i < end; i++) {
    final unit = _codeUnitAt(text, i);
    if (_isAsciiLetter(unit)) continue;
    if (i == 0) {
      const message = 'Scheme not starting with alphabetic character';
      throw FormatException(message, text, 0);
    }
    if (!_isDigit(unit, 10) && !_isAmong(unit, '+-.')) {
      throw FormatException('Illegal scheme character', text, i);
    }
  }
  return _substring(text, 0, end).toLowerCase();
}

/// The user information, the host and the port.
(String, String, int?) _parseAuthority(String text, int start, int end) {
  var userInfo = '';
  final at = _findAny(text, '@', start, end);
  if (at < end) {
    userInfo = _normalizeEscapes(
      text,
      start,
      at,
      _userInfoMarks,
      _uriDelimiters,
    );
    start = at + 1;
  }
  final literalEnd = text.startsWith('[', start)
      ? _findAny(text, ']', start, end)
      : start;
  final colon = _findAny(text, ':', literalEnd, end);
  final host = _normalizeHost(text, start, colon);
  if (colon + 1 >= end) return (userInfo, host, null);
  final port =
      int.tryParse(_substring(text, colon + 1, end)) ??
      (throw FormatException('Invalid port', text, colon + 1));
  return (userInfo, host, port);
}

/// An IP literal comes out in brackets, with or without which it may come in.
String _normalizeHost(String text, [int start = 0, int? end]) {
  end ??= text.length;
  if (start < end && text.startsWith('[', start)) {
    if (!text.startsWith(']', end - 1)) {
      const message = 'Missing end `]` to match `[` in host';
      throw FormatException(message, text, start);
    }
    start++;
    end--;
    if (start == end) throw FormatException('Empty IP address', text, start);
    return text.startsWith('v', start)
        ? '[${_checkIPvFuture(text, start, end)}]'
        : '[${_normalizeIPv6(text, start, end)}]';
  }
  if (_findAny(text, ':', start, end) < end) {
    return '[${_normalizeIPv6(text, start, end)}]';
  }
  final name = _normalizeEscapes(text, start, end, _hostMarks, _uriDelimiters);
  if (!name.contains('%')) return name.toLowerCase();
  // The digits of an escape stay capitals.
  final pieces = name.toLowerCase().split('%');
  for (var i = 1; i < pieces.length; i++) {
    final piece = pieces[i];
    pieces[i] = piece.substring(0, 2).toUpperCase() + piece.substring(2);
  }
  return pieces.join('%');
}

/// An address may be followed by a zone, as RFC 6874 has it.
String _normalizeIPv6(String text, int start, int end) {
  final percent = _findAny(text, '%', start, end);
  _readIPv6(text, start, percent);
  final address = _substring(text, start, percent).toLowerCase();
  if (percent == end) return address;
  final zoneStart = percent + (text.startsWith('25', percent + 1) ? 3 : 1);
  final zone = _normalizeEscapes(text, zoneStart, end, '');
  if (zone.contains('%25')) {
    throw FormatException(
      'ZoneID should not contain % anymore',
      text,
      zoneStart,
    );
  }
  return '$address%25$zone';
}

/// Such as `v1.address`.
String _checkIPvFuture(String text, int start, int end) {
  Never fail(String message, int at) =>
      throw FormatException(message, text, at);
  var dot = start + 1;
  while (dot < end && _isDigit(_codeUnitAt(text, dot), 16)) {
    dot++;
  }
  if (dot < end && !text.startsWith('.', dot))
    fail('Unexpected character', dot);
  if (dot == end || dot == start + 1) {
    fail('Missing hex-digit in IPvFuture address', dot);
  }
  if (dot + 1 == end) fail('Missing address in IPvFuture address', end);
  final stray = _skipUnescaped(text, dot, end, _userInfoMarks);
  if (stray < end) fail('Invalid IPvFuture address character', stray);
  return _substring(text, start, end);
}

/// Its four bytes.
List<int> _readIPv4(String text, int start, int end) {
  Never fail(String fault, int at) =>
      throw FormatException('Illegal IPv4 address, $fault', text, at);
  final bytes = <int>[];
  for (var at = start; ; start = ++at) {
    var value = 0;
    for (; at < end && _isDigit(_codeUnitAt(text, at), 10); at++) {
      if (at > start && value == 0) {
        fail('parts must not have leading zeros', start);
      }
      value = value * 10 + _codeUnitAt(text, at) - 0x30;
      if (value > 255) fail('each part must be in the range 0..255', start);
    }
    if (at < end && (at == start || !text.startsWith('.', at))) {
      fail('invalid character', at);
    }
    bytes.add(value);
    if (at == start || (at == end) != (bytes.length == 4)) {
      fail('IPv4 address should contain exactly 4 parts', at);
    }
    if (at == end) return bytes;
  }
}

/// Its sixteen bytes.
List<int> _readIPv6(String text, int start, int end) {
  Never fail(String fault, int? at) =>
      throw FormatException('Illegal IPv6 address, $fault', text, at);
  bool isColon(int at) => at < end && text.startsWith(':', at);
  const tooLong = 'an address must contain at most 8 parts';

  if (end - start < 2) fail('address is too short', null);
  if (isColon(start) && !isColon(start + 1)) fail('invalid start colon', start);
  final bytes = <int>[];
  // Where in the bytes the `::` is.
  int? gap;
  var at = isColon(start) ? start + 1 : start;
  while (true) {
    if (isColon(at)) {
      if (gap != null) fail('only one wildcard `::` is allowed', at);
      gap = bytes.length;
      if (++at == end) break;
      continue;
    }
    final part = at;
    while (at < end && _isDigit(_codeUnitAt(text, at), 16)) {
      if (++at - part > 4) {
        fail('an IPv6 part can contain a maximum of 4 hex digits', part);
      }
    }
    if (at > part && at < end && text.startsWith('.', at)) {
      bytes.addAll(_readIPv4(text, part, end));
      break;
    }
    if (at < end && !isColon(at)) fail('invalid character', at);
    if (at == part) fail('missing part', at);
    final value = _parseInt(_substring(text, part, at), 16);
    bytes
      ..add(value >> 8)
      ..add(value & 0xff);
    if (at == end) break;
    if (bytes.length == 16) fail(tooLong, at);
    at++;
  }
  final missing = 16 - bytes.length;
  if (missing < (gap == null ? 0 : 2)) fail(tooLong, end);
  if (gap != null) return bytes..insertAll(gap, List<int>.filled(missing, 0));
  if (missing > 0) {
    fail('an address without a wildcard must contain exactly 8 parts', end);
  }
  return bytes;
}
