import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FunctionBuilder } from '../../src/ir/builder/index.ts';
import { IrFunction } from '../../src/ir/function.ts';
import { numberIntrinsics } from '../../src/ir/intrinsics/numbers.ts';
import { Module } from '../../src/ir/module.ts';
import { NullCheck, Phi } from '../../src/ir/ops/index.ts';
import { printFunction } from '../../src/ir/text/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';

/** Builds and verifies `f(n: int): int`. */
function build(body) {
  const module = new Module();
  const fn = new IrFunction(module, 'f', 'plain', module.types.int);
  module.functions.set(fn.name, fn);
  const b = new FunctionBuilder(module, fn);
  body(b, b.addParameter({ role: 'value', name: 'n', type: module.types.int }));
  b.finish();
  expect(verifyModule(module, { isUnlinked: true })).toEqual([]);
  return { fn, text: () => printFunction(module, fn) };
}

const add = (b, left, right) => b.intrinsic(numberIntrinsics.add, [left, right], b.types.int);
const less = (b, left, right) => b.intrinsic(numberIntrinsics.less, [left, right]);

function variable(b, name, value) {
  const made = b.newVariable(name, b.types.int);
  b.write(made, value);
  return made;
}

function loopWhile(b, condition, body) {
  const [inside, after] = [b.newBlock(), b.newBlock()];
  const header = b.enterLoop();
  b.branch(condition(), inside, after);
  b.enter(inside);
  body(after);
  b.jump(header);
  b.enter(after);
}

describe('FunctionBuilder', () => {
  it('gives a phi only to the variables that a loop changes', () => {
    const { text } = build((b, n) => {
      const [limit, i] = [variable(b, 'limit', n), variable(b, 'i', b.constant(0))];
      loopWhile(
        b,
        () => less(b, b.read(i), b.read(limit)),
        () => b.write(i, add(b, b.read(i), b.constant(1))),
      );
      b.return(b.read(i));
    });
    expect(text()).toMatchInlineSnapshot(`
      "function f(%n: int): int {
      b0:
        Jump b1
      b1:
        %i: int = Phi b0: 0, b2: %i.2
        %1 = Intrinsic num.less %i, %n
        Branch %1, b2, b3
      b2:
        %i.2: int = Intrinsic num.add %i, 1
        Jump b1
      b3:
        Return %i
      }
      "
    `);
  });

  it('guards each throwing instruction, and shows the handler the values at the throw', () => {
    const { text } = build((b, n) => {
      const step = variable(b, 'step', b.constant(1));
      b.emit(NullCheck, {}, [n]);
      const handler = b.newBlock();
      b.handler = handler;
      b.emit(NullCheck, {}, [n]);
      b.write(step, b.constant(2));
      b.emit(NullCheck, {}, [n]);
      b.handler = undefined;
      b.return(n);
      b.enterHandler(handler);
      b.return(b.read(step));
    });
    expect(text()).toMatchInlineSnapshot(`
      "function f(%n: int): int {
      b0:
        %1 = NullCheck %n
        Jump b1
      b1:
        %2 = NullCheck %n
        Guard b2, b4
      b2:
        %3 = NullCheck %n
        Guard b3, b4
      b3:
        Return %n
      b4:
        %step: int = Phi b1: 1, b2: 2
        %4 = Catch
        Return %step
      }
      "
    `);
  });

  it('drops unreachable code', () => {
    const { text } = build((b, n) => {
      b.when(b.constant(false), () => b.return(add(b, n, n)));
      b.return(n);
      b.when(less(b, n, n), () => b.return(b.constant(1)));
    });
    expect(text()).toMatchInlineSnapshot(`
      "function f(%n: int): int {
      b0:
        Jump b1
      b1:
        Return %n
      }
      "
    `);
  });

  it('emits a type anew for each use, and a repeated variable once', () => {
    const { text } = build((b, n) => {
      const { types } = b;
      const T = types.newVariable('T');
      b.function.parameters.length = 0;
      b.addTypeParameter(T);
      b.function.parameters.push(n);
      const type = types.tuple([T.type, types.list(T.type)]);
      b.typeValue(type);
      b.descriptor(types.list(type));
      b.return(n);
    });
    expect(text()).toMatchInlineSnapshot(`
      "function f(type %T: T, %n: int): int {
        %1 = TypeInfoExpression COMPLETE ($0, List<$0>) %T
        %2 = TypeInfoExpression COMPLETE ($0, List<$0>) %T
        %3 = TypeInfoExpression INSTANCE List %2
        Return %n
      }
      "
    `);
  });

  it('looks a variable up through 10,000 branches', () => {
    const { fn } = build((b, n) => {
      const [kept, changed] = [variable(b, 'kept', n), variable(b, 'changed', n)];
      for (let i = 0; i < 10_000; i++) {
        b.when(less(b, n, b.constant(i)), () => b.write(changed, b.constant(i)));
      }
      b.return(add(b, b.read(kept), b.read(changed)));
    });
    const names = [...fn.instructionsOf(Phi)].map(({ name }) => name);
    expect(names).toEqual(Array(10_000).fill('changed'));
  });

  it('leaves valid SSA with no trivial phi, whatever the nesting', () => {
    const slot = fc.nat(2);
    const { block } = fc.letrec((tie) => ({
      block: fc.array(tie('statement'), { maxLength: 4 }),
      statement: fc.oneof(
        { maxDepth: 4 },
        fc.tuple(fc.constantFrom('copy', 'add', 'break'), slot, slot),
        fc.tuple(fc.constantFrom('if', 'while'), slot, tie('block')),
      ),
    }));
    const property = fc.property(block, (program) => {
      const { fn } = build((b, n) => {
        const slots = ['x', 'y', 'z'].map((name) => variable(b, name, n));
        const run = (statements, exit) => {
          for (const [kind, first, second] of statements) {
            const condition = () => less(b, b.read(slots[first]), n);
            if (kind === 'copy') b.write(slots[first], b.read(slots[second]));
            if (kind === 'add') b.write(slots[first], add(b, b.read(slots[second]), n));
            if (kind === 'break' && exit) b.jump(exit);
            if (kind === 'if') b.when(condition(), () => run(second, exit));
            if (kind === 'while') loopWhile(b, condition, (after) => run(second, after));
          }
        };
        run(program, undefined);
        b.return(slots.map((one) => b.read(one)).reduce((sum, value) => add(b, sum, value)));
      });
      for (const phi of fn.instructionsOf(Phi)) {
        expect(new Set(phi.inputs.filter((input) => input !== phi)).size).toBeGreaterThan(1);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
