import { memoized } from '../../support/memoized.ts';
import type { ClassDef } from './declarations.ts';
import type { TypeStore } from './store.ts';
import { substituteArguments } from './substitution.ts';
import type { InterfaceType } from './type.ts';

/** Finds the supertypes of a class when first asked, which must be after it is published. */
export class Hierarchy {
  readonly #types: TypeStore;
  readonly #supertypes = new Map<ClassDef, ReadonlyMap<ClassDef, InterfaceType>>();
  readonly #views = new Map<InterfaceType, Map<ClassDef, InterfaceType>>();

  constructor(types: TypeStore) {
    this.#types = types;
  }

  supertypesOf(cls: ClassDef): ReadonlyMap<ClassDef, InterfaceType> {
    const known = this.#supertypes.get(cls);
    if (known) return known;
    const found = new Map<ClassDef, InterfaceType>();
    const pending = [this.#types.thisType(cls)];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (found.has(next.class)) continue;
      found.set(next.class, next);
      for (const direct of next.class.directSupertypes.toReversed()) {
        if (!found.has(direct.class)) pending.push(this.#seenFrom(next, direct));
      }
    }
    this.#supertypes.set(cls, found);
    return found;
  }

  asInstanceOf(type: InterfaceType, target: ClassDef): InterfaceType | undefined {
    if (type.class === target) return type;
    const supertype = this.supertypesOf(type.class).get(target);
    if (!supertype?.hasVariables) return supertype;
    const views = memoized(this.#views, type, () => new Map());
    return memoized(views, target, () => this.#seenFrom(type, supertype));
  }

  #seenFrom(type: InterfaceType, supertype: InterfaceType): InterfaceType {
    if (!supertype.hasVariables) return supertype;
    return this.#types.interface(
      supertype.class,
      supertype.arguments.map((argument) => substituteArguments(this.#types, argument, type)),
    );
  }
}
