import { dependenciesFirst } from '../../../support/order.ts';
import type { Context } from '../context.ts';
import type { ClassElement } from '../elements.ts';

/**
 * Spares a search of a long chain of supertypes for a name that is new. Classes are numbered as they are met,
 * each after its supertypes, so a class can't inherit a name that no class inherited before it.
 */
export class InheritedNames {
  readonly #context: Context;
  readonly #numbers = new Map<ClassElement, number>();
  readonly #inheritedFrom = new Set<ClassElement>();
  /** For each name, the number of the first class that inherits it. */
  readonly #first = new Map<string, number>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** False only if neither `cls` nor a supertype of it declares `name`. */
  mayHave(cls: ClassElement, name: string): boolean {
    // The platform's chains are short, and its members are parsed only when they are wanted.
    if (cls.library.isPlatform || cls.declared.has(name)) return true;
    const number = this.#numbers.get(cls) ?? this.#number(cls);
    return (this.#first.get(name) ?? Number.POSITIVE_INFINITY) <= number;
  }

  #number(root: ClassElement): number {
    const numbers = this.#numbers;
    const newAbove = (cls: ClassElement): ClassElement[] =>
      this.#context
        .directSupertypesOf(cls)
        .filter((above) => !numbers.has(above))
        .reverse();
    for (const cls of dependenciesFirst([root], newAbove)) {
      const number = numbers.get(cls) ?? numbers.size;
      numbers.set(cls, number);
      for (const above of this.#context.directSupertypesOf(cls)) {
        if (this.#inheritedFrom.has(above)) continue;
        this.#inheritedFrom.add(above);
        for (const name of above.declared.keys()) if (!this.#first.has(name)) this.#first.set(name, number);
      }
    }
    return numbers.get(root) ?? numbers.size;
  }
}
