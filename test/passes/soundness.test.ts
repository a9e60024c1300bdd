import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { observe } from '../../src/lab/behaviour.ts';
import { compile, read, root, run } from '../support/compile.ts';

test.each(['erase, simplify, inline, simplify, type-flow', 'O2, O2'])(
  'what a descriptor holds for an erased argument is not believed under %s',
  (passes) => {
    const path = `${root}test/programs/checks/half_erased`;
    expect(run(read(`${path}.dart`), { passes })).toBe(read(`${path}.out`));
  },
);

test('no receiver is lost where mixtures take one another in', () => {
  const source = `
import 'dart:async';
void watch(Future f) => f.then(print);
void follow(dynamic s) => s.listen(print);
class Source { dynamic events() async* { scheduleMicrotask(() {}); } }
dynamic later() async => Future.value(0).whenComplete(() => 36).then((dynamic _) => 'a');
void main() { watch(later()); follow(Source().events()); }`;
  const module = compile(source, { passes: 'inline(budget=8), type-flow(values=1, contexts=1)' });
  expect(observe(module, { maxSteps: 100_000 })).toMatchObject({
    output: ['a'],
    ending: 'ends normally',
  });
});

test('a value that is thrown only with a given stack trace is described when uncaught', () => {
  const source = `
class Mine { toString() => 'mine'; }
void main() { Error.throwWithStackTrace(Mine(), StackTrace.empty); }`;
  expect(() => run(source)).toThrow(/Unhandled exception:\nmine\n/);
});

test("a root answers other callers than 'main'", async () => {
  const source = `
@pragma('reifold:never-inline')
String describe(Object? value) => value is int ? 'whole' : 'other';
void main() { describe(1); }`;
  const { code } = emitJavaScript(compile(source, { roots: ['describe'], adaptsRoots: true }));
  const { describe } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  expect([describe(1), describe('one'), describe(null)]).toEqual(['whole', 'other', 'other']);
});
