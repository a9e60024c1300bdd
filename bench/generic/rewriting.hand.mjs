// Builds expression trees, simplifies them by rules, measures and evaluates them.
// Terms are told apart with instanceof; a pair of results is a small object.

const rounds = 30000;

class Lcg {
  constructor(seed) {
    this.state = seed;
  }
  next(bound) {
    this.state = (this.state * 1664525 + 1013904223) & 0x3fffffff;
    return (this.state >> 8) % bound;
  }
}

const mix = (hash, value) => (hash * 31 + value) & 0x3fffffff;

class Literal {
  constructor(value) {
    this.value = value;
  }
}

class Variable {
  constructor(name) {
    this.name = name;
  }
}

class Negation {
  constructor(operand) {
    this.operand = operand;
  }
}

class Sum {
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }
}

class Product {
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }
}

function grow(depth, names, random) {
  const choice = random.next(depth === 0 ? 2 : 12);
  if (choice === 0) return new Literal(random.next(3));
  if (choice === 1) return new Variable(names[random.next(names.length)]);
  if (choice <= 3) return new Negation(grow(depth - 1, names, random));
  if (choice < 9) return new Sum(grow(depth - 1, names, random), grow(depth - 1, names, random));
  return new Product(grow(depth - 1, names, random), grow(depth - 1, names, random));
}

const isLiteral = (term, value) => term instanceof Literal && term.value === value;

function simplify(term) {
  if (term instanceof Literal || term instanceof Variable) return term;
  if (term instanceof Negation) {
    const operand = simplify(term.operand);
    if (operand instanceof Literal) return new Literal(-operand.value & 0xfff);
    return operand instanceof Negation ? operand.operand : new Negation(operand);
  }
  const a = simplify(term.left);
  const b = simplify(term.right);
  if (term instanceof Sum) {
    if (a instanceof Literal && b instanceof Literal) return new Literal((a.value + b.value) & 0xfff);
    if (isLiteral(a, 0)) return b;
    if (isLiteral(b, 0)) return a;
    if (a instanceof Variable && b instanceof Negation && b.operand instanceof Variable && a.name === b.operand.name) {
      return new Literal(0);
    }
    return new Sum(a, b);
  }
  if (isLiteral(a, 0) || isLiteral(b, 0)) return new Literal(0);
  if (isLiteral(a, 1)) return b;
  if (isLiteral(b, 1)) return a;
  if (a instanceof Negation && b instanceof Negation) return new Product(a.operand, b.operand);
  return new Product(a, b);
}

function measure(term) {
  if (term instanceof Literal || term instanceof Variable) return { size: 1, depth: 1 };
  if (term instanceof Negation) {
    const { size, depth } = measure(term.operand);
    return { size: size + 1, depth: depth + 1 };
  }
  const a = measure(term.left);
  const b = measure(term.right);
  return { size: a.size + b.size + 1, depth: (a.depth > b.depth ? a.depth : b.depth) + 1 };
}

function evaluate(term, lookUp) {
  if (term instanceof Literal) return { value: term.value, slope: 0 };
  if (term instanceof Variable) return lookUp(term.name);
  if (term instanceof Negation) {
    const { value, slope } = evaluate(term.operand, lookUp);
    return { value: -value & 0xfff, slope: -slope & 0xfff };
  }
  const { value: a, slope: da } = evaluate(term.left, lookUp);
  const { value: b, slope: db } = evaluate(term.right, lookUp);
  if (term instanceof Sum) return { value: (a + b) & 0xfff, slope: (da + db) & 0xfff };
  return { value: (a * b) & 0xfff, slope: (a * db + b * da) & 0xfff };
}

function study(names, lookUp, random) {
  let saved = 0;
  let digest = 0;
  for (let round = 0; round < rounds; round++) {
    const term = grow(6, names, random);
    const simple = simplify(term);
    const { size, depth } = measure(simple);
    const { value, slope } = evaluate(simple, lookUp);
    saved += measure(term).size - size;
    digest = mix(mix(digest, value + depth), slope);
  }
  return { saved, digest };
}

function main() {
  const random = new Lcg(5);
  const results = [
    study(['x', 'yy', 'zzz'], (name) => ({ value: name.length, slope: name === 'x' ? 1 : 0 }), random),
    study([0, 1, 2, 3], (slot) => ({ value: slot + 2, slope: slot & 1 }), random),
  ];
  for (const { saved, digest } of results) console.log(`saved ${saved} digest ${digest}`);
}

main();
