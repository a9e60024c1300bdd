import 'dart:async';
import 'dart:collection';

extension type const Id(int value) implements Object {}

extension type const Same<T>(T it) {
  Future<T> later() async {
    await null;
    return it;
  }

  Stream<Same<T>> twice() async* {
    yield this;
    yield Same(it);
  }

  bool holds(Object? other) => other is T;
}

extension type Soon<T>(Future<T> it) implements Future<T> {
  void then() {}
}

extension type Events(Stream<Id> it) implements Stream<Id> {}

extension type Nothing(Null it) {}

extension type Anything(dynamic it) {
  get twice => it + it;
}

extension type Task(int Function(int) run) {
  int call(int n) => run(n);
}

extension type Pair<A, B>((A, B) _both) {
  Pair<B, A> get swapped => Pair((_both.$2, _both.$1));
}

extension type Ranked(int it) implements Comparable<num> {}

extension type Ints(List<int> it) implements List<int> {
  int operator [](int index) => -1;
}

extension type Real(double it) implements double {}

mixin Keeps<T extends Id> on Base<T> {
  late T kept;
  Id? spare;
  int get sum => kept.value + (spare?.value ?? 0);
}

class Base<T> {
  void take(T value) {}
  Same<T> wrap(T value, [Same<int> extra = const Same(2)]) => Same(value);
}

class Keeper extends Base<Id> with Keeps {
  void take(Id value) {
    kept = value;
  }
}

enum Level<T> implements Comparable<Id> {
  low<Id>(Id(1)),
  high(Same('h'));

  final T mark;
  const Level(this.mark);
  int compareTo(Id other) => other.value;
}

abstract class Service {
  Id find(Same<String> key);
}

class Mock implements Service {
  noSuchMethod(Invocation call) => call.positionalArguments.first.length;
}

class IdList extends ListBase<Id> {
  int length = 2;
  Id operator [](int index) => Id(index);
  void operator []=(int index, Id id) {}
}

Future<Same<Future<int>>> wrapped() async => Same(Future.value(1));
List<T> both<T extends Same<U>, U>(T a, U b) => [a, Same(b) as T];
late final Same<int?> once;
Same<int?> lazy = Same(null);

void attempt(Object? Function() action) {
  try {
    print(action());
  } on TypeError {
    print('TypeError');
  }
}

Future<void> main() async {
  print([
    await Same(1).later(),
    await Soon(Future.value('soon')),
    (await wrapped()).it is Future<int>,
  ]);
  await for (final id in Events(Stream.value(Id(3)))) {
    print(id.value);
  }
  print(await Same<Id>(Id(2)).twice().toList());
  print([
    FutureOr<Same<Object>>,
    FutureOr<Nothing>,
    List<Nothing?>,
    Same<void>,
    Same<Never>,
    Pair<Id, Nothing>,
  ]);
  final Same<num> wide = Same<int>(1);
  print([
    wide.holds(1.5),
    Same(1).holds(1.5),
    Anything('a').twice,
    null is Nothing,
    null is Same<int?>,
    null is Id,
  ]);
  print([
    Task((n) => n + 1)(1),
    [1].map(Task((n) => -n)),
    Pair((1, 'a')).swapped,
    Ranked(1).compareTo(2),
  ]);
  if (Ints([5]) as List<int> case [final first])
    print([
      first,
      Ints([5])[0],
      Ints([5]).first,
    ]);
  print([-Real(1.5), Real(2.5) * 2, Real(1) < 2]);
  final keeper = Keeper()..take(Id(4));
  print([
    keeper.sum,
    keeper.wrap(Id(1)),
    keeper is Base<int>,
    keeper.wrap is int Function(int, [int]),
  ]);
  attempt(() => (keeper as Base<Object>).take('a') as dynamic);
  attempt(() => (keeper as dynamic).spare = 'a');
  attempt(() => (keeper as dynamic).spare = 2);
  print([
    Level.low is Level<int>,
    Level.high is Level<String>,
    (Level.low as Comparable).compareTo(8),
    Level.values,
  ]);
  print([
    Mock().find(Same('four')),
    IdList(),
    IdList() is List<int>,
    both(Same(1), 2) is List<int>,
  ]);
  once = Same(null);
  print([
    once,
    lazy,
    {Id(1): 1}[1],
    <Same<int?>>[?Same(null), ?Same(2)],
    [...?(Same(null).it as Ints?)],
  ]);
  attempt(() => Same<int?>(null)!);
  final (Id a, Same<Id> b) = (1, 2) as dynamic;
  print([a, b.it.value, (Id(1), name: Same('')).runtimeType]);
}
