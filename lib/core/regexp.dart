/// A regular expression, with JavaScript's syntax and meaning.
abstract interface class RegExp implements Pattern {
  factory RegExp(
    String source, {
    bool multiLine = false,
    bool caseSensitive = true,
    bool unicode = false,
    bool dotAll = false,
  }) {
    final flags =
        '${caseSensitive ? '' : 'i'}${multiLine ? 'm' : ''}'
        '${dotAll ? 's' : ''}${unicode ? 'u' : ''}';
    final problem = _regExpProblem(source, flags);
    if (problem.isNotEmpty) _throwFormatException(problem, source);
    return _RegExp(source, flags, _newRegExp(source, '${flags}g'));
  }

  /// A source that matches [text] and nothing else.
  static String escape(String text) {
    var source = '';
    for (var i = 0; i < text.length; i++) {
      final character = _charAt(text, i);
      if (r'\^$.|?*+()[]{}'.contains(character)) source += r'\';
      source += character;
    }
    return source;
  }

  String get pattern;
  bool get isMultiLine;
  bool get isCaseSensitive;
  bool get isUnicode;
  bool get isDotAll;

  bool hasMatch(String input);
  String? stringMatch(String input);
  RegExpMatch? firstMatch(String input);
  Iterable<RegExpMatch> allMatches(String input, [int start = 0]);
}

/// One place where a [RegExp] was found.
abstract interface class RegExpMatch implements Match {
  RegExp get pattern;
  Iterable<String> get groupNames;
  String? namedGroup(String name);
}

final class _RegExp implements RegExp {
  final String pattern;
  final String _flags;

  /// JavaScript's expression that searches onward from an index.
  final Object _searcher;

  /// The one that matches only at the index. It is made on first use.
  Object? _anchored;

  _RegExp(this.pattern, this._flags, this._searcher);

  bool get isMultiLine => _flags.contains('m');
  bool get isCaseSensitive => !_flags.contains('i');
  bool get isUnicode => _flags.contains('u');
  bool get isDotAll => _flags.contains('s');

  bool hasMatch(String input) => _matchFrom(_searcher, input, 0) != null;
  String? stringMatch(String input) => firstMatch(input)?[0];
  RegExpMatch? firstMatch(String input) => _run(_searcher, input, 0);

  Iterable<RegExpMatch> allMatches(String input, [int start = 0]) {
    _checkPosition(start, input);
    return _RegExpMatches(this, input, start);
  }

  Match? matchAsPrefix(String string, [int start = 0]) {
    _checkPosition(start, string);
    return _run(_anchored ??= _newRegExp(pattern, '${_flags}y'), string, start);
  }

  String toString() => 'RegExp/$pattern/$_flags';

  int _indexIn(String input, int start) =>
      _run(_searcher, input, start)?.start ?? -1;

  String _replaceAllIn(String input, String replacement) =>
      _replaceMatches(_searcher, input, replacement);

  _RegExpMatch? _run(Object expression, String input, int start) {
    final match = _matchFrom(expression, input, start);
    return match == null ? null : _RegExpMatch(this, input, match);
  }
}

final class _RegExpMatch implements RegExpMatch {
  final RegExp pattern;
  final String input;
  final Object _match;

  _RegExpMatch(this.pattern, this.input, this._match);

  int get start => _matchStart(_match);
  int get end => start + _trust<String>(_matchGroup(_match, 0)).length;
  int get groupCount => _matchGroupCount(_match) - 1;

  String? operator [](int group) => this.group(group);

  String? group(int group) =>
      _matchGroup(_match, _checkBounds(group, _matchGroupCount(_match)));

  List<String?> groups(List<int> groupIndices) => [
    for (final index in groupIndices) group(index),
  ];

  Iterable<String> get groupNames {
    final names = _matchGroupNames(_match);
    return _Slice<String>(names.isEmpty ? [] : names.split(','), 0, null);
  }

  String? namedGroup(String name) {
    final text = _matchNamedGroup(_match, name);
    if (text != null || groupNames.contains(name)) return text;
    throw ArgumentError.value(name, 'name', 'No group has this name');
  }
}

final class _RegExpMatches extends Iterable<RegExpMatch> {
  final _RegExp _pattern;
  final String _input;
  final int _start;

  _RegExpMatches(this._pattern, this._input, this._start);

  Iterator<RegExpMatch> get iterator =>
      _RegExpMatchIterator(_pattern, _input, _start);
}

final class _RegExpMatchIterator extends _IteratorBase<RegExpMatch> {
  final _RegExp _pattern;
  final String _input;

  /// Past the end of the input, nothing matches.
  int _position;

  _RegExpMatchIterator(this._pattern, this._input, this._position);

  bool moveNext() {
    final match = _pattern._run(_pattern._searcher, _input, _position);
    if (match == null) return _finish();
    _position = match.end;
    if (_position == match.start) {
      _position++;
      if (_pattern.isUnicode && _splitsSurrogatePair(_input, _position)) {
        _position++;
      }
    }
    return _produce(match);
  }
}

@pragma('reifold:intrinsic', 'regexp.problem')
external String _regExpProblem(String source, String flags);
@pragma('reifold:intrinsic', 'regexp.new')
external Object _newRegExp(String source, String flags);
@pragma('reifold:intrinsic', 'regexp.match')
external Object? _matchFrom(Object expression, String input, int start);
@pragma('reifold:intrinsic', 'regexp.replaceAll')
external String _replaceMatches(Object expression, String input, String text);
@pragma('reifold:intrinsic', 'match.start')
external int _matchStart(Object match);
@pragma('reifold:intrinsic', 'match.groupCount')
external int _matchGroupCount(Object match);
@pragma('reifold:intrinsic', 'match.group')
external String? _matchGroup(Object match, int index);
@pragma('reifold:intrinsic', 'match.groupNames')
external String _matchGroupNames(Object match);
@pragma('reifold:intrinsic', 'match.namedGroup')
external String? _matchNamedGroup(Object match, String name);
