import { at } from '../support/fault.ts';
import { type Constant, ConstantTable } from './constants.ts';
import type { IrFunction } from './function.ts';
import { Selector, type SelectorInfo, shapeKey } from './selector.ts';
import { type ClassDef, Field, type TypeVariable } from './types/declarations.ts';
import { TypeStore } from './types/store.ts';
import type { InterfaceType, Type } from './types/type.ts';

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

/**
 * What can lose its run-time type information. The instances of a class do not keep their argument for an erased
 * type parameter, so it may not be read. Those of an erased class need no type at all, since nothing asks for it.
 * The closures of an erased function, constant ones too, do not keep their signatures.
 */
export type Erasable = TypeVariable | ClassDef | IrFunction;

/**
 * What JavaScript imports. The function is a root that takes and gives foreign values alone. A `function` is exported
 * itself; that of a `const` takes nothing, and gives the value when the module is loaded.
 */
export interface ModuleExport {
  readonly kind: 'function' | 'const';
  readonly function: IrFunction;
}

const NO_METHODS: ReadonlyMap<Selector, IrFunction> = new Map();

/**
 * A whole program. Its tables are keyed by name and keep the order in which they were filled. It also holds all
 * that passes may change about a class or a type variable; a pass calls the methods for that inside `edit.redeclare`.
 */
export class Module {
  readonly types: TypeStore;
  readonly constants: ConstantTable;
  /** The classes besides `types.core`, which every module has. */
  readonly classes = new Map<string, ClassDef>();
  readonly functions = new Map<string, IrFunction>();
  readonly globals = new Map<string, Global>();
  /** Where the program starts. It takes no arguments. */
  main: IrFunction | undefined = undefined;
  readonly exports = new Map<string, ModuleExport>();
  /** The declaration file for `exports`, in TypeScript. It is empty in a module that has been given none. */
  declarations = '';
  readonly #selectors = new Map<string, Selector>();
  readonly #methods = new Map<ClassDef, Map<Selector, IrFunction>>();
  readonly #erased = new Set<Erasable>();
  // These two hold only the classes that have departed from their declarations.
  readonly #isAbstract = new Map<ClassDef, boolean>();
  readonly #fields = new Map<ClassDef, readonly Field[]>();

  /** @internal */
  constructor(types: TypeStore = new TypeStore()) {
    this.types = types;
    this.constants = new ConstantTable(types);
    types.module = this;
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

  isErased(subject: Erasable): boolean {
    return this.#erased.has(subject);
  }

  setErased(subject: Erasable, isErased: boolean): void {
    if (isErased) this.#erased.add(subject);
    else this.#erased.delete(subject);
  }

  /** `type` with `replacement()` for each argument that its class has erased: a descriptor may hold anything there. */
  replaceErased(type: InterfaceType, replacement: () => Type): InterfaceType {
    const { typeParameters } = type.class;
    if (!typeParameters.some((variable) => this.isErased(variable))) return type;
    return this.types.interface(
      type.class,
      type.arguments.map((argument, index) =>
        this.isErased(at(typeParameters, index)) ? replacement() : argument,
      ),
    );
  }

  /** Whether no object is of exactly this class: it is declared so, or the program never makes one. */
  isAbstract(cls: ClassDef): boolean {
    return this.#isAbstract.get(cls) ?? cls.isDeclaredAbstract;
  }

  setAbstract(cls: ClassDef, isAbstract: boolean): void {
    this.#isAbstract.set(cls, isAbstract);
  }

  /** The fields of this class alone, without the inherited ones. */
  fieldsOf(cls: ClassDef): readonly Field[] {
    return this.#fields.get(cls) ?? cls.declaredFields;
  }

  /** Every field of an instance, inherited ones first: the order in which an allocation takes them. */
  allFieldsOf(cls: ClassDef): Field[] {
    const all: Field[] = [];
    for (const owner of cls.superclassChain().reverse())
      for (const field of this.fieldsOf(owner)) all.push(field);
    return all;
  }

  /** Removes or reorders the fields of a class. Its allocations, and those of its subclasses, must follow. */
  setFields(cls: ClassDef, fields: readonly Field[]): void {
    this.#fields.set(cls, fields);
  }

  /** Gives a class one more field, after its others. */
  addField(cls: ClassDef, name: string, type: Type, mutable: boolean): Field {
    const field = new Field(cls, name, type, mutable);
    this.setFields(cls, [...this.fieldsOf(cls), field]);
    return field;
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
