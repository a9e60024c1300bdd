// Every member of String, with string patterns and a pattern of the program's own.

/// Matches each longest run of digits.
class Digits implements Pattern {
  Iterable<Match> allMatches(String string, [int start = 0]) {
    final matches = <Match>[];
    while (start < string.length) {
      final match = matchAsPrefix(string, start);
      if (match != null) matches.add(match);
      start = match?.end ?? start + 1;
    }
    return matches;
  }

  Match? matchAsPrefix(String string, [int start = 0]) {
    var end = start;
    while (end < string.length && '0123456789'.contains(string[end])) {
      end++;
    }
    return end == start
        ? null
        : string.substring(start, end).matchAsPrefix(string, start);
  }
}

String describe(Match match) => '<${match[0]} ${match.start}-${match.end}>';

void main() {
  for (final text in ['', 'a', 'aaa', '1ab22ab3']) {
    for (final pattern in <Pattern>['', 'a', 'aa', 'ab', 'z', Digits()]) {
      print([
        text.startsWith(pattern),
        text.contains(pattern),
        text.indexOf(pattern),
        text.lastIndexOf(pattern),
        text.split(pattern),
        text.split(pattern).length,
        text.replaceAll(pattern, r'$&'),
        text.replaceFirst(pattern, '_'),
        text.replaceAllMapped(pattern, describe),
        text.replaceFirstMapped(pattern, describe),
        text.splitMapJoin(pattern),
        text.splitMapJoin(
          pattern,
          onMatch: describe,
          onNonMatch: (part) => '($part)',
        ),
        pattern.allMatches(text).map(describe).toList(),
      ]);
    }
  }
  final text = ['banana'].first;
  for (final at in [-1, 0, 2, 5, 6, 7]) {
    print('-- $at');
    show('text[at]', () => text[at]);
    show('text.codeUnitAt(at)', () => text.codeUnitAt(at));
    show('text.substring(at)', () => text.substring(at));
    show('text.substring(1, at)', () => text.substring(1, at));
    show('text.startsWith(na, at)', () => text.startsWith('na', at));
    show('text.contains(b, at)', () => text.contains('b', at));
    show('text.indexOf(a, at)', () => text.indexOf('a', at));
    show('text.lastIndexOf(a, at)', () => text.lastIndexOf('a', at));
    show('text.replaceFirst(a, o, at)', () => text.replaceFirst('a', 'o', at));
    show(
      'text.replaceFirstMapped(a, describe, at)',
      () => text.replaceFirstMapped('a', describe, at),
    );
    show(
      'text.replaceRange(at, null, !)',
      () => text.replaceRange(at, null, '!'),
    );
    show('text.replaceRange(1, at, !)', () => text.replaceRange(1, at, '!'));
    show(
      'na.matchAsPrefix(text, at)?.end',
      () => 'na'.matchAsPrefix(text, at)?.end,
    );
    show(
      'a.allMatches(text, at).length',
      () => 'a'.allMatches(text, at).length,
    );
    show(
      '[text * at, ab.padLeft(at), ab.padRight(at,',
      () => [
        text * at,
        'ab'.padLeft(at),
        'ab'.padRight(at, '.:'),
        'ab'.padLeft(at, ''),
      ],
    );
  }
  print([
    text.length,
    text.isEmpty,
    text.isNotEmpty,
    text.endsWith('na'),
    text.endsWith('b'),
    text + '!',
  ]);
  print([
    for (final other in ['', 'banana', 'bananas', 'Z', 'c'])
      text.compareTo(other),
  ]);
  print([
    'Straße'.toUpperCase(),
    'ÀB'.toLowerCase(),
    text.hashCode == 'ban${'ana'}'.hashCode,
  ]);
  for (final padded in [
    '',
    ' \t\n',
    ' a b ',
    '\x85\u2003x\ufeff\u3000',
    '\u200bx\u180e',
  ]) {
    print([
      padded.trim().codeUnits,
      padded.trimLeft().length,
      padded.trimRight().length,
    ]);
  }

  final match = 'an'.allMatches(text).last;
  print([
    match.input,
    match.pattern,
    match.groupCount,
    match.group(0),
    match.groups([0, 0]),
  ]);
  show('match.group(1)', () => match.group(1));
  show('match[-1]', () => match[-1]);

  const face = 'a\u{1f600}';
  print([
    face.codeUnits,
    face.split('').length,
    face.replaceAll('', '-').codeUnits,
    face.replaceAllMapped('', (match) => '-').codeUnits,
  ]);
  show(
    'String.fromCharCode(0x1f600).codeUnits',
    () => String.fromCharCode(0x1f600).codeUnits,
  );
  show(
    'String.fromCharCode(-text.length)',
    () => String.fromCharCode(-text.length),
  );
  show('String.fromCharCode(0x110000)', () => String.fromCharCode(0x110000));
  show(
    'String.fromCharCodes([97, 0x1f600]) == face',
    () => String.fromCharCodes([97, 0x1f600]) == face,
  );
  show(
    'String.fromCharCodes(text.codeUnits, 1, 3)',
    () => String.fromCharCodes(text.codeUnits, 1, 3),
  );
  show(
    'String.fromCharCodes(text.codeUnits.where((u',
    () => String.fromCharCodes(text.codeUnits.where((unit) => unit > 97), 1),
  );
  show(
    'String.fromCharCodes([65, 66], 1, 5)',
    () => String.fromCharCodes([65, 66], 1, 5),
  );
  show(
    'String.fromCharCodes([65, 66], 3)',
    () => String.fromCharCodes([65, 66], 3),
  );
  show(
    'String.fromCharCodes([65, 66], 1, 0)',
    () => String.fromCharCodes([65, 66], 1, 0),
  );
  show(
    'String.fromCharCodes([65, 66], -1)',
    () => String.fromCharCodes([65, 66], -1),
  );

  final units = text.codeUnits;
  print([
    units.length,
    units.first,
    units.last,
    units.reversed,
    units.sublist(1, 3),
    units + [0],
    units.indexOf(110),
    units.lastIndexOf(110),
    units.getRange(0, 2),
    units.asMap(),
  ]);
  show('units[0] = 1', () => units[0] = 1);
  show('units..add(1)', () => units..add(1));
  show('units..sort()', () => units..sort());

  final buffer = StringBuffer(1)
    ..write(null)
    ..writeCharCode(33)
    ..writeAll([1, 'b', 2.5], ', ')
    ..writeAll([3, 4])
    ..writeln()
    ..writeln('end');
  print([buffer.length, buffer.isEmpty, buffer.isNotEmpty, buffer]);
  final StringSink sink = buffer..clear();
  print([buffer.isEmpty, sink..write('again')]);
}

/// Prints what [action] gives, or the class of what it throws.
void show(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } catch (error) {
    print('$label throws ${classOf(error)}');
  }
}

String classOf(Object error) {
  if (error is IndexError) return 'IndexError';
  if (error is RangeError) return 'RangeError';
  if (error is ArgumentError) return 'ArgumentError';
  if (error is StateError) return 'StateError';
  if (error is UnsupportedError) return 'UnsupportedError';
  if (error is ConcurrentModificationError)
    return 'ConcurrentModificationError';
  if (error is TypeError) return 'TypeError';
  if (error is FormatException) return 'FormatException';
  return error is Exception ? 'Exception' : 'something else';
}
