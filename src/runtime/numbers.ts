// Arithmetic that is too long for the template of an intrinsic.

/** Engines take the `%` of doubles bit by bit. Below 2^53, the quotient never rounds up to a whole number, so this is exact. */
export function wideRemainder(dividend: number, divisor: number): number {
  return dividend > 0x7fffffff && dividend < 2 ** 53
    ? dividend - Math.trunc(dividend / divisor) * divisor
    : dividend % divisor;
}
