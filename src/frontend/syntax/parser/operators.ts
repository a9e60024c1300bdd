/** The tables of operators, and the joining of those that the lexer leaves in pieces. */
import type { Assignment, BinaryOperator } from '../ast.ts';
import type { Parser } from './parser.ts';

export const Precedence = { ifNull: 1, and: 3, equality: 4, relational: 5, bitwiseOr: 6 } as const;

/** From the loosest to the tightest. */
const levels: readonly (readonly BinaryOperator[])[] = [
  ['??'],
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['|'],
  ['^'],
  ['&'],
  ['<<', '>>', '>>>'],
  ['+', '-'],
  ['*', '/', '~/', '%'],
];

export const binaryOperators: ReadonlyMap<string, { operator: BinaryOperator; precedence: number }> = new Map(
  levels.flatMap((level, index) => level.map((operator) => [operator, { operator, precedence: index + 1 }])),
);

const compoundable = ['+', '-', '*', '/', '~/', '%', '&', '|', '^', '<<', '>>', '>>>', '??'] as const;

export const assignmentOperators: ReadonlyMap<string, Assignment['operator']> = new Map([
  ['=', undefined],
  ...compoundable.map((operator) => [`${operator}=`, operator] as const),
]);

/** The current token's kind, or the whole of an operator that starts with `>`. */
export function peekOperator(p: Parser): string {
  const { kind } = p.peek();
  if (kind !== '>') return kind;
  let count = 1;
  while (count < 3 && p.at('>', count) && p.isAdjacent(count)) count++;
  return '>'.repeat(count) + (p.at('=', count) && p.isAdjacent(count) ? '=' : '');
}

export function skipOperator(p: Parser, operator: string): void {
  if (operator.startsWith('>>>')) p.require('tripleShift');
  p.index += operator.startsWith('>') ? operator.length : 1;
}

/** Consumes an operator that a class can declare, if one is here. */
export function eatDeclarableOperator(p: Parser): string | undefined {
  if (p.at('[') && p.at(']', 1) && p.isAdjacent(1)) {
    p.index += 2;
    return p.isAdjacent(0) && p.eat('=') ? '[]=' : '[]';
  }
  const operator = peekOperator(p);
  const precedence = binaryOperators.get(operator)?.precedence ?? 0;
  if (operator !== '~' && (precedence <= Precedence.and || operator === '!=')) return undefined;
  skipOperator(p, operator);
  return operator;
}
