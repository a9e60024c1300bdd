import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkFile } from '../../src/driver/load.ts';
import { printModule } from '../../src/ir/text/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { compile, read, root, run } from '../support/compile.ts';

function check(source) {
  const diagnostics = new Diagnostics();
  checkFile(new SourceFile('main.dart', source), {}, diagnostics);
  return diagnostics.sorted();
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('reports each mistake once, on its line', () => {
  const source = read(join(root, 'test/frontend/pattern-mistakes.dart'));
  const marks = source.split('\n').flatMap((line, index) => {
    const id = / \/\/ ([a-z-]+)$/.exec(line)?.[1];
    return id ? [`${index + 1}: ${id}`] : [];
  });
  expect(check(source).map(({ span, id }) => `${span.file.position(span.start).line}: ${id}`)).toEqual(marks);
});

describe('exhaustiveness', () => {
  const declarations = `
    sealed class S<T> {} class A<T> extends S<T> { late T item; } class B extends S<int> {}
    sealed class Either<L, R> {} class Left<L> extends Either<L, Never> {}
    enum E { x, y }`;
  const missed = (type, patterns) => {
    const cases = patterns.map((pattern) => `${pattern} => 0`).join(', ');
    const errors = check(`${declarations} f<T extends bool>(${type} v) => switch (v) { ${cases} };`);
    return errors.map(({ message }) => /misses '(.*)'$/.exec(message)?.[1] ?? message).join();
  };

  test.each([
    ['bool?', ['true', 'false'], 'null'],
    ['T?', ['T _'], 'null'],
    ['E', ['E.x'], 'E.y'],
    ['int', ['0'], 'int()'],
    ['S<int>', ['A()'], 'B()'],
    ['S<T>', ['A(item: true)'], 'A<T>(item: false)'],
    ['Either<int, int>', ['Left()'], 'Left<Object?>()'],
    ['(bool, {E e})', ['(true, e: _)', '(_, e: E.x)'], '(false, e: E.y)'],
    ['(E, int)', ['(E.x, _)'], '(E.y, _)'],
    ['List<bool>', ['[]', '[_, _, ...]'], '[_]'],
    ['List<bool>', ['[]', '[..., true]'], '[..., false]'],
    ['List<num>', ['<int>[...]'], 'List<num>()'],
    ['Map<int, int>', ['{1: _}'], 'Map<int, int>()'],
    ['Object', ['true as bool'], 'Object()'],
  ])('on %s, %j misses %s', (type, patterns, witness) => expect(missed(type, patterns)).toBe(witness));

  test('agrees with trying every value, and the first case that fits is taken', () => {
    const cell = fc.constantFrom(
      ['_', [true, false, null]],
      ['true', [true]],
      ['false', [false]],
      ['null', [null]],
      ['_?', [true, false]],
      ['true || null', [true, null]],
      ['bool() && false', [false]],
    );
    const values = [true, false, null].flatMap((a) => [true, false, null].map((b) => [a, b]));
    const property = fc.property(fc.array(fc.tuple(cell, cell), { minLength: 3, size: 'small' }), (rows) => {
      const taken = values.map((value) =>
        rows.findIndex((row) => row.every(([, fits], i) => fits.includes(value[i]))),
      );
      const program = (last) => `
        class P { final bool? _a, _b; P(this._a, this._b); bool? get a => _a; bool? get b => _b; }
        f(P p) => switch (p) { ${rows.map(([[a], [b]], index) => `P(a: ${a}, b: ${b}) => ${index},`).join(' ')} ${last} };
        main() { ${values.map(([a, b]) => `print(f(P(${a}, ${b})));`).join(' ')} }`;
      const isComplete = !taken.includes(-1);
      expect(check(program('')).map(({ id }) => id)).toEqual(isComplete ? [] : ['not-exhaustive']);
      expect(run(program(isComplete ? '' : '_ => -1'), { passes: 'O0' })).toBe(`${taken.join('\n')}\n`);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test('does not try every combination of a wide record', () => {
    const row = (cell) => `(${times(40, cell).join(', ')})`;
    const rows = [...times(40, (i) => row((j) => (i === j ? 'true' : '_'))), row(() => 'false')];
    expect(
      missed(
        row(() => 'bool'),
        rows,
      ),
    ).toBe('');
  });
});

test('a sealed family has each class tested once, but for the last, and each field read once', () => {
  const source = `
    sealed class Term<T> {}
    class Leaf<T> extends Term<T> { int size = 0; }
    class Wrap<T> extends Term<T> {}
    class Other<T> extends Term<T> {}
    int weigh<T>(Term<T> term) => switch (term) {
      Leaf(size: 0) => 1, Leaf(size: 1) => 2, Leaf(:var size) => size, Wrap() => 3, Other() => 4,
    };
    main() {}`;
  const text = printModule(compile(source, { passes: 'O0', roots: ['weigh'] }));
  const body = /^\S.* weigh\b[\s\S]*?^}/m.exec(text)[0];
  expect(body.match(/= Is /g)).toHaveLength(2);
  expect(body.match(/Leaf\.size/g)).toHaveLength(1);
});

test('a switch may have thousands of cases', () => {
  const source = `
    enum E { ${times(2000, (i) => `v${i}`).join(', ')} }
    int f(E e) => switch (e) { ${times(2000, (i) => `E.v${i} => ${i}`).join(', ')} };
    main() => print([f(E.v0), f(E.v1999)]);`;
  expect(run(source, { passes: 'O0' })).toBe('[0, 1999]\n');
});
