/** What can be asked of a constant value: its type, its identity, and how a message names it. */

import { formatType } from '../../ir/types/format.ts';
import { partsOf, type TupleType, type Type } from '../../ir/types/type.ts';
import { unionFree } from '../../ir/types/unions.ts';
import { at } from '../../support/fault.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type { ConstantValue } from '../tree/values.ts';

export function typeOfValue(declarations: Declarations, constant: ConstantValue): Type {
  const { types } = declarations;
  switch (constant.kind) {
    case 'primitive': {
      const { value } = constant;
      if (typeof value === 'number') return constant.isDouble ? types.double : types.int;
      if (typeof value === 'string') return types.string;
      return value === null ? types.null : types.bool;
    }
    case 'type':
      return types.type;
    case 'list':
      return types.list(constant.elementType);
    case 'set':
      return types.interface(declarations.platformClass('Set').def, [constant.elementType]);
    case 'map':
      return types.interface(declarations.platformClass('Map').def, [constant.keyType, constant.valueType]);
    default:
      return constant.type;
  }
}

/** Numbers are tested by value: each is a `double`, and a whole one is an `int` too. */
export function isInstanceOf(declarations: Declarations, constant: ConstantValue, type: Type): boolean {
  const { types } = declarations;
  const wanted = unionFree(declarations.reified(type));
  if (constant.kind === 'record' && wanted.kind === 'Tuple') {
    const shapeOf = ({ positional, named }: TupleType): string =>
      `${positional.length} ${named.map(({ name }) => name)}`;
    return (
      shapeOf(constant.type) === shapeOf(wanted) &&
      partsOf(wanted).every((part, index) => isInstanceOf(declarations, at(constant.fields, index), part))
    );
  }
  if (constant.kind !== 'primitive' || typeof constant.value !== 'number') {
    return declarations.isReifiedSubtype(typeOfValue(declarations, constant), type);
  }
  return (
    declarations.isReifiedSubtype(types.double, type) ||
    (Number.isInteger(constant.value) && declarations.isReifiedSubtype(types.int, type))
  );
}

/** Two constants are identical when these are `===`. */
export function identityOf(constant: ConstantValue): unknown {
  return constant.kind === 'primitive' ? constant.value : constant;
}

/** Whether its `==` is known to be identity, which a key of a constant map or set needs. */
export function hasPrimitiveEquality(
  declarations: Declarations,
  constant: ConstantValue,
  version: LanguageVersion,
): boolean {
  if (constant.kind === 'primitive') return !constant.isDouble;
  if (constant.kind === 'record')
    return constant.fields.every((field) => hasPrimitiveEquality(declarations, field, version));
  if (constant.kind !== 'instance') return true;
  const { name, library } = declarations.classOf(constant.type.class);
  if (library.isPlatform && name === '_Symbol') return true;
  return (version.has('primitiveEquality') ? ['==', 'hashCode'] : ['==']).every(
    (member) =>
      declarations.lookupConcrete(constant.type, member, 'read')?.element.owner?.def ===
      declarations.types.core.Object,
  );
}

export function describeValue(declarations: Declarations, constant: ConstantValue): string {
  if (constant.kind === 'primitive' && constant.value === null) return 'null';
  const name = formatType(typeOfValue(declarations, constant));
  return `${/^[aeiou]/i.test(name) ? 'an' : 'a'} '${name}'`;
}
