import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { approximate, type TypeRange } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import { atMost, closedBound, rangeOfTypeValue, rangesOfArguments } from '../../shared/type-bounds.ts';
import type { CallSite } from './site.ts';

/**
 * Translates the callee's types into the caller's. A variable stands for one run-time type, so it
 * becomes what the call passes where the caller has a name for exactly that, and is widened elsewhere.
 */
export function typeRebinder(types: TypeStore, site: CallSite): (type: Type) => Type {
  let ranges: Map<TypeVariable, TypeRange> | undefined;
  const rebound = new Map<Type, Type>();
  const rangeOf = (variable: TypeVariable): TypeRange => {
    ranges ??= rangesAt(types, site);
    return memoized(ranges, variable, () => atMost(types, closedBound(types, variable)));
  };
  return (type) =>
    type.hasVariables ? memoized(rebound, type, () => approximate(types, type, 'upper', rangeOf)) : type;
}

function rangesAt(types: TypeStore, site: CallSite): Map<TypeVariable, TypeRange> {
  const ranges = new Map<TypeVariable, TypeRange>();
  const record = (variable: TypeVariable, range: TypeRange): void => {
    // The callee's code relies on the bound, which a widened argument may no longer show.
    if (types.isSubtype(range.upper, closedBound(types, variable))) ranges.set(variable, range);
  };
  for (const [index, { role, type, variable }] of site.callee.parameters.entries()) {
    const argument = at(site.arguments, index);
    if (variable) record(variable, rangeOfTypeValue(types, argument));
    if (role !== 'receiver' || type.kind !== 'Interface') continue;
    for (const [position, range] of rangesOfArguments(types, argument, type.class).entries()) {
      record(at(type.class.typeParameters, position), range);
    }
  }
  return ranges;
}
