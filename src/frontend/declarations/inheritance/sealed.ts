import type { Context } from '../context.ts';
import type { ClassElement, Library } from '../elements.ts';

/** The direct subtypes of sealed classes, which all lie in the library of their supertype. */
export class SealedFamilies {
  readonly #context: Context;
  readonly #searched = new Set<Library>();
  readonly #subtypes = new Map<ClassElement, ClassElement[]>();

  constructor(context: Context) {
    this.#context = context;
  }

  directSubtypesOf(sealed: ClassElement): readonly ClassElement[] {
    const context = this.#context;
    const { core } = context.types;
    // Searching the platform would mean parsing all of it.
    if (sealed.def === core.num) return [context.classOf(core.int), context.classOf(core.double)];
    const { library } = sealed;
    if (!this.#searched.has(library)) {
      this.#searched.add(library);
      for (const element of library.elements)
        if (element.kind === 'class' && element.form !== 'extension type') this.#enter(element);
    }
    return this.#subtypes.get(sealed) ?? [];
  }

  #enter(cls: ClassElement): void {
    for (const supertype of this.#context.namedSupertypesOf(cls)) {
      if (supertype.modifier !== 'sealed') continue;
      const known = this.#subtypes.get(supertype);
      if (known) known.push(cls);
      else this.#subtypes.set(supertype, [cls]);
    }
  }
}
