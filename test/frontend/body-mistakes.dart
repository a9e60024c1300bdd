// Each marked line has one mistake, of the kind that it names. Every other line is valid.

void nothing() {}
bool maybe() => true;
T id<T>(T value) => value;
T largest<T extends num>(T value) => value;
void greet(int times, {required String name}) {}
final fixed = 1;
set sink(int value) {}

class Point {
  final int x;
  final int? _y;
  int? z;
  static int count = 0;
  Point(this.x, [this._y]);
  Point.early() : x = z!, _y = null; // no-this
  Point.wrong() : this('a'); // type-mismatch
  Point.valued() : x = 1, _y = 1 {
    return 1; // constructor-returns-value
  }
  factory Point.make(String s) = Point; // bad-redirection
  static int bad() => x; // no-this
  int promoted() => _y != null ? _y : 0;
  int unpromoted() => z != null ? z : 0; // type-mismatch
  int other(Point p) => p._y != null ? _y : 0; // type-mismatch
}

class Child extends Point {
  Child(); // missing-super-arguments
  Child.forwards(super.x);
  Child.mixed(super.x) : super(1); // invalid-super-parameter
}

abstract class Shape {
  double area();
}

class Square extends Shape {
  double area() => super.area(); // abstract-super-member
}

void names() {
  missing; // unknown-name
  early; // used-before-declaration
  var early = 1;
  var twice = 1;
  var twice = 2; // duplicate-name
  Point(1).w; // unknown-member
  Point(1).count; // unknown-member
  Point.origin(); // unknown-member
  Point.count<int>; // not-generic
  Point.early<int>(); // constructor-type-arguments
  Shape(); // abstract-instantiation
  sink; // no-getter
  fixed = 2; // not-assignable
  Point(1).x = 2; // not-assignable
  nothing = nothing; // not-assignable
  this; // no-this
  early(); // not-callable
}

void calls(void Function()? callback) {
  greet(name: 'a'); // argument-count
  greet(1); // missing-argument
  greet(1, name: 'a', nmae: 'b'); // unknown-argument
  greet(1, name: 'a', name: 'b'); // repeated-argument
  id<int, int>(1); // type-argument-count
  largest<String>('a'); // bound-violation
  largest('a'); // type-mismatch
  callback(); // maybe-null
  callback?.call();
  print(nothing()); // void-used
  id(nothing());
}

void literals(List<int>? absent, dynamic d) {
  double whole = 1;
  int half = 0.5; // type-mismatch
  9007199254740993; // integer-range
  <int>['a']; // type-mismatch
  [...absent]; // maybe-null
  [...1]; // bad-spread
  <int>[...<num>[]]; // type-mismatch
  var unclear = {...d}; // ambiguous-literal
  <int>{1: 2}; // wrong-element
  const [for (var i = 0; i < 1; i++) i]; // not-constant
  const [Point(1)]; // not-constant
  ([List<int> list = []]) {}; // not-constant
  ([int needed]) {}; // missing-default
  throw absent; // maybe-null
}

void assignment() {
  int a;
  if (maybe()) a = 1;
  a; // unassigned
  int b;
  if (maybe()) b = 1; else b = 2;
  b;
  final int c;
  while (maybe()) c = 1; // not-assignable
  late int d;
  d; // unassigned
  late int e;
  () => e = 1;
  e;
  late final int f = 1;
  f = 2; // not-assignable
  int g;
  if (b != null) g = 1;
  g;
  int h;
  assert((h = 1) > 0);
  h; // unassigned
}

void loops(int? a, int? b, int? c) {
  if (a == null || b == null || c == null) return;
  while (maybe()) {
    a.isEven; // maybe-null
    b.isEven;
    a = null;
    int? b2 = b;
    b2.isEven;
  }
  for (c in [1]) c.isEven;
  for (var x in 1) {} // not-iterable
  for (String s in <int>[]) {} // type-mismatch
}

void closures(int? stable, int? changing, int? captured) {
  if (stable == null || changing == null || captured == null) return;
  () => stable.isEven;
  () => changing.isEven; // maybe-null
  changing = 1;
  captured.isEven;
  id(() => captured = null);
  captured.isEven; // maybe-null
}

void booleans(Object o, Object p) {
  final isInt = o is int && p is int;
  p = 'a';
  if (isInt) o.isEven;
  if (isInt) p.isEven; // unknown-member
}

void handlers(int? a, int? b) {
  a!;
  try {
    a = null;
    a = 1;
    b!;
  } finally {
    a.isEven; // maybe-null
  }
  a.isEven;
  b.isEven;
  rethrow; // bad-rethrow
}

void jumps(int? n, bool flag) {
  switch (n) {
    case null:
      continue again;
    again:
    case 0:
      n.isEven; // maybe-null
    default:
      n.isEven;
  }
  switch (flag) { // not-exhaustive
    case true:
  }
  block:
  {
    continue block; // bad-jump
  }
  outer:
  for (;;) {
    () {
      break outer; // unknown-label
    };
  }
}

int falls(bool flag) { // missing-return
  if (flag) return 1;
}

int covers(bool flag) {
  switch (flag) {
    case true:
      return 1;
    case false:
      return 0;
  }
}

int? bare() {
  return; // missing-value
}

void valued() {
  return 1; // void-returns-value
}

@nothing // bad-annotation
void annotated() {}

void throughFinally() {
  late int never;
  try {
    if (false) never = 1;
  } finally {}
  print(never); // unassigned
}
