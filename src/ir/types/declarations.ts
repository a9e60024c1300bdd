/**
 * Type variables, classes and fields. A declaration is filled in while its module is being built, and does not
 * change afterwards, so the checker can go on holding it. What passes decide about it, the `Module` keeps.
 */
import { fault } from '../../support/fault.ts';
import type { TypeStore } from './store.ts';
import { type InterfaceType, newType, type Type, type VariableType } from './type.ts';

/** The part of `Module` that declarations read their state from. @internal */
export interface DeclarationState {
  isErased(subject: TypeVariable | ClassDef): boolean;
  isAbstract(cls: ClassDef): boolean;
  fieldsOf(cls: ClassDef): readonly Field[];
  setFields(cls: ClassDef, fields: readonly Field[]): void;
  allFieldsOf(cls: ClassDef): Field[];
}

function moduleOf({ module }: TypeStore): DeclarationState {
  return module ?? fault('the declaration is in no module yet');
}

/** A type parameter. Two variables are the same by identity, never by name. */
export class TypeVariable {
  /** @internal */
  readonly id: number;
  readonly name: string;
  /** This variable as a type. */
  readonly type: VariableType;
  bound: Type;
  /** The class that declares it, if a class does. */
  owner: ClassDef | undefined = undefined;
  /** Set on `$0`, `$1`... of a type expression: the input that fills it. */
  hole: number | undefined = undefined;
  readonly #types: TypeStore;

  /** @internal */
  constructor(types: TypeStore, id: number, name: string, bound: Type) {
    this.#types = types;
    this.id = id;
    this.name = name;
    this.bound = bound;
    this.type = newType(
      { kind: 'Variable', variable: this },
      { id, hasVariables: true, checkerBits: 0, looseDepth: 0, height: 0, isNormal: true },
    );
  }

  /** Short for `module.isErased(variable)`. */
  get isErased(): boolean {
    return moduleOf(this.#types).isErased(this);
  }
}

export class Field {
  readonly owner: ClassDef;
  /** Unique within `owner`; a subclass may declare another field of the same name. */
  readonly name: string;
  /** In terms of the type parameters of `owner`. */
  readonly type: Type;
  /** An immutable field gets its value from the allocation and keeps it. */
  readonly mutable: boolean;

  /** @internal */
  constructor(owner: ClassDef, name: string, type: Type, mutable: boolean) {
    this.owner = owner;
    this.name = name;
    this.type = type;
    this.mutable = mutable;
  }
}

/** A class as it is declared. A `TypeBuilder` fills it in; the module holds its methods and its present fields. */
export class ClassDef {
  /** @internal */
  readonly id: number;
  /** Unique within a module. */
  readonly name: string;
  /** The name that a running program prints. */
  displayName: string;
  typeParameters: readonly TypeVariable[] = [];
  /** Absent on `Object` alone, among the classes of a module. */
  superclass: InterfaceType | undefined = undefined;
  interfaces: readonly InterfaceType[] = [];
  /** Of some core classes: its instances are JavaScript's own values, and cannot be made by `Allocate`. */
  isNative = false;
  /** The checker's alone. It has no superclass, so it is an `Object` only if it implements one. @internal */
  isExtensionType = false;
  /** What `Module.isAbstract` starts from. @internal */
  isDeclaredAbstract = false;
  /** What `Module.fieldsOf` starts from. @internal */
  readonly declaredFields: Field[] = [];
  readonly #types: TypeStore;

  /** @internal */
  constructor(types: TypeStore, id: number, name: string) {
    this.#types = types;
    this.id = id;
    this.name = name;
    this.displayName = name;
  }

  get directSupertypes(): readonly InterfaceType[] {
    return this.superclass ? [this.superclass, ...this.interfaces] : this.interfaces;
  }

  /** Declares a field while the class is being built. A pass extends a finished class with `Module.addField`. */
  addField(name: string, type: Type, mutable: boolean): Field {
    const field = new Field(this, name, type, mutable);
    this.declaredFields.push(field);
    const { module } = this.#types;
    if (module && module.fieldsOf(this) !== this.declaredFields)
      module.setFields(this, [...module.fieldsOf(this), field]);
    return field;
  }

  /** This class, then its superclass, and so on up to `Object`. */
  superclassChain(): ClassDef[] {
    const chain: ClassDef[] = [];
    for (let next: ClassDef | undefined = this; next; next = next.superclass?.class) chain.push(next);
    return chain;
  }

  /** Short for `module.isAbstract(cls)`. */
  get isAbstract(): boolean {
    return moduleOf(this.#types).isAbstract(this);
  }

  /** Short for `module.fieldsOf(cls)`. */
  get fields(): readonly Field[] {
    return moduleOf(this.#types).fieldsOf(this);
  }

  /** Short for `module.allFieldsOf(cls)`. */
  allFields(): Field[] {
    return moduleOf(this.#types).allFieldsOf(this);
  }
}
