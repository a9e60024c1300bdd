import { blockOf } from '../../ir/block.ts';
import type { Value } from '../../ir/instruction.ts';
import { Allocate, NewList, TypeInfoExpression, TypeInfoReadVariable } from '../../ir/ops/index.ts';
import { denotedType } from '../../ir/type-values.ts';
import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import { approximate, type TypeRange } from '../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../ir/types/type.ts';
import { unrefined } from '../../ir/values.ts';
import { at } from '../../support/fault.ts';

export function exactly(type: Type): TypeRange {
  return { lower: type, upper: type };
}

export function atMost(types: TypeStore, upper: Type): TypeRange {
  return { lower: types.never, upper };
}

/** What is left of a variable's bound when nothing is known of any variable: a closed type. */
export function closedBound(types: TypeStore, variable: TypeVariable): Type {
  let { bound } = variable;
  while (bound.kind === 'Variable') bound = bound.variable.bound;
  return approximate(types, bound, 'upper', () => atMost(types, types.nullableObject));
}

/** The interface type that a static type guarantees, null aside. */
function interfaceBehind(type: Type): InterfaceType | undefined {
  let current = type;
  while (current.kind === 'Variable' || current.kind === 'Nullable') {
    current = current.kind === 'Variable' ? current.variable.bound : current.inner;
  }
  return current.kind === 'Interface' ? current : undefined;
}

/**
 * The best type for a value of type `known` that turns out to be an instance of `cls`: a `Bag<int>`
 * that is a `_LinkedBag` is a `_LinkedBag<int>`, if that class hands its argument to `Bag`.
 */
export function instanceBound(types: TypeStore, known: Type, cls: ClassDef): InterfaceType {
  const instance = interfaceBehind(known);
  const above = instance && types.asInstanceOf(instance, cls);
  if (above) return above;
  const handedUp = (instance && types.supertypesOf(cls).get(instance.class)?.arguments) ?? [];
  return types.interface(
    cls,
    cls.typeParameters.map(
      (variable) => instance?.arguments[handedUp.indexOf(variable.type)] ?? closedBound(types, variable),
    ),
  );
}

/** What is known of `object`'s arguments for the type parameters of `cls`. */
export function rangesOfArguments(types: TypeStore, object: Value, cls: ClassDef): TypeRange[] {
  const exact = exactTypeOf(types, unrefined(object));
  const seen = exact?.kind === 'Interface' ? types.asInstanceOf(exact, cls) : undefined;
  if (seen) return seen.arguments.map(exactly);
  return instanceBound(types, object.type, cls).arguments.map((upper) => atMost(types, upper));
}

/** What is known of the type that a run-time type stands for. */
export function rangeOfTypeValue(types: TypeStore, value: Value): TypeRange {
  const exact = denotedType(types, value);
  if (exact) return exactly(exact);
  const origin = unrefined(value);
  if (origin.is(TypeInfoExpression)) {
    // One level is enough: `simplify` flattens trees of expressions.
    const ranges = origin.inputs.map((input) => rangeOfLeaf(types, input));
    const rangeOf = ({ hole }: TypeVariable): TypeRange | undefined => ranges[hole ?? -1];
    return atMost(types, approximate(types, origin.data.template, 'upper', rangeOf));
  }
  return rangeOfLeaf(types, origin);
}

function rangeOfLeaf(types: TypeStore, value: Value): TypeRange {
  if (value.is(TypeInfoReadVariable) && value.data.variable.owner) {
    const { variable } = value.data;
    const { owner } = value.data.variable;
    return at(rangesOfArguments(types, value.input(0), owner), owner.typeParameters.indexOf(variable));
  }
  const exact = denotedType(types, value);
  return exact ? exactly(exact) : atMost(types, types.nullableObject);
}

/** A type whose arguments are exactly those of the object. */
function exactTypeOf(types: TypeStore, object: Value): Type | undefined {
  if (object.kind === 'constant') return object.type;
  if (object.kind === 'parameter') return object.role === 'receiver' ? object.type : undefined;
  if (object.is(Allocate) && object.data.class.typeParameters.length === 0)
    return types.rawType(object.data.class);
  if (!object.is(Allocate) && !object.is(NewList)) return undefined;
  // A descriptor may hold anything in the place of an erased argument.
  const { typeParameters } = object.is(Allocate) ? object.data.class : types.core.List;
  const { module } = blockOf(object).function;
  return typeParameters.some((variable) => module.isErased(variable))
    ? undefined
    : denotedType(types, object.input(0));
}
