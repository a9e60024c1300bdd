import { expect, test } from 'vitest';
import { lower, parseIr } from '../../src/index.ts';

const idsOf = ({ diagnostics }) => diagnostics.map(({ id }) => id);

test.each([
  ['cyclic-typedef', 'typedef A = List<B>; typedef B = void Function(A);'],
  ['cyclic-typedef', 'typedef F = void Function<T extends F>();'],
  ['cyclic-hierarchy', 'typedef A = B; class B extends A {}'],
  ['cyclic-hierarchy', 'class A = B with M; class B = A with M; mixin M {} var a = A();'],
  ['cyclic-hierarchy', 'class A extends B { A(super.x); } class B extends A { B(super.x); }'],
  ['cyclic-bound', 'f<T extends U?, U extends T>(T t) {}'],
  ['raw-type-in-bound', 'class A<T extends B> {} class B<T extends A> {}'],
  ['cyclic-inference', 'class A { final x = A().x; }'],
  ['cyclic-constant', 'class A { const A([a = const A()]); }'],
  ['cyclic-constant', 'enum E { a(values); const E(List<E> all); }'],
  ['cyclic-redirection', 'class A { const A.a() : this.b(); const A.b() : this.a(); } const a = A.a();'],
  ['cyclic-redirection', 'class A<T> { factory A() = A<List<T>>; }'],
  ['invalid-part', "part 'main.dart';"],
])('%s in %s', (id, source) => {
  expect(idsOf(lower(source, { readFile: (path) => (path === 'main.dart' ? source : undefined) }))).toEqual([
    id,
  ]);
});

test.each([
  ['cyclic-alias', 'type #a = List<#b>; type #b = (#a, int)'],
  ['cyclic-constant', 'const @a = instantiation(@a, int)'],
  ['cyclic-hierarchy', 'class A extends B {}; class B implements A {}'],
  ['cyclic-bound', 'global g: void Function<X extends Y?, Y extends X>(X) = null'],
  ['invalid-ir', 'function f(): int {; %a = Refine int %b; %b = NullCheck %a; Return %a; }'],
])('%s in the IR %s', (id, text) => {
  expect(idsOf(parseIr(`rir 1\n${text.replaceAll(';', '\n')}`))).toEqual([id]);
});
