/** The two union types: `T?` is `T` or `Null`, and `FutureOr<T>` is `T` or `Future<T>`. */
import type { TypeVariable } from './declarations.ts';
import type { TypeStore } from './store.ts';
import type { FutureOrInfo, Interned, NullableInfo, Type } from './type.ts';

export type UnionType = (NullableInfo | FutureOrInfo) & Interned;

export function isUnion(type: Type): type is UnionType {
  return type.kind === 'Nullable' || type.kind === 'FutureOr';
}

/** The two types that a union is made of: its `inner`, then what it adds to that. */
export function membersOf(types: TypeStore, union: UnionType): readonly [Type, Type] {
  return [union.inner, union.kind === 'Nullable' ? types.null : union.future];
}

/** Types that are no unions, and together have the values of `type`. The first is its `unionFree` type. */
export function alternativesOf(types: TypeStore, type: Type): Type[] {
  if (!isUnion(type)) return [type];
  const [inner, added] = membersOf(types, type);
  return [...alternativesOf(types, inner), added];
}

/** `T` for `T?`, and any other type as it is. */
export function withoutQuestionMark(type: Type): Type {
  return type.kind === 'Nullable' ? type.inner : type;
}

/** `T` for `FutureOr<T?>?` and the like. A value that is neither null nor a future has the one type if it has the other. */
export function unionFree(type: Type): Type {
  let inner = type;
  while (isUnion(inner)) inner = inner.inner;
  return inner;
}

/**
 * The bound of a variable, for a walk that goes through unions. `T extends FutureOr<T>` would lead it in a circle,
 * and says nothing of the values of `T`.
 */
export function acyclicBound(types: TypeStore, variable: TypeVariable): Type {
  let next = unionFree(variable.bound);
  if (next.kind !== 'Variable') return variable.bound;
  for (const seen = new Set<Type>(); next.kind === 'Variable' && !seen.has(next); ) {
    if (next.variable === variable) return types.nullableObject;
    seen.add(next);
    next = unionFree(next.variable.bound);
  }
  return variable.bound;
}

/** The simpler type that a union is equal to at run time, given that its `inner` has none: `FutureOr<Object>` is `Object`. */
export function simplerUnion(types: TypeStore, union: NullableInfo | FutureOrInfo): Type | undefined {
  const { inner } = union;
  if (union.kind === 'Nullable')
    return inner.kind === 'FutureOr' && hasQuestionMark(inner) ? inner : undefined;
  if (types.isTop(inner) || inner === types.object) return inner;
  if (inner.kind === 'Never') return union.future;
  return inner === types.null ? types.nullable(union.future) : undefined;
}

function hasQuestionMark(type: Type): boolean {
  return type.kind === 'Nullable' || (type.kind === 'FutureOr' && hasQuestionMark(type.inner));
}
