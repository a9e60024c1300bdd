import { dependenciesFirst } from '../../../support/order.ts';
import type { Context } from '../context.ts';
import type { ClassElement } from '../elements.ts';

const NONE: readonly ClassElement[] = [];

/**
 * The supertypes of a class that restrict the classes below them: the `base` and `final` ones, and `Enum`.
 * Most classes have none, so their hierarchies are never listed.
 */
export class RestrictingSupertypes {
  readonly #context: Context;
  readonly #known = new Map<ClassElement, readonly ClassElement[]>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Among `root` and its supertypes: one of each library that has any, and `Enum`. */
  of(root: ClassElement): readonly ClassElement[] {
    const known = this.#known;
    const above = (cls: ClassElement): ClassElement[] => this.#context.directSupertypesOf(cls);
    const unknownAbove = (cls: ClassElement): ClassElement[] => above(cls).filter((one) => !known.has(one));
    for (const cls of known.has(root) ? NONE : dependenciesFirst([root], unknownAbove)) {
      const found = above(cls).flatMap((supertype) => known.get(supertype) ?? NONE);
      if (cls.modifier === 'base' || cls.modifier === 'final' || isEnumInterface(cls)) found.push(cls);
      known.set(cls, [...new Map(found.map((one) => [isEnumInterface(one) || one.library, one])).values()]);
    }
    return known.get(root) ?? NONE;
  }
}

export function isEnumInterface({ name, library }: ClassElement): boolean {
  return name === 'Enum' && library.isPlatform;
}
