/** Folds branches, cuts off what never runs, and tidies the blocks that are left. */

import type { Block, Branch, Editor, Instruction, InstructionOf, IrFunction } from 'reifold/passes';
import {
  applies,
  blockOf,
  canMerge,
  Guard,
  Intrinsic,
  intrinsics,
  isGuarded,
  Jump,
  loopHeaders,
  phiInputs,
  primitiveOf,
  Rethrow,
  Throw,
  Unreachable,
  valueOnEdge,
} from 'reifold/passes';
import type { Simplifier } from './simplifier.ts';

export function foldBranch(branch: InstructionOf<typeof Branch>, s: Simplifier): boolean {
  const block = blockOf(branch);
  const [condition] = branch.inputs;
  const keep = (index: number, reason: string): boolean =>
    s.cut(branch, reason, (edit) => edit.keepOnlyEdge(block, block.successor(index)));

  const known = primitiveOf(condition);
  if (typeof known === 'boolean') return keep(known ? 0 : 1, `the condition is always ${known}`);
  const dead = block.successors.findIndex(isNeverReached);
  if (dead >= 0) return keep(1 - dead, 'the other way is never taken');
  if (!applies(condition, intrinsics['bool.not'])) return false;
  return s.rewrite(branch, 'swapping the two ways saves a negation', (edit) =>
    edit.setBranch(block, condition.input(0), block.successor(1), block.successor(0)),
  );
}

export function dropIdleGuard(guard: InstructionOf<typeof Guard>, s: Simplifier): boolean {
  if (guard.previous && isGuarded(guard.previous)) return false;
  const block = blockOf(guard);
  return s.cut(guard, 'nothing here can throw', (edit) => edit.keepOnlyEdge(block, block.successor(0)));
}

/** Deletes what follows an instruction that never completes. */
export function cutAfterDeadEnd(instruction: Instruction, s: Simplifier): boolean {
  const following = isGuarded(instruction)
    ? blockOf(instruction).successor(0).firstAfterPhis
    : instruction.next;
  if (!following || following.is(Unreachable)) return false;
  return s.cut(following, 'what comes before never completes', (edit) => edit.cutFrom(following));
}

/** A throw, or an instruction whose result can have no value. */
export function neverCompletes(instruction: Instruction): boolean {
  const { op, type, data } = instruction;
  if (type.kind === 'Never') return op.hasResult && !op.isPhi;
  return (
    op === Throw ||
    op === Rethrow ||
    (op === Intrinsic && data.intrinsic === intrinsics['exception.throwWithTrace'])
  );
}

function isNeverReached(block: Block): boolean {
  return block.first?.op === Unreachable;
}

/** Joins each block with a successor that has no other way in. */
export function mergeBlocks(fn: IrFunction, s: Simplifier): void {
  for (const block of fn.blocks()) {
    if (!canMerge(block)) continue;
    const merge = (edit: Editor): void => edit.mergeBlocks(block);
    while (s.reshape(block.terminator, 'the next block has no other way in', merge) && canMerge(block));
  }
}

/**
 * Sends edges past the blocks that only pass values on. It leaves those next to a loop's header, so that
 * a loop keeps one way in and one way back.
 */
export function skipEmptyBlocks(fn: IrFunction, s: Simplifier): void {
  const empty = fn.blocks().filter((block) => block.firstAfterPhis?.op === Jump);
  if (empty.length === 0) return;
  const headers = loopHeaders(fn);
  // Last first, so that the edges into a nest of joins move once each.
  for (const block of empty.reverse()) {
    if (block.firstAfterPhis?.op !== Jump || headers.has(block)) continue;
    const target = block.successor(0);
    if (headers.has(target)) continue;
    const onlyPassesOn = block
      .phis()
      .every(({ usedBy }) => usedBy.every((user) => user.op.isPhi && user.block === target));
    if (!onlyPassesOn) continue;
    for (const from of [...block.predecessors]) if (from.last?.op !== Guard) skip(from, block, target, s);
  }
}

function skip(from: Block, block: Block, target: Block, s: Simplifier): void {
  if (!from.successors.includes(target)) {
    s.reshape(from.terminator, 'the next block only jumps on', (edit) =>
      edit.redirectEdge(from, block, target),
    );
    return;
  }
  const passed = phiInputs(block, target).map((value) => valueOnEdge(value, from, block));
  if (phiInputs(from, target).every((value, index) => value === passed[index])) {
    s.reshape(from.terminator, 'both ways do the same', (edit) => edit.keepOnlyEdge(from, target));
  }
}
