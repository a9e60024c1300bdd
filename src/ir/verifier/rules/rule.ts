import type { Instruction, InstructionOf, Parameter, Value } from '../../instruction.ts';
import type { InputKind, Op } from '../../ops/op.ts';
import { counted } from '../../text/wording.ts';
import type { ClassDef } from '../../types/declarations.ts';
import { formatType } from '../../types/format.ts';
import type { TypeStore } from '../../types/store.ts';
import type { Type } from '../../types/type.ts';
import { primitiveOf } from '../../values.ts';
import type { Mistake } from '../mistake.ts';
import type { FunctionCheck } from '../verification.ts';

/** What one op demands beyond its definition. It runs once the instruction's general form is known to be right. */
export interface Rule {
  readonly op: Op;
  check(instruction: Instruction, check: FunctionCheck): Mistake;
}

export function rule<O extends Op>(
  op: O,
  check: (instruction: InstructionOf<O>, check: FunctionCheck) => Mistake,
): Rule {
  return {
    op,
    check: (instruction, around) => (instruction.is(op) ? check(instruction, around) : undefined),
  };
}

const KIND_NAMES: Readonly<Record<InputKind, string>> = {
  value: 'an ordinary value',
  object: 'an object that is not null',
  bool: 'a bool',
  int: 'an int',
  type: 'a run-time type',
  descriptor: 'a descriptor',
};

export function mustBe(check: FunctionCheck, value: Value, wanted: string): string {
  return `${check.printer.value(value)} must be ${wanted}, but has the type ${formatType(value.type)}`;
}

export function kindMistake(check: FunctionCheck, value: Value, kind: InputKind): Mistake {
  return hasKind(check.types, value.type, kind) ? undefined : mustBe(check, value, KIND_NAMES[kind]);
}

function hasKind(types: TypeStore, type: Type, kind: InputKind): boolean {
  switch (kind) {
    case 'value':
      return type.kind !== 'Descriptor';
    case 'descriptor':
      return type.kind === 'Descriptor' || type.kind === 'Never' || type === types.null;
    // Numbers are tested by value, so an `int` may be typed as a `double`.
    case 'int':
      return types.isSubtype(type, types.num);
    default:
      return types.isSubtype(type, types[kind]);
  }
}

/** Erasure leaves `null` in the place of a type or a descriptor that nothing observes. */
export function isErased(value: Value): boolean {
  return primitiveOf(value) === null;
}

export function typeArgumentMistake(check: FunctionCheck, value: Value): Mistake {
  return isErased(value) ? undefined : kindMistake(check, value, 'type');
}

export function countMistake(values: readonly Value[], wanted: number, what: string): Mistake {
  return values.length === wanted ? undefined : `it needs ${counted(wanted, what)}, not ${values.length}`;
}

/** The value is an instance of `cls`, and not null. */
export function instanceMistake(check: FunctionCheck, value: Value, cls: ClassDef): Mistake {
  const { types } = check;
  const wanted = cls.superclass?.class === types.core.num ? types.num : types.rawType(cls);
  return types.isSubtype(value.type, wanted) ? undefined : mustBe(check, value, `an instance of ${cls.name}`);
}

/** A value flows into a place of `type`. Inlining widens types, so only descriptors are held to it. */
export function flowMistake(check: FunctionCheck, value: Value, type: Type): Mistake {
  if (type.kind !== 'Descriptor') return kindMistake(check, value, 'value');
  return check.types.isSubtype(value.type, type) ? undefined : mustBe(check, value, `a ${formatType(type)}`);
}

export function argumentMistake(check: FunctionCheck, value: Value, { role, type }: Parameter): Mistake {
  if (role === 'type') return typeArgumentMistake(check, value);
  if (role === 'receiver' && type.kind === 'Interface') return instanceMistake(check, value, type.class);
  return flowMistake(check, value, type);
}

/** Whether the types are of plainly different sorts, such as a number and a string. Null is of every sort. */
export function areUnrelated(types: TypeStore, a: Type, b: Type): boolean {
  const [first, second] = [sortOf(types, a), sortOf(types, b)];
  if (!first || !second) return false;
  if (!isSealed(types, first) && !isSealed(types, second)) return false;
  return !types.supertypesOf(first).has(second) && !types.supertypesOf(second).has(first);
}

function sortOf(types: TypeStore, type: Type): ClassDef | undefined {
  if (type.kind === 'Signature') return types.core.Function;
  if (type.kind !== 'Interface' || type === types.null) return undefined;
  return type.class.superclass?.class === types.core.num ? types.core.num : type.class;
}

function isSealed({ core }: TypeStore, cls: ClassDef): boolean {
  return cls === core.num || cls === core.bool || cls === core.String || cls === core.Function;
}
