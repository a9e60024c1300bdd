// What ListBase, SetBase and MapBase derive, and the unmodifiable views.
import 'dart:collection';
import 'dart:math';

import 'support/show.dart';

class Row<E> with ListMixin<E> {
  final List<E> items;
  Row(this.items);
  int get length => items.length;
  set length(int value) => items.length = value;
  E operator [](int index) => items[index];
  void operator []=(int index, E value) => items[index] = value;
  void add(E element) => items.add(element);
}

class Bag<E> extends SetBase<E> {
  final Set<E> items;
  Bag(this.items);
  int get length => items.length;
  Iterator<E> get iterator => items.iterator;
  bool add(E value) => items.add(value);
  bool contains(Object? value) => items.contains(value);
  E? lookup(Object? value) => items.lookup(value);
  bool remove(Object? value) => items.remove(value);
  Set<E> toSet() => Bag({...items});
}

class Table<K, V> with MapMixin<K, V> {
  final Map<K, V> items;
  Table(this.items);
  Iterable<K> get keys => items.keys;
  V? operator [](Object? key) => items[key];
  void operator []=(K key, V value) => items[key] = value;
  V? remove(Object? key) => items.remove(key);
  void clear() => items.clear();
}

class Squares extends UnmodifiableMapBase<int, int> {
  Iterable<int> get keys => [1, 2, 3];
  int? operator [](Object? key) =>
      key is int && containsKey(key) ? key * key : null;
}

class Loaded implements Random {
  int nextInt(int max) => max ~/ 3;
  double nextDouble() => 0;
  bool nextBool() => false;
}

void read(String name, Iterable<int> it) => showEach(name, [
  () => [
    it,
    it.length,
    it.isEmpty,
    it.contains(2),
    it.any((n) => n > 2),
    it.every((n) => n > 2),
    it.join('+'),
    it.toList(),
    it.toSet(),
    it.fold<String>('', (s, n) => '$n$s'),
  ],
  () => [
    it.map((n) => -n),
    it.where((n) => n.isOdd),
    it.whereType<String>(),
    it.expand((n) => [n, n]),
    it.followedBy([9]),
    it.take(2),
    it.skip(2),
    it.takeWhile((n) => n > 1),
    it.skipWhile((n) => n > 1),
    it.cast<num>().length,
  ],
  () => [
    it.first,
    it.last,
    it.elementAt(1),
    it.reduce(max),
    it.firstWhere((n) => n < 3),
    it.lastWhere((n) => n > 1),
  ],
  () => it.single,
  () => it.singleWhere((n) => n > 5, orElse: () => -1),
  () => it.singleWhere((n) => n > 1),
]);

void lists(String name, List<int> Function() make) => showEach(name, [
  () => [
    make().reversed,
    make().asMap(),
    make().sublist(1),
    make().getRange(1, 2),
    make() + [4],
    make().indexOf(1),
    make().lastIndexWhere((n) => n > 2),
  ],
  () => make()
    ..first = 7
    ..last = 8,
  () => make()..sort(),
  () => make()..shuffle(Loaded()),
  () => make()..fillRange(1, 3, 0),
  () => make()..fillRange(1, 3),
  () => make()..setAll(1, {8, 9}),
  () => make()..setAll(2, [8, 9]),
  () {
    final l = make();
    return l..setRange(1, 3, l);
  },
  () => make()..setRange(0, 3, [1, 2, 3], 1),
  () => make()
    ..insert(1, 9)
    ..insert(4, 8),
  () => make()..insert(4, 9),
  () => make()
    ..insertAll(1, [7, 8, 9])
    ..addAll([0]),
  () {
    final l = make();
    return l..insertAll(1, l);
  },
  () => make()..replaceRange(0, 2, [9]),
  () => make()..replaceRange(1, 2, [7, 8, 9]),
  () => make()
    ..remove(1)
    ..removeLast(),
  () => make()
    ..removeAt(0)
    ..removeRange(0, 1),
  () => make()..removeAt(3),
  () => make()
    ..removeWhere((n) => n == 3)
    ..retainWhere((n) => n == 2),
  () => (make()..clear()).removeLast(),
  () {
    final l = make();
    return l..forEach(l.add);
  },
]);

void sets(String name, Set<int> Function() make) => showEach(name, [
  () => [
    make().union({9}),
    make().intersection({1, 9}),
    make().difference({1}),
    make().containsAll([1, 2]),
  ],
  () => make()
    ..addAll([9])
    ..removeAll([1]),
  () => make()..retainAll([2, 'x']),
  () => make()
    ..removeWhere((n) => n == 3)
    ..retainWhere((n) => n == 2),
  () => make()..clear(),
]);

void maps(String name, Map<int, int> Function() make) => showEach(name, [
  () => [
    make(),
    make().length,
    make().values,
    make().values.last,
    make().entries,
    make().containsValue(4),
    make().map((k, v) => MapEntry(v, k)),
    make().cast<num, num>(),
  ],
  () => make()
    ..putIfAbsent(1, () => 0)
    ..putIfAbsent(5, () => 0),
  () => make()
    ..update(1, (n) => -n)
    ..update(7, (n) => n, ifAbsent: () => 0),
  () => make()..update(7, (n) => n),
  () => make()
    ..updateAll((k, v) => k + v)
    ..removeWhere((k, v) => k == 2),
  () => make()
    ..addAll({8: 8})
    ..addEntries([MapEntry(9, 9)]),
  () => make().cast<num, num>()..clear(),
]);

void main() {
  read('empty row', Row([]));
  read('row', Row([3, 1, 2]));
  read('bag', Bag({3, 1, 2}));
  read('list view', UnmodifiableListView({3, 1, 2}));
  lists('row', () => Row([3, 1, 2]));
  lists('list view', () => UnmodifiableListView([3, 1, 2]));
  sets('bag', () => Bag({3, 1, 2}));
  sets('set view', () => UnmodifiableSetView({3, 1, 2}));
  maps('table', () => Table({1: 1, 2: 4}));
  maps('view', () => MapView({1: 1, 2: 4}));
  maps('unmodifiable view', () => UnmodifiableMapView({1: 1, 2: 4}));
  maps('squares', Squares.new);
  print([1, 2, 3, 4, 5]..shuffle(Loaded()));
  show('constant', () => const [1]..shuffle());
}
