/** The rules of promotion that concern types alone. */

import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type { LanguageVersion } from '../../syntax/language-version.ts';
import { boundOf, isBounded, type TypeSystem } from '../types/type-system.ts';

/** Whether a value of type `from` can be promoted to `to`. Older versions promote between mutual subtypes too. */
export function isPromotion(system: TypeSystem, version: LanguageVersion, from: Type, to: Type): boolean {
  const { types } = system;
  if (from === to || !types.isSubtype(to, from)) return false;
  return !version.has('soundFlowAnalysis') || !types.isSubtype(from, to);
}

/** What a value of type `from` is known to be once it passes `is to`, if that is news. */
export function promoteByTest(
  system: TypeSystem,
  version: LanguageVersion,
  from: Type,
  to: Type,
): Type | undefined {
  const { types } = system;
  if (isPromotion(system, version, from, to)) return to;
  if (types.isSubtype(from, to)) return undefined;
  const inner = withoutQuestionMark(from);
  if (!isBounded(inner) || !types.isSubtype(to, boundOf(inner))) return undefined;
  if (inner !== from && !system.isNonNullable(to)) return undefined;
  return system.promoted(inner, to);
}

/** What is left of `type` when the values of `removed` are taken away. */
export function factor(system: TypeSystem, type: Type, removed: Type): Type {
  if (system.types.isSubtype(type, removed)) return system.types.never;
  if (type.kind === 'FutureOr') {
    if (system.types.isSubtype(type.future, removed)) return factor(system, type.inner, removed);
    return system.types.isSubtype(type.inner, removed) ? type.future : type;
  }
  if (type.kind !== 'Nullable') return type;
  const rest = factor(system, type.inner, removed);
  return system.isNullable(removed) ? rest : system.nullable(rest);
}

/** One type has only null, and the other never has it. */
export function areDisjointByNull(system: TypeSystem, a: Type, b: Type): boolean {
  if (a === system.error || b === system.error) return false;
  return (system.isNull(a) && system.isNonNullable(b)) || (system.isNull(b) && system.isNonNullable(a));
}

/** The type of interest, if there is a best one, that lies between `written` and `current`. */
export function promoteByWrite(
  system: TypeSystem,
  version: LanguageVersion,
  { declared, current, written }: Readonly<Record<'declared' | 'current' | 'written', Type>>,
  tested: readonly Type[],
): Type | undefined {
  const { types } = system;
  const nonNull = [declared, ...tested].flatMap((type) =>
    system.nonNull(type) === type ? [] : system.nonNull(type),
  );
  const ofInterest = new Set([...nonNull, ...tested]);
  const candidates = [...ofInterest].filter(
    (type) => types.isSubtype(written, type) && isPromotion(system, version, current, type),
  );
  if (candidates.includes(written)) return written;
  const best = candidates.filter((type) => candidates.every((other) => types.isSubtype(type, other)));
  return best.length === 1 ? best[0] : undefined;
}

/** `first`, then those of `second` that say more. */
export function chainPromotions(
  system: TypeSystem,
  version: LanguageVersion,
  first: readonly Type[],
  second: readonly Type[],
): readonly Type[] {
  const last = first.at(-1);
  return last ? [...first, ...second.filter((type) => isPromotion(system, version, last, type))] : second;
}
