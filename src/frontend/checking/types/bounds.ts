import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { freshVariables, functionType, instantiate } from '../../../ir/types/substitution.ts';
import type {
  FunctionParts,
  FutureOrInfo,
  InterfaceType,
  SignatureType,
  TupleType,
  Type,
} from '../../../ir/types/type.ts';
import { isUnion, withoutQuestionMark } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import { type BoundedType, boundOf, type TypeSystem } from './type-system.ts';

type Combine = (a: Type, b: Type) => Type;

/** Dart's UP and DOWN, on types and schemas. The order of the cases is the specification's. */
export class Bounds {
  readonly #system: TypeSystem;
  readonly #types: TypeStore;
  readonly #isHidden: (cls: ClassDef) => boolean;
  readonly #answers = new Map<string, Type>();
  readonly #depths = new Map<ClassDef, number>();

  constructor(system: TypeSystem, isHidden: (cls: ClassDef) => boolean) {
    this.#isHidden = isHidden;
    this.#system = system;
    this.#types = system.types;
  }

  readonly up: Combine = (a, b) =>
    this.#trivial(a, b) ?? this.#remember(`${a.id}|${b.id}`, () => this.#upper(a, b));

  readonly down: Combine = (a, b) =>
    this.#trivial(a, b) ?? this.#remember(`${a.id}&${b.id}`, () => this.#lower(a, b));

  #trivial(a: Type, b: Type): Type | undefined {
    const { unknown, error } = this.#system;
    if (a === b || b === unknown) return a;
    if (a === unknown) return b;
    return a === error || b === error ? error : undefined;
  }

  #remember(key: string, compute: () => Type): Type {
    const answer = this.#answers.get(key) ?? compute();
    this.#answers.set(key, answer);
    return answer;
  }

  #upper(a: Type, b: Type): Type {
    const system = this.#system;
    const types = this.#types;
    if (types.isTop(a) || types.isTop(b)) return this.#topRank(a) > this.#topRank(b) ? a : b;
    if (system.isBottom(a)) return b.kind === 'Never' ? a : b;
    if (system.isBottom(b)) return a;
    if (a.kind === 'Intersection') return this.#upperOfVariable(a, b, this.up);
    if (b.kind === 'Intersection') return this.#upperOfVariable(b, a, flip(this.up));
    if (a === types.null) return system.nullable(b);
    if (b === types.null) return system.nullable(a);
    if (a === types.object || b === types.object) return this.#objectAbove(a, b);
    if (a.kind === 'Nullable' || b.kind === 'Nullable') {
      return system.nullable(this.up(withoutQuestionMark(a), withoutQuestionMark(b)));
    }
    if (a.kind === 'Variable') return this.#upperOfVariable(a, b, this.up);
    if (b.kind === 'Variable') return this.#upperOfVariable(b, a, flip(this.up));
    if (a.kind === 'Signature' && b.kind === 'Signature') {
      return this.#signatures(a, b, (x, y) => this.#upperOfParts(x, y)) ?? types.function;
    }
    if (a.kind === 'Tuple' && b.kind === 'Tuple') {
      return this.#tuples(a, b, this.up) ?? types.interface(types.core.Record);
    }
    if (a.kind === 'FutureOr') return this.#upperOfFutureOr(a, b, this.up);
    if (b.kind === 'FutureOr') return this.#upperOfFutureOr(b, a, flip(this.up));
    if (types.isSubtype(a, b)) return b;
    if (types.isSubtype(b, a)) return a;
    if (a.kind !== 'Interface' || b.kind !== 'Interface') return this.#objectAbove(a, b);
    if (a.class === b.class) return types.interface(a.class, zip(a.arguments, b.arguments, this.up));
    return this.#sharedSupertype(a, b);
  }

  #lower(a: Type, b: Type): Type {
    const system = this.#system;
    const types = this.#types;
    if (types.isTop(a) || types.isTop(b)) return this.#topRank(a) < this.#topRank(b) ? a : b;
    if (system.isBottom(b)) return a.kind === 'Never' ? a : b;
    if (system.isBottom(a)) return a;
    if (a === types.null || b === types.null) {
      return system.isNullable(a) && system.isNullable(b) ? types.null : types.never;
    }
    if (a === types.object || b === types.object) {
      const other = system.nonNull(a === types.object ? b : a);
      return system.isNonNullable(other) ? other : types.never;
    }
    if (a.kind === 'Nullable' || b.kind === 'Nullable') {
      const inner = this.down(withoutQuestionMark(a), withoutQuestionMark(b));
      return a.kind === b.kind ? system.nullable(inner) : inner;
    }
    if (a.kind === 'Signature' && b.kind === 'Signature') {
      return this.#signatures(a, b, (x, y) => this.#lowerOfParts(x, y)) ?? types.never;
    }
    if (a.kind === 'Tuple' && b.kind === 'Tuple') return this.#tuples(a, b, this.down) ?? types.never;
    if (types.isSubtype(system.greatestClosure(a), b)) return a;
    if (types.isSubtype(system.greatestClosure(b), a)) return b;
    if (a.kind === 'FutureOr') return this.#lowerOfFutureOr(a, b, this.down);
    if (b.kind === 'FutureOr') return this.#lowerOfFutureOr(b, a, flip(this.down));
    return types.never;
  }

  #objectAbove(a: Type, b: Type): Type {
    return this.#system.isNonNullable(a) && this.#system.isNonNullable(b)
      ? this.#types.object
      : this.#types.nullableObject;
  }

  #topRank(type: Type): number {
    if (type.kind === 'Void') return 4;
    if (type.kind === 'Dynamic') return 3;
    if (type === this.#types.nullableObject) return 2;
    if (!this.#types.isTop(type)) return 0;
    // Any other top type ranks below those three, by what it wraps.
    return 1 + (isUnion(type) ? this.#topRank(type.inner) / 5 : 0);
  }

  #upperOfFutureOr({ inner, future }: FutureOrInfo, other: Type, up: Combine): Type {
    const types = this.#types;
    if (other.kind === 'Signature' || other.kind === 'Tuple')
      return this.#system.isNonNullable(inner) ? types.object : types.nullableObject;
    const value = other.kind === 'FutureOr' ? other.inner : (argumentOf(other, future.class) ?? other);
    return types.futureOr(types.interface(future.class, [up(inner, value)]));
  }

  #lowerOfFutureOr({ inner, future }: FutureOrInfo, other: Type, down: Combine): Type {
    const types = this.#types;
    const value = other.kind === 'FutureOr' ? other.inner : argumentOf(other, future.class);
    if (!value) return down(inner, other);
    const both = types.interface(future.class, [down(inner, value)]);
    return other.kind === 'FutureOr' ? types.futureOr(both) : both;
  }

  #upperOfVariable(type: BoundedType, other: Type, up: Combine): Type {
    const { variable } = type;
    if (this.#types.isSubtype(variable.type, other)) return this.#system.demote(other);
    if (this.#types.isSubtype(other, variable.type)) return variable.type;
    return up(
      this.#system.eliminate(boundOf(type), 'upper', (inner) => inner === variable),
      other,
    );
  }

  #signatures(
    a: SignatureType,
    b: SignatureType,
    combine: (a: FunctionParts, b: FunctionParts) => FunctionParts | undefined,
  ): Type | undefined {
    const types = this.#types;
    const sameBounds =
      a.bounds.length === b.bounds.length &&
      a.bounds.every((bound, index) => {
        const other = at(b.bounds, index);
        return bound === other || (types.isTop(bound) && types.isTop(other));
      });
    if (!sameBounds) return undefined;
    const variables = freshVariables(types, a);
    const fresh = variables.map(({ type }) => type);
    const parts = combine(instantiate(types, a, fresh), instantiate(types, b, fresh));
    return parts && functionType(types, variables, parts);
  }

  #upperOfParts(a: FunctionParts, b: FunctionParts): FunctionParts | undefined {
    if (a.requiredCount !== b.requiredCount) return undefined;
    const named = a.named.flatMap(({ name, type, required }) => {
      const other = b.named.find((candidate) => candidate.name === name);
      return other ? [{ name, type: this.down(type, other.type), required: required || other.required }] : [];
    });
    const losesRequired = [...a.named, ...b.named].some(
      ({ name, required }) => required && !named.some((kept) => kept.name === name),
    );
    if (losesRequired) return undefined;
    return {
      positional: zip(a.positional.slice(0, b.positional.length), b.positional, this.down),
      requiredCount: a.requiredCount,
      named,
      result: this.up(a.result, b.result),
    };
  }

  #lowerOfParts(a: FunctionParts, b: FunctionParts): FunctionParts | undefined {
    const [shorter, longer] = a.positional.length < b.positional.length ? [a, b] : [b, a];
    const requiredCount = Math.min(a.requiredCount, b.requiredCount);
    const named = [
      ...a.named.map(({ name, type, required }) => {
        const other = b.named.find((candidate) => candidate.name === name);
        return { name, type: this.up(type, other?.type ?? type), required: required && !!other?.required };
      }),
      ...b.named
        .filter(({ name }) => !a.named.some((candidate) => candidate.name === name))
        .map((parameter) => ({ ...parameter, required: false })),
    ];
    if (named.length > 0 && requiredCount < longer.positional.length) return undefined;
    return {
      positional: longer.positional.map((type, index) => this.up(type, shorter.positional[index] ?? type)),
      requiredCount,
      named,
      result: this.down(a.result, b.result),
    };
  }

  #tuples(a: TupleType, b: TupleType, combine: Combine): Type | undefined {
    const sameShape =
      a.positional.length === b.positional.length &&
      a.named.length === b.named.length &&
      a.named.every(({ name }, index) => name === at(b.named, index).name);
    if (!sameShape) return undefined;
    return this.#types.tuple(
      zip(a.positional, b.positional, combine),
      a.named.map(({ name, type }, index) => ({ name, type: combine(type, at(b.named, index).type) })),
    );
  }

  /** The deepest supertype of both that is alone at its depth. Hidden classes, such as anonymous mixin applications, only add depth. */
  #sharedSupertype(a: InterfaceType, b: InterfaceType): Type {
    const types = this.#types;
    const byDepth = new Map<number, InterfaceType | undefined>();
    for (const cls of types.supertypesOf(a.class).keys()) {
      const shared = types.asInstanceOf(a, cls);
      if (!shared || shared !== types.asInstanceOf(b, cls) || this.#isHidden(cls)) continue;
      const depth = this.#depthOf(cls);
      byDepth.set(depth, byDepth.has(depth) ? undefined : shared);
    }
    return [...byDepth].sort(([x], [y]) => y - x).find(([, type]) => type)?.[1] ?? types.nullableObject;
  }

  /** The length of the longest path from `root` up to `Object`, or to an extension type that implements nothing. */
  #depthOf(root: ClassDef): number {
    const depths = this.#depths;
    const pending = [root];
    for (let cls = pending.at(-1); cls; cls = pending.at(-1)) {
      const parents = cls.directSupertypes.map((supertype) => supertype.class);
      const unmeasured = parents.filter((parent) => !depths.has(parent));
      pending.push(...unmeasured);
      if (unmeasured.length > 0) continue;
      depths.set(cls, Math.max(-1, ...parents.map((parent) => depths.get(parent) ?? 0)) + 1);
      pending.pop();
    }
    return depths.get(root) ?? 0;
  }
}

/** `T`, if the type is exactly `cls<T>`. */
function argumentOf(type: Type, cls: ClassDef): Type | undefined {
  return type.kind === 'Interface' && type.class === cls ? type.arguments[0] : undefined;
}

function flip(combine: Combine): Combine {
  return (a, b) => combine(b, a);
}

function zip(a: readonly Type[], b: readonly Type[], combine: Combine): Type[] {
  return a.map((type, index) => combine(type, at(b, index)));
}
