// Constructors of expressions. They simplify where the result is plainly the same.
import type { Primitive } from '../../ir/constants.ts';
import {
  type BinaryOperator,
  type Callable,
  Effect,
  type Expression,
  type Member,
  type Name,
  type Statement,
  type Variable,
} from './ast.ts';

export function name(variable: Variable): Name {
  return { kind: 'name', variable };
}

export function literal(value: Primitive | undefined): Expression {
  return { kind: 'literal', value };
}

export function isLiteral(expression: Expression, value: Primitive | undefined): boolean {
  return expression.kind === 'literal' && Object.is(expression.value, value);
}

export function isName(expression: Expression, variable: Variable): boolean {
  return expression.kind === 'name' && expression.variable === variable;
}

export function member(object: Expression, property: string | number, effect: Effect = Effect.none): Member {
  return { kind: 'member', object, property: literal(property), effect };
}

export function call(
  callee: Expression,
  inputs: readonly Expression[],
  effect: Effect = Effect.acts,
): Expression {
  return { kind: 'call', callee, inputs, effect };
}

export function array(inputs: readonly Expression[]): Expression {
  return { kind: 'array', inputs };
}

export function store(target: Member | Name, value: Expression): Statement {
  return { kind: 'evaluate', value: { kind: 'store', target, value } };
}

export function declareConstant(variable: Variable, value: Expression): Statement {
  return { kind: 'assign', variable, value, declares: 'const' };
}

export function callable(parameters: readonly Variable[], body: readonly Statement[]): Callable {
  return { parameters: parameters.map((variable) => ({ variable })), named: [], body };
}

/** `made` takes the place of `original`, and so its span, unless it is one of its operands. */
export function inPlaceOf({ span }: Expression, made: Expression): Expression {
  return span && !made.span && made.kind !== 'name' && made.kind !== 'literal' ? { ...made, span } : made;
}

export function not(operand: Expression): Expression {
  if (operand.kind === 'literal') return literal(!operand.value);
  if (operand.kind === 'unary' && operand.operator === '!') return operand.operand;
  if (operand.kind === 'binary') {
    const { operator, left, right } = operand;
    // NaN is why `!(a < b)` stays as it is.
    if (operator === '===' || operator === '!==')
      return inPlaceOf(operand, binary(operator === '===' ? '!==' : '===', left, right));
    if ((operator === '&&' || operator === '||') && negatesPlainly(operand)) {
      return binary(operator === '&&' ? '||' : '&&', not(left), not(right));
    }
  }
  return { kind: 'unary', operator: '!', operand };
}

/** Whether `not` adds no `!` to it. */
function negatesPlainly(test: Expression): boolean {
  if (test.kind !== 'binary') return test.kind === 'unary' && test.operator === '!';
  if (test.operator === '&&' || test.operator === '||') {
    return negatesPlainly(test.left) && negatesPlainly(test.right);
  }
  return test.operator === '===' || test.operator === '!==';
}

const BIT_OPERATORS: ReadonlySet<BinaryOperator> = new Set(['&', '|', '^', '<<', '>>', '>>>']);

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  if (BIT_OPERATORS.has(operator)) {
    if (operator === '>>>' && isLiteral(right, 0) && isSmallNatural(left)) return left;
    if (operator === '&' && isLiteral(right, 0xffffffff)) return binary('|', left, literal(0));
    if (operator === '|' && isLiteral(right, 0) && isSigned32(lowBits(left))) return lowBits(left);
    return { kind: 'binary', operator, left: lowBits(left), right: lowBits(right) };
  }
  if ((operator === '&&' || operator === '||') && right.kind === 'binary' && right.operator === operator) {
    return binary(operator, binary(operator, left, right.left), right.right);
  }
  if (operator === '&&' || operator === '||') {
    const neutral = operator === '&&';
    if (isLiteral(left, neutral)) return right;
    if (isLiteral(right, neutral) || isLiteral(left, !neutral)) return left;
  }
  if (operator === '+') return sum(left, right);
  if (left.kind === 'literal' && (operator === '===' || operator === '!==')) {
    if (right.kind === 'literal') return literal((left.value === right.value) === (operator === '==='));
    return { kind: 'binary', operator, left: right, right: left };
  }
  return { kind: 'binary', operator, left, right };
}

/** Only a string has a string added to it, so a sum that holds one is a concatenation, and can be regrouped. */
function sum(left: Expression, right: Expression): Expression {
  if (right.kind === 'binary' && right.operator === '+' && startsWithText(right)) {
    return sum(sum(left, right.left), right.right);
  }
  const text = textOf(right);
  if (text === '') return left;
  if (
    text !== undefined &&
    left.kind === 'binary' &&
    left.operator === '+' &&
    textOf(left.right) !== undefined
  ) {
    return { ...left, right: literal(textOf(left.right) + text) };
  }
  return { kind: 'binary', operator: '+', left, right };
}

function textOf(expression: Expression): string | undefined {
  return expression.kind === 'literal' && typeof expression.value === 'string' ? expression.value : undefined;
}

function startsWithText(expression: Expression): boolean {
  const isSum = expression.kind === 'binary' && expression.operator === '+';
  return isSum ? startsWithText(expression.left) : textOf(expression) !== undefined;
}

/** An operand of a bit operator, which reads it modulo 2^32. */
function lowBits(operand: Expression): Expression {
  const isConversion = operand.kind === 'binary' && (operand.operator === '>>>' || operand.operator === '|');
  return isConversion && isLiteral(operand.right, 0) ? operand.left : operand;
}

function isSigned32(value: Expression): boolean {
  return value.kind === 'binary' && value.operator !== '>>>' && BIT_OPERATORS.has(value.operator);
}

/** Whether it is a whole number from 0 below 2^31. */
function isSmallNatural(value: Expression): boolean {
  if (value.kind === 'literal') {
    return typeof value.value === 'number' && Object.is(value.value & 0x7fffffff, value.value);
  }
  if (value.kind !== 'binary') return false;
  const { operator, left, right } = value;
  if (operator === '&') return isSmallNatural(left) || isSmallNatural(right);
  if (operator === '|' || operator === '^') return isSmallNatural(left) && isSmallNatural(right);
  if (operator === '>>') return isSmallNatural(left);
  return operator === '>>>' && right.kind === 'literal' && (Number(right.value) & 31) > 0;
}

/** `test ? yes : no`, where all three are booleans. */
export function booleanConditional(test: Expression, yes: Expression, no: Expression): Expression {
  const tested = test.kind === 'name' ? test.variable : undefined;
  if (isLiteral(no, false) || (tested && isName(no, tested))) return binary('&&', test, yes);
  if (isLiteral(yes, true) || (tested && isName(yes, tested))) return binary('||', test, no);
  if (isLiteral(yes, false)) return binary('&&', not(test), no);
  if (isLiteral(no, true)) return binary('||', not(test), yes);
  return conditional(test, yes, no);
}

export function conditional(test: Expression, yes: Expression, no: Expression): Expression {
  const isNegated = test.kind === 'unary' && test.operator === '!';
  return isNegated ? conditional(test.operand, no, yes) : { kind: 'conditional', test, yes, no };
}
