/** Rewrites that several passes make, each for its own reasons. */

import type { IrFunction } from '../ir/function.ts';
import type { Instruction, InstructionOf, Value } from '../ir/instruction.ts';
import type { CallMethod } from '../ir/ops/index.ts';
import { As, Call, NullCheck, Refine } from '../ir/ops/index.ts';
import { formatType } from '../ir/types/format.ts';
import { instanceBound } from '../ir/types/narrowing.ts';
import { constantTypeOf } from '../ir/values.ts';
import type { PassContext } from './framework/context.ts';
import type { Editor } from './framework/editor/index.ts';

/** Calls a method directly if the class hierarchy leaves it one target. Gives the direct call that took the place of `call`, if one did. */
export function devirtualizeCall(
  call: InstructionOf<typeof CallMethod>,
  cx: PassContext,
): InstructionOf<typeof Call> | undefined {
  const targets = cx.hierarchy.targetsOf(call);
  const [target] = targets;
  if (target && targets.size === 1) return callDirectly(call, target, `only ${target.name} can be meant`, cx);
  if (target) cx.missed(call, `'${call.data.selector.name}' has ${targets.size} possible targets`);
  return undefined;
}

/** For a call that is known to reach only `target`. It refines the receiver to that function's class. */
export function callDirectly(
  call: InstructionOf<typeof CallMethod>,
  target: IrFunction,
  reason: string,
  cx: PassContext,
): InstructionOf<typeof Call> | undefined {
  let direct: InstructionOf<typeof Call> | undefined;
  cx.rewrite(call, reason, (edit) => {
    const [receiver, ...rest] = call.inputs;
    const declared = target.receiver?.type;
    const type =
      declared?.kind === 'Interface' ? instanceBound(cx.types, receiver.type, declared.class) : undefined;
    const fits = !type || cx.types.isSubtype(receiver.type, type);
    const self = fits ? receiver : edit.insert(call, Refine, { type }, [receiver]);
    const made = edit.replaceWith(call, Call, { function: target }, [self, ...rest]);
    if (made.is(Call)) direct = made;
  });
  return direct;
}

/** For an `As` that only null can fail. Its message still names the type that the cast was written with. */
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
