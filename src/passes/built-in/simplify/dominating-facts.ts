/**
 * Decides conditions and checks from the branches and checks that every path to them has passed.
 *
 *   c = Is x int
 *   Branch c yes no
 *   yes: y = As x num        // becomes a Refine, which keeps its users in this block
 */

import type { Block, BranchFacts, Fact, Instruction, IrFunction, Value } from 'reifold/passes';
import {
  As,
  Branch,
  branchFacts,
  decideIdentical,
  decideIs,
  Intrinsic,
  Is,
  intrinsics,
  NullCheck,
  unrefined,
} from 'reifold/passes';
import type { Simplifier } from './simplifier.ts';

const MOST_FACTS = 12;

export function useDominatingFacts(fn: IrFunction, s: Simplifier): void {
  if (!testsSomethingTwice(fn)) return;
  const facts = s.cx.get(branchFacts, fn);
  for (const block of fn.blocks()) {
    for (let next = block.firstAfterPhis; next; ) {
      const instruction = next;
      next = instruction.next;
      if (isTest(instruction) && decideTest(instruction, facts, s)) continue;
      if (instruction.inputs.length > 0) useKnownConditions(instruction, block, facts, s);
    }
    for (const successor of block.successors) {
      if (successor.first?.op.isPhi) passKnownConditions(block, successor, facts, s);
    }
  }
}

function isTest({ op, data }: Instruction): boolean {
  return (
    op === Is ||
    op === As ||
    op === NullCheck ||
    (op === Intrinsic && data.intrinsic === intrinsics.identical)
  );
}

/** Most functions do not, and are not worth an analysis. */
function testsSomethingTwice(fn: IrFunction): boolean {
  const tested = new Set<Value>();
  for (const block of fn.blocks()) {
    for (let next = block.first; next; next = next.next) {
      const isBranch = next.op === Branch;
      if (!isBranch && !isTest(next)) continue;
      if (isBranch && mayBeKnown(next.input(0))) return true;
      for (let index = next.op === Intrinsic ? 1 : 0; index >= 0; index--) {
        const subject = unrefined(next.input(index));
        if (subject.kind !== 'constant' && tested.has(subject)) return true;
        tested.add(subject);
      }
    }
  }
  return false;
}

function decideTest(test: Instruction, facts: BranchFacts, s: Simplifier): boolean {
  const { op } = test;
  const value = test.input(0);
  const other = test.inputs[1] ?? s.constants.type(s.types.object);
  const known = facts.about(value, test, MOST_FACTS);
  if (op === Intrinsic) {
    const holds =
      areIdentical(value, other, known, s) ??
      areIdentical(other, value, facts.about(other, test, MOST_FACTS), s);
    return holds !== undefined && s.fold(test, holds, 'an earlier test decides it');
  }
  const holds = known.length > 0 ? decideIs(s.cx, value, other, known) : undefined;
  if (op === Is) return holds !== undefined && s.fold(test, holds, 'an earlier test decides it');
  return holds === true && s.replace(test, value, 'an earlier test proves it');
}

function areIdentical(
  value: Value,
  other: Value,
  known: readonly Fact[],
  { cx, types, constants }: Simplifier,
): boolean | undefined {
  const wanted = unrefined(other);
  for (const { relation, operand, holds } of known) {
    if (relation !== 'identical') continue;
    if (operand === wanted) return holds;
    if (holds && operand.kind === 'constant' && wanted.kind === 'constant')
      return decideIdentical(cx, operand, wanted);
  }
  return wanted === constants.null && known.length > 0
    ? decideIs(cx, value, constants.type(types.null), known)
    : undefined;
}

function useKnownConditions(instruction: Instruction, block: Block, facts: BranchFacts, s: Simplifier): void {
  const { inputs } = instruction;
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index];
    if (input?.type === s.types.bool && mayBeKnown(input))
      setCondition(instruction, index, facts.outcomeIn(facts.about(input, block, MOST_FACTS)), s);
  }
}

function passKnownConditions(block: Block, successor: Block, facts: BranchFacts, s: Simplifier): void {
  for (let phi = successor.first; phi?.op.isPhi; phi = phi.next) {
    if (phi.type !== s.types.bool) continue;
    const index = successor.predecessors.indexOf(block);
    const input = phi.input(index);
    if (mayBeKnown(input))
      setCondition(phi, index, facts.outcomeIn(facts.onEdge(input, block, successor, MOST_FACTS)), s);
  }
}

/** Most conditions serve one instruction alone, so no earlier branch has tested them. */
function mayBeKnown(condition: Value): boolean {
  return condition.kind !== 'constant' && (condition.usedBy.length > 1 || unrefined(condition) !== condition);
}

function setCondition(user: Instruction, index: number, holds: boolean | undefined, s: Simplifier): void {
  if (holds === undefined) return;
  s.rewrite(user, `an earlier branch found the condition ${holds}`, (edit) =>
    edit.setInput(user, index, s.constants.primitive(holds)),
  );
}
