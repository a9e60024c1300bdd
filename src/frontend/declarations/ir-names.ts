import { Helper } from '../../ir/helpers.ts';
import { isCoreClassName } from '../../ir/types/core-classes.ts';
import type { ClassElement, ExtensionElement, Library } from './elements.ts';
import { selectorName } from './scope.ts';

/** The platform's libraries share one namespace, in which `log` is that of `dart:math`. */
export function platformName(name: string, uri: string): string {
  return name === 'log' && uri === 'dart:developer' ? 'log@developer' : name;
}

/** Keeps top-level names apart in the IR. The first user library to claim a name has it plain. */
export class IrNames {
  readonly #claims = new Map<string, Library>();
  readonly #helpers: ReadonlySet<string> = new Set(Object.values(Helper));
  readonly #madeUp = new Map<string, number>();

  claim(name: string, library: Library): void {
    if (!this.#claims.has(name) && !this.#isReserved(name)) this.#claims.set(name, library);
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
    const count = this.#count(name);
    return count === 1 ? name : `${name}&${count}`;
  }

  forUnnamedExtension(): string {
    return `extension&${this.#count('extension')}`;
  }

  #count(name: string): number {
    const count = (this.#madeUp.get(name) ?? 0) + 1;
    this.#madeUp.set(name, count);
    return count;
  }

  #isReserved(name: string): boolean {
    // The text form knows these two by their names.
    if (name === 'Future' || name === 'FutureOr') return true;
    return isCoreClassName(name) || this.#helpers.has(name);
  }
}
