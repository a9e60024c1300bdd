import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { compile, read, root, run } from '../support/compile.ts';

test.each(['erase, simplify, inline, simplify, type-flow', 'O2, O2'])(
  'what a descriptor holds for an erased argument is not believed under %s',
  (passes) => {
    const path = `${root}test/programs/checks/half_erased`;
    expect(run(read(`${path}.dart`), { passes })).toBe(read(`${path}.out`));
  },
);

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
