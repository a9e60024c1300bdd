/**
 * The values of constant expressions. Primitives are plain data that anyone may make. The others come from
 * the evaluator, which makes each once, and every type inside them is closed and reified.
 */
import type { Primitive } from '../../ir/constants.ts';
import type { InterfaceType, SignatureType, TupleType, Type } from '../../ir/types/type.ts';
import type {
  ConstructorElement,
  FunctionElement,
  TypedefElement,
  VariableElement,
} from '../declarations/elements.ts';

export interface PrimitiveValue {
  readonly kind: 'primitive';
  readonly value: Primitive;
  /** The language counts this number as a `double`. It is identical to the equal `int` all the same. */
  readonly isDouble: boolean;
}

interface Canonical<Kind extends string> {
  readonly kind: Kind;
  /** It follows the order of creation, so no output may depend on it. */
  readonly id: number;
}

export interface TypeValue extends Canonical<'type'> {
  readonly denoted: Type;
}

export interface ListValue extends Canonical<'list'> {
  readonly elementType: Type;
  readonly elements: readonly ConstantValue[];
}

export interface SetValue extends Canonical<'set'> {
  readonly elementType: Type;
  readonly elements: readonly ConstantValue[];
}

export interface MapValue extends Canonical<'map'> {
  readonly keyType: Type;
  readonly valueType: Type;
  readonly keys: readonly ConstantValue[];
  readonly values: readonly ConstantValue[];
}

export interface RecordValue extends Canonical<'record'> {
  /** Its shape, and the types of the values. */
  readonly type: TupleType;
  /** In the order of `type`: the positional ones, then the named ones by name. */
  readonly fields: readonly ConstantValue[];
}

/** An object made by a const constructor. Symbols and the values of enums are such objects too. */
export interface InstanceValue extends Canonical<'instance'> {
  readonly type: InterfaceType;
  /** Every field that has storage, inherited ones included. */
  readonly fields: ReadonlyMap<VariableElement, ConstantValue>;
}

/** A top-level or static function, or a constructor, which may be reached through a generic `alias`. */
export interface TearOffValue extends Canonical<'tearOff'> {
  readonly target: FunctionElement | ConstructorElement;
  readonly alias: TypedefElement | undefined;
  readonly type: SignatureType;
}

export interface InstantiationValue extends Canonical<'instantiation'> {
  readonly generic: TearOffValue;
  readonly typeArguments: readonly Type[];
  readonly type: SignatureType;
}

export type CompositeValue =
  | TypeValue
  | ListValue
  | SetValue
  | MapValue
  | RecordValue
  | InstanceValue
  | TearOffValue
  | InstantiationValue;

export type ConstantValue = PrimitiveValue | CompositeValue;

/** Null, a boolean, a string or an `int`. */
export function primitiveValue(value: Primitive): PrimitiveValue {
  return { kind: 'primitive', value, isDouble: false };
}

export function doubleValue(value: number): PrimitiveValue {
  return { kind: 'primitive', value, isDouble: true };
}
