import { memoized } from '../../support/memoized.ts';
import type { Constant } from '../constants.ts';
import { ListRestriction } from '../intrinsics/lists.ts';
import type { Global, Module } from '../module.ts';
import type { ClassDef, Field } from '../types/declarations.ts';
import type { TypeStore } from '../types/store.ts';
import type { InterfaceType } from '../types/type.ts';
import { instantiateClosure } from './closures.ts';
import { asClosure, ClosureObject, Instance, newList } from './objects.ts';

/** The state of one run that outlives its frames: constants, globals and identity hashes. */
export class Heap {
  readonly #module: Module;
  readonly #types: TypeStore;
  readonly #constants = new Map<Constant, unknown>();
  readonly #globals = new Map<Global, { value: unknown }>();
  readonly #layouts = new Map<ClassDef, readonly Field[]>();
  readonly #hashes = new WeakMap<object, number>();
  #lastHash = 0;

  constructor(module: Module) {
    this.#module = module;
    this.#types = module.types;
  }

  /** The type that an instance of `type` carries: it lacks the arguments that its class has erased. */
  carried(type: InterfaceType): InterfaceType {
    return this.#module.replaceErased(type, () => this.#types.erased);
  }

  layoutOf(cls: ClassDef): readonly Field[] {
    return memoized(this.#layouts, cls, () => this.#module.allFieldsOf(cls));
  }

  global(global: Global): { value: unknown } {
    return memoized(this.#globals, global, () => ({ value: this.constant(global.initial) }));
  }

  constant(root: Constant): unknown {
    const known = this.#constants;
    const pending = [root];
    for (let next = pending.at(-1); next !== undefined; next = pending.at(-1)) {
      const missing = known.has(next) ? [] : next.parts.filter((part) => !known.has(part));
      for (const part of missing) pending.push(part);
      if (missing.length > 0) continue;
      pending.pop();
      if (!known.has(next)) known.set(next, this.#build(next));
    }
    return known.get(root);
  }

  /** It depends only on the order of asking, so a run is repeatable. */
  identityHash(object: object): number {
    let hash = this.#hashes.get(object);
    if (hash === undefined) {
      hash = this.#lastHash = (this.#lastHash + 0x2545f491) & 0x3fffffff;
      this.#hashes.set(object, hash);
    }
    return hash;
  }

  #build(constant: Constant): unknown {
    const { info } = constant;
    const parts = constant.parts.map((part) => this.#constants.get(part));
    switch (info.kind) {
      case 'primitive':
      case 'type':
      case 'descriptor':
        return info.value;
      case 'unset':
        return undefined;
      case 'list':
        return Object.assign(newList(this.carried(this.#types.list(info.elementType)), parts), {
          $flags: ListRestriction.unmodifiable,
        });
      case 'instance':
        return new Instance(this.carried(info.instanceType), this.layoutOf(info.instanceType.class), parts);
      case 'closure':
        return new ClosureObject(
          info.function,
          this.#module.isErased(info.function) ? undefined : info.signature,
          info.defaults,
          [],
        );
      case 'instantiation':
        return instantiateClosure(this.#types, asClosure(parts[0]), info.typeArguments);
    }
  }
}
