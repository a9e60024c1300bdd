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

/** JSON model classes, as a code generator writes them. */
export const models = (n: number): string => `import 'dart:convert';
${repeat(
  n,
  (i) => `class M${i} {
  final int id;
  final List<String> tags;
  final Map<String, double> weights;
  final M${i >> 1}? parent;
  final List<M${(i * 7) % n}> children;
  M${i}(this.id, this.tags, this.weights, this.parent, this.children);
  factory M${i}.fromJson(Map<String, dynamic> json) => M${i}(
    (json['id'] as num).toInt(),
    (json['tags'] as List<dynamic>?)?.map((e) => e as String).toList() ?? const [],
    (json['weights'] as Map<String, dynamic>?)?.map((k, e) => MapEntry(k, (e as num).toDouble())) ?? const {},
    json['parent'] == null ? null : M${i >> 1}.fromJson(json['parent'] as Map<String, dynamic>),
    (json['children'] as List<dynamic>?)?.map((e) => M${(i * 7) % n}.fromJson(e as Map<String, dynamic>)).toList() ?? const []);
  Map<String, dynamic> toJson() => {'id': id, 'tags': tags, 'weights': weights, 'parent': parent, 'children': children};
  bool operator ==(Object o) => o is M${i} && o.id == id && o.parent == parent;
  int get hashCode => Object.hash(id, parent);
  String toString() => 'M${i}($id, $children)';
}`,
)}
void main() {
  final json = jsonDecode('{"id": 1, "children": [{"id": 2}], "tags": ["a"]}') as Map<String, dynamic>;
  var length = 0;
${repeat(n, (i) => `  length += jsonEncode(M${i}.fromJson(json)).length;`)}
  print(length);
}`;

/** Many kinds of node, and two generic visitors. */
export const visitor = (
  n: number,
): string => `abstract class Visitor<R> { ${repeat(n, (i) => `R visit${i}(N${i} node);`)} }
abstract class Node { R accept<R>(Visitor<R> visitor); }
${repeat(n, (i) => `class N${i} extends Node { final List<Node> kids; N${i}(this.kids); R accept<R>(Visitor<R> v) => v.visit${i}(this); }`)}
class Show extends Visitor<String> { ${repeat(n, (i) => `String visit${i}(n) => '${i}' + n.kids.map((k) => k.accept(this)).join();`)} }
class Sum extends Visitor<int> { ${repeat(n, (i) => `int visit${i}(n) { var s = ${i}; for (final k in n.kids) s += k.accept(this); return s; }`)} }
void main() {
  final root = N0([${repeat(n, (i) => `N${i}([N${i >> 1}([])]),`)}]);
  print('\${root.accept(Sum())} \${root.accept(Show()).length}');
}`;

/** A constant table of lists, beside generic code that observes no type. */
export const table = (
  n: number,
): string => `const table = <String, List<int>>{${repeat(n, (i) => `'k${i}': [${i}],`)}};
class Stack<T> { final _items = <T>[]; void push(T x) => _items.add(x); T pop() => _items.removeLast(); }
@pragma('reifold:never-inline')
T through<T>(Stack<T> stack, T x) => (stack..push(x)).pop();
void main() { print(through(Stack<int>(), table['k7']!.first) + through(Stack<String>(), 'ab').length); }`;
