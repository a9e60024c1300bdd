/**
 * Leads an edge past a type test that the tests on the way to that edge have answered. This turns the
 * cases of a `switch`, which are lowered one after another, into a decision tree.
 *
 *   a: Branch (Is r Both) b next
 *   b: Branch (Is left Ok) found next      // `b` now fails to `no`
 *   next: Branch (Is r Err) yes no
 *
 * Nothing is copied, so a block is passed only if it holds no more than the test.
 */
import type { DominatorTree } from '../../../ir/analysis/dominators.ts';
import type { Block } from '../../../ir/block.ts';
import type { InstructionOf, Value } from '../../../ir/instruction.ts';
import { Branch, Is } from '../../../ir/ops/index.ts';
import { unrefined } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { loopHeaders, phiInputs } from './blocks.ts';
import type { Simplifier } from './simplifier.ts';
import { decideIs, type PassedTest } from './type-tests.ts';

/** Each edge may pass each test, and jumps that cross nest in the output, so longer ladders stay. */
const MOST_TESTS = 64;

type Test = InstructionOf<typeof Is>;

/** The tests that control has been through, the latest first. */
interface Outcome extends PassedTest {
  readonly subject: Value;
  readonly earlier: Outcome | undefined;
}

export function skipRepeatedTests(s: Simplifier): void {
  const blocks = s.blocks();
  const joins = blocks.filter((block) => block.predecessors.length > 1 && loneTestOf(block));
  if (joins.length === 0 || joins.length > MOST_TESTS) return;
  const headers = loopHeaders(blocks);
  // Taken before any edge moves. They stay true, since the same runs reach each block.
  const outcomes = outcomesAtBlocks(s.cx.dominators(at(blocks, 0).function));
  for (const block of joins) {
    const test = headers.has(block) ? undefined : loneTestOf(block);
    if (!test) continue;
    for (const from of [...block.predecessors]) {
      if (block.predecessors.length === 1) break;
      const known = outcomesOnEdge(from, block, outcomes.get(from));
      const holds = answer(test, known, s);
      if (holds === undefined) continue;
      const target = block.successor(holds ? 0 : 1);
      s.needsWholeSweep = true;
      s.reshape(test, `on one way in, earlier tests show that it is ${holds}`, (edit) => {
        const passed = phiInputs(block, target);
        const detour = edit.splitEdge(from, block);
        outcomes.set(detour, known);
        edit.reshape(block.function, () => {
          detour.redirect(block, target);
          for (const [index, phi] of target.phis().entries()) phi.addInput(at(passed, index));
          return [];
        });
      });
    }
  }
}

function testEnding({ terminator }: Block): Test | undefined {
  const condition = terminator.is(Branch) ? terminator.input(0) : undefined;
  return condition?.is(Is) && condition.input(1).kind === 'constant' ? condition : undefined;
}

/** The test that a block branches on, if it defines nothing that is needed after it. */
function loneTestOf(block: Block): Test | undefined {
  const test = testEnding(block);
  const isAlone =
    block.first === block.last ||
    (block.first === test && test?.next === block.last && test?.usedBy.length === 1);
  return isAlone ? test : undefined;
}

function outcomesAtBlocks(dominators: DominatorTree): Map<Block, Outcome | undefined> {
  const outcomes = new Map<Block, Outcome | undefined>();
  for (const block of dominators.blocks) {
    const parent = dominators.parentOf(block);
    if (!parent) continue;
    const above = outcomes.get(parent);
    outcomes.set(block, block.predecessors.length === 1 ? outcomesOnEdge(parent, block, above) : above);
  }
  return outcomes;
}

function outcomesOnEdge(from: Block, to: Block, earlier: Outcome | undefined): Outcome | undefined {
  const test = testEnding(from);
  if (!test) return earlier;
  return { subject: unrefined(test.input(0)), type: test.input(1), holds: from.successor(0) === to, earlier };
}

function answer(test: Test, known: Outcome | undefined, s: Simplifier): boolean | undefined {
  const [value, type] = test.inputs;
  const passed: PassedTest[] = [];
  for (let outcome = known, steps = 0; outcome && steps < MOST_TESTS; outcome = outcome.earlier, steps++) {
    if (outcome.subject === unrefined(value)) passed.push(outcome);
  }
  return passed.length > 0 ? decideIs(s.cx, value, type, passed) : undefined;
}
