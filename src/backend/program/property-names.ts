import type { ClassDef } from '../../ir/types/declarations.ts';
import { memoized } from '../../support/memoized.ts';
import { identifierFor } from '../js/names.ts';

/** Names the properties of objects. Two members share a name only if no object can have both. */
export class PropertyNames {
  readonly #own = new Map<ClassDef, Set<string>>();
  readonly #ownOrBelow = new Map<ClassDef, Set<string>>();
  readonly #areShort: boolean;

  constructor(areShort: boolean) {
    this.#areShort = areShort;
  }

  /** A name for a member that each of `owners` declares. */
  claim(hint: string, owners: readonly ClassDef[]): string {
    // A leading `$` is for the runtime's properties and the markers of classes.
    const stem = identifierFor(hint).replace(/^(?=\$|constructor$|__proto__$)/, '_');
    const chains = owners.map((owner) => ({ owner, chain: owner.superclassChain() }));
    const isTaken = (name: string): boolean =>
      chains.some(
        ({ owner, chain }) =>
          this.#ownOrBelow.get(owner)?.has(name) || chain.some((cls) => this.#own.get(cls)?.has(name)),
      );
    const candidate = (index: number): string =>
      this.#areShort ? shortName(index) : index === 0 ? stem : `${stem}$${index + 1}`;
    let name = candidate(0);
    for (let index = 1; isTaken(name); index++) name = candidate(index);
    for (const { owner, chain } of chains) {
      memoized(this.#own, owner, () => new Set()).add(name);
      for (const cls of chain) memoized(this.#ownOrBelow, cls, () => new Set()).add(name);
    }
    return name;
  }
}

function shortName(index: number): string {
  const letters = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
  return letters.charAt(index % letters.length) + (Math.floor(index / letters.length) || '');
}
