import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import { doubleValue, primitiveValue } from '../../tree/values.ts';
import type { Checked, Context } from '../context.ts';
import { checked, constant, fit, nullConstant } from '../nodes.ts';
import { inferValue } from './expression.ts';

export function checkLiteral(
  cx: Context,
  node: ast.NullLiteral | ast.BooleanLiteral | ast.DoubleLiteral | ast.StringLiteral,
): Checked {
  const { types } = cx;
  switch (node.kind) {
    case 'NullLiteral':
      return checked(nullConstant(cx, node.span));
    case 'BooleanLiteral':
      return {
        node: constant(primitiveValue(node.value), types.bool, node.span),
        type: types.bool,
        outcomes: cx.flow.always(node.value),
      };
    case 'DoubleLiteral':
      return checked(constant(doubleValue(node.value), types.double, node.span));
    case 'StringLiteral':
      return checked(constant(primitiveValue(node.value), types.string, node.span));
  }
}

export function checkSymbol(cx: Context, { name, span }: ast.SymbolLiteral): Checked {
  const type = cx.declarations.platformClass('Symbol').thisType;
  return checked(constant(cx.constants.symbol(name, cx.scope.library), type, span));
}

/** An integer literal is a `double` where only that fits. `negation` is the `-` expression around it. */
export function checkInteger(cx: Context, node: ast.IntegerLiteral, context: Type, negation?: Span): Checked {
  const { types } = cx;
  const span = negation ?? node.span;
  const isDouble = types.isSubtype(types.double, context) && !types.isSubtype(types.int, context);
  const { exactValue } = node;
  if (exactValue !== undefined) {
    const limit = node.isHex ? 2n ** 64n : 2n ** 63n + (negation ? 1n : 0n);
    if (!isDouble && exactValue >= limit) {
      return cx.error('integer-range', span, "this integer doesn't fit in 64 bits", {
        help: 'write it as a double',
      });
    }
    const isNumber = Number.isFinite(node.value);
    if (!isNumber || BigInt(node.value) !== exactValue) {
      const help = isNumber ? `the nearest one that has is ${BigInt(node.value)}` : undefined;
      return cx.error('integer-range', span, 'this integer has no exact value in JavaScript', { help });
    }
  }
  const value = negation ? -node.value : node.value;
  if (isDouble) return checked(constant(doubleValue(value), types.double, span));
  return checked(constant(primitiveValue(value), types.int, span));
}

export function checkInterpolation(cx: Context, { parts: written, span }: ast.StringInterpolation): Checked {
  const { string } = cx.types;
  const parts = written.map((part) =>
    typeof part === 'string'
      ? constant(primitiveValue(part), string, span)
      : fit(cx, inferValue(cx, part), string),
  );
  return checked({ kind: 'Interpolation', parts, type: string, span });
}
