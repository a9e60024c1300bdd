import type { IrFunction } from './function.ts';
import type { Instruction, InstructionOf, Value } from './instruction.ts';
import { Call, CallClosure, Closure } from './ops/index.ts';
import { closureParts, unrefined } from './values.ts';

/** A call whose target is known. */
export interface CallSite {
  readonly call: Instruction;
  readonly callee: IrFunction;
  /** One for each parameter of the callee. */
  readonly arguments: readonly Value[];
}

export interface KnownClosure {
  readonly function: IrFunction;
  readonly captures: readonly Value[];
}

/** For a `Call`, and for a `CallClosure` whose closure is a constant or is made in the same function. */
export function callSiteAt(call: Instruction): CallSite | undefined {
  if (call.is(Call)) return { call, callee: call.data.function, arguments: call.inputs };
  return call.is(CallClosure) ? closureCallSite(call) : undefined;
}

export function knownClosure(value: Value): KnownClosure | undefined {
  const origin = unrefined(value);
  if (origin.is(Closure)) return { function: origin.data.function, captures: closureParts(origin).captures };
  if (origin.kind !== 'constant' || origin.info.kind !== 'closure') return undefined;
  return { function: origin.info.function, captures: [] };
}

function closureCallSite(call: InstructionOf<typeof CallClosure>): CallSite | undefined {
  const [callee, ...given] = call.inputs;
  const closure = knownClosure(callee);
  if (!closure) return undefined;
  const { typeCount, positionalCount, names } = call.data.shape;
  const captures = [...closure.captures];
  const typeArguments = given.splice(0, typeCount);
  const positional = given.splice(0, positionalCount);
  const values = closure.function.parameters.map(({ isCaptured, role, label, defaultValue }) => {
    if (isCaptured) return captures.shift();
    if (role === 'type') return typeArguments.shift();
    return (label === undefined ? positional.shift() : given[names.indexOf(label)]) ?? defaultValue;
  });
  // Behind a test that always fails, a closure can meet a call that does not fit it.
  if (!values.every((value) => value !== undefined)) return undefined;
  return { call, callee: closure.function, arguments: values };
}
