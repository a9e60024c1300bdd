/**
 * Answers reads of an object's type from where the object is made, or from its class.
 *
 *   d = TypeInfoExpression INSTANCE Routed<$0> s     // class Routed<S> implements Tagged<List<S>>
 *   r = Allocate Routed d
 *   l = TypeInfoReadVariable Tagged.L r              // becomes COMPLETE List<$0> s
 *
 * A static type never answers a read: a `List<num>` may be a `List<int>`.
 */
import type {
  ClassDef,
  Editor,
  Instruction,
  InstructionOf,
  Type,
  TypeStore,
  TypeVariable,
  Value,
} from 'reifold/passes';
import {
  Allocate,
  at,
  Closure,
  canReplace,
  exactClassOf,
  freeVariables,
  interfaceOf,
  isAllocation,
  isBelow,
  NewList,
  populationOf,
  substituteArguments,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
  templateOf,
  unrefined,
} from 'reifold/passes';
import { agreedBySources } from './phis.ts';
import type { Simplifier } from './simplifier.ts';

type Read = InstructionOf<typeof TypeInfoReadVariable>;

export function answerRawRead(read: InstructionOf<typeof TypeInfoReadRaw>, s: Simplifier): boolean {
  const descriptor = madeAs(read.input(0), s)?.descriptor;
  if (!descriptor || !canReplace(s.types, read, descriptor)) return false;
  return s.replace(read, descriptor, 'the object is made with this descriptor');
}

export function answerVariableRead(read: Read, s: Simplifier): boolean {
  const made = madeAs(read.input(0), s);
  const argument = made && argumentIn(s.types, made.class, read.data.variable);
  if (made && argument && replaceByType(read, argument, made, s)) return true;
  return readFixedArgument(read, s) || readAgreedArgument(read, s) || readOwnVariable(read, s);
}

/** `runtimeType` of a value whose class is known. */
export function foldRuntimeType(instruction: Instruction, s: Simplifier): boolean {
  const { types, constants } = s;
  const reason = "the value's exact type is known";
  const origin = unrefined(instruction.input(0));
  if (origin.is(Closure)) {
    return origin.input(0) !== constants.null && s.replace(instruction, origin.input(0), reason);
  }
  const cls = exactClassOf(s.cx, instruction.input(0));
  if (!cls || cls === types.core.Function || isBelow(types, cls, types.core.Record)) return false;
  const made = madeAs(origin, s) ?? { class: cls, descriptor: undefined };
  return replaceByType(instruction, types.thisType(cls), made, s);
}

export function whyReadStays(read: Read): string {
  const { name } = read.data.variable;
  return isAllocation(unrefined(read.input(0)))
    ? `the object's descriptor is built elsewhere, so '${name}' is read at run time`
    : `the object is made elsewhere and its class does not fix '${name}', so it is read at run time`;
}

interface Made {
  readonly class: ClassDef;
  /** Absent if the class is not generic. */
  readonly descriptor: Value | undefined;
}

function madeAs(object: Value, { types, constants }: Simplifier): Made | undefined {
  const origin = unrefined(object);
  if (origin.is(NewList)) return { class: types.core.List, descriptor: origin.input(0) };
  if (origin.is(Allocate)) {
    const cls = origin.data.class;
    return { class: cls, descriptor: cls.typeParameters.length > 0 ? origin.input(0) : undefined };
  }
  const { type } = origin;
  if (origin.kind !== 'constant' || type.kind !== 'Interface') return undefined;
  return {
    class: type.class,
    descriptor: type.arguments.length > 0 ? constants.descriptor(type) : undefined,
  };
}

/** What `cls` gives for a variable of one of its supertypes, in terms of its own. */
function argumentIn(types: TypeStore, cls: ClassDef, variable: TypeVariable): Type | undefined {
  const { owner } = variable;
  return owner && types.supertypesOf(cls).get(owner)?.arguments[owner.typeParameters.indexOf(variable)];
}

/** A value that is `type` already, whose variables are those of the class that is made. */
function existingValueOf(type: Type, made: Made, s: Simplifier): Value | undefined {
  const { types, constants } = s;
  const { descriptor } = made;
  if (!type.hasVariables) return constants.type(type);
  if (hasErasedPart(type, s)) return undefined;
  if (descriptor?.kind === 'constant' && descriptor.info.kind === 'descriptor') {
    return constants.type(substituteArguments(types, type, descriptor.info.value));
  }
  if (type.kind !== 'Variable' || !descriptor?.is(TypeInfoExpression)) return undefined;
  return descriptor.input(made.class.typeParameters.indexOf(type.variable));
}

function hasErasedPart(type: Type, s: Simplifier): boolean {
  return freeVariables(type).some((variable) => s.module.isErased(variable));
}

/** Replaces an instruction with `type`, which it builds if need be. */
function replaceByType(instruction: Instruction, type: Type, made: Made, s: Simplifier): boolean {
  const { types } = s;
  const { descriptor } = made;
  const reason = 'the type follows from how the object is made';
  const existing = existingValueOf(type, made, s);
  if (existing) return s.replace(instruction, existing, reason);
  if (hasErasedPart(type, s)) return false;
  const argumentFor = descriptor && argumentsInside(descriptor, made.class, instruction, types);
  if (!argumentFor) return false;
  return s.rewrite(instruction, reason, (edit) => {
    const { template, variables } = templateOf(types, type);
    const inputs = variables.map((variable) => argumentFor(variable, edit));
    if (template.kind === 'Variable') edit.replace(instruction, at(inputs, 0));
    else edit.replaceWith(instruction, TypeInfoExpression, { expressionKind: 'COMPLETE', template }, inputs);
  });
}

/** How to get, before `position`, the arguments inside a descriptor of `cls`. */
function argumentsInside(
  descriptor: Value,
  cls: ClassDef,
  position: Instruction,
  types: TypeStore,
): ((variable: TypeVariable, edit: Editor) => Value) | undefined {
  if (descriptor.is(TypeInfoExpression)) {
    return (variable) => descriptor.input(cls.typeParameters.indexOf(variable));
  }
  if (!descriptor.is(TypeInfoReadRaw)) return undefined;
  const [model] = descriptor.inputs;
  if (!types.isSubtype(model.type, types.rawType(cls))) return undefined;
  return (variable, edit) => edit.insert(position, TypeInfoReadVariable, { variable }, [model]);
}

/** The object is one of several, all made with the same argument. */
function readAgreedArgument(read: Read, s: Simplifier): boolean {
  const agreed = agreedBySources(read.input(0), (source) => {
    const made = madeAs(source, s);
    const argument = made && argumentIn(s.types, made.class, read.data.variable);
    return argument && existingValueOf(argument, made, s);
  });
  return (
    agreed !== undefined && s.replace(read, agreed, 'every object that arrives is made with this argument')
  );
}

/** Every class that the object can have gives the same closed argument. */
function readFixedArgument(read: Read, s: Simplifier): boolean {
  let fixed: Type | undefined;
  for (const cls of populationOf(s.cx, read.input(0)).classes) {
    const argument = argumentIn(s.types, cls, read.data.variable);
    if (!argument || argument.hasVariables || (fixed && argument !== fixed)) return false;
    fixed = argument;
  }
  return fixed !== undefined && s.replace(read, s.constants.type(fixed), "the object's class fixes it");
}

/** Reads through the object's own class, so that reads of one argument by two names become equal. */
function readOwnVariable(read: Read, s: Simplifier): boolean {
  const cls = interfaceOf(read.input(0).type)?.class;
  const argument = cls && argumentIn(s.types, cls, read.data.variable);
  if (argument?.kind !== 'Variable' || argument.variable === read.data.variable) return false;
  if (s.module.isErased(argument.variable)) return false;
  return s.rewrite(read, "the object's class passes its own variable on", (edit) =>
    edit.replaceWith(read, TypeInfoReadVariable, { variable: argument.variable }, read.inputs),
  );
}
