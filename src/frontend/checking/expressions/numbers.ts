/** The members of `num` that are typed more exactly than they are declared: `1 + 2` is an `int`. */
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { Context } from '../context.ts';

const ARITHMETIC = new Set(['+', '-', '*', '%', 'remainder']);

export function numericArgumentContext(
  cx: Context,
  receiver: InterfaceType,
  name: string,
  context: Type,
): Type | undefined {
  const { types } = cx;
  if (!isRefined(cx, receiver, name)) return undefined;
  if (types.isSubtype(types.num, context)) return types.num;
  if (receiver === types.int && types.isSubtype(types.int, context)) return types.int;
  // `clamp` gives a double only if all three are; arithmetic, if either operand is.
  const needsDouble = (receiver === types.double) === (name === 'clamp');
  return needsDouble && types.isSubtype(types.double, context) ? types.double : types.num;
}

export function numericResult(
  cx: Context,
  receiver: InterfaceType,
  name: string,
  operands: readonly Type[],
): Type | undefined {
  const { types, system } = cx;
  if (!isRefined(cx, receiver, name)) return undefined;
  if (operands.includes(system.error)) return system.error;
  const allAre = (type: Type): boolean =>
    operands.every((operand) => types.isSubtype(operand, type) && !system.isBottom(operand));
  if (name === 'clamp') return allAre(receiver) ? receiver : types.num;
  if (receiver === types.double || allAre(types.double)) return types.double;
  return receiver === types.int && allAre(types.int) ? types.int : types.num;
}

function isRefined({ types }: Context, receiver: InterfaceType, name: string): boolean {
  const isNumber = receiver === types.int || receiver === types.double || receiver === types.num;
  return isNumber && (ARITHMETIC.has(name) || name === 'clamp');
}
