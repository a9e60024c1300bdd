import { describe, expect, test } from 'vitest';
import { library } from '../../src/driver/library.generated.ts';
import { checkProgram } from '../../src/frontend/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { read, root, run } from '../support/compile.ts';

function errorsOf(declarations: string) {
  const diagnostics = new Diagnostics();
  const file = new SourceFile('main.dart', `${declarations}\nint f() => 1;\nvoid main() {}`);
  checkProgram({ file, library, readFile: () => undefined, enableAsserts: false, roots: [] }, diagnostics);
  return diagnostics.sorted();
}

test('constants have the values that Dart gives them on the web', () => {
  const path = `${root}test/frontend/constant-values`;
  expect(run(read(`${path}.dart`), { passes: 'O0' })).toBe(read(`${path}.out`));
});

describe('one error for each mistake', () => {
  test.each([
    ['const a = f();', "a call of 'f' is not constant"],
    ['const a = true ? 1 : f();', "a call of 'f' is not constant"],
    ['const a = [if (false) f()];', "a call of 'f' is not constant"],
    ['final a = 1; const b = a;', "'a' is not declared 'const'"],
    ['const a = () {};', 'a closure is never constant'],
    ['const a = 1.isEven;', "reading 'isEven' of an object is not constant"],
    ['const a = [1].length;', 'only the length of a string is constant'],
    ["const a = 'a' * 2;", "can't apply '*' to a 'String' and an 'int'"],
    ["const a = '${[1]}';", "but not a 'List<int>'"],
    ['const a = 1 ~/ 0; const b = a + 1;', 'divides by zero'],
    ['const a = 1 << -1;', 'shifts by a negative amount'],
    ["const dynamic a = 'a'; const int b = a;", "can't be cast to 'int'"],
    ['const a = {1, 2, 1};', 'is there already'],
    ['const a = {1: 1, ...{1: 2}};', 'is there already'],
    ['const a = {(1, b: 2), (b: 2, 1)};', 'is there already'],
    ['const a = {(1, 1.5)};', "has its own '=='"],
    ["const a = {#b, Symbol('b')};", 'is there already'],
    ['const a = (1, 2).$1;', "reading a record's field is not constant"],
    ['enum E { a(b), b(a); const E(Object o); }', 'its own constant value'],
    ['const a = {1.5};', "is a 'double', which has its own '=='"],
    ['class A { const A(); get hashCode => 1; } const a = {A(): 1};', "is an 'A', which has its own '=='"],
    ['class A { const A(); operator ==(o) => true; } const a = A() == A();', "can't compare an 'A'"],
    ['class A { A(); } const a = A();', 'not a const constructor'],
    ['g<T>() => const <T>[];', "can't depend on a type parameter"],
    ['class A<T> { final a = T; const A(); }', "can't depend on a type parameter"],
    ['class A { final a; const A() : a = f(); } const a = A();', "a call of 'f' is not constant"],
    ['class A { final a; const A() : a = []; }', "this collection is not marked 'const'"],
    ['class A { final a = f(); const A(); } const a = A();', "a call of 'f' is not constant"],
    [
      "class A { const A(int n) : assert(n > 0, 'n is $n'); } const a = A(0);",
      "an assertion fails with 'n is 0'",
    ],
    ["class A<T> { final T a; const A(dynamic a) : a = a; } const a = A<int>('');", "can't be cast to 'int'"],
    ['class A { final a; const A() : a = const A(); }', 'its own constant value'],
    ['class A { final Object a = const A(); const A(); }', 'its own constant value'],
    ['const int a = b; const int b = a;', 'its own constant value'],
    ['void g([a = f]) {} void h([a = new Object()]) {}', 'const'],
  ])('%s', (source, words) => {
    expect(errorsOf(source).map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
  });
});

test('a failure inside a constructor is blamed on the call, with a note', () => {
  const [{ span, notes }] = errorsOf('class A { const A(int n) : assert(n > 0); }\nconst a = A(0);');
  expect([span, notes[0].span].map(({ file, start }) => file.position(start).line)).toEqual([2, 1]);
});

test('a string that keeps doubling is refused', () => {
  const doublings = Array.from({ length: 40 }, (_, i) => `const s${i + 1} = s${i} + s${i};`);
  expect(errorsOf(`const s0 = 'a'; ${doublings.join('\n')}`).map(({ id }) => id)).toEqual([
    'constant-too-long',
  ]);
});
