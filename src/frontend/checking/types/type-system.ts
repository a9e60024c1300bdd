import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import {
  approximate,
  freshVariables,
  instantiate,
  mapParts,
  substitute,
} from '../../../ir/types/substitution.ts';
import { freeVariables, type InterfaceType, type SignatureType, type Type } from '../../../ir/types/type.ts';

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
  readonly #unknownVariable: TypeVariable;
  readonly #promoted = new Map<string, Type>();
  readonly #opened = new Map<SignatureType, OpenSignature>();

  constructor(types: TypeStore, error: Type) {
    this.types = types;
    this.error = error;
    this.#unknownVariable = types.newVariable('_');
    this.#unknownVariable.matchesAnything = true;
    this.unknown = this.#unknownVariable.type;
  }

  isKnown(schema: Type): boolean {
    return !schema.hasVariables || !freeVariables(schema).includes(this.#unknownVariable);
  }

  hasError(type: Type): boolean {
    return type.hasVariables && freeVariables(type).some((variable) => variable.type === this.error);
  }

  greatestClosure(schema: Type): Type {
    return this.#close(schema, 'upper');
  }

  leastClosure(schema: Type): Type {
    return this.#close(schema, 'lower');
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

  /** `variable & bound`. */
  promoted(variable: TypeVariable, bound: Type): Type {
    const key = `${variable.id}&${bound.id}`;
    const known = this.#promoted.get(key);
    if (known) return known;
    const intersection = this.types.newVariable(variable.name, bound);
    intersection.promotes = variable;
    this.#promoted.set(key, intersection.type);
    return intersection.type;
  }

  /** `T` for `T & S`: the type as it can be declared or reified. */
  demote(type: Type): Type {
    return type.kind === 'Variable' ? (type.variable.promotes?.type ?? type) : type;
  }

  /** `S` for `T & S`: the type that tells most about the value. */
  promotedBound(type: Type): Type {
    let result = type;
    while (result.kind === 'Variable' && result.variable.promotes) result = result.variable.bound;
    return result;
  }

  nullable(type: Type): Type {
    return type === this.unknown || type === this.error ? type : this.types.nullable(this.demote(type));
  }

  nonNull(type: Type): Type {
    if (type === this.types.null) return this.types.never;
    if (type.kind === 'Nullable') return this.nonNull(type.inner);
    if (type.kind !== 'Variable' || type.variable.matchesAnything) return type;
    const { variable } = type;
    const bound = this.nonNull(variable.bound);
    return bound === variable.bound ? type : this.promoted(variable.promotes ?? variable, bound);
  }

  /** `type` with its bound in place of a type variable, until none is left at the top. */
  resolveBound(type: Type): Type {
    let result: Type = type;
    while (result.kind === 'Variable' && !result.variable.matchesAnything) result = result.variable.bound;
    return result.kind === 'Nullable' ? this.nullable(this.resolveBound(result.inner)) : result;
  }

  /** `type` as an instance of `cls`, through bounds. A nullable type is none. */
  asInstanceOf(type: Type, cls: ClassDef): InterfaceType | undefined {
    const bound = this.resolveBound(type);
    return bound.kind === 'Interface' ? this.types.asInstanceOf(bound, cls) : undefined;
  }

  /** It has no values. */
  isBottom(type: Type): boolean {
    return type.kind === 'Never' || (type.kind === 'Variable' && this.resolveBound(type).kind === 'Never');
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

  #close(schema: Type, side: 'lower' | 'upper'): Type {
    const { types } = this;
    if (schema === this.unknown) return side === 'upper' ? types.nullableObject : types.never;
    if (this.isKnown(schema)) return schema;
    // A `_` in the bound of a generic function type has no direction, and is taken for `Object?`.
    const asTop = new Map([[this.#unknownVariable, types.nullableObject]]);
    const done = new Map<Type, Type>();
    const fillBounds = (type: Type): Type => {
      if (!type.hasVariables) return type;
      const filled =
        type.kind === 'Signature'
          ? types.signature({ ...type, bounds: type.bounds.map((bound) => substitute(types, bound, asTop)) })
          : type;
      const result = done.get(type) ?? mapParts(types, filled, fillBounds);
      done.set(type, result);
      return result;
    };
    return this.eliminate(fillBounds(schema), side, (variable) => variable === this.#unknownVariable);
  }
}

/** `T` for `T?`, and any other type as it is. */
export function withoutQuestionMark(type: Type): Type {
  return type.kind === 'Nullable' ? type.inner : type;
}
