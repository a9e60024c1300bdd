import { isWebInt } from '../constants.ts';
import type { IrFunction } from '../function.ts';
import { type Activation, DEEPEST_TRACE, formatStack } from '../stack-trace.ts';
import type { ClassDef, Field } from '../types/declarations.ts';
import { hasShape, isRecordClass, tupleOf } from '../types/records.ts';
import type { TypeStore } from '../types/store.ts';
import { type InterfaceType, partsOf, type SignatureType, type Type } from '../types/type.ts';
import { unionFree } from '../types/unions.ts';

// The values of a running program. Null, bools, numbers and strings are JavaScript's own, `unset` is
// `undefined`, and a run-time type or a descriptor is a `Type`.

/** The module did what no correct module does. It ends the run, and no handler sees it. */
export class Fault extends Error {}

export function wrong(message: string): never {
  throw new Fault(message);
}

export class Instance {
  readonly type: InterfaceType;
  /** The field in each place of `fields`. */
  readonly layout: readonly Field[];
  readonly fields: unknown[];
  firstThrow: Exception | null = null;

  constructor(type: InterfaceType, layout: readonly Field[], fields: unknown[]) {
    this.type = type;
    this.layout = layout;
    this.fields = fields;
  }
}

export type List = unknown[] & { readonly type: InterfaceType };

export function newList(type: InterfaceType, elements: unknown[]): List {
  return Object.assign(elements, { type });
}

/** An array of the host, such as a match of a regular expression, has no type and is no list. */
export function isList(value: unknown): value is List {
  return Array.isArray(value) && 'type' in value;
}

export class ClosureObject {
  readonly function: IrFunction;
  /** Absent where the program cannot observe it. */
  readonly signature: SignatureType | undefined;
  /** The type arguments of a dynamic call that gives none. */
  readonly defaults: readonly unknown[];
  readonly captures: readonly unknown[];
  /** On an instantiation: the closure that it was made from, and the type arguments that it fixes. */
  readonly instantiates: Instantiation | undefined;

  constructor(
    fn: IrFunction,
    signature: SignatureType | undefined,
    defaults: readonly unknown[],
    captures: readonly unknown[],
    instantiates?: Instantiation,
  ) {
    this.function = fn;
    this.signature = signature;
    this.defaults = defaults;
    this.captures = captures;
    this.instantiates = instantiates;
  }
}

export interface Instantiation {
  readonly generic: ClosureObject;
  readonly typeArguments: readonly Type[];
}

export const STACK_OVERFLOW = 'Maximum call stack size exceeded';

/** One throw of a value, or a failure of the host, which has a message and no value. */
export class Exception {
  readonly value: unknown;
  readonly message: string;
  /** The innermost activations at the throw. */
  readonly stack: readonly Activation[];
  /** The program's stack trace object, once there is one. */
  trace: unknown = null;
  /** What is printed in the place of `stack`, if the program gave that. */
  frames: unknown = undefined;

  constructor(value: unknown, message: string, stack: readonly Activation[]) {
    this.value = value;
    this.message = message;
    this.stack = stack;
  }

  get stackText(): string {
    if (typeof this.frames === 'string') return this.frames;
    return formatStack(this.stack, this.stack.length >= DEEPEST_TRACE);
  }

  get isStackOverflow(): boolean {
    return this.message === STACK_OVERFLOW;
  }
}

export function isType(value: unknown): value is Type {
  return typeof value === 'object' && value !== null && 'looseDepth' in value;
}

export function asType(value: unknown): Type {
  return isType(value) ? value : wrong(`${describe(value)} is not a run-time type`);
}

export function asClosure(value: unknown): ClosureObject {
  return value instanceof ClosureObject ? value : wrong(`${describe(value)} is not a closure`);
}

export function asException(value: unknown): Exception {
  return value instanceof Exception ? value : wrong(`${describe(value)} is not an exception in flight`);
}

export function typeOf(types: TypeStore, value: unknown): Type {
  if (typeof value === 'number') return isWebInt(value) ? types.int : types.double;
  if (typeof value === 'string') return types.string;
  if (typeof value === 'boolean') return types.bool;
  if (value instanceof Instance && isRecordClass(types, value.type.class)) {
    return tupleOf(
      types,
      value.type.class,
      value.fields.map((field) => typeOf(types, field)),
    );
  }
  if (value instanceof Instance || isList(value)) return value.type;
  if (value === null) return types.null;
  if (value === undefined) return wrong('a variable is used while it is unset');
  if (value instanceof ClosureObject) return value.signature ?? types.function;
  return isType(value) ? types.type : types.object;
}

export function classOf(types: TypeStore, value: unknown): ClassDef {
  if (value instanceof Instance) return value.type.class;
  const type = typeOf(types, value);
  return type.kind === 'Interface' ? type.class : types.core.Function;
}

/** A whole number is both an `int` and a `double`, and a record is tested by its fields. */
export function hasType(types: TypeStore, value: unknown, type: Type): boolean {
  const own = value instanceof Instance ? value.type : typeOf(types, value);
  if (types.isSubtype(own, type) || (own === types.int && types.isSubtype(types.double, type))) return true;
  return fieldsFit(types, value, type, (field, part) => hasType(types, field, part));
}

/** Whether the value is a record of the type's shape, and each field `fits` its part of the type. */
export function fieldsFit(
  types: TypeStore,
  value: unknown,
  type: Type,
  fits: (field: unknown, part: Type) => boolean,
): boolean {
  const tuple = unionFree(type);
  return (
    tuple.kind === 'Tuple' &&
    value instanceof Instance &&
    hasShape(types, value.type.class, tuple) &&
    partsOf(tuple).every((part, index) => fits(value.fields[index], part))
  );
}

/** A value in a few words, for a fault's message. */
export function describe(value: unknown): string {
  if (value === undefined) return 'unset';
  if (typeof value === 'string')
    return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (value instanceof Instance) return `an instance of ${value.type.class.name}`;
  if (value instanceof ClosureObject) return `a closure of ${value.function.name}`;
  if (isList(value)) return 'a list';
  if (isType(value)) return 'a run-time type';
  return typeof value === 'object' && value !== null ? 'an object of the host' : String(value);
}
