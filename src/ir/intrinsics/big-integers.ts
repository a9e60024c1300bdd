import { MAY_THROW, PINNED } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const BIG = 'NativeBigInt';

type Operation = (a: bigint, b: bigint) => bigint;

function binary<Name extends string>(
  name: Name,
  operator: string,
  evaluate: Operation,
): Intrinsic<`bigint.${Name}`> {
  return intrinsic(`bigint.${name}`, [BIG, BIG], BIG, { js: `$0 ${operator} $1`, evaluate });
}

function division<Name extends string>(
  name: Name,
  operator: string,
  evaluate: Operation,
): Intrinsic<`bigint.${Name}`> {
  return {
    ...binary(name, operator, evaluate),
    summary: `JavaScript's \`${operator}\`, by a divisor that is not zero.`,
    effects: PINNED,
  };
}

/** JavaScript's own operations on `bigint`s. `identical` is their equality. */
export const bigIntegerIntrinsics = {
  fromNumber: intrinsic('bigint.fromNumber', ['num'], BIG, {
    summary: 'The number, which must be whole and finite.',
    effects: PINNED,
    js: 'BigInt($0)',
    // Folding may get here before it has removed the branch that the check rules out.
    evaluate: (a) => (Number.isInteger(a) ? BigInt(a) : 0n),
  }),
  toNumber: intrinsic('bigint.toNumber', [BIG], 'num', {
    summary: 'The nearest number, which may be infinite.',
    js: 'Number($0)',
    evaluate: Number,
  }),
  toRadix: intrinsic('bigint.toRadix', [BIG, 'int'], 'String', {
    summary: 'The digits in a radix from 2 to 36.',
    effects: PINNED,
    js: '$0.toString($1)',
    evaluate: (a, radix) => a.toString(radix),
  }),
  less: intrinsic('bigint.less', [BIG, BIG], 'bool', { js: '$0 < $1', evaluate: (a, b) => a < b }),

  negate: intrinsic('bigint.negate', [BIG], BIG, { js: '-$0', evaluate: (a) => -a }),
  add: binary('add', '+', (a, b) => a + b),
  subtract: binary('subtract', '-', (a, b) => a - b),
  multiply: binary('multiply', '*', (a, b) => a * b),
  /** It rounds toward zero. */
  divide: division('divide', '/', (a, b) => a / b),
  /** It has the sign of the dividend. */
  remainder: division('remainder', '%', (a, b) => a % b),

  not: intrinsic('bigint.not', [BIG], BIG, { js: '~$0', evaluate: (a) => ~a }),
  and: binary('and', '&', (a, b) => a & b),
  or: binary('or', '|', (a, b) => a | b),
  xor: binary('xor', '^', (a, b) => a ^ b),
  shift: {
    ...binary('shift', '<<', (a, b) => a << b),
    summary: 'Shifts left, or right by a negative count. It throws if the result is too large for the host.',
    effects: MAY_THROW,
  },
} as const satisfies Record<string, Intrinsic>;
