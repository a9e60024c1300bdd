/**
 * Jump threading: sends an edge straight to where a branch would send it, when the edge decides the condition.
 *
 *   join: c = Phi [a: false] [b: x]      // `a` now jumps to `no`
 *         Branch c yes no
 *
 * A loop's header is never passed, so the graph stays reducible.
 */

import type { Block, BranchFacts, Instruction, InstructionOf, IrFunction, Value } from 'reifold/passes';
import {
  at,
  Branch,
  branchFacts,
  decideIdentical,
  decideIs,
  foldIntrinsic,
  Intrinsic,
  Is,
  intrinsics,
  isObservable,
  loopHeaders,
  primitiveOf,
  Refine,
  unrefined,
  usesOutsideBlock,
  valueOnEdge,
} from 'reifold/passes';
import type { Simplifier } from './simplifier.ts';

const MOST_COPIED = 6;
/** Keeps the work for one copied value, and the phis that it needs, within a constant. */
const LONGEST_LIVE_RANGE = 48;
/** Each edge may pass each test, and jumps that cross nest in the output, so longer ladders stay. */
const MOST_TESTS = 64;

/** Threads the edges whose phi inputs decide a branch. Each gets its own copy of the few instructions before it. */
export function threadThroughPhis(fn: IrFunction, s: Simplifier): void {
  const joins = fn.blocks().filter(({ first, last }) => last?.op === Branch && first?.op.isPhi);
  if (joins.length === 0) return;
  const headers = loopHeaders(fn);
  let known: BranchFacts | undefined;
  const facts = (): BranchFacts => {
    known ??= s.cx.get(branchFacts, fn);
    return known;
  };
  for (const block of joins) {
    if (!block.first?.op.isPhi || headers.has(block)) continue;
    const body = block.instructions().slice(block.phis().length, -1);
    const isCheap = ({ effects }: Instruction): boolean => !isObservable(effects) && !effects.allocates;
    if (body.length > MOST_COPIED || !body.every(isCheap)) continue;
    for (const from of [...block.predecessors]) {
      if (block.predecessors.length === 1) break;
      const holds = conditionOnEdge(from, block, body, facts, s);
      if (holds === undefined) continue;
      if (![...block.phis(), ...body].every(isShortLived)) break;
      s.needsWholeSweep = true;
      s.reshape(block.terminator, `on one way in, the condition is always ${holds}`, (edit) => {
        const copy = edit.cloneRegion([block]).blockOf(block);
        edit.redirectEdge(from, block, copy);
        edit.keepOnlyEdge(copy, block.successor(holds ? 0 : 1));
        for (const phi of copy.phis()) edit.replace(phi, phi.input(0));
      });
    }
  }
}

function conditionOnEdge(
  from: Block,
  block: Block,
  body: readonly Instruction[],
  facts: () => BranchFacts,
  s: Simplifier,
): boolean | undefined {
  const known = new Map<Value, Value | undefined>();
  const onEdge = (value: Value): Value | undefined => {
    if (known.has(value)) return known.get(value);
    const incoming = valueOnEdge(value, from, block);
    const isTested =
      incoming.kind !== 'constant' &&
      incoming.usedBy.some(({ op, block: other }) => op === Branch && other !== block);
    const holds = isTested ? facts().outcomeIn(facts().onEdge(incoming, from, block)) : undefined;
    return holds === undefined ? incoming : s.constants.primitive(holds);
  };
  for (const instruction of body) {
    const inputs = instruction.inputs.map(onEdge);
    const areKnown = inputs.every((input) => input !== undefined);
    known.set(instruction, areKnown ? resultOf(instruction, inputs, s) : undefined);
  }
  const condition = onEdge(block.terminator.input(0));
  const holds = condition && primitiveOf(condition);
  return typeof holds === 'boolean' ? holds : undefined;
}

/** An existing value that the instruction would give on these inputs. */
function resultOf(instruction: Instruction, inputs: readonly Value[], s: Simplifier): Value | undefined {
  const constant = (holds: boolean | undefined): Value | undefined =>
    holds === undefined ? undefined : s.constants.primitive(holds);
  if (instruction.is(Refine)) return inputs[0];
  if (instruction.is(Is)) return constant(decideIs(s.cx, at(inputs, 0), at(inputs, 1)));
  if (!instruction.is(Intrinsic)) return undefined;
  const row = instruction.data.intrinsic;
  return row === intrinsics.identical
    ? constant(decideIdentical(s.cx, at(inputs, 0), at(inputs, 1)))
    : foldIntrinsic(s.cx.module, row, inputs.map(unrefined));
}

function isShortLived(definition: Instruction): boolean {
  const liveInto = new Set(usesOutsideBlock(definition).map(({ block }) => block));
  for (const block of liveInto) {
    for (const predecessor of block.predecessors)
      if (predecessor !== definition.block) liveInto.add(predecessor);
    if (liveInto.size > LONGEST_LIVE_RANGE) return false;
  }
  return true;
}

/**
 * Threads an edge past a type test that the tests on the way to that edge have answered. This turns the
 * cases of a `switch`, which are lowered one after another, into a decision tree.
 *
 *   a: Branch (Is r Both) b next
 *   b: Branch (Is left Ok) found next      // `b` now fails to `no`
 *   next: Branch (Is r Err) yes no
 *
 * Nothing is copied, so a block is passed only if it holds no more than the test.
 */
export function threadPastTests(fn: IrFunction, s: Simplifier): void {
  const joins = fn.blocks().filter((block) => block.predecessors.length > 1 && loneTestOf(block));
  if (joins.length === 0 || joins.length > MOST_TESTS) return;
  const headers = loopHeaders(fn);
  const facts = s.cx.get(branchFacts, fn);
  for (const block of joins) {
    const test = headers.has(block) ? undefined : loneTestOf(block);
    if (!test) continue;
    const [value, type] = test.inputs;
    for (const from of [...block.predecessors]) {
      if (block.predecessors.length <= 1) break;
      const known = facts.onEdge(value, from, block, MOST_TESTS);
      const holds = known.length > 0 ? decideIs(s.cx, value, type, known) : undefined;
      if (holds === undefined) continue;
      s.needsWholeSweep = true;
      s.reshape(test, `on one way in, earlier tests show that it is ${holds}`, (edit) =>
        edit.redirectEdge(edit.splitEdge(from, block), block, block.successor(holds ? 0 : 1)),
      );
    }
  }
}

/** The test that a block branches on, if the block defines nothing that is needed after it. */
function loneTestOf(block: Block): InstructionOf<typeof Is> | undefined {
  const { first, terminator } = block;
  const test = terminator.is(Branch) ? terminator.input(0) : undefined;
  if (!test?.is(Is) || test.input(1).kind !== 'constant') return undefined;
  return first === terminator || (first === test && test.next === terminator && test.usedBy.length === 1)
    ? test
    : undefined;
}
