import type { TypeStore } from '../../../ir/types/store.ts';
import { freeVariables, type Type } from '../../../ir/types/type.ts';

/** Whether the error type occurs anywhere in `type`. */
export function hasError(type: Type): boolean {
  return type.hasVariables && freeVariables(type).some(({ matchesAnything }) => matchesAnything);
}

export function areEquivalent(types: TypeStore, a: Type, b: Type): boolean {
  return types.isSubtype(a, b) && types.isSubtype(b, a);
}

export function admitsNull(types: TypeStore, type: Type): boolean {
  return types.isSubtype(types.null, type);
}
