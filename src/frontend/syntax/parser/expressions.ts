/** Expressions, from assignments down to prefix operators. */

import { focusOf } from '../../../support/source.ts';
import type { AssignableExpression, Expression } from '../ast.ts';
import { atAwait, skipAwait } from './await.ts';
import { atPatternAssignment } from './lookahead.ts';
import { assignmentOperators, binaryOperators, Precedence, peekOperator, skipOperator } from './operators.ts';
import type { Parser } from './parser.ts';
import { parsePattern } from './patterns.ts';
import { parseCascade, parsePostfix } from './selectors.ts';
import { parseType } from './types.ts';

export function parseExpression(p: Parser, allowsCascade = true): Expression {
  p.enter();
  const first = p.peek();
  if (p.eat('throw')) {
    const value = parseExpression(p, allowsCascade);
    return p.leave({ kind: 'Throw', span: p.spanFrom(first), value });
  }
  if (atPatternAssignment(p)) {
    p.require('patterns');
    const pattern = parsePattern(p, 'assignment');
    p.expect('=');
    const value = parseExpression(p, allowsCascade);
    return p.leave({ kind: 'PatternAssignment', span: p.spanFrom(first), pattern, value });
  }
  const outer = p.startOperand();
  let expression = parseBinary(p, Precedence.ifNull);
  if (p.at('?')) {
    p.sinkOperand();
    expression = parseConditionalChain(p, expression);
  }
  if (allowsCascade && (p.at('..') || p.at('?..'))) {
    p.sinkOperand();
    return p.leave(p.endOperand(outer, parseCascade(p, expression)));
  }
  return p.leave(p.endOperand(outer, parseOptionalAssignment(p, expression, allowsCascade)));
}

export function parseParenthesizedExpression(p: Parser): Expression {
  p.expect('(');
  const expression = parseExpression(p);
  p.expect(')');
  return expression;
}

export function parseOptionalAssignment(p: Parser, left: Expression, allowsCascade: boolean): Expression {
  const written = peekOperator(p);
  if (!assignmentOperators.has(written)) return left;
  const target = assignable(p, left);
  const first = p.peek();
  skipOperator(p, written);
  const operatorSpan = p.spanFrom(first);
  const value = parseExpression(p, allowsCascade);
  const operator = assignmentOperators.get(written);
  return {
    kind: 'Assignment',
    span: p.spanAround(left.span, focusOf(left.span)),
    operator,
    operatorSpan,
    target,
    value,
  };
}

export function assignable(p: Parser, target: Expression): AssignableExpression {
  if (target.kind === 'Identifier' || target.kind === 'PropertyAccess' || target.kind === 'Index')
    return target;
  p.fail(
    'not-assignable',
    target.span,
    'only a variable, a property or an indexed element can be assigned to',
  );
}

/** `a ? b : c ? d : e`, from the first `?` on. */
function parseConditionalChain(p: Parser, firstCondition: Expression): Expression {
  const arms: { condition: Expression; thenExpression: Expression }[] = [];
  let last = firstCondition;
  while (p.eat('?')) {
    arms.push({ condition: last, thenExpression: parseExpression(p, false) });
    p.expect(':');
    last =
      p.at('throw') || atPatternAssignment(p) ? parseExpression(p, false) : parseBinary(p, Precedence.ifNull);
  }
  return arms.reduceRight<Expression>(
    (elseExpression, arm) => ({
      kind: 'Conditional',
      span: p.spanFrom(arm.condition.span),
      ...arm,
      elseExpression,
    }),
    parseOptionalAssignment(p, last, false),
  );
}

/**
 * Decides the `?` of `a ? [b] : c`, `a is T ? b : c` and `a ? b = 1 : c`, which could also be null-aware or
 * end a type. It starts a conditional if an expression and a `:` follow.
 */
export function startsConditional(p: Parser, question: number): boolean {
  let answer = p.conditionalAt.get(question);
  if (answer === undefined) {
    answer = colonFollows(p, question) && p.guess(question + 1, readsAsThenBranch);
    p.conditionalAt.set(question, answer);
  }
  return answer;
}

function readsAsThenBranch(p: Parser): boolean {
  parseExpression(p, false);
  return p.at(':');
}

/** Spares most guesses. Where no `:` follows, that settles every `?` on the way too. */
function colonFollows(p: Parser, question: number): boolean {
  const passed: number[] = [];
  let typeArgumentsEnd = -1;
  for (let index = question + 1; ; index++) {
    const { kind, partner } = p.tokenAt(index);
    if (kind === ':') return true;
    if (kind === ';' || kind === ')' || kind === ']' || kind === '}' || kind === 'end') break;
    if (kind === ',' && index > typeArgumentsEnd) break;
    if (kind === '?') passed.push(index);
    else if (kind === '<') typeArgumentsEnd = Math.max(typeArgumentsEnd, partner);
    else if (partner >= 0) index = partner;
  }
  for (const index of passed) p.conditionalAt.set(index, false);
  return false;
}

/** Parses operators of at least the given precedence, by precedence climbing. */
export function parseBinary(p: Parser, lowest: number): Expression {
  const outer = p.startOperand();
  let left = parseUnary(p);
  let previous = Number.POSITIVE_INFINITY;
  let lastComparison: number | undefined;
  for (;;) {
    const first = p.peek();
    const isTypeTest = first.kind === 'is' || p.atWord('as');
    const binary = binaryOperators.get(peekOperator(p));
    const precedence = isTypeTest ? Precedence.relational : (binary?.precedence ?? 0);
    if (precedence < lowest) return p.endOperand(outer, notSuper(p, left));
    // A type test has no right operand, so no tighter operator can follow it. Nor can another test.
    const followsTest = previous === Precedence.relational && (left.kind === 'Is' || left.kind === 'As');
    const isComparison =
      !isTypeTest && (precedence === Precedence.equality || precedence === Precedence.relational);
    if (followsTest && (isTypeTest || precedence > previous)) refuseChaining(p);
    // Comparisons do not associate, though a test may stand on either side of one: `a < b as bool`.
    if (isComparison && precedence === lastComparison) refuseChaining(p);
    if (isComparison) lastComparison = precedence;
    if (precedence !== previous || isTypeTest || isComparison) p.sinkOperand();
    previous = precedence;
    if (!binary) {
      left = parseTypeTest(p, notSuper(p, left));
      continue;
    }
    const { operator } = binary;
    if (precedence <= Precedence.and) notSuper(p, left);
    skipOperator(p, operator);
    const operatorSpan = p.spanFrom(first);
    if (operator === '==' || operator === '!=') refuseTripleEquals(p, operator);
    p.enter();
    const right = p.leave(parseBinary(p, precedence + 1));
    left = {
      kind: 'Binary',
      span: p.spanAround(left.span, first.start),
      operator,
      operatorSpan,
      left,
      right,
    };
  }
}

function refuseChaining(p: Parser): never {
  p.fail(
    'chained-comparison',
    p.spanOf(p.peek()),
    `'${p.peek().text}' can't directly follow a comparison or a type test`,
    {
      help: 'put parentheses around one of the two',
    },
  );
}

function refuseTripleEquals(p: Parser, operator: string): void {
  if (!p.at('=') || !p.isAdjacent(0)) return;
  p.fail('unexpected-token', p.spanOf(p.peek(-1)), `Dart has no '${operator}=' operator`, {
    help: `use '${operator}', or 'identical(a, b)'`,
  });
}

function parseTypeTest(p: Parser, operand: Expression): Expression {
  const keyword = p.advance();
  const isCast = keyword.kind !== 'is';
  const isNegated = !isCast && p.eat('!');
  if (p.at('void') && !p.atWord('Function', 1)) {
    p.error('void-test', p.spanOf(p.peek()), `'void' can't follow '${isCast ? 'as' : 'is'}'`);
  }
  const type = parseType(p, true);
  const span = p.spanAround(operand.span, keyword.start);
  return isCast ? { kind: 'As', span, operand, type } : { kind: 'Is', span, operand, isNegated, type };
}

export function notSuper(p: Parser, expression: Expression): Expression {
  if (expression.kind === 'Super') {
    p.error('bare-super', expression.span, "'super' is not a value: use it to reach a member or an operator");
  }
  return expression;
}

function parseUnary(p: Parser): Expression {
  const first = p.peek();
  if (atAwait(p)) {
    skipAwait(p);
    p.enter();
    const operand = notSuper(p, p.leave(parseUnary(p)));
    return { kind: 'Await', span: p.spanFrom(first), operand };
  }
  const operator = first.kind;
  if (operator !== '-' && operator !== '!' && operator !== '~' && operator !== '++' && operator !== '--') {
    return parsePostfix(p);
  }
  p.advance();
  p.enter();
  const operand = p.leave(parseUnary(p));
  const span = p.spanFrom(first);
  if (operator === '++' || operator === '--') {
    return { kind: 'Update', span, operator, isPrefix: true, target: assignable(p, operand) };
  }
  return { kind: 'Unary', span, operator, operand: operator === '!' ? notSuper(p, operand) : operand };
}
