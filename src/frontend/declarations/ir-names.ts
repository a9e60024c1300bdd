import { Helper } from '../../ir/helpers.ts';
import { isCoreClassName } from '../../ir/types/core-classes.ts';
import { memoized } from '../../support/memoized.ts';
import type { ClassElement, ExtensionElement, Library } from './elements.ts';
import { selectorName } from './scope.ts';

/** The `privateKey` of the input file's library. */
export const ENTRY_KEY = 'main';

/** It sets the `log` of `dart:developer` apart, so no library of the user's may have it as its `privateKey`. */
export const DEVELOPER_KEY = 'developer';

/** The platform's libraries share one namespace, in which `log` is that of `dart:math`. */
export function platformName(name: string, uri: string): string {
  return name === 'log' && uri === 'dart:developer' ? `log@${DEVELOPER_KEY}` : name;
}

interface Claim {
  readonly name: string;
  readonly library: Library;
}

/** Keeps top-level names apart in the IR. The first user library to claim a name has it plain. */
export class IrNames {
  #claims = new Map<string, Library>();
  readonly #helpers: ReadonlySet<string> = new Set(Object.values(Helper));
  readonly #madeUp = new Map<ClassElement | Library, Map<string, number>>();

  /** Replaces the claims. It lists who gains and who loses a plain name by that; no `holder` means the platform. */
  assign(claims: readonly Claim[]): { readonly name: string; readonly holder: Library | undefined }[] {
    const before = this.#claims;
    const after = new Map<string, Library>();
    for (const { name, library } of claims)
      if (!after.has(name) && !this.#isReserved(name)) after.set(name, library);
    this.#claims = after;
    return [...before.keys(), ...after.keys()]
      .filter((name) => before.get(name) !== after.get(name))
      .flatMap((name) => [before, after].map((each) => ({ name, holder: each.get(name) })));
  }

  /** The names that the user's libraries have plain. */
  get claimed(): string[] {
    return [...this.#claims.keys()];
  }

  of(name: string, library: Library, container?: ClassElement | ExtensionElement): string {
    if (container) {
      const isForeign = library.privateKey !== container.library.privateKey;
      return `${container.irName}.${isForeign ? selectorName(name, library) : name}`;
    }
    const distinct = platformName(name, library.uri);
    if (distinct !== name) return distinct;
    const claimant = this.#claims.get(name);
    const isPlain = claimant ? claimant === library : library.isPlatform;
    return isPlain ? name : `${name}@${library.privateKey}`;
  }

  forApplication(user: ClassElement, mixinName: string): string {
    const name = `${user.irName}&${mixinName}`;
    const count = this.#count(user, name);
    return count === 1 ? name : `${name}&${count}`;
  }

  forUnnamedExtension(library: Library): string {
    const name = `extension&${this.#count(library, 'extension')}`;
    return library.privateKey === ENTRY_KEY ? name : `${name}@${library.privateKey}`;
  }

  /** Each owner counts for itself, so that a name does not depend on what else has been loaded. */
  #count(owner: ClassElement | Library, name: string): number {
    const counts = memoized(this.#madeUp, owner, () => new Map<string, number>());
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count;
  }

  #isReserved(name: string): boolean {
    // The text form knows these two by their names.
    if (name === 'Future' || name === 'FutureOr') return true;
    return isCoreClassName(name) || this.#helpers.has(name);
  }
}
