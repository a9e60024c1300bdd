import type { Instruction, InstructionOf, Value } from '../../../ir/instruction.ts';
import { Allocate, BoundsCheck, type FieldGet } from '../../../ir/ops/index.ts';
import { allocationParts, primitiveOf, unrefined } from '../../../ir/values.ts';
import { populationOf } from './populations.ts';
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
