import type { World } from '../ir/interpreter/world.ts';
import { Random } from './random.ts';

const START = Date.UTC(2025, 0, 1);

/**
 * For runs that are compared with one another, in the interpreter or as JavaScript. The random numbers are seeded. The
 * clock gains a millisecond at each reading, so that a loop that waits for it ends.
 */
export function repeatableWorld(): World {
  const random = new Random(1);
  let milliseconds = 0;
  return {
    elapsed: () => ++milliseconds,
    date: () => START + ++milliseconds,
    fraction: () => random.fraction(),
    secureWord: () => random.fraction() * 2 ** 32,
  };
}
