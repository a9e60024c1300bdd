import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  bisect,
  compare,
  comparisonPage,
  compile,
  definePass,
  explore,
  Is,
  interpret,
  passReports,
  profile,
  runTest,
  tune,
  why,
} from 'reifold';
import { expect, test } from 'vitest';
import twig from '../../examples/frontend/twig.ts';
import { root } from '../support/workspace.ts';

const text = readFileSync(join(root, 'examples/frontend/boxes.twig'), 'utf8');
const path = 'boxes.twig';
const sure = definePass({
  name: 'sure',
  run(fn, cx) {
    if (fn.name === 'main')
      for (const is of fn.instructionsOf(Is)) cx.replace(is, cx.constants.true, 'it is sure');
  },
});
const options = { path, frontends: [twig], passes: [sure] };
const ids = ({ diagnostics }) => diagnostics.map(({ id }) => id);

test('why and profile take a module', async () => {
  const { module } = compile(text, { ...options, pipeline: 'O0' });
  expect(why(module, 'Box').costs[0]).toMatchObject({
    title: 'Box.T is kept',
    chain: expect.arrayContaining([
      { text: expect.any(String), place: expect.objectContaining({ file: path }) },
    ]),
  });
  const { output, counts } = interpret(module);
  expect(await profile(module)).toMatchObject({
    output,
    ending: 'ends normally',
    total: { instructions: counts.total },
  });
  expect((await profile(module, { maxSteps: 10 })).ending).toBe('never ends');
});

test('passReports gives what opt prints', () => {
  const { remarks, stats, changes } = passReports(text, { ...options, pipeline: 'sure', diff: true });
  expect(remarks).toMatchObject([
    { file: path, line: 23, kind: 'done', pass: 'sure', message: 'it is sure' },
  ]);
  expect(stats).toMatchObject([{ pass: '(input)' }, { pass: 'sure', rewrites: 1 }]);
  expect(changes).toMatchObject([{ function: 'main', diff: expect.stringMatching(/^-.* Is /m) }]);
});

test('bisect names the rewrite', () => {
  expect(bisect(text, { ...options, pipeline: 'dce,sure,O1' }).culprit).toMatchObject({
    pass: 'sure',
    difference: 'line 2 of the output is "true", not "false"',
    rewrite: { function: 'main', place: { file: path, line: 23, column: 8 } },
  });
  expect(bisect(text, options)).toEqual({ ok: true, diagnostics: [], rewriteCount: expect.any(Number) });
});

test('explore gives the page', () => {
  expect(explore(text, options).html).toMatch(/^<!doctype html>[\s\S]*Twig has structs/i);
});

test('runTest gives the expectations', () => {
  expect(runTest('; passes: O1\n(print 1)\n; output:\n', options)).toMatchObject({
    expectations: [{ kind: 'output', expected: '', actual: '1\n' }],
    updated: '; passes: O1\n(print 1)\n; output:\n; 1\n',
  });
});

test('compare and tune take programs', async () => {
  const comparison = await compare([{ path, text }], ['O0', 'O2', 'sure'], options);
  expect(comparison.programs[0].results).toMatchObject([
    { ratios: { typesBuilt: 1 } },
    { ratios: { typesBuilt: 0 } },
    { difference: expect.stringContaining('line 2') },
  ]);
  expect(comparisonPage(comparison)).toContain('changes the behaviour');
  expect(await tune([{ path, text }], { ...options, pipeline: 'O0', candidates: 2 })).toMatchObject({
    pipeline: 'O2',
    rejected: [{ pipeline: 'sure' }],
  });
});

test('mistakes come back as diagnostics', async () => {
  const library = 'int one() => 1;';
  const results = [
    bisect(library),
    await profile(compile(library).module),
    runTest(library),
    explore(library, { function: 'two' }),
    passReports(library, { pipeline: 'gnv' }),
    await compare([], ['gnv']),
    await tune([], { measure: 'speed' }),
  ];
  expect(results.flatMap(ids)).toEqual([
    'no-main',
    'no-main',
    'not-a-test',
    'unknown-root',
    'bad-pipeline',
    'bad-pipeline',
    'unknown-measure',
  ]);
});
