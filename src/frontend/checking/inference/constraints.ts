import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { boundsFor, freshVariables, instantiate } from '../../../ir/types/substitution.ts';
import { endlessSubtyping } from '../../../ir/types/subtyping.ts';
import type { FutureOrInfo, NullableInfo, SignatureType, TupleType, Type } from '../../../ir/types/type.ts';
import { acyclicBound } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import { deepestSubtyping } from '../../../support/limits.ts';
import type { TypeSystem } from '../types/type-system.ts';

/** `schema <: variable` if `side` is `lower`, else `variable <: schema`. */
export interface Constraint {
  readonly variable: TypeVariable;
  readonly side: 'lower' | 'upper';
  readonly schema: Type;
}

/** What `variables` must satisfy for `sub` to be a subtype of `sup`; nothing if it cannot be. */
export function gatherConstraints(
  system: TypeSystem,
  variables: readonly TypeVariable[],
  sub: Type,
  sup: Type,
  usesBounds: boolean,
): readonly Constraint[] {
  if (!sub.hasVariables && !sup.hasVariables) return [];
  const matcher = new Matcher(system, variables, usesBounds);
  matcher.match(sub, sup);
  return matcher.found;
}

class Matcher {
  readonly found: Constraint[] = [];
  readonly #system: TypeSystem;
  readonly #types: TypeStore;
  readonly #variables: readonly TypeVariable[];
  readonly #usesBounds: boolean;
  /** Types are DAGs, so each pair is matched once. */
  readonly #answers = new Map<string, ReadonlySet<Constraint> | undefined>();
  readonly #open: (readonly [Type, Type])[] = [];

  constructor(system: TypeSystem, variables: readonly TypeVariable[], usesBounds: boolean) {
    this.#system = system;
    this.#types = system.types;
    this.#variables = variables;
    this.#usesBounds = usesBounds;
  }

  /** Adds to `found` only if it succeeds. */
  match(sub: Type, sup: Type): boolean {
    const { unknown, error } = this.#system;
    if (sub === unknown || sup === unknown) return true;
    if (sub.kind === 'Variable' && this.#variables.includes(sub.variable)) {
      this.found.push({ variable: sub.variable, side: 'upper', schema: sup });
      return true;
    }
    if (
      sup.kind === 'Variable' &&
      this.#variables.includes(sup.variable) &&
      (!this.#usesBounds || this.#mayFit(sub, sup.variable))
    ) {
      this.found.push({ variable: sup.variable, side: 'lower', schema: sub });
      return true;
    }
    if (sub === sup || sub === error || sup === error) return true;
    if (!sub.hasVariables && !sup.hasVariables) return this.#types.isSubtype(sub, sup);

    const key = `${sub.id}<${sup.id}`;
    if (!this.#answers.has(key)) {
      const start = this.found.length;
      if (this.#open.push([sub, sup]) > deepestSubtyping) throw endlessSubtyping(...at(this.#open, 0));
      const holds = this.#matchParts(sub, sup);
      this.#open.pop();
      const added = this.found.splice(start);
      this.#answers.set(key, holds ? new Set(added) : undefined);
    }
    const answer = this.#answers.get(key);
    if (answer) this.found.push(...answer);
    return answer !== undefined;
  }

  /** A type outside a variable's bound is no constraint on it: `null` for a `T?` says nothing of `T extends Object`. */
  #mayFit(type: Type, { bound }: TypeVariable): boolean {
    const widest = this.#system.eliminate(bound, 'upper', (variable) => this.#variables.includes(variable));
    return this.#types.isSubtype(type, widest);
  }

  #matchParts(sub: Type, sup: Type): boolean {
    const types = this.#types;
    if (sup.kind === 'Nullable' && this.#matchNullable(sub, sup)) return true;
    if (sup.kind === 'FutureOr' && this.#matchFutureOr(sub, sup)) return true;
    if (sub.kind === 'Nullable') return this.match(sub.inner, sup) && this.match(types.null, sup);
    if (sub.kind === 'FutureOr') return this.match(sub.future, sup) && this.match(sub.inner, sup);
    if (types.isTop(sup) || sub.kind === 'Never') return true;
    if (sub.kind === 'Variable') return this.match(acyclicBound(types, sub.variable), sup);
    if (sub.kind === 'Intersection') return sub.variable.type === sup || this.match(sub.bound, sup);
    if (sub.kind === 'Interface' && sup.kind === 'Interface') {
      const seen = types.asInstanceOf(sub, sup.class);
      return seen !== undefined && this.#matchAll(seen.arguments, sup.arguments);
    }
    if (sub.kind === 'Signature' && sup.kind === 'Signature') return this.#matchSignatures(sub, sup);
    if (sub.kind === 'Tuple' && sup.kind === 'Tuple') return this.#matchTuples(sub, sup);
    return types.isSubtype(sub, sup);
  }

  #matchNullable(sub: Type, { inner }: NullableInfo): boolean {
    const types = this.#types;
    if (inner.kind === 'FutureOr' && this.#matchNullableFutureOr(sub, inner)) return true;
    if (sub.kind === 'Nullable' && this.match(sub.inner, inner)) return true;
    if ((sub.kind === 'Dynamic' || sub.kind === 'Void') && this.match(types.object, inner)) return true;
    const start = this.found.length;
    const matchesInner = this.match(sub, inner);
    if (matchesInner && this.found.length > start) return true;
    return this.match(sub, types.null) || matchesInner;
  }

  /** The reference reads `FutureOr<T>?` as `Future<T>?` or `T`, so `Future.value` of an `int?` is a `Future<int?>`. */
  #matchNullableFutureOr(sub: Type, { inner, future }: FutureOrInfo): boolean {
    const union = sub.kind === 'Nullable' && sub.inner.kind === 'FutureOr' ? sub.inner : sub;
    return this.#matchFutureOr(union, { inner, future: this.#types.nullable(future) });
  }

  #matchFutureOr(sub: Type, { inner, future }: { inner: Type; future: Type }): boolean {
    if (sub.kind === 'FutureOr' && this.match(sub.inner, inner)) return true;
    const start = this.found.length;
    const matchesFuture = this.match(sub, future);
    if (matchesFuture && this.found.length > start) return true;
    return this.match(sub, inner) || matchesFuture;
  }

  #matchSignatures(sub: SignatureType, sup: SignatureType): boolean {
    if (sub.bounds.length !== sup.bounds.length) return false;
    if (sub.bounds.length > 0) return this.#matchGenericSignatures(sub, sup);
    if (sub.requiredCount > sup.requiredCount || sub.positional.length < sup.positional.length) return false;
    return (
      this.match(sub.result, sup.result) &&
      this.#matchAll(sup.positional, sub.positional) &&
      sup.named.every(({ name, type }) =>
        sub.named.some((own) => own.name === name && this.match(type, own.type)),
      ) &&
      sub.named.every(
        (own) => !own.required || sup.named.some(({ name, required }) => required && name === own.name),
      )
    );
  }

  #matchGenericSignatures(sub: SignatureType, sup: SignatureType): boolean {
    const types = this.#types;
    const start = this.found.length;
    const variables = freshVariables(types, sub);
    const fresh = variables.map(({ type }) => type);
    const subBounds = boundsFor(types, sub, fresh);
    const supBounds = boundsFor(types, sup, fresh);
    const holds =
      this.#matchAll(subBounds, supBounds) &&
      this.#matchAll(supBounds, subBounds) &&
      this.match(instantiate(types, sub, fresh), instantiate(types, sup, fresh));
    // The fresh variables mean nothing outside, so each constraint gives way to a stricter one.
    for (const { variable, side, schema } of this.found.splice(start)) {
      const opposite = side === 'lower' ? 'upper' : 'lower';
      const closed = this.#system.eliminate(schema, opposite, (inner) => variables.includes(inner));
      this.found.push({ variable, side, schema: closed });
    }
    return holds;
  }

  #matchTuples(sub: TupleType, sup: TupleType): boolean {
    return (
      sub.positional.length === sup.positional.length &&
      sub.named.length === sup.named.length &&
      this.#matchAll(sub.positional, sup.positional) &&
      sub.named.every(({ name, type }, index) => {
        const other = at(sup.named, index);
        return name === other.name && this.match(type, other.type);
      })
    );
  }

  #matchAll(subs: readonly Type[], sups: readonly Type[]): boolean {
    return subs.every((sub, index) => this.match(sub, at(sups, index)));
  }
}
