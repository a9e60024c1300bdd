import { memoized } from '../../support/memoized.ts';
import { formatType } from '../types/format.ts';
import { approximate, mapParts } from '../types/substitution.ts';
import type { Type } from '../types/type.ts';
import type { Observer } from './decode.ts';
import type { Machine } from './machine.ts';
import { ClosureObject, fieldsFit, hasType, isType, typeOf, wrong } from './objects.ts';

/** Holds each result to the type that its instruction claims, whatever the type variables stand for. */
export function typeChecker({ types }: Machine): Observer {
  const lenient = new Map<Type, Type>([[types.erased, types.unknown]]);
  /** An erased argument may have been anything. */
  const leniently = (type: Type): Type => memoized(lenient, type, () => mapParts(types, type, leniently));
  const widened = new Map<Type, Type>();
  const anything = { lower: types.never, upper: types.dynamic };

  function fits(value: unknown, type: Type): boolean {
    if (type.kind === 'Descriptor') {
      return (
        isType(value) && (!type.describes || (value.kind === 'Interface' && value.class === type.describes))
      );
    }
    if (types.isTop(type) || (value instanceof ClosureObject && !value.signature)) return true;
    // An `int` may overflow to NaN.
    if (hasType(types, Number.isNaN(value) ? 0 : value, type)) return true;
    if (fieldsFit(types, value, type, fits)) return true;
    return types.isSubtype(leniently(typeOf(types, value)), type);
  }

  return {
    after({ type }, result) {
      if (
        fits(
          result,
          memoized(widened, type, () => approximate(types, type, 'upper', () => anything)),
        )
      )
        return;
      wrong(`the result has the type ${formatType(typeOf(types, result))}, not ${formatType(type)}`);
    },
  };
}
