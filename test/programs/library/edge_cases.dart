// What both of Dart's own implementations do at the edges of the library.
import 'dart:collection';

import 'support/show.dart';

final seen = <int>[];

int see(int value) {
  seen.add(value);
  return value;
}

Iterable<int> counted(int count) sync* {
  for (var i = 0; i < count; i++) yield see(i);
}

void computes(String label, Object? Function() action) {
  seen.clear();
  show(label, () => '${action()}, after $seen');
}

void fields(Object? Function() action) {
  try {
    action();
  } on IndexError catch (error) {
    print('${error.name} ${error.invalidValue} of ${error.indexable}');
  } on ArgumentError catch (error) {
    print('${error.name} ${error.invalidValue}');
  }
}

class Watched implements Iterator<int> {
  int _count = 0;

  bool moveNext() => ++_count < 3;
  int get current => see(_count);
}

void main() {
  final watched = Iterable.withIterator(Watched.new);
  computes(
    'where',
    () => [for (final each in watched.where((_) => true)) each],
  );
  computes('whereType', () => watched.whereType<int>().toList());
  computes('takeWhile', () => watched.takeWhile((each) => each < 2).toList());

  final mapped = {1, 2, 3}.map(see);
  computes('chained', () => mapped.followedBy(mapped).skip(1).take(4).length);
  computes('chained element', () => mapped.followedBy(mapped).elementAt(4));
  computes('last', () => (mapped.lastOrNull, mapped.indexed.last));
  computes('past the end', () => mapped.elementAtOrNull(3));
  computes('unknown length', () => counted(3).skip(1).length);
  computes('setRange', () => [9, 9]..setRange(0, 1, counted(3), 1));
  computes(
    'lastWhere',
    () => [1, 2].map(see).cast<num>().lastWhere((_) => true),
  );

  for (final elements in <Iterable<int?>>[
    {1},
    <int, int?>{1: 1}.values,
    Queue.of([1]),
    <int?>[1].reversed,
    <int?>{1, 2}.take(1),
    <int>[1].cast(),
    <int>[1],
    <int?>[1].nonNulls,
    const Iterable.empty(),
  ]) {
    final iterator = elements.iterator;
    while (iterator.moveNext()) {}
    show('current', () => iterator.current);
  }

  fields(() => [1].sublist(2));
  fields(() => [1].getRange(0, 2));
  fields(() => {1}.skip(-1));
  fields(() => {1}.elementAt(1));
  fields(() => {1: 1}.update(2, see));
  fields(() => 'a'.replaceFirst('a', '', 2));
  fields(() => 1.toRadixString(1));
  fields(() => 1.5.toStringAsFixed(21));
  print([
    RangeError.range(1, 2, 2),
    RangeError.range(1, 2, 1),
    IndexError.withLength(0, 0),
  ]);

  print([
    Map.unmodifiable({}) is UnmodifiableMapView,
    Set.unmodifiable({}) is UnmodifiableSetView,
    [1].asMap() is UnmodifiableMapBase<int, int>,
    [1].cast<num>() is ListBase<num>,
    'a'.codeUnits is ListBase<int>,
    HashSet<int>() is SetBase<int>,
  ]);
  show('cast', () => const {1: 1}.cast<num, num>()..addAll({1.5: 1}));

  final digits = '0123456789' * 20;
  for (final offset in [null, 74, 75, 125, 126])
    print(FormatException('long', digits, offset));
  print(FormatException('lines', 'a\nb\r\nc\rde', 8));

  for (final view in [
    digits.codeUnits.map((unit) => '$unit'),
    [1].where((_) => true).map((n) => n.isEven),
    [1].whereType<num>(),
    [1].reversed,
    [1].skip(1),
  ])
    print(view.runtimeType);
}
