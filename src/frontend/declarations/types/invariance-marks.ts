import type { TypeStore } from '../../../ir/types/store.ts';
import { mapParts } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';

/**
 * With `typedef Both<T> = T Function(T)`, the `X` of `Both<X>` is one invariant occurrence, which
 * instantiation to bounds and the test for super-bounded types treat as a whole. Expanding the typedef
 * would lose that, so while a type is being resolved such an argument is wrapped in the invariant `Array`.
 */
export class InvarianceMarks {
  readonly #types: TypeStore;
  readonly #unmarked = new Map<Type, Type>();
  #isUsed = false;

  constructor(types: TypeStore) {
    this.#types = types;
  }

  mark(element: Type): Type {
    this.#isUsed = true;
    return this.#types.intern({ kind: 'Array', element });
  }

  remove(type: Type): Type {
    if (!this.#isUsed) return type;
    if (type.kind === 'Array') return this.remove(type.element);
    const plain = this.#unmarked.get(type) ?? mapParts(this.#types, type, (part) => this.remove(part));
    this.#unmarked.set(type, plain);
    return plain;
  }
}
