// Files of format version 1, as users have them on disk. They are never edited or written again: if one fails,
// the compiler has broken a promise. A new construct gets a new file.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { interpret, printIr } from '../../src/index.ts';
import { opsByName } from '../../src/ir/ops/index.ts';
import { compile, outputOf, read, root } from '../support/compile.ts';

const folder = join(root, 'test/promises/rir-1');
const names = readdirSync(folder).filter((name) => name.endsWith('.rir'));
const open = (text, passes = 'O0') => compile(text, { path: 'kept.rir', passes });

test.each(names)('%s opens, verifies, prints and runs', (name) => {
  const text = read(join(folder, name));
  const expected = read(join(folder, name.replace(/rir$/, 'out')));
  const printed = printIr(open(text));
  expect(printIr(open(printed))).toBe(printed);
  for (const module of [open(text), open(printed), open(text, 'O2')]) {
    expect(interpret(module)).toMatchObject({ output: expected, ending: { kind: 'finished' } });
    expect(outputOf(module)).toBe(expected);
  }
});

const CONSTRUCTS = {
  declarations: ['rir 1\n', 'rir 1 complete', 'entry ', 'global ', 'const @', 'type #', 'extend '],
  classes: [
    'abstract class',
    'erased class',
    ' extends ',
    ' implements ',
    ' displayed "',
    '> erased T',
    ' concrete {',
    ' abstract {',
  ],
  members: ['  final ', '  var ', 'method item ', 'method note= ', '(1) dynamic', '<1>(1, by)', "'odd name'"],
  functions: [
    'root ',
    'always-inline ',
    'never-inline ',
    'erased closure',
    'generator function',
    'tearOff function',
    ' outer ',
  ],
  parameters: ['captured ', 'receiver ', 'type %', 'named by', ' = false)', 'S of '],
  types: [
    ': dynamic',
    ': void',
    ': Never',
    'Object?',
    'FutureOr<',
    ' Function<',
    ' Function([',
    ', {String name})',
    '$0',
    'descriptor<',
    ': descriptor =',
    'Box.T {',
  ],
  constants: [
    ' null',
    ' unset',
    '-0',
    'NaN',
    '\\"',
    ' type(',
    ' descriptor(',
    'list<',
    'instance<',
    'closure(',
    'instantiation(',
  ],
  data: [' COMPLETE ', ' INSTANCE ', ' for "'],
};

test('together they use every op and every construct', () => {
  const texts = names.map((name) => read(join(folder, name)));
  const functions = texts.flatMap((text) => [...open(text).functions.values()]);
  const used = new Set(functions.flatMap((fn) => fn.instructions().map(({ op }) => op.name)));
  expect([...opsByName.keys()].filter((name) => !used.has(name))).toEqual([]);
  const unused = Object.values(CONSTRUCTS)
    .flat()
    .filter((part) => !texts.some((text) => text.includes(part)));
  expect(unused).toEqual([]);
});
