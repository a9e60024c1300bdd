// The splay trees, and hash tables with an equality of the program's own.
import 'dart:collection';

import 'support/show.dart';

bool sameWord(String a, String b) => a.toLowerCase() == b.toLowerCase();
int wordHash(String word) => word.length;

void trees() {
  final map = SplayTreeMap<int, int>();
  final dice = Dice();
  var trace = 0;
  for (var i = 0; i < 1500; i++) {
    final key = dice.roll(60);
    final choice = dice.roll(6);
    final answer = choice == 0
        ? map.remove(key)
        : choice == 1
        ? map.lastKeyBefore(key)
        : choice == 2
        ? map.firstKeyAfter(key)
        : choice == 3
        ? map[key]
        : choice == 4
        ? map.putIfAbsent(key, () => i)
        : map.update(key, (n) => n + 1, ifAbsent: () => 0);
    trace = (trace * 31 + (answer ?? -1) + map.length) % 1000003;
  }
  print([
    trace,
    map,
    map.firstKey(),
    map.lastKey(),
    map.values.last,
    map.entries.first,
  ]);
  print([for (final key in map.keys.take(5)) map[59 - key]]);

  final words = SplayTreeSet.of([
    'bb',
    'a',
    'cc',
    'ddd',
  ], (String a, String b) => b.length - a.length);
  showEach('tree', [
    () => [
      words,
      words.first,
      words.last,
      words.lookup('xx'),
      words.contains(1),
      words.add('z'),
    ],
    () => [
      words.union({'eeee'}),
      words.intersection({'a', 'cc'}),
      words.difference({'a'}),
      words.toSet()..retainAll(['yy', 3]),
    ],
    () => words.cast<Object>().toSet()..add('zzzzz'),
    () => map.keys.toSet()
      ..removeWhere((n) => n > 9)
      ..add(-1),
    () => SplayTreeMap<int, int>.of({2: 1, 1: 2})
      ..updateAll((k, v) => k * 10 + v)
      ..removeWhere((k, v) => k == 1),
    () => SplayTreeMap<String, int>.fromIterables(['b', 'a'], [1, 2]),
    () => SplayTreeMap<int, String>.fromIterable(
      [1, 2],
      value: (n) => '$n',
      compare: (a, b) => b - a,
    ),
    () => SplayTreeMap<int, int>.from({'a': 1}),
    () => SplayTreeSet<Object>()..add(Object()),
    () => SplayTreeSet<int>.from([1, 2], null, (n) => n == 1).contains(2),
    () => SplayTreeSet<int>.of([1, 2], null, (n) => n == 1)..retainAll([1, 2]),
    () => SplayTreeSet<int>().first,
    () => [
      SplayTreeMap<int, int>().firstKey(),
      SplayTreeMap<int, int>().lastKeyBefore(1),
    ],
    () => map..putIfAbsent(-1, () => map[-2] = 0),
    () => map..forEach((key, _) => map.remove(key)),
    () => map.update(-1, (_) => map[-3] = 0),
    () => map.update(99, (n) => n),
    () =>
        (SplayTreeSet.of(Iterable<int>.generate(20000))
              ..remove(19999)
              ..remove(0))
            .length,
  ]);
}

void tables() {
  final map = LinkedHashMap<String, int>(equals: sameWord, hashCode: wordHash)
    ..addAll({'One': 1, 'two': 2, 'ONE': 3});
  final set = LinkedHashSet<String>(equals: sameWord, hashCode: wordHash)
    ..addAll(['a', 'B', 'A']);
  showEach('table', [
    () => [
      map,
      map['one'],
      map[1],
      map[null],
      map.containsKey('TWO'),
      map.keys.contains('TWO'),
    ],
    () => map
      ..remove('oNe')
      ..putIfAbsent('TWO', () => 0)
      ..['one'] = 4,
    () => [
      set,
      set.lookup('b'),
      set.union({'b', 'c'}),
      set.difference({'a'})..add('b'),
      set.toSet()..retainAll(['b', 1]),
    ],
    () => HashSet<int?>(
      equals: (a, b) => (a ?? 0) == (b ?? 0),
      hashCode: (n) => n ?? 0,
    )..addAll([null, 0]),
    () => (HashMap<int, int>(
      isValidKey: (key) => key != 1,
    )..[1] = 1).containsKey(1),
    () =>
        (HashSet<Duration>.identity()
              ..addAll([Duration(days: 1), Duration(days: 1)]))
            .length,
    () => [
      HashMap.of({1: 2}),
      HashMap.fromEntries([MapEntry(1, 2)]),
      HashMap.fromIterables([1], [2]),
      HashMap.fromIterable([1]),
      HashSet.of([1]),
      LinkedHashSet.from([2, 1]),
    ],
    () => HashMap<int, int>.from({1: 'a'}),
    () => LinkedHashMap.fromIterables([1], []),
  ]);
  for (final Object each in [
    {1: 1},
    {1},
    {1}.toSet(),
    HashMap<int, int>(),
    HashSet<int>().toSet(),
  ]) {
    print([
      each is LinkedHashMap<int, int>,
      each is LinkedHashSet<int>,
      each is HashMap<int, int>,
      each is HashSet<int>,
    ]);
  }
}

void main() {
  trees();
  tables();
}
