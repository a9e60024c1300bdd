import { type Block, blockOf } from '../../../ir/block.ts';
import type { Instruction, InstructionOf } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { runtimeIntrinsics } from '../../../ir/intrinsics/runtime.ts';
import { type Branch, type Guard, Intrinsic, Rethrow, Throw, Unreachable } from '../../../ir/ops/index.ts';
import { isGuarded, primitiveOf } from '../../../ir/values.ts';
import { applies } from '../../shared/matching.ts';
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
  if (!applies(condition, languageIntrinsics.not)) return false;
  return s.rewrite(branch, 'swapping the two ways saves a negation', (edit) => {
    edit.setInput(branch, 0, condition.input(0));
    edit.reshape(block.function, () => void block.swapSuccessors());
  });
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
    (op === Intrinsic && data.intrinsic === runtimeIntrinsics.throwWithTrace)
  );
}

function isNeverReached(block: Block): boolean {
  return block.first?.op === Unreachable;
}
