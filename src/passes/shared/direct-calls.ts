import type { IrFunction } from '../../ir/function.ts';
import type { InstructionOf } from '../../ir/instruction.ts';
import { Call, type CallMethod, Refine } from '../../ir/ops/index.ts';
import type { PassContext } from '../framework/context.ts';
import { instanceBound } from './type-bounds.ts';

/** Gives the direct call that took the place of `call`, if one did. */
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
