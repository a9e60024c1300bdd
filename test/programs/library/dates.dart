// Nothing here depends on the time zone.
void show(String label, Object? Function() compute) {
  try {
    print('$label: ${compute()}');
  } catch (error) {
    print('$label throws $error');
  }
}

String parts(DateTime d) =>
    '${d.toIso8601String()} | $d | ${[d.year, d.month, d.day, d.weekday]} '
    '${[d.hour, d.minute, d.second, d.millisecond, d.microsecond]} ${d.isUtc}'
    '${d.isUtc ? ' ${d.millisecondsSinceEpoch} ${d.microsecondsSinceEpoch}' : ''}';

class Deadline extends DateTime {
  Deadline(super.year) : super.utc();
  Deadline.at(super.microseconds)
    : super.fromMicrosecondsSinceEpoch(isUtc: true);
}

class Fixed implements DateTime {
  int get millisecondsSinceEpoch => 5;
  int get microsecondsSinceEpoch => 5007;
  int get microsecond => 7;
  bool get isUtc => true;
  noSuchMethod(Invocation invocation) => throw 'unexpected';
}

void main() {
  const last = 8640000000000000;
  for (final year in [
    2024,
    0,
    7,
    99,
    100,
    -1,
    -9999,
    9999,
    10000,
    -10000,
    275760,
    275761,
  ]) {
    show('year $year', () => parts(DateTime.utc(year, 2, 29, 1, 2, 3, 4, 5)));
  }
  show(
    'overflow',
    () => parts(DateTime.utc(2020, 14, 35, 25, 61, 61, 1001, 1001)),
  );
  show('underflow', () => parts(DateTime.utc(50, -1, -1, -1, -1, -1, -1, -1)));
  show('local', () => parts(DateTime(2021, 6, 15, 12, 30, 1, 0, 2500)));
  show('early local', () => parts(DateTime(33, 6, 15, 12)));
  show('late local', () => DateTime(300000));
  show('last', () => parts(DateTime.utc(275760, 9, 13)));
  show(
    'past the last',
    () => parts(DateTime.utc(275760, 9, 13, 0, 0, 0, 0, 1)),
  );
  for (final time in [0, -1, 1, last, -last, last + 1, -last - 1]) {
    show(
      'ms $time',
      () => parts(DateTime.fromMillisecondsSinceEpoch(time, isUtc: true)),
    );
  }
  for (final time in [
    -1,
    999,
    -1000,
    -1001,
    1700000000123456,
    last * 1000,
    last * 1001,
  ]) {
    show(
      'us $time',
      () => parts(DateTime.fromMicrosecondsSinceEpoch(time, isUtc: true)),
    );
  }
  for (final text in [
    '2012-02-27', '2012-02-27 13:27:00', '2012-02-27 13:27:00.123456789z', //
    '2012-02-27 13:27:00,5Z',
    '20120227 13:27:00',
    '20120227T132700',
    '20120227',
    '+20120227',
    '2012-02-27T14Z',
    '2012-02-27T14+00:00',
    '-123450101 00:00:00 Z',
    '2002-02-27T14:00:00-0500',
    '2002-02-27T14:00 +05',
    '2002-02-27T14:00-05:30',
    '2020-01-42',
    '2020-00-00T99:99:99Z',
    '0000-01-01',
    '-0000-01-01T00Z',
    '2012-0227',
    '2012-02-27Z',
    '2012-02-27T',
    '2012-02-27T1',
    '2012-02-27t14',
    '2012-2-27',
    '',
    ' 2012-02-27',
    '2012-02-27\n',
    '2012-02-27T14:00:00.Z',
    '2012-02-27T14:00.5Z',
    '275760-09-13T00:00:00Z',
    '275760-09-13T00:00:00.000001Z',
    '275760-09-14T00Z',
    '-271821-04-20T00Z', '-271821-04-19T23:59:59.999999Z', '1234567-01-01',
    '2012-02-27T14:00:00.0000009Z',
    '2012-02-27T14  Z',
    '2012-02-27T14+5',
    '2012-02-27T14+05:',
  ]) {
    show('parse $text', () => parts(DateTime.parse(text)));
    if (DateTime.tryParse(text) == null) print('  is null');
  }

  final start = DateTime.utc(1969, 12, 31, 23, 59, 59, 999, 998);
  for (final micros in [
    0,
    1,
    2,
    3,
    -998,
    -999,
    86400000001,
    -86400000001,
    last * 1001,
  ]) {
    final span = Duration(microseconds: micros);
    show('add $micros', () => parts(start.add(span)));
    show('subtract $micros', () => parts(start.subtract(span)));
    show('compare', () {
      final end = start.add(span);
      return [
        end.difference(start),
        end.compareTo(start),
        end.isBefore(start),
        end.isAfter(start),
        end.isAtSameMomentAs(start),
        end == start,
      ];
    });
  }
  final far = DateTime.utc(200000, 1, 1, 0, 0, 0, 0, 1);
  final next = far.add(const Duration(microseconds: 1));
  print([next, next.difference(far), next.isAfter(far), next == far]);
  show(
    'beyond',
    () => DateTime.utc(275760, 9, 13).add(const Duration(microseconds: 1)),
  );

  final local = start.toLocal();
  print([
    local == start,
    local.isAtSameMomentAs(start),
    local.toUtc() == start,
    local.isUtc,
  ]);
  print([identical(start.toUtc(), start), identical(local.toLocal(), local)]);
  print([
    start.timeZoneName,
    start.timeZoneOffset,
    {start, local.toUtc()}.length,
  ]);
  final noon = DateTime(2021, 6, 15, 12);
  print(DateTime.utc(2021, 6, 15, 12).difference(noon) == noon.timeZoneOffset);
  print(noon.timeZoneName.isNotEmpty);
  print(parts(start.copyWith(year: 2000, day: 32, microsecond: 0)));
  print(parts(start.copyWith(month: 6, isUtc: false)));
  print([
    Deadline(2030),
    Deadline(2030) == DateTime.utc(2030),
    Deadline(1).toLocal().runtimeType,
  ]);
  final mine = Deadline.at(5007);
  print([
    mine == Fixed(),
    mine.compareTo(Fixed()),
    mine.difference(Fixed()),
    mine.isAfter(Fixed()),
  ]);
  print([far, start, mine]..sort());
  print([
    DateTime.now().isUtc,
    DateTime.timestamp().isUtc,
    DateTime.now().year > 2020,
  ]);
  print([
    DateTime.monday,
    DateTime.sunday,
    DateTime.december,
    DateTime.daysPerWeek,
    DateTime.monthsPerYear,
  ]);
}
