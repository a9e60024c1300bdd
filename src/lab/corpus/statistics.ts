import { at } from '../../support/fault.ts';

/** How many samples of its time a program gives under each pipeline. */
export const RUN_ROUNDS = 7;

/** The critical value of the Mann-Whitney U test for two groups of `RUN_ROUNDS` samples, two-sided, at 1%. */
const CRITICAL_U = 4;

/** Whether two groups of samples overlap so much that chance may explain their difference. */
export function isWithinNoise(first: readonly number[], second: readonly number[]): boolean {
  const pairs = first.flatMap((a) => second.map((b) => (Math.sign(a - b) + 1) / 2));
  const u = pairs.reduce((sum, each) => sum + each, 0);
  return Math.min(u, pairs.length - u) > CRITICAL_U;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Of an odd number of values. */
export function median(values: readonly number[]): number {
  return at(
    values.toSorted((a, b) => a - b),
    values.length >> 1,
  );
}

/** `null` where nothing has become something. */
export function ratioOf(value: number, base: number): number | null {
  if (base === 0) return value === 0 ? 1 : null;
  return value / base;
}

/** The geometric mean of the ratios of pairs. A count of 0 enters as 1, or one program would decide the whole. */
export function meanRatio(pairs: readonly (readonly [value: number, base: number])[]): number {
  return geometricMean(pairs.map(([value, base]) => (value || 1) / (base || 1)));
}
