import { describe, expect, test } from 'vitest';
import { compile, emit, lower, parseIr, printIr, why } from '../../src/index.ts';
import { generateLibrary } from '../../src/lab/fuzz/libraries/library.ts';
import { workspace } from '../support/workspace.ts';

const { file, read, reifold } = workspace();
const load = ({ code }) => import(`data:text/javascript,${encodeURIComponent(code)}`);

test("'build' writes the declarations, but never over someone else's", () => {
  file('api.dart', '/// Adds one.\r\nint next(int n) => n + 1;');
  const build = () => reifold('build', 'api.dart', '-O0', '-o', 'api.mjs');
  expect(build()).toMatchObject({ status: 0, stderr: '' });
  const written = read('api.d.mts');
  expect(written).toContain('/** Adds one. */\nexport declare function next(n: number): number;');
  file('api.d.mts', `${written}// stale`);
  build();
  expect(read('api.d.mts')).toBe(written);
  file('api.d.mts', '// mine');
  expect(build().stderr).toContain("'api.d.mts' was not written by Reifold");
  expect(read('api.d.mts')).toBe('// mine');
});

test('what cannot cross is left out, with the reason', () => {
  const source = 'void f(T Function<T>(T) g) {} int count = 0; int getCount() => 1; extension E on int {}';
  expect(lower(source).diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^'f' is not exported, because .* is a generic function type/),
    "'getCount' is not exported, because another declaration has that name",
    "'E' is not exported, because JavaScript has no extensions",
  ]);
});

test.each(['xs.fold(0, (a, b) => a + b);', '_sum(xs);'])('a sum by %s is small', (body) => {
  const source = `import 'dart:convert';
    int sum(List<int> xs) => ${body}
    int _sum(List<int> xs) { var total = 0; for (final x in xs) total += x; return total; }`;
  expect(compile(source, { minify: true }).code.length).toBeLessThanOrEqual(3000);
});

test('a type argument is erased unless a caller can tell it', () => {
  const { module } = compile(`
    class _Link<T> { final T value; final _Link<T>? next; _Link(this.value, this.next); }
    _Link<int>? _top;
    int? push(int n) => (_top = _Link(n, _top)).next?.value;
    class Cell<T> { T value; Cell(this.value); }`);
  const titles = why(module).costs.map(({ title }) => title);
  expect(module.isErased(module.classes.get('_Link').typeParameters[0])).toBe(true);
  expect(titles).toContain('Cell.T is kept');
  file('cell.rir', printIr(module));
  expect(reifold('why', 'cell.rir', '-O0', 'Cell').stdout).toContain('Cell.T is kept');
});

describe('a root', () => {
  const source = `class Foo { int n; Foo(this.n); static Foo make(List<int> xs) => Foo(xs.first); int plus(int m) => n + m; }
    Object? echo(Object? x) => x;
    void main() {}`;
  const roots = ['Foo.make', 'Foo.plus', 'echo'];

  async function expectAdapters(result) {
    const exports = await load(result);
    const foo = exports['Foo.make']([2]);
    expect([exports['Foo.plus'](foo, 1), exports.echo(foo) === foo, exports.echo('a')]).toEqual([
      3,
      true,
      'a',
    ]);
    expect(() => exports['Foo.make'](['2'])).toThrow('Foo.make: xs[i] must be an integer');
    expect(() => exports['Foo.plus']({ n: 2 }, 1)).toThrow(TypeError);
    expect(result.declarations).toContain('export { Foo_make as "Foo.make" };');
  }

  test("of the 'roots' option has an adapter", () => expectAdapters(compile(source, { roots })));

  test('of a complete .rir file has an adapter', () => {
    const text = printIr(lower(source).module).replace(/^function (Foo\.make|Foo\.plus|echo)\(/gm, 'root $&');
    return expectAdapters(emit(parseIr(text).module));
  });
});

// The first needs a helper class only as a superclass, and the second spreads the result of a renamed function.
test.each([7029, 7057])('the random library of seed %i is valid', (seed) => {
  expect(lower(generateLibrary(seed)).ok).toBe(true);
});

test("'fuzz --libraries' finds nothing at -O2, and finds a pass that drops a check", () => {
  expect(reifold('fuzz', '--libraries', '--seed', '1', '--runs', '1')).toMatchObject({
    status: 0,
    stdout: 'No finding in 1 run, from seed 1.\n',
  });
  file('twice.dart', 'int twice(int n) => n * 2;');
  file(
    'trusting.mjs',
    `import { definePass, Intrinsic } from 'reifold/passes';
    export default definePass({ name: 'trusting', summary: 'drops a check', run(fn, cx) {
      for (const each of fn.instructions())
        if (each.is(Intrinsic) && each.data.intrinsic.name === 'boundary.isInteger')
          cx.rewrite(each, 'trusted', (edit) => edit.replace(each, cx.module.constants.primitive(true)));
    } });`,
  );
  const args = ['--load', 'trusting.mjs', '--passes', 'trusting', '--seed', '2', '--runs', '1'];
  const { status, stdout } = reifold('fuzz', '--libraries', 'twice.dart', ...args);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/sees a difference: .*twice: n must be an integer/),
  ]);
  expect(read(/in (\S+\.use\.mjs)/.exec(stdout)[1])).toContain('lib.twice(');
});
