import { LimitExceeded, placingLimits } from '../../support/limits.ts';
import type { Span } from '../../support/source.ts';

const LONGEST_WAIT = 200;

/**
 * Counts the declarations whose checks wait, on the stack, for the type or the value of another. Variables that
 * name each other outright, and inherited defaults, are checked in an order in which none has to wait.
 */
export class Waiting {
  #count = 0;

  for<T>({ name, span }: { readonly name: string; readonly span: Span }, check: () => T): T {
    const result = placingLimits(span, () => {
      if (++this.#count <= LONGEST_WAIT) return check();
      const chain = `'${name}' is in a chain of declarations that each need the type or the value of the next`;
      throw new LimitExceeded('inference-limit', `${chain}: the limit is ${LONGEST_WAIT}`);
    });
    this.#count--;
    return result;
  }
}
