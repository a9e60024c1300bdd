// RegExp, the members of String that take one, and runes.
import 'support/show.dart';

String describe(Match? m) => m == null
    ? 'none'
    : '${m.start}-${m.end}${m.groups([for (var i = 0; i <= m.groupCount; i++) i])}';

void main() {
  final patterns = [
    RegExp(''),
    RegExp('a*'),
    RegExp(r'(a)|(b)'),
    RegExp('^b', multiLine: true),
    RegExp('A.', caseSensitive: false, dotAll: true),
    RegExp('', unicode: true),
    RegExp(r'(?<=a)b|$'),
  ];
  for (final p in patterns) {
    print([
      p,
      p.pattern,
      p.isMultiLine,
      p.isCaseSensitive,
      p.isDotAll,
      p.isUnicode,
    ]);
    for (final s in ['', 'aab', 'a\nb😀']) {
      final results = [
        p.hasMatch(s),
        p.stringMatch(s),
        describe(p.firstMatch(s)),
        p.allMatches(s).map(describe).toList(),
        describe(p.matchAsPrefix(s, s.length ~/ 2)),
        s.split(p),
        s.contains(p),
        s.indexOf(p, s.length ~/ 2),
        s.lastIndexOf(p),
        s.startsWith(p),
        s.replaceAll(p, r'$1'),
        s.replaceFirst(p, '_', s.length ~/ 2),
        s.replaceAllMapped(p, describe),
        s.splitMapJoin(p, onNonMatch: (t) => '<$t>'),
      ];
      print(
        '$results'.runes
            .map((r) => r < 32 || r > 126 ? '#$r' : String.fromCharCode(r))
            .join(),
      );
    }
  }
  final date = RegExp(r'(?<year>\d+)-(?<month>\d+)?').firstMatch('in 1999-')!;
  showEach('edge', [
    () => [
      date.groupNames,
      date.namedGroup('year'),
      date.namedGroup('month'),
      date.input,
      date.pattern.pattern,
    ],
    () => date.namedGroup('toString'),
    () => RegExp('a').firstMatch('a')!.groupNames,
    () => RegExp('a').firstMatch('a')!.namedGroup('length'),
    () => date[3],
    () => date.group(-1),
    () => RegExp('('),
    () => RegExp(r'\q', unicode: true),
    () => RegExp('a').allMatches('a', 2),
    () => RegExp('a').matchAsPrefix('a', -1),
    () => RegExp.escape(r'a-b/c\^$.|?*+()[]{} ,'),
  ]);

  const text = 'a😀\udc00\ud800';
  print([text.runes, text.runes.last, text.runes.length, '😀'.runes.last]);
  final runes = text.runes.iterator;
  List<int> state() => [
    runes.rawIndex,
    runes.current,
    runes.currentSize,
    runes.currentAsString.length,
  ];
  print(state());
  while (runes.moveNext()) {
    print(state());
  }
  while (runes.movePrevious()) {
    print(state());
  }
  showEach('runes', [
    () => ''.runes.last,
    () => (runes..rawIndex = 1).current,
    () => runes..rawIndex = 2,
    () => runes..rawIndex = 5,
    () => (runes..reset(5)).movePrevious(),
    () => RuneIterator.at(text, 2),
    () => RuneIterator.at(text, 6),
  ]);
}
