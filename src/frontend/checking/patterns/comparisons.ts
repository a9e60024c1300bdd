/** Constant and relational patterns. */

import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { applyOperator, convertOperand } from '../expressions/assignment.ts';
import { inferComparand, isShorthand } from '../expressions/chains.ts';
import { coerce, requireValue } from '../expressions/coercion.ts';
import { requireConstant } from '../expressions/constants.ts';
import { infer } from '../expressions/expression.ts';
import { equalityOf, findMember } from '../expressions/members.ts';
import { callOperator, compare, isNullLiteral } from '../expressions/operators.ts';
import { negate, type Outcomes } from '../flow/facts.ts';
import { checked, isNull, not } from '../nodes.ts';
import { checkCaseConstant } from './constant-cases.ts';
import { constantSpace, type Space } from './exhaustiveness/spaces.ts';
import type { Matcher } from './matcher.ts';
import { idOfMember } from './objects.ts';
import { idOfConstant } from './steps.ts';
import { ask, currentValue, type Subject, viewAs } from './subject.ts';

/** It matches if `constant == subject`, in that order. */
export function checkConstantPattern(m: Matcher, node: ast.ConstantPattern, subject: Subject): Space {
  const { cx } = m;
  const { expression, span } = node;
  const right = currentValue(cx, subject, span);
  const isPattern = cx.version.has('patterns');
  // Only `const (...)` is a constant pattern in parentheses.
  const left = cx.withConstness(!isPattern || expression.kind === 'Parenthesized', () =>
    requireConstant(cx, infer(cx, expression, cx.system.demote(right.type)).node),
  );
  if (isPattern) {
    m.branch(equalityOutcomes(cx, subject, expression, left.type));
  } else {
    checkCaseConstant(cx, left, cx.system.demote(subject.type));
    m.mayFail();
  }
  if (left.kind !== 'Constant') return [];
  const { value } = left;
  const id = `${idOfConstant(value)} == ${subject.id}`;
  if (isNullConstant(left)) {
    m.test(id, isNull(cx, right.node));
  } else {
    const { receiverType, member } = equalityOf(cx, left.type);
    const type = cx.types.bool;
    const equals: tree.Equals = { kind: 'Equals', left, right: right.node, receiverType, member, type, span };
    const isPure = value.kind === 'primitive' || cx.constants.hasPrimitiveEquality(value, cx.version);
    m.test(`(${id})`, isPure ? equals : askOnce(m, id, checked(equals)));
  }
  return constantSpace(cx.declarations, value);
}

/** Exhaustiveness makes nothing of these, not even of `== null`. */
export function checkRelationalPattern(m: Matcher, node: ast.RelationalPattern, subject: Subject): Space {
  const left = requireValue(m.cx, currentValue(m.cx, subject, node.span));
  if (node.operator === '==' || node.operator === '!=') checkEquality(m, node, subject, left);
  else checkOrder(m, node, subject, left);
  return [];
}

/** Numbers, strings and booleans: their operators and getters are the platform's, and have no effects. */
export function isPrimitive({ system, types }: Context, type: Type): boolean {
  const inner = withoutQuestionMark(system.resolveBound(type));
  return inner === types.string || inner === types.bool || types.isSubtype(inner, types.num);
}

function checkEquality(m: Matcher, node: ast.RelationalPattern, subject: Subject, left: Checked): void {
  const { cx } = m;
  const { operator, operand, span } = node;
  const right = requireConstant(cx, inferComparand(cx, operand, left.type).node);
  const outcomes = equalityOutcomes(cx, subject, operand, right.type);
  m.branch(operator === '==' ? outcomes : negate(outcomes));
  if (right.kind !== 'Constant') return;
  const call = compare(cx, left, isNullConstant(right) ? undefined : checked(right), span);
  const constant = idOfConstant(right.value);
  const isPure = isNullConstant(right) || isPrimitive(cx, left.type);
  const equals = isPure ? call.node : askOnce(m, `${subject.id}.==(${constant})`, call);
  m.test(`${subject.id} ${operator} ${constant}`, operator === '==' ? equals : not(equals));
}

function checkOrder(m: Matcher, node: ast.RelationalPattern, subject: Subject, left: Checked): void {
  const { cx } = m;
  const { operator, operand, span } = node;
  const name = { name: operator, span };
  const errorsBefore = cx.diagnostics.errorCount;
  const call = isShorthand(operand)
    ? orderWithShorthand(cx, node, left)
    : callOperator(cx, left, name, [operand], span);
  m.mayFail();
  if (cx.diagnostics.errorCount > errorsBefore) return;
  const constant = requireConstant(cx, operandOf(call.node) ?? infer(cx, operand).node);
  const result = coerce(cx, call, { type: cx.types.bool, use: 'used' });
  if (constant.kind !== 'Constant') return;
  const found = findMember(cx, left, name, 'read');
  const id = `${subject.id}.${idOfMember(found, operator)}(${idOfConstant(constant.value)})`;
  const isPure = found.kind === 'declared' && isPrimitive(cx, left.type);
  m.test(`(${id})`, isPure ? result.node : askOnce(m, id, result));
}

/** Dart's compilers look it up in the matched type, where the specification has the operator's parameter type. */
function orderWithShorthand(
  cx: Context,
  { operator, operand, span }: ast.RelationalPattern,
  left: Checked,
): Checked {
  const found = findMember(cx, left, { name: operator, span }, 'read');
  return applyOperator(
    cx,
    found,
    [convertOperand(cx, found, 0, inferComparand(cx, operand, left.type))],
    span,
  );
}

/** The argument of an operator's call, before any downcast. A receiver of type `Never` leaves no call. */
function operandOf(call: tree.Expression): tree.Expression | undefined {
  if (call.kind === 'As') return operandOf(call.operand);
  const passed = 'arguments' in call ? call.arguments.at(-1)?.value : undefined;
  return passed?.kind === 'As' && passed.operand.type.kind === 'Dynamic' ? passed.operand : passed;
}

function askOnce(m: Matcher, id: string, call: Checked): tree.Expression {
  return viewAs(m.cx, m.read(id, call), call.type, call.node.span).node;
}

function equalityOutcomes(cx: Context, subject: Subject, other: ast.Expression, type: Type): Outcomes {
  const { flow } = cx;
  return ask(cx, subject, (value) =>
    isNullLiteral(other) ? flow.nullTest(value) : flow.equalityTest(value, { type }),
  );
}

function isNullConstant({ value }: tree.Constant): boolean {
  return value.kind === 'primitive' && value.value === null;
}
