/**
 * Casts a `T?` to `T` without a type test for any value but null.
 *
 *   y = As x T        // becomes: if x is null, As null T; then y = Refine T x
 */
import { blockOf } from '../../../ir/block.ts';
import { Instruction, type InstructionOf } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { As, Branch, Guard, Intrinsic } from '../../../ir/ops/index.ts';
import type { Simplifier } from './simplifier.ts';

export function checkNullAlone(check: InstructionOf<typeof As>, s: Simplifier): boolean {
  const { types, constants } = s;
  const block = blockOf(check);
  if (block.last?.op === Guard) return false;
  const [value, type] = check.inputs;
  s.needsWholeSweep = true;
  return s.reshape(check, 'only null needs the type to be tested', (edit) => {
    const isNull = edit.insert(check, Intrinsic, { intrinsic: languageIntrinsics.identical }, [
      value,
      constants.null,
    ]);
    const rest = block.function.newBlock();
    edit.reshape(block.function, () => {
      while (isNull.next) rest.insert(isNull.next);
      block.giveSuccessorsTo(rest);
      block.insert(new Instruction(Branch, {}, [isNull], types.void, check.span));
      block.addSuccessor(rest);
      return [];
    });
    const whenNull = edit.splitEdge(block, rest);
    edit.reshape(block.function, () => void block.addSuccessor(rest));
    edit.insert(whenNull.terminator, As, check.data, [constants.null, type]);
    edit.replace(check, value);
  });
}
