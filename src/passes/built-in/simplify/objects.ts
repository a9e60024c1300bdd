import type { FieldGet, Instruction, InstructionOf, Value } from 'reifold/passes';
import {
  Allocate,
  allocationParts,
  BoundsCheck,
  CallClosure,
  Instantiate,
  populationOf,
  primitiveOf,
  unrefined,
} from 'reifold/passes';
import type { Simplifier } from './simplifier.ts';
import { markAsFailing } from './type-tests.ts';

/** An immutable field of a constant or of a new object. Mutable ones are for `load-elimination`. */
export function readKnownField(get: InstructionOf<typeof FieldGet>, s: Simplifier): boolean {
  const { field } = get.data;
  if (field.mutable) return false;
  const object = unrefined(get.input(0));
  let value: Value | undefined;
  if (object.is(Allocate)) {
    value = allocationParts(object).fields[s.module.allFieldsOf(object.data.class).indexOf(field)];
  } else if (object.kind === 'constant' && object.info.kind === 'instance') {
    value = object.info.fields[s.module.allFieldsOf(object.info.instanceType.class).indexOf(field)];
  }
  return (
    value !== undefined && s.replace(get, value, 'the field keeps the value that the object is made with')
  );
}

export function foldBoundsCheck(check: InstructionOf<typeof BoundsCheck>, s: Simplifier): boolean {
  const [index, length] = check.inputs;
  if (index.is(BoundsCheck) && index.input(1) === length) {
    return s.replace(check, index, 'the index is already checked against this length');
  }
  const [position, limit] = [primitiveOf(index), primitiveOf(length)];
  if (typeof position !== 'number' || typeof limit !== 'number') return false;
  if (position >= 0 && position < limit) return s.replace(check, index, 'the index is in range');
  return (position < 0 || position >= limit) && markAsFailing(check, s);
}

export function foldIsNativeList(test: Instruction, s: Simplifier): boolean {
  const { List } = s.types.core;
  const { classes, hasNull } = populationOf(s.cx, test.input(0));
  if (!classes.has(List)) return s.fold(test, false, 'the value is never a native list');
  return classes.size === 1 && !hasNull && s.fold(test, true, 'the value is always a native list');
}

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
