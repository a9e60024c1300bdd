// Builds expression trees, simplifies them by rules, measures and evaluates them.
// Stresses switches over a sealed generic family, nested patterns, and records as results.

const rounds = 30000;

/// A small linear congruential generator with 30 bits of state.
class Lcg {
  int _state;
  Lcg(this._state);

  int next(int bound) {
    _state = (_state * 1664525 + 1013904223) & 0x3fffffff;
    return (_state >> 8) % bound;
  }
}

int mix(int hash, int value) => (hash * 31 + value) & 0x3fffffff;

/// An expression whose variables are named by values of type [V].
sealed class Term<V> {}

class Literal<V> extends Term<V> {
  final int value;
  Literal(this.value);
}

class Variable<V> extends Term<V> {
  final V name;
  Variable(this.name);
}

class Negation<V> extends Term<V> {
  final Term<V> operand;
  Negation(this.operand);
}

class Sum<V> extends Term<V> {
  final Term<V> left;
  final Term<V> right;
  Sum(this.left, this.right);
}

class Product<V> extends Term<V> {
  final Term<V> left;
  final Term<V> right;
  Product(this.left, this.right);
}

Term<V> grow<V>(int depth, List<V> names, Lcg random) =>
    switch (random.next(depth == 0 ? 2 : 12)) {
      0 => Literal(random.next(3)),
      1 => Variable(names[random.next(names.length)]),
      2 || 3 => Negation(grow(depth - 1, names, random)),
      < 9 => Sum(grow(depth - 1, names, random), grow(depth - 1, names, random)),
      _ => Product(grow(depth - 1, names, random), grow(depth - 1, names, random)),
    };

Term<V> simplify<V>(Term<V> term) => switch (term) {
  Literal() || Variable() => term,
  Negation(:final operand) => switch (simplify(operand)) {
    Literal(:final value) => Literal(-value & 0xfff),
    Negation(operand: final inner) => inner,
    final other => Negation(other),
  },
  Sum(:final left, :final right) => switch ((simplify(left), simplify(right))) {
    (Literal(value: final a), Literal(value: final b)) => Literal((a + b) & 0xfff),
    (Literal(value: 0), final other) || (final other, Literal(value: 0)) => other,
    (Variable(name: final a), Negation(operand: Variable(name: final b))) when a == b => Literal(0),
    (final a, final b) => Sum(a, b),
  },
  Product(:final left, :final right) => switch ((simplify(left), simplify(right))) {
    (Literal(value: 0), _) || (_, Literal(value: 0)) => Literal(0),
    (Literal(value: 1), final other) || (final other, Literal(value: 1)) => other,
    (Negation(operand: final a), Negation(operand: final b)) => Product(a, b),
    (final a, final b) => Product(a, b),
  },
};

({int size, int depth}) measure<V>(Term<V> term) {
  switch (term) {
    case Literal() || Variable():
      return (size: 1, depth: 1);
    case Negation(:final operand):
      final (:size, :depth) = measure(operand);
      return (size: size + 1, depth: depth + 1);
    case Sum(:final left, :final right) || Product(:final left, :final right):
      final (a, b) = (measure(left), measure(right));
      return (size: a.size + b.size + 1, depth: (a.depth > b.depth ? a.depth : b.depth) + 1);
  }
}

/// The value of [term] and its derivative, given those of each variable.
(int, int) evaluate<V>(Term<V> term, (int, int) Function(V) lookUp) {
  switch (term) {
    case Literal(:final value):
      return (value, 0);
    case Variable(:final name):
      return lookUp(name);
    case Negation(:final operand):
      final (value, slope) = evaluate(operand, lookUp);
      return (-value & 0xfff, -slope & 0xfff);
    case Sum(:final left, :final right):
      final (a, da) = evaluate(left, lookUp);
      final (b, db) = evaluate(right, lookUp);
      return ((a + b) & 0xfff, (da + db) & 0xfff);
    case Product(:final left, :final right):
      final (a, da) = evaluate(left, lookUp);
      final (b, db) = evaluate(right, lookUp);
      return ((a * b) & 0xfff, (a * db + b * da) & 0xfff);
  }
}

(int, int) study<V>(List<V> names, (int, int) Function(V) lookUp, Lcg random) {
  var (saved, digest) = (0, 0);
  for (var round = 0; round < rounds; round++) {
    final term = grow(6, names, random);
    final simple = simplify(term);
    final (:size, :depth) = measure(simple);
    final (value, slope) = evaluate(simple, lookUp);
    (saved, digest) = (saved + measure(term).size - size, mix(mix(digest, value + depth), slope));
  }
  return (saved, digest);
}

void main() {
  final random = Lcg(5);
  final results = [
    study(['x', 'yy', 'zzz'], (name) => (name.length, name == 'x' ? 1 : 0), random),
    study([0, 1, 2, 3], (slot) => (slot + 2, slot & 1), random),
  ];
  for (final (saved, digest) in results) {
    print('saved $saved digest $digest');
  }
}
