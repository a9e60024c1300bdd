/** The operators of constant expressions, on web numbers, strings and booleans. */
import type { Span } from '../../support/source.ts';
import { doubleValue, type PrimitiveValue, primitiveValue } from '../tree/values.ts';
import { fail } from './failure.ts';

type Table<Operand, Result> = ReadonlyMap<string, (a: Operand, b: Operand) => Result>;

const arithmetic: Table<number, number> = new Map([
  ['+', (a: number, b: number) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  // Adding zero turns a negative zero positive.
  ['~/', (a, b) => Math.trunc(a / b) + 0],
  ['%', (a, b) => (a % b) + (a % b < 0 ? Math.abs(b) : 0)],
]);

const comparisons: Table<number, boolean> = new Map([
  ['<', (a: number, b: number) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

const shiftUnsigned = (a: number, count: number): number => (count > 31 ? 0 : a >>> count);

/** Their results are then cut to unsigned 32 bits. */
const bitwise: Table<number, number> = new Map([
  ['&', (a: number, b: number) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['<<', (a, count) => (count > 31 ? 0 : a << count)],
  ['>>', (a, count) => (a < 0 ? a >> Math.min(count, 31) : shiftUnsigned(a, count))],
  ['>>>', shiftUnsigned],
]);

const logical: Table<boolean, boolean> = new Map([
  ['&', (a: boolean, b: boolean) => a && b],
  ['|', (a, b) => a || b],
  ['^', (a, b) => a !== b],
]);

export function isConstantOperator(name: string): boolean {
  return (
    name === 'unary-' || name === '~' || arithmetic.has(name) || comparisons.has(name) || bitwise.has(name)
  );
}

/** Gives nothing if the operator does not apply to such operands. */
export function applyOperator(
  name: string,
  [left, right]: readonly PrimitiveValue[],
  span: Span,
): PrimitiveValue | undefined {
  if (!left) return undefined;
  if (!right) return applyUnary(name, left);
  const a = left.value;
  const b = right.value;
  if (typeof a === 'string' && typeof b === 'string')
    return name === '+' ? concatenate([a, b], span) : undefined;
  if (typeof a === 'boolean' && typeof b === 'boolean') {
    const operation = logical.get(name);
    return operation && primitiveValue(operation(a, b));
  }
  if (typeof a !== 'number' || typeof b !== 'number') return undefined;
  const comparison = comparisons.get(name);
  if (comparison) return primitiveValue(comparison(a, b));
  const operation = arithmetic.get(name);
  if (!operation) return applyBitwise(name, a, b, span);

  if (b === 0 && (name === '~/' || name === '%'))
    fail('constant-throws', span, 'this constant divides by zero');
  const result = operation(a, b);
  if (name !== '~/')
    return name === '/' || left.isDouble || right.isDouble ? doubleValue(result) : primitiveValue(result);
  if (!Number.isFinite(result))
    fail('constant-throws', span, `this constant divides to ${result}, which is no 'int'`);
  return primitiveValue(result);
}

function applyUnary(name: string, operand: PrimitiveValue): PrimitiveValue | undefined {
  if (typeof operand.value !== 'number') return undefined;
  if (name === 'unary-') return { ...operand, value: -operand.value };
  return Number.isInteger(operand.value) ? primitiveValue(~operand.value >>> 0) : undefined;
}

function applyBitwise(name: string, a: number, b: number, span: Span): PrimitiveValue | undefined {
  const operation = bitwise.get(name);
  if (!operation || !Number.isInteger(a) || !Number.isInteger(b)) return undefined;
  if (b < 0 && !logical.has(name)) fail('constant-throws', span, 'this constant shifts by a negative amount');
  return primitiveValue(operation(a, b) >>> 0);
}

/** A few constants that each double the last would otherwise exhaust the compiler's memory. */
const longestString = 2 ** 26;

export function concatenate(parts: readonly string[], span: Span): PrimitiveValue {
  if (parts.reduce((length, part) => length + part.length, 0) > longestString) {
    fail(
      'constant-too-long',
      span,
      `this constant string is too long: the limit is ${longestString} characters`,
    );
  }
  return primitiveValue(parts.join(''));
}

/** In a constant string, a whole number is spelled out with all its digits, and no zero has a sign. */
export function interpolatedText({ value }: PrimitiveValue): string {
  return `${typeof value === 'number' && Number.isInteger(value) ? BigInt(value) : value}`;
}
