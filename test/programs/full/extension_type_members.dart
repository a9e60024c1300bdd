extension type const Id(int value) implements Object {
  const Id.twice(int n) : this(n * 2);
  const Id.checked(this.value) : assert(value > 0);
  const factory Id.of(int n) = Id.twice;
  factory Id.parse(String text) => Id(int.parse(text));
  Id.logged(this.value) {
    if (value < 0) return;
    (() => print('made $next'))();
  }
  static const zero = Id(0);
  static int count = 0;
  Id get next => Id(value + 1);
  Id operator +(int n) => Id(value + n);
  String call([String prefix = '#']) => '$prefix$value';
}

extension type const Same<T>(T it) {}

extension type Stack<T extends Object>._(List<T> _items)
    implements Iterable<T> {
  Stack() : _items = [] {
    print('Stack<$T>');
  }
  void push(T item) => _items.add(item);
  T operator [](int depth) => _items[length - 1 - depth];
  void operator []=(int depth, T item) => _items[length - 1 - depth] = item;
  (T, R) pair<R>(R other) => (first, other);
  // The language itself never uses a redeclared member.
  String get iterator => 'redeclared';
  Iterable<T> get twice sync* {
    yield* _items;
    yield* this;
  }
}

extension type Ids(Stack<Id> stack) implements Stack<Id> {
  int get length => -1;
}

extension type Count(int it) implements int {}

extension type Table(Map<dynamic, dynamic> it)
    implements Map<dynamic, dynamic> {}

extension type Maybe(int? _it) {
  int get orZero => _it != null ? _it : 0;
}

extension type Generic<T>(T Function<X>(X) it) {}

extension type const Flag(bool it) implements bool {}

class Box<T> {
  T content;
  Box(this.content);
}

class IntBox extends Box<int> {
  IntBox() : super(0);
}

extension type Wide(IntBox it) implements Box<num> {}

class Holder<T extends Id> extends Box<List<Id>> {
  final T first;
  Maybe maybe = Maybe(null);
  Holder(this.first) : super([first]);
  int get sum => first.next.value + content.length;
  S echo<S extends Same<T>>(S s) => s;
}

sealed class Shape<T> {
  const Shape();
}

class Dot extends Shape<Id> {
  const Dot();
}

class Line extends Shape<int> {
  const Line();
}

extension type Figure(Shape<int> it) {}

extension type const Spot(Dot it) implements Dot {}

abstract class Made {
  factory Made(Impl it) = Wrapper;
}

class Impl implements Made {}

extension type Wrapper(Impl it) implements Made {}

extension Doubling on Id {
  Id get doubled => .twice(value);
}

Type typeOf<T>(T value) => T;
T bounded<T extends Count>(T n) {
  print(n + 1);
  return n;
}

Id global = Id(7);
typedef Alias<T> = Same<List<T>>;

String name(Figure figure) => switch (figure) {
  Spot() => 'dot',
  Line() => 'line',
};
String truth(Same<bool?> value) {
  switch (value) {
    case true:
      return 'yes';
    case false:
      return 'no';
    case null:
      return 'unknown';
  }
}

int covered(Id id) {
  switch (id) {
    case int n:
      return n;
  }
}

void attempt(Object? Function() action) {
  try {
    print(action());
  } on TypeError {
    print('TypeError');
  } on NoSuchMethodError {
    print('NoSuchMethodError');
  }
}

void main() {
  print([
    const Id.of(2),
    Id.parse('5').next,
    Id.checked(1) + 2,
    Id.zero.doubled,
    global(),
    ++Id.count,
  ]);
  print(Id.logged(1));
  print([
    identical(const Id(1), 1),
    identical(const <Id>[], const <int>[]),
    const {Id(1): Same('a')} is Map<int, String>,
  ]);
  print([
    const (Line() is Shape<Id>,),
    const (1 is Same<Id>,),
    const Flag(true) ? 1 : 2,
  ]);
  print([Id, Same<Id?>, Stack<Id>, Alias<Id>, typeOf(Maybe(1)), Id == int]);
  print([Id.new, Id.parse].map((f) => f.runtimeType).toList());
  print([
    Same.new is T Function<T>(T),
    Same<Id>.new is int Function(int),
    Alias.new is List<T> Function<T>(List<T>),
  ]);
  void nested<Y>(Generic<Y> g) {}
  print(nested is void Function<Y>(Y Function<X>(X)));

  final stack = Stack<Id>()
    ..push(.zero)
    ..push(const .of(4));
  stack[0] += 1;
  final push = stack.push;
  push(.new(3));
  print([
    stack,
    stack.iterator,
    stack.pair('b'),
    [...stack],
    [for (final id in stack) id()],
    stack.twice.length,
  ]);
  print([
    Ids(stack).length,
    Ids(stack)[0].next,
    (Ids(stack) as Iterable).length,
  ]);
  print(<String, int>{
    ...Table({'a': 1}),
  });

  print([
    typeOf(Count(1) + 1),
    bounded(Count(2)),
    Count(2) == 2,
    '${Count(3)}',
  ]);
  print([
    Maybe(null).orZero,
    Maybe(2).orZero,
    Maybe(null) == null,
    Maybe(null).toString(),
    Maybe(null) ?? 'none',
  ]);
  Maybe? absent = Maybe(null);
  print(absent?.orZero);
  String Function() torn = global;
  print(torn());

  final holder = Holder(Id(1));
  print([
    holder.runtimeType,
    holder.sum,
    holder is Box<List<int>>,
    holder.maybe,
  ]);
  attempt(() => (holder as dynamic).echo<int>(5));
  attempt(() => (holder as dynamic).echo<String>('a'));
  attempt(() => (holder as dynamic).first.next);
  attempt(() => Wide(IntBox()).content = 1.5);
  attempt(() => 'a' as Id);
  attempt(() => Made(Impl()).runtimeType);
  try {
    throw Id(9);
  } on Count catch (count) {
    print(count.isOdd);
  }

  print([
    name(Dot() as Figure),
    name(Figure(Line())),
    truth(Same(null)),
    truth(Same(true)),
    covered(Id(3)),
  ]);
  if (<Object>[4] case [Id(value: > 3, :final next)]) print(next());
  final Same(it: (a, b)) = Same((1, 'b'));
  print('$a$b');
  final flip = global.value > 0;
  print([
    typeOf(flip ? Id(1) : Count(1)),
    typeOf(flip ? Id(1) : Maybe(1)),
    typeOf(flip ? Ids(stack) : stack),
    typeOf(flip ? Count(1) : 1.5),
    typeOf(flip ? Maybe(1) : main),
  ]);
}
