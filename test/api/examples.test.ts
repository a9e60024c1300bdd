import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, formatDiagnostic, interpret, printIr, runPasses } from 'reifold';
import { expect, test } from 'vitest';
import { lowerTwig } from '../../examples/frontend/twig.ts';
import countTests from '../../examples/passes/count-tests.ts';
import guardedCalls from '../../examples/passes/guarded-calls.ts';
import hotInline from '../../examples/passes/hot-inline.ts';
import pureCalls from '../../examples/passes/pure-calls.ts';
import reciprocal from '../../examples/passes/reciprocal.ts';
import sccp from '../../examples/passes/sccp.ts';
import sink from '../../examples/passes/sink.ts';
import tailRecursion from '../../examples/passes/tail-recursion.ts';
import unswitch from '../../examples/passes/unswitch.ts';
import { root, workspace } from '../support/workspace.ts';

const { reifold, file } = workspace();
const read = (path) => readFileSync(join(root, path), 'utf8');
const passes = [
  reciprocal,
  sink,
  pureCalls,
  sccp,
  tailRecursion,
  unswitch,
  guardedCalls,
  hotInline,
  countTests,
];
const pathOf = ({ name }, extension) => join(root, 'examples/passes', `${name}.${extension}`);

test('the passes meet their tests', () => {
  const args = passes.flatMap((pass) => [pathOf(pass, 'rir'), '--load', pathOf(pass, 'ts')]);
  expect(reifold('test', ...args)).toMatchObject({ status: 0, stdout: '9 passed, 0 failed\n' });
});

const all = passes.map(({ name }) => name).join();

test.each([
  ['apps-core/di_container', `O1, sink, pure-calls, O2, ${all}`],
  ['apps-core/schema_decoder', `devirtualize, inline, simplify, licm, ${all}, O2`],
  ['apps-full/markdown_html', `O2, ${all}, O2`],
])('the passes keep the output of %s', (name, pipeline) => {
  const { module, diagnostics } = compile(read(`test/programs/${name}.dart`), { pipeline, passes });
  expect(diagnostics).toEqual([]);
  expect(interpret(module).output).toBe(read(`test/programs/${name}.out`));
});

const COUNTED = `
@pragma('reifold:never-inline')
bool isText(Object x) => x is String;
void main() {
  print([for (final x in <Object>[1, 'one', 2]) isText(x)].length);
  throw 'the end';
}`;

test.each([
  ['count-tests,O2', []],
  ['shake,count-tests', ['--interpret']],
])('count-tests reports on standard error, even after an exception: %s %s', (pipeline, flags) => {
  const args = ['--load', pathOf(countTests, 'ts'), '--passes', pipeline, ...flags];
  const { status, stdout, stderr } = reifold('run', file('counted.dart', COUNTED), ...args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '3\n' });
  expect(stderr).toMatch(/^type tests in isText: 3\n.*the end/ms);
});

test('the program is still a closed world after count-tests has replaced main', () => {
  const { module } = compile(COUNTED, { pipeline: 'count-tests', passes });
  expect([...module.functions.values()].filter(({ isRoot }) => isRoot)).toEqual([module.main]);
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
