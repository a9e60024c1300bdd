// Function.apply, Invocation, Symbol, the library's extensions, and Random.
import 'dart:math';

import 'support/show.dart';

enum Suit { hearts, clubs }

class Box<T> {
  final T value;
  Box(this.value);
  String call(T other, [int times = 1]) => '$value${'$other' * times}';
}

String greet(
  String name, {
  required int a,
  String toString = 'plain',
  int $b = 0,
}) => '$name $a $toString ${$b}';
String typed<T extends num>(T value) => '$T $value';
int count(Box<int> box, (List<int>,) record) => box.value + record.$1.length;

List<Object?> partsOf(Invocation i) => [
  i.memberName,
  i.typeArguments,
  i.positionalArguments,
  i.namedArguments,
  i.isMethod,
  i.isGetter,
  i.isSetter,
  i.isAccessor,
];

void main() {
  showEach('apply', [
    () => Function.apply(greet, ['x'], {#a: 1}),
    () => Function.apply(
      greet,
      ['x'],
      {#toString: 'own', #$b: 2, Symbol('a'): 1},
    ),
    () => Function.apply(greet, ['x']),
    () => Function.apply(greet, ['x'], {#a: 1, #z: 1}),
    () => Function.apply(greet, ['x'], {#a: 'one'}),
    () => Function.apply(greet, null, {#a: 1}),
    () => Function.apply(() => 'none', null, {}),
    () => Function.apply(typed<int>, [1]),
    () => Function.apply(typed<int>, [1.5]),
    () => [
      Function.apply(Box('a'), ['b']),
      Function.apply(Box('a'), ['b', 2]),
    ],
    () => Function.apply(Box('a'), [1]),
    () => Function.apply(count, [
      Box(1),
      ([1],),
    ]),
    () => Function.apply(count, [
      Box<num>(1),
      ([1],),
    ]),
    () => Function.apply(count, [
      Box(1),
      (<num>[1],),
    ]),
  ]);

  showEach('invocation', [
    () => partsOf(Invocation.method(#m, null)),
    () => partsOf(Invocation.genericMethod(#m, [int], {1}, {#n: 2})),
    () => partsOf(Invocation.getter(#g)),
    () => partsOf(Invocation.setter(Symbol('s='), 1)),
    () => Invocation.method(#m, [1]).positionalArguments..add(2),
    () => Invocation.method(#m, [], {#n: 2}).namedArguments..clear(),
    () => Box(1).noSuchMethod(Invocation.getter(#g)),
    () => [
      #a.b,
      #+,
      Symbol.unaryMinus,
      Symbol.empty,
      {#a: 1}[Symbol('a')],
      identical(#a, const Symbol('a')),
    ],
  ]);

  for (final Iterable<int?> it in [
    [],
    [7],
    {1, null, 3},
    [4, 5].map((n) => n),
  ]) {
    print([
      it.firstOrNull,
      it.lastOrNull,
      it.singleOrNull,
      it.elementAtOrNull(1),
      it.nonNulls,
      it.nonNulls is Iterable<int>,
      it.indexed,
      it.indexed.skip(1).take(1),
      it.indexed.lastOrNull,
      it.indexed.length,
    ]);
  }
  showEach('extension', [
    () => [1].elementAtOrNull(-1),
    () => [
      [5, 6].indexed.last,
      {5, 6}.indexed.last,
      [5, 6].indexed.elementAt(1),
    ],
    () => [
      Suit.clubs.name,
      Suit.values.byName('hearts'),
      Suit.values.asNameMap(),
    ],
    () => Suit.values.byName('spades'),
    () => [
      Enum.compareByIndex(Suit.hearts, Suit.clubs),
      Enum.compareByName(Suit.hearts, Suit.clubs),
    ],
  ]);

  for (final random in [Random(), Random(7), Random(-1e15.toInt())]) {
    final draws = [
      for (var i = 0; i < 300; i++) (random.nextInt(3), random.nextBool()),
    ];
    final fractions = [for (var i = 0; i < 300; i++) random.nextDouble()]
      ..sort();
    print([
      draws.toSet().length,
      fractions.first >= 0 && fractions.first < 0.2,
      fractions.last > 0.8 && fractions.last < 1,
      random.nextInt(0x100000000) >= 0,
    ]);
    showEach('limit', [
      () => random.nextInt(0),
      () => random.nextInt(0x100000001),
    ]);
  }
  print([
    Random(1).nextDouble() == Random(1).nextDouble(),
    Random(1).nextDouble() == Random(2).nextDouble(),
    Random.secure().nextInt(1),
  ]);
}
