// Inferred types, as a running program sees them.

T id<T>(T value) => value;
T context<T>(T value) {
  print('  context $T');
  return value;
}

void show<T>(String what, T value) => print('$what: $T');
Type unconstrained<T>() => T;
Type written<T extends Object?>() => T;
Type bounded<T extends num, L extends List<T>>() => L;
Type resultOf<T>(T Function(int) f) => T;
Type parameterOf<T>(void Function(T) f) => T;
Type elementOf<L extends List<E>, E>(L list) => E;
Type piped<A, B, C>(C Function(B) last, B Function(A) first, A start) => C;
Type both<T>(T a, T b) => T;
Type nonNull<T>(T? value) => T;
Type nonNullBound<T extends num>(T? a, T? b) => T;
Type escaping<T>(T Function<X>(X) f) => T;
List<Y> wrap<Y>(Y y) => [y];

class Base {}

class Left extends Base implements Marked<int> {}

class Right extends Base implements Marked<int> {}

class Other implements Marked<int> {}

class Marked<T> {}

class Node<T extends Node<T>> {}

class Leaf extends Node<Leaf> {}

class Twig extends Leaf {}

Type fBounded<T extends Node<T>>(T value) => T;

class Callable {
  String call(int x) => '$x';
}

class Box<T> {
  final T value;
  const Box(this.value);
  factory Box.of(T value) = Wrapped;
  List<T> get constant => const [];
}

class Wrapped<U> extends Box<U> {
  const Wrapped(super.value);
}

typedef Boxes<E> = Box<List<E>>;
typedef Renamed<X> = Box<X>;

class Sink<T> {
  void Function(T) accept = (T value) {};
}

class Holder {
  final Object? _held;
  Holder(this._held);
  void describe() {
    if (_held is int) show('private field', _held);
  }
}

int noisy(String what) {
  print('  $what');
  return 0;
}

class Ordered {
  void Function(int) get action {
    noisy('getter');
    return (_) {};
  }
}

var topLevel = [later, 2.5];
final later = 1;

void typeArguments() {
  print([unconstrained(), written(), bounded()]);
  print([resultOf((x) => '$x'), resultOf(id), resultOf(Callable()), parameterOf((x) {})]);
  print([elementOf(<String>[]), fBounded(Twig()), escaping(wrap)]);
  print(piped((b) => [b], (a) => a.isEven, 1));
  print([nonNull(null), nonNull(1 as int?), nonNull(1 as dynamic)]);
  print([nonNullBound(null, null), nonNullBound(null, 1)]);
  show('fold', [1, 2].fold(0, (sum, x) => sum + x));
  num wide = context(1);
  dynamic none = context(wide);
  for (num _ in context([1])) {}
  show('top level', topLevel);
  show('through dynamic', none.toString());
}

void upperBounds(bool flag, int? maybe) {
  print([both(1, 2.5), both(1, null), both(1, 'a'), both([1], {2.5})]);
  print([both(Left(), Right()), both(Left(), Other())]);
  print(both((num a, [int? b]) => 1, (int a) => 2.5));
  print(both(({int? a, int? b}) => 1, ({required num a}) => null));
  print(both((int a) {}, () {}));
  show('if-null', maybe ?? 2.5);
  Object chosen = Left();
  if (chosen is Base) show('both fit the context', chosen = flag ? Left() : Right());
}

void numbers(dynamic d, num n) {
  show('int', 1 + 2 * 3 % 4);
  show('double', 1 + 2.5);
  show('num', 1 + n);
  show('dynamic operand', 1 + d);
  show('clamp', 1.clamp(0, 2));
  show('mixed clamp', 1.clamp(0, 2.5));
  int whole = 1 + context(2);
  double real = whole + context(2);
  double negative = -0;
  print([real, 1 / negative]);
}

void literals(dynamic d, List<int>? absent) {
  show('empty', {});
  show('spreads', {...?absent, ...[2.5]});
  show('map spreads', {...{1: 'a'}, ...{2.5: null}});
  show('control', [if (d == 1) 1 else 'a', for (var i in [1]) i]);
  show('dynamic spread', [...d]);
  show('nothing', [...?null]);
  Iterable<num> set = {};
  print([set is Set<num>, Box(1).constant is List<Never>]);
  print(const [0, if (1 < 2) ...[1, 2] else 3, ...?null]);
  try {
    print(<String>[...d]);
  } on TypeError {
    print('each spread element is checked');
  }
}

void closures(dynamic d) {
  int Function() downcast = () => d;
  void Function() ignoring = () => 1;
  Object? Function(int) narrower = (x) => [x];
  T Function<T>(T) generic = <X>(x) => x;
  sometimes(bool flag) {
    if (flag) return 1;
  }

  for (final f in [downcast, ignoring, narrower, sometimes, () => throw 1, () {}]) {
    print(f.runtimeType);
  }
  print(generic is S Function<S>(S));
}

void constructors() {
  show('alias', Boxes([1]));
  print(Box.of('a').runtimeType);
  Box<num> Function(num) make = Box.new;
  print([make(1).runtimeType, (Boxes.new)(<bool>[]) is Box<List<bool>>]);
  print([Renamed.new == Box.new, identical(Boxes<int>.new, Box<List<int>>.new)]);
}

void promotions<T>(T value, Object? o, int? n) {
  if (value is int) {
    show('reified as the variable', value);
    var copy = value;
    show('usable as the bound', copy + 1);
  }
  final isText = o is String;
  if (isText) show('through a boolean', o);
  n ??= 1;
  show('by assignment', n);
  try {
    o as String;
  } finally {
    show('in finally', o);
  }
  show('after finally', o);
  Holder(1).describe();
}

void checksAndOrder() {
  Sink<Object> sink = Sink<int>();
  try {
    sink.accept;
  } on TypeError {
    print('a contravariant read is checked');
  }
  Ordered().action(noisy('argument'));
  final List<List<int>?> rows = [[1], null];
  for (final row in rows) print([row?[noisy('index')] += 1, row?.first.isEven, row?..add(3)]);
  late final int lazy = noisy('late');
  print([lazy, lazy]);
}

void main() {
  typeArguments();
  upperBounds(true, null);
  numbers(1, 1);
  literals([1], null);
  closures(1);
  constructors();
  promotions<num>(1, 'a', null);
  checksAndOrder();
}
