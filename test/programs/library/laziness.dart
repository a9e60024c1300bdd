// Which callbacks run, and in what order, when a view is used.

final calls = <String>[];

int noted(int n) {
  calls.add('map $n');
  return n;
}

bool isOdd(int n) {
  calls.add('test $n');
  return n.isOdd;
}

void report(Object? result) {
  print('$result after $calls');
  calls.clear();
}

void main() {
  for (final source in <Iterable<int>>[
    [1, 2, 3, 4],
    {1, 2, 3, 4},
    [1, 2, 3, 4].where((n) => true),
  ]) {
    final mapped = source.map(noted);
    report(mapped.length);
    report(mapped.isEmpty);
    report(mapped.first);
    report(mapped.last);
    report(mapped.elementAt(2));
    report(mapped.contains(2));
    report(mapped.lastWhere(isOdd));
    report(mapped.take(2).toList());
    report(mapped.skip(2).toList());
    report(mapped.map(noted).join());
    report(mapped.where(isOdd).first);
    report(mapped.where(isOdd).map(noted).toList());
    report(mapped.takeWhile(isOdd).toList());
    report(mapped.skipWhile(isOdd).toList());
    report(mapped.expand((n) => [n, n]).take(3).toList());
    report(mapped.followedBy(mapped).length);
    report(mapped.cast<num>().last);
  }

  final list = [1, 2, 3];
  final views = [
    list.map((n) => -n),
    list.reversed,
    list.skip(1),
    list.take(4),
    list.getRange(1, 3),
    list.asMap().keys,
  ];
  print(views);
  list.addAll([4, 5]);
  print(views);
  list.length = 2;
  print(views);
}
