import type { TypeStore } from '../../../ir/types/store.ts';
import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';

export function areEquivalent(types: TypeStore, a: Type, b: Type): boolean {
  return types.isSubtype(a, b) && types.isSubtype(b, a);
}

export function admitsNull(types: TypeStore, type: Type): boolean {
  return types.isSubtype(types.null, type);
}

export function isGenericFunction(type: Type): boolean {
  const inner = withoutQuestionMark(type);
  return inner.kind === 'Signature' && inner.bounds.length > 0;
}
