/// Something to search for in a string.
abstract interface class Pattern {
  Iterable<Match> allMatches(String string, [int start = 0]);
  Match? matchAsPrefix(String string, [int start = 0]);
}

/// One place where a [Pattern] was found.
abstract interface class Match {
  String get input;
  Pattern get pattern;
  int get start;
  int get end;
  int get groupCount;
  String? group(int group);
  String? operator [](int group);
  List<String?> groups(List<int> groupIndices);
}

final class _StringMatch implements Match {
  final String input;
  final String pattern;
  final int start;

  _StringMatch(this.input, this.pattern, this.start);

  int get end => start + pattern.length;
  int get groupCount => 0;
  String operator [](int group) => this.group(group);

  String group(int group) {
    if (group != 0) throw RangeError.value(group);
    return pattern;
  }

  List<String> groups(List<int> groupIndices) => [
    for (final index in groupIndices) group(index),
  ];
}

final class _StringMatches extends Iterable<Match> {
  final String _input;
  final String _pattern;
  final int _start;

  _StringMatches(this._input, this._pattern, this._start);

  Iterator<Match> get iterator =>
      _StringMatchIterator(_input, _pattern, _start);
}

final class _StringMatchIterator extends _IteratorBase<Match> {
  final String _input;
  final String _pattern;
  int _position;

  _StringMatchIterator(this._input, this._pattern, this._position);

  bool moveNext() {
    if (_position > _input.length) return _finish();
    final start = _stringIndexOf(_input, _pattern, _position);
    if (start < 0) return _finish();
    _position = start + (_pattern.isEmpty ? 1 : _pattern.length);
    return _produce(_StringMatch(_input, _pattern, start));
  }
}

int _indexOfPattern(String string, Pattern pattern, int start) =>
    pattern is _RegExp
    ? pattern._indexIn(string, start)
    : _searchPattern(string, pattern, start, 1);

/// The first position where [pattern] matches, going from [start] by [step].
int _searchPattern(String string, Pattern pattern, int start, int step) {
  for (var i = start; i >= 0 && i <= string.length; i += step) {
    if (pattern.matchAsPrefix(string, i) != null) return i;
  }
  return -1;
}

List<String> _splitAtString(String string, String separator) {
  if (separator.isEmpty) {
    return [for (var i = 0; i < string.length; i++) _charAt(string, i)];
  }
  final parts = <String>[];
  var start = 0;
  while (true) {
    final end = _stringIndexOf(string, separator, start);
    _listPush(parts, _substring(string, start, end < 0 ? string.length : end));
    if (end < 0) return parts;
    start = end + separator.length;
  }
}

/// An empty match makes no empty part beside another match or at either end.
List<String> _splitAtPattern(String string, Pattern pattern) {
  final parts = <String>[];
  var start = 0;
  for (final match in pattern.allMatches(string)) {
    if (string.isEmpty) return parts;
    if (match.end == start || match.start == string.length) continue;
    _listPush(parts, string.substring(start, match.start));
    start = match.end;
  }
  _listPush(parts, string.substring(start));
  return parts;
}

String _replaceAllOfPattern(String string, Pattern from, String to) =>
    from is _RegExp
    ? from._replaceAllIn(string, to)
    : string.splitMapJoin(from, onMatch: (match) => to);

String _replaceAllOfString(String string, String from, String to) {
  var result = '';
  if (from.isEmpty) {
    for (var i = 0; i < string.length; i++) {
      result += to + _charAt(string, i);
    }
    return result + to;
  }
  var start = 0;
  while (true) {
    final end = _stringIndexOf(string, from, start);
    if (end < 0) return result + _substring(string, start, string.length);
    result += _substring(string, start, end) + to;
    start = end + from.length;
  }
}

String _replaceFirstOfString(String string, String from, String to, int start) {
  if (start != 0) _checkRange(start, 0, string.length, 'startIndex');
  final index = _stringIndexOf(string, from, start);
  return index < 0 ? string : _splice(string, index, index + from.length, to);
}

String _splice(String string, int start, int end, String replacement) =>
    _substring(string, 0, start) +
    replacement +
    _substring(string, end, string.length);
