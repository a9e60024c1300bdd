/**
 * A peephole: a division by a power of two becomes a multiplication.
 *
 *   %y = Intrinsic num.divide %x, 8     becomes     %y = Intrinsic num.multiply %x, 0.125
 *
 * Any other divisor has an inexact reciprocal: `3 / 10` is not `3 * 0.1`.
 */
import { applies, definePass, Intrinsic, intrinsics, primitiveOf } from 'reifold';

export default definePass({
  name: 'reciprocal',
  summary: 'multiplies where a division is by a power of two',
  bestAfter: { simplify: 'it turns divisors into constants' },
  run(fn, cx) {
    for (const division of fn.instructionsOf(Intrinsic)) {
      if (!applies(division, intrinsics['num.divide'])) continue;
      const divisor = primitiveOf(division.input(1));
      if (typeof divisor !== 'number') continue;
      if (!hasExactReciprocal(divisor)) {
        cx.missed(division, `1 / ${divisor} is not exact`);
        continue;
      }
      const inputs = [division.input(0), cx.constants.primitive(1 / divisor)];
      cx.rewrite(division, `1 / ${divisor} is exact`, (edit) => {
        edit.replaceWith(division, Intrinsic, { intrinsic: intrinsics['num.multiply'] }, inputs);
      });
    }
  },
});

function hasExactReciprocal(divisor: number): boolean {
  const exponent = Math.round(Math.log2(Math.abs(divisor)));
  return Math.abs(exponent) <= 1022 && 2 ** exponent === Math.abs(divisor);
}
