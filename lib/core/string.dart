/// A sequence of UTF-16 code units.
///
/// Members that take a [Pattern] only choose between a string's own operation
/// and the general one, so that inlining drops the one that is not used.
abstract final class String implements Comparable<String>, Pattern {
  const factory String.fromEnvironment(
    String name, {
    String defaultValue = '',
  }) => _throwNotConstant();

  factory String.fromCharCode(int charCode) =>
      charCode >= 0 && charCode <= 0xffff
      ? _fromCodeUnit(charCode)
      : _surrogatePair(_checkRange(charCode, 0, _lastCodePoint));

  factory String.fromCharCodes(
    Iterable<int> charCodes, [
    int start = 0,
    int? end,
  ]) {
    _checkNotNegative(start, 'start');
    if (end != null && end < start) _throwRangeError(end, start, null, 'end');
    var text = '';
    final codes = charCodes.iterator;
    for (var i = 0; (end == null || i < end) && codes.moveNext(); i++) {
      if (i < start) continue;
      final code = _elementOf(codes);
      if (code < 0 || code > _lastCodePoint) throw ArgumentError(code);
      text += String.fromCharCode(code);
    }
    return text;
  }

  @pragma('reifold:intrinsic', 'string.length')
  external int get length;
  bool get isEmpty => length == 0;
  bool get isNotEmpty => length != 0;

  @pragma('reifold:always-inline')
  String operator [](int index) => _charAt(this, _checkBounds(index, length));

  @pragma('reifold:always-inline')
  int codeUnitAt(int index) => _codeUnitAt(this, _checkBounds(index, length));

  List<int> get codeUnits => _CodeUnits(this);
  Runes get runes => Runes(this);

  @pragma('reifold:intrinsic', 'string.concat')
  external String operator +(String other);

  String operator *(int times) => times > 0 ? _repeat(this, times) : '';

  int compareTo(String other) {
    if (this == other) return 0;
    return _stringLess(this, other) ? -1 : 1;
  }

  int get hashCode {
    var hash = 0;
    for (var i = 0; i < length; i++) {
      hash = _toInt32(_multiply32(hash, 31) + _codeUnitAt(this, i));
    }
    return hash & _hashMask;
  }

  String toString() => this;

  String substring(int start, [int? end]) =>
      _substring(this, start, _checkSlice(start, end, length));

  String replaceRange(int start, int? end, String replacement) =>
      _splice(this, start, _checkSlice(start, end, length), replacement);

  @pragma('reifold:intrinsic', 'string.toLowerCase')
  external String toLowerCase();
  @pragma('reifold:intrinsic', 'string.toUpperCase')
  external String toUpperCase();

  String padLeft(int width, [String padding = ' ']) =>
      padding * (width - length) + this;

  String padRight(int width, [String padding = ' ']) =>
      this + padding * (width - length);

  String trim() => trimLeft().trimRight();

  String trimLeft() {
    var start = 0;
    while (start < length && _isWhitespace(_codeUnitAt(this, start))) {
      start++;
    }
    return _substring(this, start, length);
  }

  String trimRight() {
    var end = length;
    while (end > 0 && _isWhitespace(_codeUnitAt(this, end - 1))) {
      end--;
    }
    return _substring(this, 0, end);
  }

  @pragma('reifold:intrinsic', 'string.endsWith')
  external bool endsWith(String other);

  @pragma('reifold:always-inline')
  bool startsWith(Pattern pattern, [int index = 0]) {
    _checkPosition(index, this);
    return pattern is String
        ? _stringStartsWith(this, pattern, index)
        : pattern.matchAsPrefix(this, index) != null;
  }

  @pragma('reifold:always-inline')
  bool contains(Pattern other, [int startIndex = 0]) {
    _checkPosition(startIndex, this);
    return other is String
        ? _stringIndexOf(this, other, startIndex) >= 0
        : other.allMatches(substring(startIndex)).isNotEmpty;
  }

  @pragma('reifold:always-inline')
  int indexOf(Pattern pattern, [int start = 0]) {
    _checkPosition(start, this);
    return pattern is String
        ? _stringIndexOf(this, pattern, start)
        : _indexOfPattern(this, pattern, start);
  }

  @pragma('reifold:always-inline')
  int lastIndexOf(Pattern pattern, [int? start]) {
    final from = start == null ? length : _checkRange(start, 0, length);
    return pattern is String
        ? _stringLastIndexOf(this, pattern, from)
        : _searchPattern(this, pattern, from, -1);
  }

  @pragma('reifold:always-inline')
  List<String> split(Pattern pattern) => pattern is String
      ? _splitAtString(this, pattern)
      : _splitAtPattern(this, pattern);

  @pragma('reifold:always-inline')
  String replaceAll(Pattern from, String replace) => from is String
      ? _replaceAllOfString(this, from, replace)
      : _replaceAllOfPattern(this, from, replace);

  String replaceAllMapped(Pattern from, String Function(Match match) replace) =>
      splitMapJoin(from, onMatch: replace);

  @pragma('reifold:always-inline')
  String replaceFirst(Pattern from, String to, [int startIndex = 0]) =>
      from is String
      ? _replaceFirstOfString(this, from, to, startIndex)
      : replaceFirstMapped(from, (match) => to, startIndex);

  String replaceFirstMapped(
    Pattern from,
    String replace(Match match), [
    int startIndex = 0,
  ]) {
    _checkRange(startIndex, 0, length, 'startIndex');
    for (final match in from.allMatches(this, startIndex)) {
      return replaceRange(match.start, match.end, replace(match));
    }
    return this;
  }

  String splitMapJoin(
    Pattern pattern, {
    String Function(Match)? onMatch,
    String Function(String)? onNonMatch,
  }) {
    var result = '';
    var position = 0;
    for (final match in pattern.allMatches(this)) {
      // An empty string does not match between the halves of a character.
      if (pattern == '' && _splitsSurrogatePair(this, match.start)) continue;
      final between = substring(position, match.start);
      result += onNonMatch == null ? between : onNonMatch(between);
      result += onMatch == null ? match[0]! : onMatch(match);
      position = match.end;
    }
    final rest = substring(position);
    return result + (onNonMatch == null ? rest : onNonMatch(rest));
  }

  Iterable<Match> allMatches(String string, [int start = 0]) {
    _checkPosition(start, string);
    return _StringMatches(string, this, start);
  }

  Match? matchAsPrefix(String string, [int start = 0]) =>
      string.startsWith(this, start) ? _StringMatch(string, this, start) : null;
}

const int _lastCodePoint = 0x10ffff;

String _surrogatePair(int codePoint) {
  final offset = codePoint - 0x10000;
  return _fromCodeUnit(0xd800 | offset >>> 10) +
      _fromCodeUnit(0xdc00 | offset & 0x3ff);
}

bool _splitsSurrogatePair(String string, int index) =>
    index > 0 &&
    _codeUnitAt(string, index - 1) & 0xfc00 == 0xd800 &&
    _unitOrZero(string, index) & 0xfc00 == 0xdc00;

/// Unicode's White_Space, and the byte-order mark.
bool _isWhitespace(int unit) {
  if (unit <= 0x20) return unit == 0x20 || unit >= 0x09 && unit <= 0x0d;
  if (unit < 0x85) return false;
  const others = '\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff';
  return unit >= 0x2000 && unit <= 0x200a ||
      others.contains(_fromCodeUnit(unit));
}

/// The usual position, a constant zero, needs no test.
@pragma('reifold:always-inline')
void _checkPosition(int position, String string) {
  if (position != 0) _checkRange(position, 0, string.length);
}

final class _CodeUnits extends _ListView<int> implements ListBase<int> {
  final String _string;

  _CodeUnits(this._string);

  int get length => _string.length;
  int operator [](int index) => _string.codeUnitAt(index);
}
