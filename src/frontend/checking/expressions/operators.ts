/** Unary and binary operators, but for `!`, `&&` and `||`. */

import type { Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { negate } from '../flow/facts.ts';
import { after, checked, fit, isNull, narrow, not, spill } from '../nodes.ts';
import { callMember, invoke } from './calls.ts';
import { inferComparand, inferReceiver, LONGEST_CHAIN } from './chains.ts';
import { coerce, requireValue } from './coercion.ts';
import { mergeBranchTypes } from './conditions.ts';
import { infer, inferValue, skipParentheses } from './expression.ts';
import { checkInteger } from './literals.ts';
import { equalityOf, findMember, type Name, type Receiver } from './members.ts';

export function callOperator(
  cx: Context,
  receiver: Receiver,
  operator: Name,
  operands: readonly ast.Expression[],
  span: Span,
  context = cx.system.unknown,
): Checked {
  const items = operands.map(
    (value): ast.Argument => ({ kind: 'Argument', name: undefined, value, span: value.span }),
  );
  const call = { typeArguments: undefined, arguments: items, context, span, argumentsSpan: span };
  return callMember(cx, findMember(cx, receiver, operator, 'read'), call, span);
}

export function checkUnary(cx: Context, { operator, operand, span }: ast.Unary, context: Type): Checked {
  if (operator === '-' && operand.kind === 'IntegerLiteral') return checkInteger(cx, operand, context, span);
  const receiver = inferReceiver(cx, operand);
  return callOperator(cx, receiver, { name: operator === '-' ? 'unary-' : operator, span }, [], span);
}

export function checkBinary(cx: Context, root: ast.Binary, rootContext: Type): Checked {
  const { system } = cx;
  const links: { readonly node: ast.Binary; readonly context: Type }[] = [];
  let head: ast.Expression = root;
  let headContext = rootContext;
  while (head.kind === 'Binary' && head.operator !== '&&' && head.operator !== '||') {
    links.push({ node: head, context: headContext });
    headContext = head.operator === '??' ? system.nullable(headContext) : system.unknown;
    head = head.left;
  }
  const statements: tree.Statement[] = [];
  const needsValue = ['==', '!=', '??'].includes(at(links, links.length - 1).node.operator);
  let left: Receiver =
    needsValue && head.kind !== 'Super' ? infer(cx, head, headContext) : inferReceiver(cx, head);
  for (let index = links.length - 1; index > 0; index--) {
    const { node, context } = at(links, index);
    const value = applyBinary(cx, left, node, context);
    if (system.isBottom(value.type)) cx.flow.markUnreachable();
    left = index % LONGEST_CHAIN === 0 ? spill(statements, value) : value;
  }
  const result = applyBinary(cx, left, root, rootContext);
  return statements.length === 0 ? result : { ...result, node: after(statements, result.node) };
}

/** `left ?? right()`, where `statements` run first. */
export function ifNull(
  cx: Context,
  statements: tree.Statement[],
  left: Checked,
  right: () => Checked,
  context: Type,
  span: Span,
): Checked {
  const { flow, system } = cx;
  const { whenTrue, whenFalse } = flow.nullTest(left);
  flow.state = whenTrue;
  const fallback = right();
  flow.state = flow.join(whenFalse, flow.state);
  const held = spill(statements, left);
  const present = narrow(cx, held, system.nonNull(left.type));
  const type = mergeBranchTypes(cx, [present.type, fallback.type], context);
  const nodeType = system.demote(type);
  const choice: tree.Conditional = {
    kind: 'Conditional',
    arms: [{ condition: isNull(cx, held.node), body: fit(cx, fallback, nodeType) }],
    otherwise: fit(cx, present, nodeType),
    type: nodeType,
    span,
  };
  return { node: after(statements, choice), type };
}

/** `left == right`, with what it tells. A side that is written `null` is absent. */
export function compare(
  cx: Context,
  left: Checked | undefined,
  right: Checked | undefined,
  span: Span,
): Checked {
  const { flow, types } = cx;
  if (!left || !right) {
    const operand = left ?? right ?? fault('a comparison has no operand');
    return { node: isNull(cx, operand.node, span), type: types.bool, outcomes: flow.nullTest(operand) };
  }
  const { receiverType, member, type } = equalityOf(cx, left.type);
  const node: tree.Equals = {
    kind: 'Equals',
    left: fit(cx, left, types.nullable(receiverType)),
    right: coerceComparand(cx, right, type).node,
    receiverType,
    member,
    type: types.bool,
    span,
  };
  return { node, type: types.bool, outcomes: flow.equalityTest(left, right) };
}

function applyBinary(cx: Context, left: Receiver, node: ast.Binary, context: Type): Checked {
  const { operator, operatorSpan, right, span } = node;
  if (operator === '==' || operator === '!=') {
    const equals =
      left === 'super' ? compareSuper(cx, node) : checkEquality(cx, requireValue(cx, left), node);
    if (operator === '==') return equals;
    return {
      node: not(equals.node),
      type: equals.type,
      outcomes: equals.outcomes && negate(equals.outcomes),
    };
  }
  if (operator !== '??' || left === 'super') {
    return callOperator(cx, left, { name: operator, span: operatorSpan }, [right], span, context);
  }
  const rightContext = context === cx.system.unknown ? cx.system.demote(left.type) : context;
  return ifNull(cx, [], requireValue(cx, left), () => infer(cx, right, rightContext), context, span);
}

function checkEquality(cx: Context, left: Checked, node: ast.Binary): Checked {
  if (isNullLiteral(node.right)) return compare(cx, left, undefined, node.span);
  return compare(
    cx,
    isNullLiteral(node.left) ? undefined : left,
    inferComparand(cx, node.right, left.type),
    node.span,
  );
}

export function isNullLiteral(node: ast.Expression): boolean {
  return skipParentheses(node).kind === 'NullLiteral';
}

function compareSuper(cx: Context, { operatorSpan, right, span }: ast.Binary): Checked {
  const { bool } = cx.types;
  const found = findMember(cx, 'super', { name: '==', span: operatorSpan }, 'read');
  const operand = inferValue(cx, right);
  if (found.kind !== 'declared') return cx.invalid(span);
  const statements: tree.Statement[] = [];
  const held = spill(statements, coerceComparand(cx, operand, found.type));
  const value = narrow(cx, held, cx.system.promotedBound(cx.system.nonNull(held.type))).node;
  const call = invoke(cx, found, { typeArguments: [], arguments: [{ name: undefined, value }] }, bool, span);
  const operands = [not(isNull(cx, held.node)), call.node];
  return checked(after(statements, { kind: 'Logical', operator: '&&', operands, type: bool, span }));
}

function coerceComparand(cx: Context, operand: Checked, method: Type): Checked {
  const parameter = (method.kind === 'Signature' && method.positional[0]) || cx.system.error;
  return coerce(cx, operand, { type: cx.system.nullable(parameter), use: 'passed' });
}
