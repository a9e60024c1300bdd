/**
 * A record is an instance of a class that extends `Record`. The fields of that class give its shape:
 * `_1`, `_2`... are the positional ones, and the named ones follow by name. No name of a record's field
 * starts with an underscore. The instance carries no type: that follows from its fields' values.
 */
import { at } from '../../support/fault.ts';
import type { ClassDef } from './declarations.ts';
import type { TypeStore } from './store.ts';
import type { TupleType, Type } from './type.ts';

export function isRecordClass({ core }: TypeStore, cls: ClassDef): boolean {
  return cls.superclass?.class === core.Record;
}

/** The fields of the class whose instances have the shape of `type`. */
export function recordFieldNames({ positional, named }: TupleType): string[] {
  return [...positional.map((_, index) => `_${index + 1}`), ...named.map(({ name }) => name)];
}

/** The type of the instances of a record class whose fields have these types; by default, of them all. */
export function tupleOf(
  types: TypeStore,
  cls: ClassDef,
  parts: readonly Type[] = cls.declaredFields.map(() => types.dynamic),
): TupleType {
  const named = cls.declaredFields.flatMap(({ name }, index) =>
    name.startsWith('_') ? [] : { name, type: at(parts, index) },
  );
  return types.tuple(parts.slice(0, parts.length - named.length), named);
}

/** The type of every record with the shape of `type`. */
export function rawTuple(types: TypeStore, { positional, named }: TupleType): TupleType {
  return types.tuple(
    positional.map(() => types.dynamic),
    named.map(({ name }) => ({ name, type: types.dynamic })),
  );
}

/** Whether `cls` is a record class with the shape of `type`. */
export function hasShape(types: TypeStore, cls: ClassDef, type: TupleType): boolean {
  if (!isRecordClass(types, cls)) return false;
  const names = recordFieldNames(type);
  const fields = cls.declaredFields;
  return names.length === fields.length && fields.every(({ name }, index) => name === names[index]);
}
