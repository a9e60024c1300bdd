import type { Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import { deepestType } from '../../../support/limits.ts';
import { TYPE_TOO_DEEP } from '../../declarations/wording.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { checkPatternAssignment, checkSwitchExpression } from '../patterns/index.ts';
import { checkAssignment, checkUpdate } from './assignment.ts';
import { checkAwait } from './await.ts';
import { checkCascade, checkChain } from './chains.ts';
import { coerce, type Expected, instantiateToFit, requireValue } from './coercion.ts';
import { checkListLiteral, checkSetOrMapLiteral } from './collections.ts';
import { checkAs, checkConditional, checkIs, checkLogical, checkNot, checkThrow } from './conditions.ts';
import { checkInstanceCreation } from './constructors.ts';
import { checkFunctionLiteral } from './functions.ts';
import { checkInteger, checkInterpolation, checkLiteral, checkSymbol } from './literals.ts';
import { checkThis } from './names.ts';
import { checkBinary, checkUnary } from './operators.ts';
import { checkRecordLiteral } from './records.ts';

/** Checks an expression against the type that its position expects, and converts it to that type. */
export function check(cx: Context, node: ast.Expression, expected: Expected): Checked {
  return coerce(cx, infer(cx, node, expected.type), expected);
}

/**
 * The first half of `check`, for a position whose type is not settled yet. `context` is a schema, and
 * only a hint: the result need not fit it.
 */
export function infer(cx: Context, node: ast.Expression, context: Type = cx.system.unknown): Checked {
  const value = dispatch(cx, node, context.kind === 'Dynamic' ? cx.system.unknown : context);
  if (value.type.height > deepestType) return cx.error('type-nesting-limit', node.span, TYPE_TOO_DEEP);
  if (cx.system.isBottom(value.type)) cx.flow.markUnreachable();
  return value.type.kind === 'Signature' ? instantiateToFit(cx, value, context) : value;
}

/** The same, where the value is used and so can't be `void`. */
export function inferValue(cx: Context, node: ast.Expression, context?: Type): Checked {
  return requireValue(cx, infer(cx, node, context));
}

export function skipParentheses(node: ast.Expression): ast.Expression {
  return node.kind === 'Parenthesized' ? skipParentheses(node.expression) : node;
}

function dispatch(cx: Context, node: ast.Expression, context: Type): Checked {
  switch (node.kind) {
    case 'Identifier':
    case 'PropertyAccess':
    case 'Index':
    case 'Call':
    case 'Instantiation':
    case 'NullAssert':
    case 'DotShorthand':
      return checkChain(cx, node, context);
    case 'IntegerLiteral':
      return checkInteger(cx, node, context);
    case 'NullLiteral':
    case 'BooleanLiteral':
    case 'DoubleLiteral':
    case 'StringLiteral':
      return checkLiteral(cx, node);
    case 'StringInterpolation':
      return checkInterpolation(cx, node);
    case 'ListLiteral':
      return checkListLiteral(cx, node, context);
    case 'SetOrMapLiteral':
      return checkSetOrMapLiteral(cx, node, context);
    case 'FunctionExpression':
      return checkFunctionLiteral(cx, node, context);
    case 'This':
      return checkThis(cx, node.span);
    case 'Super':
      return cx.error('bare-super', node.span, "'super' must be followed by a member or an operator");
    case 'Parenthesized':
      return infer(cx, node.expression, context);
    case 'InstanceCreation':
      return checkInstanceCreation(cx, node, context);
    case 'Cascade':
      return checkCascade(cx, node, context);
    case 'CascadeReceiver':
      return cx.cascadeTarget ?? fault('a cascade section lies outside its cascade');
    case 'Await':
      return checkAwait(cx, node, context);
    case 'Unary':
      return node.operator === '!' ? checkNot(cx, node) : checkUnary(cx, node, context);
    case 'Binary':
      if (node.operator === '&&' || node.operator === '||') return checkLogical(cx, node, node.operator);
      return checkBinary(cx, node, context);
    case 'Is':
      return checkIs(cx, node);
    case 'As':
      return checkAs(cx, node);
    case 'Conditional':
      return checkConditional(cx, node, context);
    case 'Assignment':
      return checkAssignment(cx, node, context);
    case 'Update':
      return checkUpdate(cx, node);
    case 'Throw':
      return checkThrow(cx, node);
    case 'SymbolLiteral':
      return checkSymbol(cx, node);
    case 'RecordLiteral':
      return checkRecordLiteral(cx, node, context);
    case 'PatternAssignment':
      return checkPatternAssignment(cx, node);
    case 'SwitchExpression':
      return checkSwitchExpression(cx, node, context);
  }
}
