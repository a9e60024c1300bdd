import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { interpret } from '../../src/ir/interpreter/index.ts';
import { printModule } from '../../src/ir/text/index.ts';
import { emit, linesOf, verified } from './helpers.ts';
import { randomModule } from './random-graphs.ts';

const graphs = fc
  .noShrink(fc.infiniteStream(fc.noBias(fc.nat())))
  .map((stream) => randomModule((bound) => stream.next().value % bound));

test('any reducible graph runs as the interpreter runs it', () => {
  fc.assert(
    fc.property(graphs, (text) => {
      const module = verified(text);
      const expected = [];
      expect(interpret(module, { print: (line) => expected.push(line) }).kind).toBe('finished');
      expect(linesOf(emitJavaScript(module).code)).toEqual(expected);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('the output is the same after a trip through text', () => {
  fc.assert(
    fc.property(graphs, (text) => {
      expect(emit(printModule(verified(text)))).toBe(emit(text));
    }),
    { seed: 2, numRuns: 60 },
  );
});

test('a counted loop is a `for`, and its swap is a parallel move', () => {
  const code = emit(`
root function fibonacci(%n: int): int {
b0:
  Jump b1
b1:
  %a: int = Phi b0: 0, b2: %b
  %b: int = Phi b0: 1, b2: %sum
  %i: int = Phi b0: 0, b2: %next
  %more = Intrinsic num.less %i, %n
  Branch %more, b2, b3
b2:
  %sum: int = Intrinsic num.add %a, %b
  %next: int = Intrinsic num.add %i, 1
  Jump b1
b3:
  Return %a
}`);
  expect(code).toMatchInlineSnapshot(`
    "function fibonacci(n) {
      let a = 0;
      let b = 1;
      for (let i = 0; i < n; i++) {
        const sum = a + b;
        a = b;
        b = sum;
      }
      return a;
    }
    "
  `);
});

test('a handler that heads a loop keeps its phi until the next throw', () => {
  const code = emit(`
function main(): void {
b0:
  Throw 0
  Guard b1, b2
b1:
  Unreachable
b2:
  %n: int = Phi b0: 1, b3: %next
  %exception = Catch
  %next: int = Intrinsic num.add %n, 1
  Jump b3
b3:
  Call failBelowThree %n
  Guard b4, b2
b4:
  %text = Intrinsic num.toString %n
  Intrinsic io.print %text
  Return null
}
function failBelowThree(%n: int): void {
b0:
  %low = Intrinsic num.less %n, 3
  Branch %low, b1, b2
b1:
  Throw %n
  Unreachable
b2:
  Return null
}`);
  expect(linesOf(code)).toEqual(['3']);
});

const repeat = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join('\n');

test('a ladder of 3,000 rungs with a join for each stays shallow', () => {
  const rungs = 3000;
  const code = emit(`
function pick(%x: int): int {
${repeat(rungs, (i) => `test${i}:\n%c${i} = Intrinsic identical %x, ${i}\nBranch %c${i}, join${i}, test${i + 1}`)}
test${rungs}:
  Jump join${rungs}
join${rungs}:
  %r${rungs}: int = Intrinsic num.negate %x
  Jump join${rungs - 1}
${repeat(rungs, (i) => `join${i}:\n%r${i}: int = Phi test${i}: ${2 * i}, join${i + 1}: %r${i + 1}\n${i ? `Jump join${i - 1}` : 'Return %r0'}`)}
}
function main(): void {
  %picked: int = Call pick 2999
  %text = Intrinsic num.toString %picked
  Intrinsic io.print %text
  Return null
}`);
  expect(linesOf(code)).toEqual(['5998']);
  expect(code).not.toMatch(/^ {12}/m);
});

test('a huge function shares its variables', () => {
  const steps = 3000;
  const code = emit(`
function main(): void {
  %v0: int = Intrinsic num.add 0, 1
${repeat(steps, (i) => `%v${i + 1}: int = Intrinsic int.or %v${i}, %v${i}`)}
  %text = Intrinsic num.toString %v${steps}
  Intrinsic io.print %text
  Return null
}`);
  expect(linesOf(code)).toEqual(['1']);
  expect(new Set(code.match(/\bv\d+/g)).size).toBeLessThan(5);
});
