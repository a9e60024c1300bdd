import type { TypeStore } from '../../../ir/types/store.ts';
import type { Type } from '../../../ir/types/type.ts';

export function areEquivalent(types: TypeStore, a: Type, b: Type): boolean {
  return types.isSubtype(a, b) && types.isSubtype(b, a);
}

export function admitsNull(types: TypeStore, type: Type): boolean {
  return types.isSubtype(types.null, type);
}

export function isGenericFunction(type: Type): boolean {
  const inner = type.kind === 'Nullable' ? type.inner : type;
  return inner.kind === 'Signature' && inner.bounds.length > 0;
}
