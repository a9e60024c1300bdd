import { TypeBuilder } from '../../../ir/types/builder.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import type { Diagnostics } from '../../../support/diagnostics.ts';

/**
 * Brings classes into being as types mention them. Resolving one type may reserve classes, whose
 * headers reserve others. All are filled and published before the outermost resolution returns, and
 * only then is any question about subtypes asked.
 */
export class Publication {
  readonly builder: TypeBuilder;
  readonly #diagnostics: Diagnostics;
  readonly #headers: (() => void)[] = [];
  readonly #checks: (() => void)[] = [];
  #isOpen = false;

  constructor(types: TypeStore, diagnostics: Diagnostics) {
    this.builder = new TypeBuilder(types);
    this.#diagnostics = diagnostics;
  }

  resolve<T>(work: () => T): T {
    if (this.#isOpen) return work();
    this.#isOpen = true;
    const result = work();
    if (this.#headers.length > 0) {
      // The list grows as it is walked.
      for (const fill of this.#headers) fill();
      this.#headers.length = 0;
      this.builder.publish(this.#diagnostics);
    }
    this.#isOpen = false;
    if (this.#checks.length > 0) for (const check of this.#checks.splice(0)) check();
    return result;
  }

  fillLater(fill: () => void): void {
    this.#headers.push(fill);
  }

  checkLater(check: () => void): void {
    this.#checks.push(check);
  }
}
