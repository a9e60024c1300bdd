import { Helper } from '../../ir/helpers.ts';
import { isCoreClassName } from '../../ir/types/core-classes.ts';
import type { ClassElement, Library } from './elements.ts';

/** Keeps top-level names apart in the IR. The first user library to claim a name has it plain. */
export class IrNames {
  readonly #claims = new Map<string, Library>();
  readonly #helpers: ReadonlySet<string> = new Set(Object.values(Helper));

  claim(name: string, library: Library): void {
    if (!this.#claims.has(name) && !this.#isReserved(name)) this.#claims.set(name, library);
  }

  of(name: string, library: Library, owner?: ClassElement): string {
    if (owner) return `${owner.irName}.${name}`;
    const claimant = this.#claims.get(name);
    const isPlain = claimant ? claimant === library : library.isPlatform;
    return isPlain ? name : `${name}@${library.privateKey}`;
  }

  #isReserved(name: string): boolean {
    return isCoreClassName(name) || this.#helpers.has(name);
  }
}
