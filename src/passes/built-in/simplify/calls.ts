import type { InstructionOf, Value } from '../../../ir/instruction.ts';
import { CallClosure, Instantiate } from '../../../ir/ops/index.ts';
import { unrefined } from '../../../ir/values.ts';
import type { Simplifier } from './simplifier.ts';

/** Calls the generic closure behind an instantiation, with the type arguments that it fixed. */
export function callGenericDirectly(call: InstructionOf<typeof CallClosure>, s: Simplifier): boolean {
  const [callee, ...values] = call.inputs;
  const parts = instantiationParts(unrefined(callee), s);
  if (!parts) return false;
  const [generic, ...typeArguments] = parts;
  const shape = { ...call.data.shape, typeCount: typeArguments.length };
  return s.rewrite(call, 'the callee only fixes the type arguments of another', (edit) =>
    edit.replaceWith(call, CallClosure, { shape }, [generic, ...typeArguments, ...values]),
  );
}

function instantiationParts(callee: Value, s: Simplifier): readonly [Value, ...Value[]] | undefined {
  if (callee.is(Instantiate)) return callee.inputs;
  if (callee.kind !== 'constant' || callee.info.kind !== 'instantiation') return undefined;
  return [callee.info.generic, ...callee.info.typeArguments.map((type) => s.constants.type(type))];
}
