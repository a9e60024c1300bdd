import { describe, expect, test } from 'vitest';
import { library } from '../../src/driver/library.generated.ts';
import { loadDeclarations } from '../../src/frontend/declarations/index.ts';
import { formatType } from '../../src/ir/types/format.ts';
import { TypeStore } from '../../src/ir/types/store.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { accepted, refused, unsupported } from './declaration-rules.ts';

/** An initializer that names another variable has that one's type, and any other is an `int`. */
function inferInitializer(types) {
  return ({ initializer, scope }) =>
    initializer.kind === 'Identifier' ? scope.lookup(initializer.name).read.type : types.int;
}

function load(source) {
  const diagnostics = new Diagnostics();
  const types = new TypeStore();
  const file = new SourceFile('main.dart', source);
  const program = loadDeclarations(
    { file, library, types, inferInitializer: inferInitializer(types) },
    diagnostics,
  );
  program?.validate(program.entry);
  const find = (name) => program.entry.scope.lookup(name).read;
  return {
    program,
    find,
    ids: () => diagnostics.sorted().map(({ id }) => id),
    messages: () => diagnostics.sorted().map(({ message }) => message),
    memberType: (cls, name, access = 'read') =>
      formatType(program.lookupMember(find(cls).thisType, name, access).type),
  };
}

describe('rules', () => {
  const cases = Object.entries(refused).flatMap(([id, sources]) => sources.map((source) => [id, source]));
  test.each(cases)('%s: %s', (id, source) => expect(load(source).ids()).toEqual([id]));
  test.each(accepted)('accepts %s', (source) => expect(load(source).messages()).toEqual([]));
  test.each(unsupported)('does not support %s', (source) =>
    expect(load(source).ids()).toEqual(['not-supported']),
  );
});

describe('types', () => {
  test.each([
    ['class C<T> {}', 'C<dynamic>'],
    ['class C<T extends Object?> {}', 'C<Object?>'],
    ['class C<T extends Comparable<T>> {}', 'C<Comparable<dynamic>>'],
    ['class C<S extends List<T>, T extends num> {}', 'C<List<num>, num>'],
    ['class C<S extends void Function(T), T extends num> {}', 'C<void Function(Never), num>'],
    ['class C<S extends List<T>, T extends List<S>> {}', 'C<List<dynamic>, List<dynamic>>'],
    [
      'typedef Both<T> = T Function(T); class C<S extends Both<T>, T extends num> {}',
      'C<num Function(num), num>',
    ],
    ['typedef U<T> = int; class C<S extends List<T>, T extends U<S>> {}', 'C<List<dynamic>, int>'],
    ['typedef C<T extends List<T>> = void Function(T);', 'void Function(List<Never>)'],
  ])('instantiates %s to %s', (declaration, expected) => {
    expect(formatType(load(`${declaration} C? x;`).find('x').type)).toBe(`${expected}?`);
  });

  test('typedefs that double forty times stay small', () => {
    const typedefs = Array.from({ length: 40 }, (_, i) => `typedef F${i + 1}<T> = Map<F${i}<T>, F${i}<T>>;`);
    const source = `typedef F0<T> = T; ${typedefs.join('')} class A<T> { void f(F40<T> x) {} } F40? raw;`;
    expect(load(source).messages()).toEqual([]);
  });

  test('a chain of typedefs may be thousands long', () => {
    const typedefs = Array.from({ length: 3000 }, (_, i) => `typedef F${i} = F${i + 1};`);
    expect(formatType(load(`${typedefs.join('\n')} typedef F3000 = int;`).find('F0').aliased)).toBe('int');
  });

  test('an inferred type that depends on itself is an error', () => {
    const { find, ids } = load('var a = b; var b = a; var c = d; var d = 0;');
    expect(formatType(find('c').type)).toBe('int');
    expect(find('a').type.kind).toBe('Error');
    expect(ids()).toEqual(['cyclic-inference']);
  });
});

describe('members', () => {
  test('omitted types come from the overridden member', () => {
    const { memberType } = load(`
      abstract class A<T> { List<S> f<S>(T a, {S? b}); T get g; set s(T v); T get x; }
      abstract class B extends A<num> { f<U>(a, {b, c}); get g; get s; final x = 0; }`);
    expect(memberType('B', 'f')).toBe('List<T1> Function<T1>(num, {T1? b, dynamic c})');
    expect(['g', 's', 'x'].map((name) => memberType('B', name))).toEqual(['num', 'num', 'num']);
  });

  test('inherited signatures combine to the most specific, and top types merge', () => {
    const { memberType } = load(`
      abstract class A { num f(int a); set s(int v); dynamic get t; }
      abstract class B { int f(num a); set s(num v); void get t; }
      abstract class C implements A, B {}`);
    expect(memberType('C', 'f')).toBe('int Function(num)');
    expect(memberType('C', 's', 'write')).toBe('num');
    expect(memberType('C', 't')).toBe('Object?');
  });

  test('an abstract redeclaration does not hide the member that runs', () => {
    const { program, find } = load('class A { void f() {} } class B extends A { void f(); }');
    expect(program.lookupConcrete(find('B').thisType, 'f', 'read').element.irName).toBe('A.f');
  });

  test('covariance reaches an inherited method through an interface', () => {
    const { program, find } = load(`
      class A { void f<S extends int>(int a, int b, void Function(int) c, {int? d}) {} }
      abstract class I<T> { void f<S extends T>(T a, covariant int b, void Function(T) c, {T? d}); }
      class B extends A implements I<int> {}`);
    expect(program.covarianceOf(find('A'), 'f', 'read').byClass.size).toBe(0);
    expect(program.covarianceOf(find('B'), 'f', 'read')).toEqual({
      byDeclaration: new Set([1]),
      byClass: new Set([0, 'd']),
      bounds: new Set([0]),
    });
  });

  test("'super.x' takes its type from the super constructor", () => {
    const { find } = load(
      'class A<T> { T x; A(int n, this.x); } class B extends A<bool> { B(super.a, super.b); }',
    );
    expect(formatType(find('B').constructors.get('new').type)).toBe('B Function(int, bool)');
  });

  test('a private final field is promotable unless its name is unstable in the library', () => {
    const { find } = load(`
      class A { final int? _a = 0, _b = 0, _c = 0, d = 0; int? _e; }
      class B { int? _b; int? get _c => 0; }`);
    const promotable = find('A').fields.filter((field) => field.isPromotable);
    expect(promotable.map(({ name }) => name)).toEqual(['_a']);
  });

  test('a hierarchy may be thousands of classes deep', () => {
    const classes = Array.from({ length: 3000 }, (_, i) => `class C${i} extends C${i + 1} {}`);
    expect(load(`${classes.join('\n')} class C3000 { int x = 0; }`).memberType('C0', 'x')).toBe('int');
  });
});

describe('mixins', () => {
  test('an application has a copy of each member, in its own terms', () => {
    const { program, find, memberType } = load(
      'mixin M<T> { T? x; void f<S extends T>(S s) {} } class A<U> with M<List<U>> {} class B extends A<int> {}',
    );
    expect(memberType('B', 'x')).toBe('List<int>?');
    const { element } = program.lookupConcrete(find('B').thisType, 'f', 'read');
    expect([element.irName, element.origin.irName]).toEqual(['A&M.f', 'M.f']);
    expect(formatType(element.typeParameters[0].bound)).toBe('List<U>');
  });

  test('omitted type arguments come from the superclass, or else from the bounds', () => {
    const { find } = load(`class C = B with M; mixin M<S, T extends List<S>> on A<Set<S>> {}
      class B extends A<Set<int>> {} class A<T> {}`);
    expect(formatType(find('C').mixin)).toBe('M<int, List<int>>');
  });
});

test('a sealed class knows its direct subtypes, through mixin applications too', () => {
  const { program, find } = load(`sealed class S {} mixin M on S {} class A extends S with M {}
    class B extends A {} enum E implements S { a }`);
  expect(program.directSubtypesOf(find('S')).map(({ name }) => name)).toEqual(['M', 'A', 'E']);
});

test("a class with 'noSuchMethod' forwards what it does not implement", () => {
  const { program, find } = load(`abstract class I<T> { abstract T x; f() {} }
    class A implements I<int> { f() {} noSuchMethod(i) => 0; }`);
  const concrete = (name, access) => program.lookupConcrete(find('A').thisType, name, access).element;
  expect(concrete('x', 'write')).toMatchObject({ kind: 'setter', forwarder: 'noSuchMethod' });
  expect(formatType(concrete('x', 'write').type)).toBe('void Function(int)');
  expect(concrete('f', 'read').forwarder).toBeUndefined();
});

test('names stay apart in the IR', () => {
  const { program, find } = load('class Error { Error.f(); void f() {} } class List {}');
  const error = find('Error');
  expect([error.irName, program.platformClass('Error').irName]).toEqual(['Error', 'Error@core']);
  expect([find('List').irName, program.platformClass('List').irName]).toEqual(['List@main', 'List']);
  expect([error.members[0].irName, error.constructors.get('f').irName]).toEqual(['Error.f', 'Error.new.f']);
});

test("the platform's declarations are valid", () => {
  const diagnostics = new Diagnostics();
  const types = new TypeStore();
  const program = loadDeclarations(
    { file: undefined, library, types, inferInitializer: () => types.int },
    diagnostics,
  );
  for (const platform of program.platformLibraries) program.validate(platform);
  expect(diagnostics.sorted().map(({ message }) => message)).toEqual([]);
});
