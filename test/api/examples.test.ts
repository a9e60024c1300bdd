import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, formatDiagnostic, interpret, printIr, runPasses } from 'reifold';
import { expect, test } from 'vitest';
import { lowerTwig } from '../../examples/frontend/twig.ts';
import pureCalls from '../../examples/passes/pure-calls.ts';
import reciprocal from '../../examples/passes/reciprocal.ts';
import sink from '../../examples/passes/sink.ts';
import { root, workspace } from '../support/workspace.ts';

const { reifold } = workspace();
const read = (path) => readFileSync(join(root, path), 'utf8');
const passes = [reciprocal, sink, pureCalls];

test('the passes meet their tests', () => {
  const paths = passes.map(({ name }) => join(root, 'examples/passes', name));
  const args = paths.flatMap((path) => [`${path}.rir`, '--load', `${path}.ts`]);
  expect(reifold('test', ...args)).toMatchObject({ status: 0, stdout: '3 passed, 0 failed\n' });
});

test.each(['di_container', 'schema_decoder'])('the passes keep the output of %s', (name) => {
  const pipeline = 'O1, sink, pure-calls, O2, reciprocal, pure-calls, sink';
  const { module, diagnostics } = compile(read(`test/programs/apps-core/${name}.dart`), { pipeline, passes });
  expect(diagnostics).toEqual([]);
  expect(interpret(module).output).toBe(read(`test/programs/apps-core/${name}.out`));
});

test("the passes remove all of a Twig program's types, tests and allocations", () => {
  const { module } = lowerTwig('boxes.twig', read('examples/frontend/boxes.twig'));
  const costs = () => {
    const { output, counts } = interpret(module);
    expect(output).toBe('5050\nfalse\none\n');
    return [...counts.byOp.keys()].map(({ name }) => name).filter((name) => /^(Type|Is|As|Alloc)/.test(name));
  };
  expect(costs()).toEqual(expect.arrayContaining(['TypeInfoExpression', 'Is', 'As', 'Allocate']));
  runPasses(module, 'O2', { verify: true });
  expect(costs()).toEqual([]);
  expect(printIr(module)).not.toContain('TypeInfo');
});

test('a failed cast of Twig throws, also after the passes', () => {
  const { module } = lowerTwig('a', '(struct (Box T) (value T)) (as (new (Box Int) 1) (Box Text))');
  expect(interpret(runPasses(module, 'O2').module).ending).toMatchObject({ kind: 'uncaught' });
});

test.each([
  ['(print (+ 1 "a"))', 'a:1:13: error: expected int, but this is String'],
  ['(print x)', "a:1:8: error: unknown name 'x'"],
  ['(print 1', "a:1:1: error: this '(' is never closed"],
  ['(is 1 (Int Int))', 'a:1:7: error: this is not a type'],
  ['(get 1 value)', "a:1:8: error: int has no field 'value'"],
  ['(def (f T) ((x T)) T x) (f 1)', 'a:1:26: error: expected 1 type(s)'],
  ['(struct P (x Int)) (new P)', 'a:1:20: error: expected 1 argument(s)'],
])('Twig refuses %s', (text, message) => {
  expect(lowerTwig('a', text).diagnostics.map(formatDiagnostic)).toEqual([message]);
});
