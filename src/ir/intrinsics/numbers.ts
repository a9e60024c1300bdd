import { PINNED } from '../effects.ts';
import * as ranges from '../range.ts';
import { INT32, type Range, UINT32 } from '../range.ts';
import { type Intrinsic, type IntrinsicFacts, intrinsic } from './intrinsic.ts';

function arithmetic<Name extends string>(
  name: Name,
  operator: string,
  evaluate: (a: number, b: number) => number,
  facts?: Partial<IntrinsicFacts>,
): Intrinsic<Name> {
  return intrinsic(name, ['num', 'num'], 'num', { ...facts, js: `$0 ${operator} $1`, evaluate });
}

function comparison<Name extends string>(
  name: Name,
  operator: string,
  evaluate: (a: number, b: number) => boolean,
): Intrinsic<Name> {
  return intrinsic(name, ['num', 'num'], 'bool', { js: `$0 ${operator} $1`, evaluate });
}

function bitwise<Name extends string>(
  name: Name,
  js: string,
  evaluate: (a: number, b: number) => number,
  range: (a: Range, b: Range) => Range = () => UINT32,
): Intrinsic<Name> {
  return intrinsic(name, ['int', 'int'], 'int', { range, js, evaluate });
}

function rounding<Name extends 'floor' | 'ceil' | 'trunc' | 'round'>(name: Name): Intrinsic<`num.${Name}`> {
  return intrinsic(`num.${name}`, ['num'], 'num', { js: `Math.${name}($0)`, evaluate: Math[name] });
}

/** A formatting method that is valid only for an argument from `least` to `most`. */
function formatting<Name extends string>(
  name: Name,
  method: 'toFixed' | 'toExponential' | 'toPrecision' | 'toString',
  least: number,
  most: number,
): Intrinsic<Name> {
  return intrinsic(name, ['num', 'int'], 'String', {
    summary: `JavaScript's \`${method}\`, for an argument from ${least} to ${most}.`,
    effects: PINNED,
    js: `$0.${method}($1)`,
    // Folding may get here before it has removed the branch that the range check rules out.
    evaluate: (a, argument) => (argument >= least && argument <= most ? a[method](argument) : ''),
  });
}

/** JavaScript's own operations on numbers. `lib/core` builds Dart's from them. */
export const numberIntrinsics = {
  add: arithmetic('num.add', '+', (a, b) => a + b, { keepsIntegers: true, range: ranges.add }),
  subtract: arithmetic('num.subtract', '-', (a, b) => a - b, { keepsIntegers: true, range: ranges.subtract }),
  multiply: arithmetic('num.multiply', '*', (a, b) => a * b, { keepsIntegers: true, range: ranges.multiply }),
  divide: arithmetic('num.divide', '/', (a, b) => a / b),
  /** It has the sign of the dividend, even when it is zero. */
  remainder: arithmetic('num.remainder', '%', (a, b) => a % b, { range: ranges.remainder }),
  wideRemainder: intrinsic('num.wideRemainder', ['num', 'int'], 'num', {
    summary: '`num.remainder` for a finite divisor. It is quicker if the dividend has more than 31 bits.',
    range: ranges.remainder,
    js: 'wideRemainder($0, $1)',
    evaluate: (a, b) => a % b,
  }),
  negate: intrinsic('num.negate', ['num'], 'num', {
    keepsIntegers: true,
    range: ranges.negate,
    js: '-$0',
    evaluate: (a) => -a,
  }),
  abs: intrinsic('num.abs', ['num'], 'num', {
    keepsIntegers: true,
    range: ranges.abs,
    js: 'Math.abs($0)',
    evaluate: Math.abs,
  }),

  less: comparison('num.less', '<', (a, b) => a < b),
  lessOrEqual: comparison('num.lessOrEqual', '<=', (a, b) => a <= b),
  greater: comparison('num.greater', '>', (a, b) => a > b),
  greaterOrEqual: comparison('num.greaterOrEqual', '>=', (a, b) => a >= b),
  isFinite: intrinsic('num.isFinite', ['num'], 'bool', { js: 'isFinite($0)', evaluate: Number.isFinite }),

  floor: rounding('floor'),
  ceil: rounding('ceil'),
  truncate: rounding('trunc'),
  /** Halves go up, not away from zero. */
  round: rounding('round'),
  toFloat32: intrinsic('num.toFloat32', ['num'], 'num', { js: 'Math.fround($0)', evaluate: Math.fround }),
  toInt32: intrinsic('num.toInt32', ['num'], 'int', {
    summary: 'Truncates, then wraps into the signed 32-bit range.',
    range: ranges.toInt32,
    js: '$0 | 0',
    evaluate: (a) => a | 0,
  }),

  // These give unsigned 32-bit results, and shifts take their count modulo 32.
  and: bitwise('int.and', '($0 & $1) >>> 0', (a, b) => (a & b) >>> 0, ranges.and),
  or: bitwise('int.or', '($0 | $1) >>> 0', (a, b) => (a | b) >>> 0, ranges.or),
  xor: bitwise('int.xor', '($0 ^ $1) >>> 0', (a, b) => (a ^ b) >>> 0, ranges.or),
  shiftLeft: bitwise('int.shiftLeft', '$0 << $1 >>> 0', (a, b) => (a << b) >>> 0, ranges.shiftLeft),
  shiftRight: bitwise('int.shiftRight', '$0 >> $1 >>> 0', (a, b) => (a >> b) >>> 0),
  shiftRightUnsigned: bitwise(
    'int.shiftRightUnsigned',
    '$0 >>> $1',
    (a, b) => a >>> b,
    ranges.shiftRightUnsigned,
  ),
  not: intrinsic('int.not', ['int'], 'int', {
    range: () => UINT32,
    js: '~$0 >>> 0',
    evaluate: (a) => ~a >>> 0,
  }),

  /** The low 32 bits of the product, signed. */
  multiply32: bitwise('int.multiply32', 'Math.imul($0, $1)', Math.imul, () => INT32),
  leadingZeros: intrinsic('int.leadingZeros', ['int'], 'int', {
    range: () => ranges.wholes(0, 32),
    js: 'Math.clz32($0)',
    evaluate: Math.clz32,
  }),

  toText: intrinsic('num.toString', ['num'], 'String', {
    summary: "JavaScript's text of the number. Negative zero gives `0`.",
    js: '"" + $0',
    evaluate: (a) => `${a}`,
  }),
  toFixed: formatting('num.toFixed', 'toFixed', 0, 100),
  toExponential: formatting('num.toExponential', 'toExponential', 0, 100),
  toPrecision: formatting('num.toPrecision', 'toPrecision', 1, 100),
  toRadix: formatting('num.toRadix', 'toString', 2, 36),
  toShortestExponential: intrinsic('num.toShortestExponential', ['num'], 'String', {
    js: '$0.toExponential()',
    evaluate: (a) => a.toExponential(),
  }),
  parseFloat: intrinsic('num.parseFloat', ['String'], 'num', {
    js: 'parseFloat($0)',
    evaluate: Number.parseFloat,
  }),
  parseInt: intrinsic('num.parseInt', ['String', 'int'], 'num', {
    js: 'parseInt($0, $1)',
    evaluate: Number.parseInt,
  }),
} as const satisfies Record<string, Intrinsic>;
