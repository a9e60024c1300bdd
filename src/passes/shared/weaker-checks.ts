// Puts a cheaper check in the place of a cast. Its message still names the type that the cast was written with.
import type { Instruction, Value } from '../../ir/instruction.ts';
import { As, NullCheck } from '../../ir/ops/index.ts';
import { formatType } from '../../ir/types/format.ts';
import { constantTypeOf } from '../../ir/values.ts';
import type { Editor } from '../framework/editor.ts';

export function weakenToNullCheck(edit: Editor, cast: Instruction): void {
  edit.replaceWith(cast, NullCheck, { target: targetOf(cast) }, [cast.input(0)]);
}

/** Has an `Is` or an `As` test another type, which gives the same answers. */
export function weakenToType(edit: Editor, test: Instruction, type: Value): void {
  if (test.is(As)) edit.replaceWith(test, As, { target: targetOf(test) }, [test.input(0), type]);
  else edit.setInput(test, 1, type);
}

function targetOf(cast: Instruction): string | undefined {
  // Where the type is computed, the result's type spells it, unless that is left open or the cast never returns.
  const stated = cast.type.kind === 'Dynamic' || cast.type.kind === 'Never' ? undefined : cast.type;
  const type = constantTypeOf(cast.input(1)) ?? stated;
  return cast.data.target ?? (type && formatType(type));
}
