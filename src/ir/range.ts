/** A set of JavaScript numbers: those from `min` to `max`, where 0 includes -0 only if that is said. */
export interface Range {
  readonly min: number;
  readonly max: number;
  /** No fractions; the infinities count as whole. */
  readonly isWhole: boolean;
  readonly mayBeNaN: boolean;
  readonly mayBeNegativeZero: boolean;
}

export const ANY_NUMBER: Range = {
  min: -Infinity,
  max: Infinity,
  isWhole: false,
  mayBeNaN: true,
  mayBeNegativeZero: true,
};
/** Arithmetic can overflow an `int` to an infinity, and from there to NaN. */
export const ANY_INT: Range = { ...ANY_NUMBER, isWhole: true };

export function wholes(min: number, max: number): Range {
  return { min, max, isWhole: true, mayBeNaN: false, mayBeNegativeZero: false };
}

export const UINT32: Range = wholes(0, 2 ** 32 - 1);
export const INT32: Range = wholes(-(2 ** 31), 2 ** 31 - 1);

export function just(value: number): Range {
  if (Number.isNaN(value)) return ANY_NUMBER;
  return {
    ...wholes(value, value),
    isWhole: Math.floor(value) === value,
    mayBeNegativeZero: Object.is(value, -0),
  };
}

export function join(a: Range, b: Range): Range {
  return {
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
    isWhole: a.isWhole && b.isWhole,
    mayBeNaN: a.mayBeNaN || b.mayBeNaN,
    mayBeNegativeZero: a.mayBeNegativeZero || b.mayBeNegativeZero,
  };
}

export function isWithin(inner: Range, outer: Range): boolean {
  return (
    inner.min >= outer.min &&
    inner.max <= outer.max &&
    (inner.isWhole || !outer.isWhole) &&
    (outer.mayBeNaN || !inner.mayBeNaN) &&
    (outer.mayBeNegativeZero || !inner.mayBeNegativeZero)
  );
}

/** Joins, but sends an end that has moved far out, so that a loop settles in a few rounds. */
export function widen(old: Range, next: Range): Range {
  const { min, max, ...flags } = join(old, next);
  return {
    ...flags,
    min: min === old.min ? min : ([0, -1].find((stop) => stop <= min) ?? -Infinity),
    max: max === old.max ? max : Infinity,
  };
}

export function negate(a: Range): Range {
  return { ...a, min: -a.max, max: -a.min, mayBeNegativeZero: a.min <= 0 && a.max >= 0 };
}

export function abs(a: Range): Range {
  return { ...a, min: 0, max: Math.max(-a.min, a.max), mayBeNegativeZero: false };
}

/** Rounding is monotone, so the ends of the result come from the ends of the operands. */
export function add(a: Range, b: Range): Range {
  const meetsInfinities =
    (a.max === Infinity && b.min === -Infinity) || (a.min === -Infinity && b.max === Infinity);
  const [min, max] = [a.min + b.min, a.max + b.max];
  return {
    min: Number.isNaN(min) ? -Infinity : min,
    max: Number.isNaN(max) ? Infinity : max,
    isWhole: a.isWhole && b.isWhole,
    mayBeNaN: a.mayBeNaN || b.mayBeNaN || meetsInfinities,
    mayBeNegativeZero: a.mayBeNegativeZero && b.mayBeNegativeZero,
  };
}

export function subtract(a: Range, b: Range): Range {
  return add(a, negate(b));
}

export function multiply(a: Range, b: Range): Range {
  const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max].map((corner) => corner || 0);
  const zeroMeetsInfinity = (x: Range, y: Range): boolean => x.min <= 0 && x.max >= 0 && !isBounded(y);
  const isUnsigned = (x: Range): boolean => x.min >= 0 && !x.mayBeNegativeZero;
  return {
    min: Math.min(...corners),
    max: Math.max(...corners),
    isWhole: a.isWhole && b.isWhole,
    mayBeNaN: a.mayBeNaN || b.mayBeNaN || zeroMeetsInfinity(a, b) || zeroMeetsInfinity(b, a),
    mayBeNegativeZero: !(isUnsigned(a) && isUnsigned(b)),
  };
}

/** JavaScript's `%`: the sign of the dividend, and less than the divisor in size. */
export function remainder(a: Range, b: Range): Range {
  const isWhole = a.isWhole && b.isWhole;
  const limit = Math.max(0, Math.max(-b.min, b.max) - (isWhole ? 1 : 0));
  return {
    min: Math.max(Math.min(a.min, 0), -limit),
    max: Math.min(Math.max(a.max, 0), limit),
    isWhole,
    mayBeNaN: a.mayBeNaN || b.mayBeNaN || !isBounded(a) || (b.min <= 0 && b.max >= 0),
    mayBeNegativeZero: a.min < 0 || a.mayBeNegativeZero,
  };
}

export function toInt32(a: Range): Range {
  return isWithin(a, INT32) ? a : INT32;
}

/** JavaScript's `&`, with its result taken as unsigned. */
export function and(a: Range, b: Range): Range {
  return wholes(0, Math.min(maxAsUnsigned(a), maxAsUnsigned(b)));
}

/** JavaScript's `|` and `^`, which set no bit above the highest of either operand. */
export function or(a: Range, b: Range): Range {
  return wholes(0, 2 ** (32 - Math.clz32(Math.max(maxAsUnsigned(a), maxAsUnsigned(b)))) - 1);
}

export function shiftLeft(value: Range, count: Range): Range {
  const most = isWithin(count, wholes(0, 31)) ? count.max : 31;
  return wholes(0, Math.min(maxAsUnsigned(value) * 2 ** most, UINT32.max));
}

export function shiftRightUnsigned(value: Range, count: Range): Range {
  const least = isWithin(count, wholes(0, 31)) ? count.min : 0;
  return wholes(0, Math.floor(maxAsUnsigned(value) / 2 ** least));
}

function maxAsUnsigned(range: Range): number {
  return isWithin(range, { ...UINT32, mayBeNegativeZero: true }) ? range.max : UINT32.max;
}

/** The part of `a` that is below `b`, or at most `b`. */
export function below(a: Range, b: Range, isStrict: boolean): Range {
  const max = isStrict && a.isWhole && Number.isSafeInteger(b.max) ? b.max - 1 : b.max;
  return { ...a, max: Math.min(a.max, max) };
}

export function above(a: Range, b: Range, isStrict: boolean): Range {
  const min = isStrict && a.isWhole && Number.isSafeInteger(b.min) ? b.min + 1 : b.min;
  return { ...a, min: Math.max(a.min, min), mayBeNegativeZero: a.mayBeNegativeZero && min <= 0 };
}

function isBounded({ min, max }: Range): boolean {
  return min > -Infinity && max < Infinity;
}
