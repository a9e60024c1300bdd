import { type InterfaceType, newType, type Type, type VariableType } from './type.ts';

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
  /** The instances of `owner` do not keep their argument for it, so it may not be read. */
  isErased = false;
  /** Set on `$0`, `$1`... of a type expression: the input that fills it. @internal */
  hole: number | undefined = undefined;
  /** For a checker only: this stands for `promotes & bound`. @internal */
  promotes: TypeVariable | undefined = undefined;
  /** For a checker only: this is a subtype and a supertype of everything, as an erroneous type is. @internal */
  matchesAnything = false;

  /** @internal */
  constructor(id: number, name: string, bound: Type) {
    this.id = id;
    this.name = name;
    this.bound = bound;
    this.type = newType(
      { kind: 'Variable', variable: this },
      { id, hasVariables: true, looseDepth: 0, height: 0 },
    );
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

/** A class as a type and as a layout. A `TypeBuilder` fills it in; the module holds its methods. */
export class ClassDef {
  /** @internal */
  readonly id: number;
  /** Unique within a module. */
  readonly name: string;
  /** The name that a running program prints. */
  displayName: string;
  typeParameters: readonly TypeVariable[] = [];
  /** Absent on `Object` alone. */
  superclass: InterfaceType | undefined = undefined;
  interfaces: readonly InterfaceType[] = [];
  /** No object is of exactly this class: it is declared so, or the program never makes one. */
  isAbstract = false;
  /** Nothing asks its instances for their run-time type, so they need not have one. */
  isTypeErased = false;
  /** Of some core classes: its instances are JavaScript's own values, and cannot be made by `Allocate`. */
  isNative = false;
  /** The fields declared here, without the inherited ones. */
  fields: Field[] = [];

  /** @internal */
  constructor(id: number, name: string) {
    this.id = id;
    this.name = name;
    this.displayName = name;
  }

  get directSupertypes(): readonly InterfaceType[] {
    return this.superclass ? [this.superclass, ...this.interfaces] : this.interfaces;
  }

  addField(name: string, type: Type, mutable: boolean): Field {
    const field = new Field(this, name, type, mutable);
    this.fields.push(field);
    return field;
  }

  /** This class, then its superclass, and so on up to `Object`. */
  superclassChain(): ClassDef[] {
    const chain: ClassDef[] = [];
    for (let next: ClassDef | undefined = this; next; next = next.superclass?.class) chain.push(next);
    return chain;
  }

  /** Every field of an instance, inherited ones first: the order in which an allocation takes them. */
  allFields(): Field[] {
    const all: Field[] = [];
    for (const { fields } of this.superclassChain().reverse()) for (const field of fields) all.push(field);
    return all;
  }
}
