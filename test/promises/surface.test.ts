// What users may rely on, as text under surface/. A line that changes or goes breaks a promise.
// After an addition, `npm run build && npx vitest run test/promises -u` records it.
import { join } from 'node:path';
import * as api from 'reifold';
import { expect, test } from 'vitest';
import { commands } from '../../src/cli/main.ts';
import { intrinsicsByName } from '../../src/ir/intrinsics/index.ts';
import { opsByName } from '../../src/ir/ops/index.ts';
import { builtInPasses, levels } from '../../src/passes/pipelines/built-in.ts';
import { root, workspace } from '../support/workspace.ts';
import { publicDeclarations } from './declarations.ts';

const { reifold } = workspace();
const pin = (name, lines) => expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`surface/${name}.txt`);

test('exports and their types', () =>
  pin('api', [...Object.keys(api).map((name) => `value ${name}`), '', ...publicDeclarations()]));

test('commands and flags', () =>
  pin(
    'commands',
    commands
      .map((make) => make())
      .flatMap((command) => [
        `${command.name()} ${command.usage()}`,
        ...command.options
          .map(({ flags, mandatory, argChoices, defaultValue }) =>
            ['  ', flags, argChoices?.join('|'), defaultValue && `= ${defaultValue}`, mandatory && 'required']
              .filter(Boolean)
              .join(' '),
          )
          .sort(),
      ]),
  ));

test('the keys of --json', () => {
  const file = join(root, 'test/promises/reported.dart');
  const keys = (value, path) => {
    if (Array.isArray(value)) return value.flatMap((item) => keys(item, `${path}[]`));
    if (typeof value !== 'object' || value === null) return [`${path}: ${typeof value}`];
    const isKeyedByName = /\.(options|bestAfter)$/.test(path);
    return Object.entries(value).flatMap(([key, part]) => keys(part, `${path}.${isKeyedByName ? '*' : key}`));
  };
  const report = (...args) => {
    const data = JSON.parse(reifold(...args, '--json').stdout);
    return [args.filter((word) => word !== file).join(' '), ...[...new Set(keys(data, '  '))].sort()];
  };
  return pin('json', [
    ...report('passes'),
    ...report('opt', file, '--print-after=dce', '--diff', '--remarks', '--stats', '--time-passes'),
    ...report('why', file),
    ...report('profile', file),
    ...report('profile', file, '--against=O0'),
    ...report('compare', file, '--time'),
    ...report('tune', file, '--candidates=0'),
  ]);
});

test('passes, their options and the levels', () =>
  pin('passes', [
    ...builtInPasses.map(({ name, options = {} }) => [name, ...Object.keys(options)].join(' ')).sort(),
    ...Object.keys(levels),
  ]));

test('instructions', () =>
  pin(
    'instructions',
    [...opsByName.values()]
      .map(({ name, dataKinds, inputs, isVariadic, hasResult, isTerminator, successorCount }) => {
        const operands = [...inputs.map(({ kind }) => kind), ...(isVariadic ? ['...'] : [])];
        const gives = isTerminator ? ` -> ${successorCount} blocks` : hasResult ? ' -> a result' : '';
        return `${[name, ...dataKinds].join(' ')} (${operands.join(', ')})${gives}`;
      })
      .sort(),
  ));

test('intrinsics', () =>
  pin(
    'intrinsics',
    [...intrinsicsByName.values()]
      .map(({ name, inputs, result }) => `${name}(${inputs.join(', ')}): ${result}`)
      .sort(),
  ));

test('the API has every op, and its intrinsics, under the names of the text form', () => {
  expect({ ...api }).toMatchObject(Object.fromEntries([...opsByName.keys()].map((name) => [name, { name }])));
  expect(Object.values(api.intrinsics).map(({ name }) => name)).toEqual(Object.keys(api.intrinsics));
});
