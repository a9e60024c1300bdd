import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { approximate, freshVariables, instantiate } from '../../../ir/types/substitution.ts';
import {
  contains,
  type InterfaceType,
  isExtensionType,
  type SignatureType,
  type Type,
} from '../../../ir/types/type.ts';
import { replaceByVariance, Variance } from '../../declarations/types/variance.ts';

export interface OpenSignature {
  readonly variables: readonly TypeVariable[];
  readonly signature: SignatureType;
}

/**
 * The types that only the checker has, and its questions about all types. A *schema* is a type that
 * may contain `unknown`: `List<_>`. A promoted type, `T & S`, never occurs inside another.
 */
export class TypeSystem {
  readonly types: TypeStore;
  readonly error: Type;
  /** `_`, which subtype tests take for whatever suits them. */
  readonly unknown: Type;
  readonly #opened = new Map<SignatureType, OpenSignature>();

  constructor(types: TypeStore) {
    this.types = types;
    this.error = types.error;
    this.unknown = types.unknown;
  }

  isKnown(schema: Type): boolean {
    return !contains(schema, 'Unknown');
  }

  hasError(type: Type): boolean {
    return contains(type, 'Error');
  }

  greatestClosure(schema: Type): Type {
    return this.#close(schema, Variance.covariant);
  }

  leastClosure(schema: Type): Type {
    return this.#close(schema, Variance.contravariant);
  }

  /** `generic` over variables to solve for. They get into no other type, so all its uses can share them. */
  open(generic: SignatureType): OpenSignature {
    const known = this.#opened.get(generic);
    if (known) return known;
    const variables = freshVariables(this.types, generic);
    const opened = {
      variables,
      signature: instantiate(
        this.types,
        generic,
        variables.map(({ type }) => type),
      ),
    };
    this.#opened.set(generic, opened);
    return opened;
  }

  /** The nearest supertype (`upper`) or subtype of `type` that is free of the chosen variables. */
  eliminate(type: Type, side: 'lower' | 'upper', isChosen: (variable: TypeVariable) => boolean): Type {
    const anything = { lower: this.types.never, upper: this.types.nullableObject };
    return approximate(this.types, type, side, (variable) => (isChosen(variable) ? anything : undefined));
  }

  /** `T & bound`, for a `type` that is `T` or `T & S`. */
  promoted({ variable }: BoundedType, bound: Type): Type {
    return this.types.intern({ kind: 'Intersection', variable, bound });
  }

  /** `T` for `T & S`: the type as it can be declared or reified. */
  demote(type: Type): Type {
    return type.kind === 'Intersection' ? type.variable.type : type;
  }

  /** `S` for `T & S`: the type that tells most about the value. */
  promotedBound(type: Type): Type {
    let result = type;
    while (result.kind === 'Intersection') result = result.bound;
    return result;
  }

  nullable(type: Type): Type {
    return type === this.unknown || type === this.error ? type : this.types.nullable(this.demote(type));
  }

  nonNull(type: Type): Type {
    if (type === this.types.null) return this.types.never;
    if (type.kind === 'Nullable') return this.nonNull(type.inner);
    if (!isBounded(type)) return type;
    const bound = this.nonNull(boundOf(type));
    return bound === boundOf(type) ? type : this.promoted(type, bound);
  }

  /** `type` with its bound in place of a type variable, until none is left at the top. */
  resolveBound(type: Type): Type {
    let result: Type = type;
    while (isBounded(result)) result = boundOf(result);
    return result.kind === 'Nullable' ? this.nullable(this.resolveBound(result.inner)) : result;
  }

  /** `type` as an instance of `cls`, through bounds. A nullable type is none. */
  asInstanceOf(type: Type, cls: ClassDef): InterfaceType | undefined {
    const bound = this.resolveBound(type);
    return bound.kind === 'Interface' ? this.types.asInstanceOf(bound, cls) : undefined;
  }

  /** An extension type as the `cls` that it implements, for the language uses that class's members and never redeclared ones. */
  unwrapAs(type: Type, cls: ClassDef): Type {
    return (isExtensionType(type) && this.asInstanceOf(type, cls)) || type;
  }

  /** It has no values. */
  isBottom(type: Type): boolean {
    return type.kind === 'Never' || (isBounded(type) && this.resolveBound(type).kind === 'Never');
  }

  /** Its only value is null. */
  isNull(type: Type): boolean {
    return this.resolveBound(type) === this.types.null;
  }

  /** Null is certainly one of its values. A bare `T` is neither this nor non-nullable. */
  isNullable(type: Type): boolean {
    return this.types.isSubtype(this.types.null, type);
  }

  isNonNullable(type: Type): boolean {
    return this.types.isSubtype(type, this.types.object);
  }

  /** A `_` in the bound of a generic function type has no direction, and is taken for `Object?`. */
  #close(schema: Type, start: Variance): Type {
    const { types } = this;
    if (this.isKnown(schema)) return schema;
    return replaceByVariance(types, schema, start, (part, position) => {
      if (part === this.unknown)
        return position === Variance.contravariant ? types.never : types.nullableObject;
      return this.isKnown(part) ? part : undefined;
    });
  }
}

/** `T` or `T & S`. What can be done with a value of such a type follows from its bound. */
export type BoundedType = Extract<Type, { readonly kind: 'Variable' | 'Intersection' }>;

export function isBounded(type: Type): type is BoundedType {
  return type.kind === 'Variable' || type.kind === 'Intersection';
}

export function boundOf(type: BoundedType): Type {
  return type.kind === 'Variable' ? type.variable.bound : type.bound;
}
