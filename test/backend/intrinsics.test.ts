import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interpret, parseIr } from '../../src/index.ts';
import { intrinsicsByName } from '../../src/ir/intrinsics/index.ts';
import { emit, linesOf } from './helpers.ts';

test('every intrinsic has JavaScript that parses', () => {
  const functions = [...intrinsicsByName.values()].map(({ name, inputs }, index) => {
    const parameters = inputs.map((_, i) => `%p${i}`);
    return `root function f${index}(${parameters.map((each) => `${each}: Never`)}): dynamic {
  %result = Intrinsic ${name} ${parameters}
  Return %result
}`;
  });
  functions.push('function _describeUncaught(%thrown: Object): String {\n  Return "thrown"\n}');
  expect(linesOf(emit(functions.join('\n')).replaceAll(/^import .*/gm, ''))).toEqual([]);
});

test('every intrinsic can be interpreted', () => {
  // The interpreter prepares a whole function when it is entered, so the branch need not be taken.
  const uses = [...intrinsicsByName.values()].map(
    ({ name, inputs }) => `Intrinsic ${name} ${inputs.map(() => '%none')}`,
  );
  const { module } = parseIr(`rir 1\nfunction main(): void {\nBranch false, dead, end
dead:\n%none = Refine Never null\n${uses.join('\n')}\nJump end\nend:\nReturn null\n}`);
  expect(interpret(module)).toMatchObject({ diagnostics: [], ending: { kind: 'finished' } });
});

test('nested arithmetic keeps its meaning through folding and printing', () => {
  const rows = [...intrinsicsByName.values()].filter(
    ({ name, inputs, result }) =>
      /^(int|num)\./.test(name) && [...inputs, result].every((kind) => /int|num/.test(kind)),
  );
  const leaf = fc.constantFrom(0, -0, 1, -1, 31, 255, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 5, -(2 ** 31));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 4 }, leaf, tie('node'), tie('node'), tie('node')),
    node: fc.tuple(fc.constantFrom(...rows), tie('tree'), tie('tree')),
  }));
  fc.assert(
    fc.property(tree, (root) => {
      const lines = [];
      const visit = (node) => {
        if (typeof node === 'number') return { text: Object.is(node, -0) ? '-0' : `${node}`, value: node };
        const [row, ...children] = node;
        const inputs = children.slice(0, row.inputs.length).map(visit);
        lines.push(`%v${lines.length}: int = Intrinsic ${row.name} ${inputs.map(({ text }) => text)}`);
        return { text: `%v${lines.length - 1}`, value: row.evaluate(...inputs.map(({ value }) => value)) };
      };
      const { text, value } = visit(root);
      const code = emit(`function main(): void {\n${lines.join('\n')}\nCall show ${text}\nReturn null\n}
function show(%x: String): void {\nIntrinsic io.print %x\nReturn null\n}`);
      expect(linesOf(code)).toEqual([value]);
    }),
    { seed: 1, numRuns: 400 },
  );
});
