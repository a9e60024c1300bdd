import type { World } from '../ir/interpreter/world.ts';
import { Random } from './random.ts';

const START = Date.UTC(2025, 0, 1);

/**
 * For runs that are compared with one another, in the interpreter or as JavaScript. The random numbers are seeded. The
 * clock gains a millisecond at each reading, so that a loop that waits for it ends. The first reading after a jump
 * to a timer gains nothing, or a periodic timer would take its own readings for missed ticks.
 */
export function repeatableWorld(): World {
  const random = new Random(1);
  let [gained, skippedBefore] = [0, 0];
  const elapsed = (skipped: number): number => {
    if (skipped === skippedBefore) gained++;
    skippedBefore = skipped;
    return gained + skipped;
  };
  return {
    elapsed,
    date: (skipped) => START + elapsed(skipped),
    fraction: () => random.fraction(),
    secureWord: () => random.fraction() * 2 ** 32,
  };
}
