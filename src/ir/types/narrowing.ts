import { at } from '../../support/fault.ts';
import type { ClassDef, TypeVariable } from './declarations.ts';
import type { TypeStore } from './store.ts';
import { approximate } from './substitution.ts';
import type { InterfaceType, Type } from './type.ts';
import { withoutQuestionMark } from './unions.ts';

/** A bound on the values of `type` other than null. A variable stays as it is. */
export function withoutNull(types: TypeStore, type: Type): Type {
  if (types.isTop(type)) return types.object;
  if (type === types.null) return types.never;
  return withoutQuestionMark(type);
}

/** The interface that the values of `type` other than null have, if it names one. */
export function interfaceOf(type: Type): InterfaceType | undefined {
  if (type.kind === 'Variable') return interfaceOf(type.variable.bound);
  if (type.kind === 'Nullable') return interfaceOf(type.inner);
  return type.kind === 'Interface' ? type : undefined;
}

export function isBelow(types: TypeStore, cls: ClassDef, above: ClassDef): boolean {
  return types.supertypesOf(cls).has(above);
}

/**
 * What `known` says about each argument of `cls`, for an object that is an instance of both. A
 * `Result<int, E>` that is an `Ok` is an `Ok<int, E>`.
 */
export function argumentsImplied(
  types: TypeStore,
  known: InterfaceType,
  cls: ClassDef,
): (Type | undefined)[] {
  const above = types.asInstanceOf(known, cls);
  if (above) return [...above.arguments];
  const passedUp = types.supertypesOf(cls).get(known.class)?.arguments ?? [];
  return cls.typeParameters.map(({ type }) => known.arguments[passedUp.indexOf(type)]);
}

/** A bound on the values that have both types. It is `current`, or a strict subtype of it. */
export function narrowed(types: TypeStore, current: Type, other: Type): Type {
  if (types.isSubtype(current, other)) return current;
  if (types.isSubtype(other, current)) return other;
  if (current.kind === 'Nullable') {
    const inner = narrowed(types, current.inner, withoutNull(types, other));
    return types.isSubtype(other, types.object) ? inner : types.nullable(inner);
  }
  if (other.kind === 'Nullable') {
    return types.isSubtype(current, types.object) ? narrowed(types, current, other.inner) : current;
  }
  if (current.kind !== 'Interface' || other.kind !== 'Interface') return current;
  const [lower, upper] = isBelow(types, current.class, other.class) ? [current, other] : [other, current];
  const both = types.interface(
    lower.class,
    argumentsImplied(types, upper, lower.class).map((implied, index) => {
      const own = at(lower.arguments, index);
      return implied && !types.isSubtype(own, implied) && types.isSubtype(implied, own) ? implied : own;
    }),
  );
  return types.isSubtype(both, current) ? both : current;
}

/** A supertype of all of `bounds` that may say more than `current`, if one is easily found. */
export function commonBound(types: TypeStore, bounds: readonly Type[], current: Type): Type | undefined {
  if (bounds.some((bound) => types.isTop(bound))) return undefined;
  const objects = bounds.map((bound) => withoutNull(types, bound));
  const common = widest(types, objects) ?? commonInterface(types, objects, interfaceOf(current)?.class);
  const hasNull = objects.some((object, index) => object !== bounds[index]);
  return common && hasNull ? types.nullable(common) : common;
}

/** The one among `bounds` that is a supertype of the others. */
function widest(types: TypeStore, bounds: readonly Type[]): Type | undefined {
  const candidate = bounds.reduce((a, b) => (types.isSubtype(b, a) ? a : b), types.never);
  return bounds.every((bound) => types.isSubtype(bound, candidate)) ? candidate : undefined;
}

/** The nearest interface below `limit` that all of `bounds` implement. */
function commonInterface(types: TypeStore, bounds: readonly Type[], limit?: ClassDef): Type | undefined {
  if (!bounds.every((bound) => bound.kind === 'Interface')) return undefined;
  let best: InterfaceType | undefined;
  for (const cls of types.supertypesOf(at(bounds, 0).class).keys()) {
    if (!isBelow(types, cls, best?.class ?? limit ?? types.core.Object)) continue;
    const views = bounds.map((bound) => types.asInstanceOf(bound, cls));
    if (!views.every((view) => view !== undefined)) continue;
    const columns = cls.typeParameters.map((_, index) => views.map((view) => at(view.arguments, index)));
    best = types.interface(
      cls,
      columns.map((column) => widest(types, column) ?? types.dynamic),
    );
  }
  return best;
}

/**
 * The best type for a value of type `known` that turns out to be an instance of `cls`: a `Bag<int>`
 * that is a `_LinkedBag` is a `_LinkedBag<int>`, if that class hands its argument to `Bag`.
 */
export function instanceBound(types: TypeStore, known: Type, cls: ClassDef): InterfaceType {
  const instance = interfaceOf(known);
  const implied = instance ? argumentsImplied(types, instance, cls) : [];
  return types.interface(
    cls,
    cls.typeParameters.map((variable, index) => implied[index] ?? closedBound(types, variable)),
  );
}

/** What is left of a variable's bound when nothing is known of any variable: a closed type. */
export function closedBound(types: TypeStore, variable: TypeVariable): Type {
  let { bound } = variable;
  while (bound.kind === 'Variable') bound = bound.variable.bound;
  return approximate(types, bound, 'upper', () => ({ lower: types.never, upper: types.nullableObject }));
}
