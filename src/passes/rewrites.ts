/** Rewrites that several passes make, each for its own reasons. */

import type { IrFunction } from '../ir/function.ts';
import type { Instruction, InstructionOf, Value } from '../ir/instruction.ts';
import type { CallMethod } from '../ir/ops/index.ts';
import { As, Call, NullCheck, Refine, TypeInfoExpression, TypeInfoReadVariable } from '../ir/ops/index.ts';
import { formatType } from '../ir/types/format.ts';
import { instanceBound } from '../ir/types/narrowing.ts';
import type { TypeStore } from '../ir/types/store.ts';
import { constantTypeOf } from '../ir/values.ts';
import { memoized } from '../support/memoized.ts';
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

/** What a run-time type is built from: the values at which its expressions and reads of variables end. */
export function sourcesOfType(type: Value): Set<Value> {
  const parts = new Set([type]);
  for (const part of parts) if (isBuilt(part)) for (const input of part.inputs) parts.add(input);
  return new Set([...parts].filter((part) => !isBuilt(part) && part.kind !== 'constant'));
}

/**
 * Builds a run-time type again before `position`, from `replacementOf` each of its sources. That must be the same
 * value, for an object is taken to be of the class whose variable is read.
 */
export function rebuildType(
  edit: Editor,
  types: TypeStore,
  type: Value,
  position: Instruction,
  replacementOf: (source: Value) => Value = (source) => source,
): Value {
  const copies = new Map<Value, Value>();
  const pending = [type];
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const missing = isBuilt(next) ? next.inputs.filter((input) => !copies.has(input)) : [];
    if (missing.length > 0) pending.push(...missing);
    else memoized(copies, next, () => copyOf(next));
    if (missing.length === 0) pending.pop();
  }
  return copies.get(type) ?? type;

  function copyOf(part: Value): Value {
    if (!isBuilt(part)) return part.kind === 'constant' ? part : replacementOf(part);
    const owner = part.data.variable?.owner;
    const inputs = part.inputs.map((input) => {
      const copy = copies.get(input) ?? input;
      if (owner) return edit.refine(position, copy, types.rawType(owner));
      return input.kind === 'constant' ? copy : edit.refine(position, copy, types.type);
    });
    const copy = edit.insert(position, part.op, part.data, inputs, part.type);
    copy.name = part.name;
    return copy;
  }
}

function isBuilt(value: Value): value is Instruction {
  return value.is(TypeInfoExpression) || value.is(TypeInfoReadVariable);
}

function targetOf(cast: Instruction): string | undefined {
  // Where the type is computed, the result's type spells it, unless that is left open or the cast never returns.
  const stated = cast.type.kind === 'Dynamic' || cast.type.kind === 'Never' ? undefined : cast.type;
  const type = constantTypeOf(cast.input(1)) ?? stated;
  return cast.data.target ?? (type && formatType(type));
}
