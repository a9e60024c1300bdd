import type { Block } from '../../../ir/block.ts';
import { needsGuard } from '../../../ir/effects.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Guard, Jump } from '../../../ir/ops/index.ts';
import { at } from '../../../support/fault.ts';
import type { Simplifier } from './simplifier.ts';

/** Joins each block with a successor that has no other way in. */
export function mergeBlocks(s: Simplifier): void {
  for (const block of s.blocks()) while (block.last?.op === Jump && absorbSuccessor(block, s));
}

function absorbSuccessor(block: Block, s: Simplifier): boolean {
  const successor = block.successor(0);
  if (successor.predecessors.length > 1 || successor.first?.op.isPhi) return false;
  // A guarded instruction must be the only one in its block that can throw or overflow.
  if (successor.last?.op === Guard && block.instructions().some(({ effects }) => needsGuard(effects))) {
    return false;
  }
  return s.reshape(block.terminator, 'the next block has no other way in', (edit) => {
    edit.remove(block.terminator);
    edit.reshape(block.function, () => {
      for (const instruction of successor.instructions()) block.insert(instruction);
      block.removeSuccessor(successor);
      successor.giveSuccessorsTo(block);
      return [];
    });
  });
}

/**
 * Sends edges past the blocks that only pass values on. It leaves those next to a loop's header, so that
 * a loop keeps one way in and one way back.
 */
export function skipEmptyBlocks(s: Simplifier): void {
  const blocks = s.blocks();
  const headers = loopHeaders(blocks);
  // Last first, so that the edges into a nest of joins move once each.
  for (const block of blocks.toReversed()) {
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
  const passed = phiInputs(block, target).map((value) => valueOnEdge(value, from, block));
  if (!from.successors.includes(target)) {
    s.reshape(from.terminator, 'the next block only jumps on', (edit) =>
      edit.reshape(from.function, () => {
        from.redirect(block, target);
        for (const [index, phi] of target.phis().entries()) phi.addInput(at(passed, index));
        return [block];
      }),
    );
  } else if (phiInputs(from, target).every((value, index) => value === passed[index])) {
    s.reshape(from.terminator, 'both ways do the same', (edit) => edit.keepOnlyEdge(from, target));
  }
}

/** What an edge gives to each phi of `to`. */
export function phiInputs(from: Block, to: Block): Value[] {
  const index = to.predecessors.indexOf(from);
  return to.phis().map((phi) => phi.input(index));
}

/** What `value` is when `block` is entered from `from`: it differs only for the block's phis. */
export function valueOnEdge(value: Value, from: Block, block: Block): Value {
  const isOwnPhi = value.kind === 'instruction' && value.op.isPhi && value.block === block;
  return isOwnPhi ? value.input(block.predecessors.indexOf(from)) : value;
}

/** Takes the blocks of a function in reverse postorder. */
export function loopHeaders(blocks: readonly Block[]): Set<Block> {
  const headers = new Set<Block>();
  const isPassed = new Uint8Array(at(blocks, 0).function.blockIdLimit);
  for (const block of blocks) {
    isPassed[block.id] = 1;
    for (const successor of block.successors) if (isPassed[successor.id]) headers.add(successor);
  }
  return headers;
}
