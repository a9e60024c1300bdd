/** Narrows the types of results from those of inputs, for devirtualization and for type tests. */
import type {
  As,
  Call,
  CallClosure,
  ClassDef,
  FieldGet,
  Instruction,
  InstructionOf,
  Intrinsic,
  NullCheck,
  Type,
  TypeStore,
  Value,
} from 'reifold/passes';
import {
  approximate,
  at,
  bind,
  interfaceOf,
  narrowed,
  partsOf,
  primitiveOf,
  Refine,
  readsElement,
  SymbolicTypes,
  saysAsMuch,
  withoutNull,
} from 'reifold/passes';
import type { Simplifier } from './simplifier.ts';

/** Takes in that the result also has the type `bound`. */
export function sharpen(instruction: Instruction, bound: Type, s: Simplifier): boolean {
  const type = narrowed(s.types, instruction.type, bound);
  if (type === instruction.type) return false;
  return s.rewrite(instruction, 'its inputs give it a narrower type', (edit) => {
    if (instruction.is(Refine)) edit.replaceWith(instruction, Refine, { type }, instruction.inputs, type);
    else edit.setType(instruction, type);
  });
}

/** The type to go by in inference. Infinity passes for an `int`, but its differences do not. */
export function boundOf(types: TypeStore, value: Value): Type {
  const constant = primitiveOf(value);
  return typeof constant === 'number' && !Number.isSafeInteger(constant) ? types.double : value.type;
}

export function simplifyRefine(refine: InstructionOf<typeof Refine>, s: Simplifier): boolean {
  const [value] = refine.inputs;
  if (saysAsMuch(s.types, value, refine.type)) return s.replace(refine, value, 'its input says as much');
  if (value.is(Refine) && s.types.isSubtype(refine.type, value.type)) {
    return s.rewrite(refine, 'it says more than the refinement before it', (edit) =>
      edit.setInput(refine, 0, value.input(0)),
    );
  }
  return sharpen(refine, value.type, s);
}

export function useNullConstant(instruction: Instruction, s: Simplifier): boolean {
  if (instruction.usedBy.length === 0) return false;
  return s.rewrite(instruction, 'its type has no other value than null', (edit) =>
    edit.replaceUses(instruction, s.constants.null),
  );
}

export function sharpenAs(check: InstructionOf<typeof As>, s: Simplifier): boolean {
  const [value, type] = check.inputs;
  const symbolic = new SymbolicTypes(s.module);
  return sharpen(check, symbolic.staticBound(symbolic.denotedBy(type)), s) || sharpen(check, value.type, s);
}

export function sharpenNullCheck(check: InstructionOf<typeof NullCheck>, s: Simplifier): boolean {
  return sharpen(check, withoutNull(s.types, check.input(0).type), s);
}

export function sharpenNewObject(object: Instruction, s: Simplifier): boolean {
  const symbolic = new SymbolicTypes(s.module);
  const exact = symbolic.exactTypeOf(object);
  return exact !== undefined && sharpen(object, symbolic.staticBound(exact), s);
}

export function sharpenFieldGet(get: InstructionOf<typeof FieldGet>, s: Simplifier): boolean {
  const { type, owner } = get.data.field;
  const record = get.input(0).type;
  if (record.kind === 'Tuple')
    return sharpen(get, at(partsOf(record), s.module.fieldsOf(owner).indexOf(get.data.field)), s);
  return sharpen(get, memberBound(s.types, get.input(0), owner, type), s);
}

export function sharpenIntrinsic(instruction: InstructionOf<typeof Intrinsic>, s: Simplifier): boolean {
  const { types } = s;
  if (readsElement(instruction)) {
    const element = at(types.core.List.typeParameters, 0).type;
    return sharpen(instruction, memberBound(types, instruction.input(0), types.core.List, element), s);
  }
  return (
    instruction.type === types.num &&
    instruction.data.intrinsic.keepsIntegers === true &&
    instruction.inputs.every((input) => types.isSubtype(boundOf(types, input), types.int)) &&
    sharpen(instruction, types.int, s)
  );
}

export function sharpenCall(call: InstructionOf<typeof Call>, s: Simplifier): boolean {
  const { resultType } = call.data.function;
  return !resultType.hasVariables && sharpen(call, resultType, s);
}

export function sharpenClosureCall(call: InstructionOf<typeof CallClosure>, s: Simplifier): boolean {
  const { type } = call.input(0);
  return type.kind === 'Signature' && type.bounds.length === 0 && sharpen(call, type.result, s);
}

/** A bound on a part of `object` that `owner` declares with `type`. The object's arguments may be narrower. */
function memberBound(types: TypeStore, object: Value, owner: ClassDef, type: Type): Type {
  if (!type.hasVariables) return type;
  const known = interfaceOf(object.type);
  const seen = known && types.asInstanceOf(known, owner);
  if (!seen) return types.dynamic;
  const bounds = bind(owner.typeParameters, seen.arguments);
  return approximate(types, type, 'upper', (variable) => ({
    lower: types.never,
    upper: bounds.get(variable) ?? types.dynamic,
  }));
}
