// The types of values, and the tests and casts that the backend has no shorter way to write.
import { _throwTypeError } from './helpers.ts';
import { isSubtype } from './subtyping.ts';
import { typeToString } from './type-text.ts';
import {
  boolType,
  doubleType,
  erasedListType,
  FunctionType,
  intType,
  makeType,
  NullType,
  nth,
  RuntimeType,
  StringType,
  wholeNumberType,
} from './types.ts';

/** An instance, a list, a closure or a type. It carries its type only if the program can ask for it. */
export interface Reference {
  $type?: RuntimeType;
  /** Of a record, whose `$type` gives only its shape. */
  $fields?(): Value[];
  /** On an instance that can fail a cast. The name of its JavaScript class would not survive a minifier. */
  $name?: string | null;
}

export type Value = Reference | null | boolean | number | string;

export function testedTypeOf(value: Value): RuntimeType {
  if (typeof value === 'number') return Math.floor(value) === value ? wholeNumberType : doubleType;
  if (typeof value === 'string') return StringType;
  if (typeof value === 'boolean') return boolType;
  return value === null ? NullType : (value.$type ?? erasedTypeOf(value));
}

export function erasedTypeOf(value: Reference): RuntimeType {
  return Array.isArray(value) ? erasedListType : FunctionType;
}

export function runtimeTypeOf(value: Value): RuntimeType {
  const type = testedTypeOf(value);
  if (type.form.kind === 'record') return makeType(type.form, fieldsOf(value).map(runtimeTypeOf));
  return type === wholeNumberType ? intType : type;
}

export function isInstance(value: Value, type: RuntimeType): boolean {
  return isSubtype(testedTypeOf(value), type);
}

/** For a value that may be a record. It looks no deeper into one than the type does. */
export function isInstanceOrRecord(value: Value, type: RuntimeType): boolean {
  const own = testedTypeOf(value);
  if (isSubtype(own, type)) return true;
  const { form, parts } = type;
  if (form.kind === 'union') return isInstanceOrRecord(value, nth(parts, 0));
  if (form.kind !== 'record' || form !== own.form || parts.length !== own.parts.length) return false;
  return fieldsOf(value).every((field, index) => isInstanceOrRecord(field, nth(parts, index)));
}

export function fieldsOf(record: Value): Value[] {
  return (typeof record === 'object' && record?.$fields?.()) || [];
}

export function failCast(value: Value, type: RuntimeType): never {
  return throwCastError(typeToString(runtimeTypeOf(value)), typeToString(type));
}

/** For a cast that the class decides, which needs no type objects even to fail. */
export function failCastTo(value: Value, target: string): never {
  let name = 'Null';
  if (typeof value === 'number') name = Math.floor(value) === value ? 'int' : 'double';
  else if (typeof value === 'boolean') name = 'bool';
  else if (typeof value === 'string') name = 'String';
  else if (typeof value === 'function') name = 'Function';
  else if (value !== null) name = Array.isArray(value) ? 'List' : (value.$name ?? 'Type');
  return throwCastError(name, target);
}

/** The same in a module that can print types. An instance whose `$type` says more has null for its `$name`. */
export function failCastAs(value: Reference | null, target: string): never {
  const name = value instanceof RuntimeType ? 'Type' : value?.$name;
  return throwCastError(name ?? typeToString(runtimeTypeOf(value)), target);
}

export function failNullCast(target: string): never {
  return _throwTypeError(`type 'Null' is not a subtype of type '${target}'`);
}

export function throwCastError(actual: string, target: string): never {
  return _throwTypeError(`type '${actual}' is not a subtype of type '${target}'`);
}

export function failNullCheck(): never {
  return _throwTypeError('Null check operator used on a null value');
}
