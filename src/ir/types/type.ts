import type { ClassDef, TypeVariable } from './declarations.ts';

export interface BasicInfo {
  readonly kind: 'Dynamic' | 'Void' | 'Never';
}

export interface InterfaceInfo {
  readonly kind: 'Interface';
  readonly class: ClassDef;
  readonly arguments: readonly Type[];
}

export interface NamedType {
  readonly name: string;
  readonly type: Type;
}

export interface NamedParameterType extends NamedType {
  readonly required: boolean;
}

/** What a function takes and gives. `named` is sorted by name. */
export interface FunctionParts {
  readonly positional: readonly Type[];
  /** How many of `positional` must be passed. */
  readonly requiredCount: number;
  readonly named: readonly NamedParameterType[];
  readonly result: Type;
}

/** A function type. Its type parameters have no names, so renamed generics are one type. */
export interface SignatureInfo extends FunctionParts {
  readonly kind: 'Signature';
  /** One for each type parameter. */
  readonly bounds: readonly Type[];
}

/** Type parameter `index` of the generic signature that lies `depth` generic signatures out. */
export interface BoundInfo {
  readonly kind: 'Bound';
  readonly depth: number;
  readonly index: number;
}

/** A record type. `named` is sorted by name. */
export interface TupleInfo {
  readonly kind: 'Tuple';
  readonly positional: readonly Type[];
  readonly named: readonly NamedType[];
}

export interface NullableInfo {
  readonly kind: 'Nullable';
  readonly inner: Type;
}

/** `FutureOr<inner>`. It stays as it is written, for the checker tells `FutureOr<void>` from `void`: see `normalize`. */
export interface FutureOrInfo {
  readonly kind: 'FutureOr';
  readonly inner: Type;
  /** `Future<inner>`. That is no core class, so each of these types names it. */
  readonly future: InterfaceType;
}

export interface VariableInfo {
  readonly kind: 'Variable';
  readonly variable: TypeVariable;
}

export interface StructField extends NamedType {
  readonly mutable: boolean;
}

/** The layout of a class. Invariant, and never the type of a source expression. */
export interface StructInfo {
  readonly kind: 'Struct';
  readonly fields: readonly StructField[];
}

/** The storage of a list. Invariant, and never the type of a source expression. */
export interface ArrayInfo {
  readonly kind: 'Array';
  readonly element: Type;
}

/** The run-time type carried by instances of exactly `describes`, or of an unknown class. */
export interface DescriptorInfo {
  readonly kind: 'Descriptor';
  readonly describes: ClassDef | undefined;
}

/**
 * `Error` is the type of what has a reported mistake, and `Unknown` the `_` of a type schema. Subtype tests take
 * both for whatever suits them. @internal
 */
export interface WildcardInfo {
  readonly kind: 'Error' | 'Unknown';
}

/** `variable & bound`, the type of a promoted local whose declared type is a variable. @internal */
export interface IntersectionInfo {
  readonly kind: 'Intersection';
  readonly variable: TypeVariable;
  readonly bound: Type;
}

/** A type argument that stands at an invariant position of the typedef that it was passed to. @internal */
export interface InvariantInfo {
  readonly kind: 'Invariant';
  readonly inner: Type;
}

/** The types that only the checker has. No module holds one, so the public type declarations leave them out. */
interface CheckerTypes {
  /** @internal */
  readonly Error: WildcardInfo;
  /** @internal */
  readonly Unknown: WildcardInfo;
  /** @internal */
  readonly Intersection: IntersectionInfo;
  /** @internal */
  readonly Invariant: InvariantInfo;
}

/** The one description of every type, and the key under which it is interned. */
export type TypeInfo =
  | BasicInfo
  | InterfaceInfo
  | SignatureInfo
  | BoundInfo
  | TupleInfo
  | NullableInfo
  | FutureOrInfo
  | VariableInfo
  | StructInfo
  | ArrayInfo
  | DescriptorInfo
  | CheckerTypes[keyof CheckerTypes];

export interface Interned {
  /** Unique within a `TypeStore`. It follows the order of creation, so no output may depend on it. @internal */
  readonly id: number;
  /** Whether a `Variable` occurs anywhere inside. */
  readonly hasVariables: boolean;
  /** The `CHECKER_BITS` of the kinds that occur anywhere inside. @internal */
  readonly checkerBits: number;
  /** How many enclosing generic signatures the `Bound`s inside reach for; 0 for a whole type. @internal */
  readonly looseDepth: number;
  /** How many levels of types lie inside. @internal */
  readonly height: number;
  /** Whether `normalize` leaves it as it is. @internal */
  readonly isNormal: boolean;
}

/** An interned type: compare with `===`. */
export type Type = TypeInfo & Interned;
export type InterfaceType = InterfaceInfo & Interned;
export type SignatureType = SignatureInfo & Interned;
export type TupleType = TupleInfo & Interned;
export type VariableType = VariableInfo & Interned;

/** For `TypeStore`. Every type has every kind's properties, because V8 is much slower on objects of many shapes. @internal */
export function newType<I extends TypeInfo>(
  info: I,
  { id, hasVariables, checkerBits, looseDepth, height, isNormal }: Interned,
): I & Interned {
  const type = {
    kind: info.kind,
    id,
    hasVariables,
    checkerBits,
    looseDepth,
    height,
    isNormal,
    class: undefined,
    arguments: undefined,
    inner: undefined,
    future: undefined,
    variable: undefined,
    bounds: undefined,
    positional: undefined,
    requiredCount: undefined,
    named: undefined,
    result: undefined,
    depth: undefined,
    index: undefined,
    describes: undefined,
  };
  const common: Interned = type;
  return Object.assign(common, info);
}

/** The types directly inside a type, in the order in which it is written. */
export function partsOf(info: TypeInfo): readonly Type[] {
  switch (info.kind) {
    case 'Interface':
      return info.arguments;
    case 'Signature':
      return [info.result, ...info.bounds, ...info.positional, ...info.named.map(({ type }) => type)];
    case 'Tuple':
      return [...info.positional, ...info.named.map(({ type }) => type)];
    case 'Nullable':
    case 'Invariant':
      return [info.inner];
    case 'FutureOr':
      return [info.future];
    case 'Struct':
      return info.fields.map(({ type }) => type);
    case 'Array':
      return [info.element];
    case 'Intersection':
      return [info.variable.type, info.bound];
    default:
      return [];
  }
}

/** @internal */
export const CHECKER_BITS: Readonly<Partial<Record<Type['kind'], number>>> = {
  Error: 1,
  Unknown: 2,
  Intersection: 4,
  Invariant: 8,
};

/** Whether a type of one of the checker's kinds occurs anywhere in `type`. @internal */
export function contains(type: Type, kind: keyof CheckerTypes): boolean {
  return type.checkerBits !== 0 && (type.checkerBits & (CHECKER_BITS[kind] ?? 0)) !== 0;
}

/** The one of `checkerBits` that an extension type sets. @internal */
export const EXTENSION_TYPE_BIT = 16;

/** @internal */
export function containsExtensionType(type: Type): boolean {
  return (type.checkerBits & EXTENSION_TYPE_BIT) !== 0;
}

/** @internal */
export function isExtensionType(type: Type): boolean {
  return type.kind === 'Interface' && type.class.isExtensionType;
}

/** The variables of a type, each once, in order of first occurrence. */
export function freeVariables(type: Type): TypeVariable[] {
  const found: TypeVariable[] = [];
  if (!type.hasVariables) return found;
  const seen = new Set<Type>();
  const pending = [type];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (!next.hasVariables || seen.has(next)) continue;
    seen.add(next);
    if (next.kind === 'Variable') found.push(next.variable);
    else pending.push(...partsOf(next).toReversed());
  }
  return found;
}

/** Orders by UTF-16 code units, the same on every machine. */
export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : a.name > b.name ? 1 : 0;
}
