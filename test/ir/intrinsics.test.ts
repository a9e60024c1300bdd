// Holds what each row declares to what it does.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { State } from '../../src/ir/effects.ts';
import { intrinsicsByName } from '../../src/ir/intrinsics/index.ts';
import { join, just } from '../../src/ir/range.ts';

const rows = [...intrinsicsByName.values()];
const wholes = fc.oneof(
  fc.integer({ min: -40, max: 40 }),
  fc.constantFrom(-0, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 32 - 1, 2 ** 32, 2 ** 53, Infinity, -Infinity),
);
const numbers = { int: wholes, num: fc.oneof(wholes, fc.double()) };

describe('the result lies in the declared range', () => {
  for (const row of rows.filter(({ range, inputs }) => range && inputs.every((kind) => numbers[kind]))) {
    test(row.name, () => {
      const operands = fc.tuple(...row.inputs.map((kind) => fc.tuple(numbers[kind], numbers[kind])));
      const holds = fc.property(operands, (pairs) => {
        const range = row.range(...pairs.map(([value, other]) => join(just(value), just(other))));
        const result = row.evaluate(...pairs.map(([value]) => value));
        if (Number.isNaN(result)) return range.mayBeNaN;
        return (
          result >= range.min &&
          result <= range.max &&
          (!range.isWhole || Math.floor(result) === result) &&
          (range.mayBeNegativeZero || !Object.is(result, -0))
        );
      });
      fc.assert(holds, { seed: 1, numRuns: 500 });
    });
  }
});

describe('values flow as declared', () => {
  const isOnContainer = ({ evaluate, inputs }) => evaluate && ['List', 'NativeMap'].includes(inputs[0]);
  for (const row of rows.filter(isOnContainer)) {
    test(row.name, () => {
      const [key, item] = [{}, {}];
      const container = row.inputs[0] === 'List' ? [item, item] : new Map([[key, item]]);
      const others = row.inputs.slice(1).map((kind, index) => (kind === 'dynamic' ? {} : index));
      const result = row.evaluate(container, ...others);
      const held = [...container].flat();
      const stored = others.flatMap((value, index) => (held.includes(value) ? index + 1 : []));
      expect(row.stores).toEqual(stored);
      if (result === item && row.result !== 'void') expect(row.gives).toContain('contents');
      if (result === null) expect(row.gives).toContain('null');
    });
  }
});

test('a row whose JavaScript does not say all has a summary', () => {
  const needsWords = ({ evaluate, effects }) => !evaluate || effects.pinned;
  expect(rows.filter((row) => needsWords(row) && !row.summary).map(({ name }) => name)).toEqual([]);
});

// With `-u`, this writes the table.
test('the docs list every row', () => {
  const states = (bits) =>
    bits === State.all
      ? 'all'
      : Object.keys(State)
          .filter((name) => name !== 'all' && bits & State[name])
          .join(' and ');
  const line = ({ name, inputs, result, effects, summary, js }) => {
    const notes = [
      effects.changes && `changes ${states(effects.changes)}`,
      effects.dependsOn && `depends on ${states(effects.dependsOn)}`,
      effects.canThrow && 'may throw',
      effects.allocates && 'allocates',
      effects.pinned && 'pinned',
    ];
    const meaning = summary ?? `\`${js.replaceAll('|', '\\|')}\``;
    return `| \`${name}(${inputs.join(', ')}): ${result}\` | ${meaning} | ${notes.filter(Boolean).join(', ')} |\n`;
  };
  const families = [...new Set(rows.map(({ name }) => name.split('.')[0]))];
  const lines = families.flatMap((family) =>
    rows.filter(({ name }) => name.split('.')[0] === family).map(line),
  );
  const header = '| intrinsic | meaning | effects |\n| --- | --- | --- |\n';
  const path = new URL('../../docs/intrinsics.md', import.meta.url);
  const [prose] = readFileSync(path, 'utf8').split(header);
  return expect(prose + header + lines.join('')).toMatchFileSnapshot(fileURLToPath(path));
});
