const repeat = (n: number, text: (index: number) => string, separator = '\n'): string =>
  Array.from({ length: n }, (_, i) => text(i)).join(separator);

/** Generic classes in hierarchies five deep, all reachable; about 25 lines each. */
export const wide = (n: number): string => `class Box<T> { final T value; Box(this.value); }
${repeat(
  n,
  (i) => `class C${i}<A, B> ${i % 5 ? `extends C${i - 1}<B, Box<A>> ` : ''}{
  final List<A> items${i} = [];
  B? last${i};
  int put${i}(A a, B b) {
    items${i}.add(a);
    last${i} = b;
    var total = 0;
    for (var k = 0; k < items${i}.length; k++) {
      if (Box<A>(items${i}[k]) is Box<num>) total += k + ${i % 7};
    }
    return total;
  }
  R apply${i}<R>(R Function(A) f) => f(items${i}.first);
  int weigh(Object? o) => o is Box<A> ? ${i % 11} : o is B ? 2 : 3;
}
int use${i}(int seed) {
  final p = C${i}<int, String>();
  final q = C${i}<String, Box<int>>();
  var sum = p.put${i}(seed, 's$seed') + q.put${i}('t', Box(seed));
  sum += p.apply${i}((x) => x % 13) + q.apply${i}((s) => s.length);
  for (final o in <Object?>[Box(1), Box('x'), 'y', null]) {
    sum += p.weigh(o) * q.weigh(o);
  }
  return (seed + sum) % 1000003;
}`,
)}
final steps = <int Function(int)>[${repeat(n, (i) => `use${i}`, ', ')}];
void main() { var seed = 1; for (final step in steps) { seed = step(seed); } print(seed); }`;

/** One function of branching statements. */
export const long = (n: number): string => `void main() {
  var a = [1].length, b = 2;
${repeat(n, (i) => `  if (a % ${(i % 5) + 2} == 0) { b = (b + a + ${i}) % 9973; } else { a = (a * 3 + b) % 9973; }`)}
  print('$a $b');
}`;
