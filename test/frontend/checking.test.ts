import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFile } from '../../src/driver/load.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { read, root, run } from '../support/compile.ts';

const fixture = (name) => read(join(root, 'test/frontend', name));

function check(source) {
  const diagnostics = new Diagnostics();
  checkFile(new SourceFile('main.dart', source), {}, diagnostics);
  return diagnostics.sorted();
}

const lineOf = ({ span }) => span.file.position(span.start).line;
const textOf = ({ span }) => span.file.text.slice(span.start, span.end);

test.each(['inference', 'extensions', 'recent-syntax'])(
  '%s.dart has the types that Dart gives it',
  (name) => {
    expect(run(fixture(`${name}.dart`), { passes: 'O0' })).toBe(fixture(`${name}.out`));
  },
);

test.each([
  'body-mistakes.dart',
  'full-mistakes.dart',
  'extension-type-mistakes.dart',
  'interop-mistakes.dart',
])('reports each mistake of %s once, on its line', (name) => {
  const source = fixture(name);
  const marks = source.split('\n').flatMap((line, index) => {
    const id = / \/\/ ([a-z-]+)$/.exec(line)?.[1];
    return id ? [`${index + 1}: ${id}`] : [];
  });
  expect(check(source).map((error) => `${lineOf(error)}: ${error.id}`)).toEqual(marks);
});

test("extension types follow the specification where Dart's compilers don't", () => {
  const source = `extension type E._(int it) { E(this.it) { if (it > 0) return; } }
    class A<T> { const A(); } class B extends A<E> { const B(); }
    main() => print([E(1), const [B() is A<int>]]);`;
  expect(run(source, { passes: 'O0' })).toBe('[1, [true]]\n');
});

test("a constant can't infer a type whose bound holds a type parameter", () => {
  const source = 'class C<X> { const C(); } C<void Function<Y extends T>()> f<T>() => const C();';
  expect(check(source).map(({ id }) => id)).toEqual(['not-constant']);
});

test.each([
  ['main() => print(identical((), const ()));', 'true'],
  ['enum E<T> { a<int>(); final Type type = T; } main() => print(E.a.type);', 'int'],
  ['enum E { a, b; bool operator >(Object o) => o == a; } main() { if (E.b case > .a) print(1); }', '1'],
])('agrees with dart2js on %s', (source, output) => {
  expect(run(source, { passes: 'O0' })).toBe(`${output}\n`);
});

test('extension types may represent one another in a chain of thousands', () => {
  const chain = Array.from({ length: 2000 }, (_, n) => `extension type E${n}(E${n + 1} it) {}`);
  expect(run(`${chain.join('\n')} typedef E2000 = int; main() => print(E0);`, { passes: 'O0' })).toBe(
    'int\n',
  );
});

test.each([
  'var a = missing; a.b.c(a + 1); int n = a; for (var x in a) x.y; if (a) throw a;',
  'Missing a = 1; a.b = [...a, a[0]]; a++; String s = a ?? 1;',
  'var list = [1].map((x) => x.missing).toList(); list.first.anything; List<bool> flags = list;',
  'missing((x) => x.a, [], {}, key: (y) { return y + 1; });',
  'var made = List.filled(1); String s = made.first; made.first.anything;',
  'const a = 1 ~/ 0; const b = [a]; switch (1) { case a: }',
])('one mistake gives one error: %s', (body) => {
  expect(check(`void main() { ${body} }`)).toHaveLength(1);
});

test.each([
  'class A { final A? p; static const zero = A(null); const A([this.p = zero]); }',
  'class C { T id<T>(T x) => x; } int Function(int)? f(C? c) => c?.id;',
  'f<T extends dynamic>(T x) => x.anything(x());',
  'typedef F = void Function(); f() => F.toString();',
  'void Function(int) f = <T>(x) => x.anything;',
  'f(Object o) { dynamic isInt = o is int; if (isInt) o.isEven; }',
  'f<T extends Null>(T x) { int i; x ?? (i = 1); i; }',
  'f(int? x) { l: { try { if (x != null) break l; return; } finally { x = 1; } } x.isEven; }',
  'f(int? x) { l: { try { x!; break l; } finally { x = null; } } x = null; x; }',
  'f() { final int i; try { if (1 > 2) { i = 0; return; } } finally { print(0); } i = 1; }',
  'f(int? x, int? y) => !identical(x, null) && !identical(null, y) && x < y;',
  'T make<T>() => throw 0; void f<X>(void Function<Y extends X>() Function() g) {} h() => f(() => make());',
])('accepts %s', (source) => expect(check(source)).toEqual([]));

test.each([
  'const int a = b; const int b = a;',
  'class A { final A? p; const A([this.p = const A()]); }',
  'class A { final A? p; const A() : p = const A(); }',
])('finds the cycle in %s', (source) =>
  expect(check(source).map(({ id }) => id)).toEqual(['cyclic-constant']),
);

describe('advice', () => {
  test('says where an expected type comes from', () => {
    const [error] = check("class Stack<E> { void push(E item) {} } void main() { Stack<int>().push('3'); }");
    expect(error.message).toBe("a 'String' can't be passed where an 'int' is expected");
    expect(error.notes[0].message).toBe("'push' takes an 'E' as 'item', which here means 'int'");
    expect(textOf(error)).toBe("'3'");
    expect(error.help).toContain('int.parse');
  });

  test.each([
    ['void f(int? n) { () => n = null; if (n != null) n.isEven; }', 'a closure assigns it'],
    ['void f(int? n, int? m) { n!; n = m; n.isEven; }', 'lost its promotion'],
    ['class C { final int? n = 1; f() => n != null && n.isEven; }', 'a public field'],
    ['class C { int? _n; f() => _n != null && _n.isEven; }', 'not final'],
    ['int? n; f() => n != null && n.isEven;', 'not local'],
  ])('says why there is no promotion in %s', (source, reason) => {
    expect(check(source)[0].notes[0].message).toContain(reason);
  });

  test.each([
    ['f(int total) => totl;', 'total'],
    ["f() => 'a'.lenght;", 'length'],
    ['f() => List.filed(1, 1);', 'filled'],
    ['f({int? width}) => f(widht: 1);', 'width'],
  ])('offers the near miss in %s', (source, meant) => {
    expect(check(source)[0].help).toBe(`did you mean '${meant}'?`);
  });
});

describe('long flat source', () => {
  const repeat = (part, separator = '') => Array.from({ length: 5000 }, (_, i) => part(i)).join(separator);
  test.each([
    ['a sum', `int f(int x) => ${repeat(() => 'x', ' + ')};`],
    ['calls', `f(String? s) => s${repeat(() => '?.trim()')};`],
    ['conditions', `f(int x) => ${repeat((i) => `x == ${i}`, ' || ')};`],
    ['conditionals', `f(int x) => ${repeat((i) => `x == ${i} ? ${i} : `)} 0;`],
    ['a ladder', `f(int x) { ${repeat((i) => `if (x == ${i}) x++;`, ' else ')} }`],
    ['branches', `f(int? x) { ${repeat((i) => `var v${i} = x; if (v${i} == null) v${i} = 1;`)} }`],
    [
      'shorthands',
      `class C { const C(); ${repeat((i) => `static const C c${i} = .c${i + 1};`)} static const c5000 = C(); }`,
    ],
    ['extension calls', `extension on int { int get up => this + 1; } f() => 0${repeat(() => '.up')};`],
    ['constants', `${repeat((i) => `const c${i} = c${i + 1};`)} const c5000 = 0;`],
  ])('%s', (_, source) => expect(check(source)).toEqual([]));
});
