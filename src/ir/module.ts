import { type Constant, ConstantTable } from './constants.ts';
import type { IrFunction } from './function.ts';
import { Selector, type SelectorInfo, shapeKey } from './selector.ts';
import type { ClassDef } from './types/declarations.ts';
import { TypeStore } from './types/store.ts';
import type { Type } from './types/type.ts';

/** A variable of the module. Lazy initialization is ordinary code around one that starts `unset`. */
export class Global {
  readonly name: string;
  readonly type: Type;
  readonly initial: Constant;

  /** @internal */
  constructor(name: string, type: Type, initial: Constant) {
    this.name = name;
    this.type = type;
    this.initial = initial;
  }
}

const NO_METHODS: ReadonlyMap<Selector, IrFunction> = new Map();

/** A whole program. Its tables are keyed by name and keep the order in which they were filled. */
export class Module {
  readonly types: TypeStore;
  readonly constants: ConstantTable;
  /** The classes besides `types.core`, which every module has. */
  readonly classes = new Map<string, ClassDef>();
  readonly functions = new Map<string, IrFunction>();
  readonly globals = new Map<string, Global>();
  /** Where the program starts. It takes no arguments. */
  main: IrFunction | undefined = undefined;
  readonly #selectors = new Map<string, Selector>();
  readonly #methods = new Map<ClassDef, Map<Selector, IrFunction>>();

  /** @internal */
  constructor(types: TypeStore = new TypeStore()) {
    this.types = types;
    this.constants = new ConstantTable(types);
  }

  /** The core classes, then the module's own. */
  allClasses(): ClassDef[] {
    return [...Object.values(this.types.core), ...this.classes.values()];
  }

  selector(info: SelectorInfo): Selector {
    const key = `${info.isDynamic} ${info.access} ${shapeKey(info.shape)} ${info.name}`;
    let selector = this.#selectors.get(key);
    if (!selector) {
      selector = new Selector(info);
      this.#selectors.set(key, selector);
    }
    return selector;
  }

  /** The entries of this class alone, without the inherited ones. */
  methodsOf(cls: ClassDef): ReadonlyMap<Selector, IrFunction> {
    return this.#methods.get(cls) ?? NO_METHODS;
  }

  setMethod(cls: ClassDef, selector: Selector, entry: IrFunction): void {
    this.#methods.set(cls, (this.#methods.get(cls) ?? new Map<Selector, IrFunction>()).set(selector, entry));
  }

  removeMethod(cls: ClassDef, selector: Selector): void {
    this.#methods.get(cls)?.delete(selector);
  }

  /** What a `CallMethod` runs on an instance of exactly `cls`. */
  lookUp(cls: ClassDef, selector: Selector): IrFunction | undefined {
    for (let next: ClassDef | undefined = cls; next; next = next.superclass?.class) {
      const entry = this.#methods.get(next)?.get(selector);
      if (entry) return entry;
    }
    return undefined;
  }
}
