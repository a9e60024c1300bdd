import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { mapParts } from '../../../ir/types/substitution.ts';
import { contains, partsOf, type Type } from '../../../ir/types/type.ts';
import { memoized } from '../../../support/memoized.ts';

/** Bit flags: the kinds of position in which something occurs. */
export const Variance = { unused: 0, covariant: 1, contravariant: 2, invariant: 3 } as const;
export type Variance = number;

function opposite(variance: Variance): Variance {
  return ((variance & Variance.covariant) << 1) | (variance >> 1);
}

/** The positions in which the chosen variables occur in `root`. */
export function varianceIn(root: Type, isChosen: (variable: TypeVariable) => boolean): Variance {
  if (!root.hasVariables) return Variance.unused;
  const known = new Map<Type, Variance>();
  const inAny = (parts: readonly Type[]): Variance => parts.reduce((all, part) => all | visit(part), 0);
  const visit = (type: Type): Variance => {
    if (!type.hasVariables) return Variance.unused;
    if (type.kind === 'Variable') return isChosen(type.variable) ? Variance.covariant : Variance.unused;
    const variance = known.get(type) ?? visitCompound(type);
    known.set(type, variance);
    return variance;
  };
  const visitCompound = (type: Type): Variance => {
    if (type.kind !== 'Signature') return inAny(partsOf(type));
    if (inAny(type.bounds) !== Variance.unused) return Variance.invariant;
    return visit(type.result) | opposite(inAny([...type.positional, ...type.named.map((p) => p.type)]));
  };
  return visit(root);
}

/** Rebuilds `root`, which stands at `position`, from the parts that `replace` answers for. */
export function replaceByVariance(
  types: TypeStore,
  root: Type,
  position: Variance,
  replace: (part: Type, position: Variance) => Type | undefined,
): Type {
  const known = new Map<string, Type>();
  const visit = (type: Type, variance: Variance): Type => {
    const key = `${type.id} ${variance}`;
    const result = known.get(key) ?? replace(type, variance) ?? visitParts(type, variance);
    known.set(key, result);
    return result;
  };
  const visitParts = (type: Type, variance: Variance): Type => {
    if (type.kind === 'Invariant') return mapParts(types, type, (part) => visit(part, Variance.invariant));
    if (type.kind !== 'Signature') return mapParts(types, type, (part) => visit(part, variance));
    return types.signature({
      bounds: type.bounds.map((bound) => visit(bound, Variance.invariant)),
      positional: type.positional.map((parameter) => visit(parameter, opposite(variance))),
      requiredCount: type.requiredCount,
      named: type.named.map((named) => ({ ...named, type: visit(named.type, opposite(variance)) })),
      result: visit(type.result, variance),
    });
  };
  return visit(root, position);
}

/**
 * With `typedef Both<T> = T Function(T)`, the `X` of `Both<X>` is one invariant occurrence, which instantiation
 * to bounds and the test for super-bounded types treat as a whole. Expanding the typedef would lose that, so
 * such an argument is marked until its type has been resolved.
 */
export function markInvariant(types: TypeStore, inner: Type): Type {
  return types.intern({ kind: 'Invariant', inner });
}

export function withoutMarks(types: TypeStore, root: Type): Type {
  if (!contains(root, 'Invariant')) return root;
  const known = new Map<Type, Type>();
  const visit = (type: Type): Type =>
    type.kind === 'Invariant' ? visit(type.inner) : memoized(known, type, () => mapParts(types, type, visit));
  return visit(root);
}
