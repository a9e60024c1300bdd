// toString of collections: abbreviation and cycles.

void main() {
  for (final width in [0, 1, 3, 11, 17, 24, 36, 90]) {
    for (final count in [
      0,
      1,
      2,
      3,
      4,
      5,
      6,
      7,
      8,
      15,
      16,
      17,
      18,
      26,
      27,
      28,
      29,
      41,
      100,
      101,
    ]) {
      print(Iterable.generate(count, (i) => '${i % 10}' * width));
    }
  }
  var seed = 1;
  for (var round = 0; round < 60; round++) {
    print(
      [
        for (var i = 0; i < round % 9 + 3; i++)
          '$i'.padRight((seed = seed * 75 % 65537) % 35, '_'),
      ].map((text) => text),
    );
  }
  final long = List.generate(40, (i) => i);
  print(long);
  print(long.toSet());
  print(Iterable.iterableToShortString(long, '<', '>'));
  print(Iterable.iterableToFullString(long.reversed));

  final list = <Object>[1];
  final set = <Object>{list};
  final map = <Object, Object>{'set': set};
  list
    ..add(list)
    ..add(map);
  set.add(set);
  map[map] = list;
  print(list);
  print(set);
  print(map);
  final holder = <Object>[];
  holder.add(holder.reversed);
  print(holder.first);
  print(const MapEntry('key', [1]));
}
