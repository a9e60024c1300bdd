import type { Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { NewList } from '../../../ir/ops/index.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { construct } from '../definitions/constructors.ts';
import { positional } from '../signatures.ts';
import { lowerExpression } from './expression.ts';
import { callMemberNamed, type Receiver } from './members.ts';

export function lowerInterpolation(b: Body, { parts }: tree.Interpolation): Value {
  let text: Value | undefined;
  for (const part of parts) {
    const next = stringOf(b, lowerExpression(b, part));
    text = text ? b.intrinsic(languageIntrinsics.concat, [text, next]) : next;
  }
  return text ?? b.constant('');
}

export function lowerList(b: Body, { elementType, elements }: tree.ListLiteral): Value {
  const values = elements.map((element) => lowerExpression(b, element));
  return newList(b, elementType, values);
}

export function newList(b: Body, elementType: Type, elements: readonly Value[]): Value {
  const type = b.types.list(elementType);
  return b.emit(NewList, {}, [b.descriptor(type), ...elements], type);
}

export function lowerSet(b: Body, { elementType, elements }: tree.SetLiteral): Value {
  const set = newInstance(b, 'Set', [elementType]);
  for (const element of elements) callMemberNamed(b, set, 'add', [lowerExpression(b, element)], b.types.bool);
  return set.value;
}

export function lowerMap(b: Body, { keyType, valueType, entries }: tree.MapLiteral): Value {
  const map = newInstance(b, 'Map', [keyType, valueType]);
  for (const { key, value } of entries) {
    callMemberNamed(b, map, '[]=', [lowerExpression(b, key), lowerExpression(b, value)], b.types.void);
  }
  return map.value;
}

/** Calls the unnamed constructor of one of the platform's classes. */
export function newInstance(
  b: Body,
  className: string,
  typeArguments: readonly Type[],
  values: readonly Value[] = [],
): Receiver {
  const cls = b.program.declarations.platformClass(className);
  const target = cls.constructors.get('new') ?? fault(`${className} has no unnamed constructor`);
  const type = b.types.interface(cls.def, typeArguments);
  return { value: construct(b, target, positional(values, typeArguments), type), type };
}

export function stringOf(b: Body, value: Value): Value {
  const { types } = b;
  if (value.type === types.string || !b.isReachable) return value;
  const own = value.type.kind === 'Interface' && value.type !== types.null ? value.type : types.object;
  // The class of a record has no declaration to look in.
  const type = isRecordClass(types, own.class) ? types.object : own;
  return callMemberNamed(b, { value, type }, 'toString', [], types.string);
}
