// Each marked line has one mistake, of the kind that it names. Every other line is valid.

sealed class Shape {}

class Circle extends Shape {
  final bool isFilled = true;
}

class Square extends Shape {}

class Picky {
  @override
  bool operator ==(covariant Picky other) => true;
  int operator <(int other) => 0;
}

enum Light { red, green }

var global = 0;
const one = 1;

void declarations(Object o, int? n, List<num> numbers, (int, int) pair) {
  var (a, a) = pair; // duplicate-name
  var (b, _) = (b, 1); // used-before-declaration
  var (c, d, e) = pair; // pattern-mismatch
  var [int f] = numbers; // pattern-mismatch
  var (int g) = n; // pattern-mismatch
  var Circle(:isFilled) = o; // pattern-mismatch
  var <int, int>[h] = [1]; // type-argument-count
  var (:i, i: j) = (i: 1); // duplicate-name
  final (k, l) = pair;
  (k, _) = pair; // not-assignable
  (global, _) = pair; // not-assignable
  (n, n) = pair; // duplicate-name
  var {1: p, one: q} = {1: 2}; // duplicate-key
  var {global: r} = {1: 2}; // not-constant
  for (var [s] in [1]) {} // pattern-mismatch
}

void cases(Object o, int n, int? maybe, Picky picky) {
  if (o case global) {} // not-constant
  if (n case > global) {} // not-constant
  if (n case > 'a') {} // type-mismatch
  if (o case > 1) {} // unknown-member
  if (maybe case > 1) {} // maybe-null
  if (maybe case != null && > 1) {}
  if (picky case == 1) {} // type-mismatch
  if (picky case < 1) {} // type-mismatch
  if (o case Circle(:var radius)) {} // unknown-member
  if (o case [var one, == one]) {} // used-before-declaration
  if (o case [var a] || []) {} // branch-variable
  if (o case [int a] || [_, num a]) {} // branch-variable
  if (o case [int a] || [_, final int a]) {} // branch-variable
  if (o case [var a] || [var a, var a]) {} // duplicate-name
  if (o case int a when (a = 1) > 0) {} // assignment-in-guard
  if (o case int a when a) {} // type-mismatch
  if (o case int a) {} else print(a); // unknown-name
  switch (o) {
    case int a:
    case String a:
      print(a); // unshared-variable
    case [var n]:
    case []:
      print(n); // unshared-variable
    label:
    case (int b,):
      print(b); // unshared-variable
    case {1: int c}:
    default:
      c = 1; // unshared-variable
  }
  const list = [if (1 case 1) 1]; // not-constant
  const picked = switch (1) { _ => 1 }; // not-constant
}

void flow(Object o, int? n, Object p) {
  var (a, b) = (o, n);
  if (a is int) {
    for (;;) {
      a.isEven; // unknown-member
      (a, _) = ('text', 0);
    }
  }
  if (n case var c) {
    void clear() => c = null;
    if (c != null) c.isEven; // maybe-null
  }
  var (_ as int) = p;
  p.isEven; // unknown-member
}

int incomplete(Light light, Shape shape, bool? flag, num n, (bool, int) pair) {
  switch (light) { case Light.red: } // not-exhaustive
  switch (shape) { case Circle(): case Square() when n > 0: } // not-exhaustive
  switch (flag) { case true: case false: case == null: } // not-exhaustive
  switch (n) { case int(): } // not-exhaustive
  switch (pair) { case (true, 0): }
  int unset;
  switch (pair) { case (true, _): unset = 1; case (false, _): unset = 2; }
  return unset; // unassigned
}
