/**
 * What a library offers, in the IR's types. The adapters and the declaration file are both made from this.
 * A type here may still hold extension types, since those of `dart:js_interop` decide how a value crosses.
 */
import type { FunctionBuilder } from '../ir/builder/index.ts';
import type { IrFunction } from '../ir/function.ts';
import type { Value } from '../ir/instruction.ts';
import type { ClassDef, TypeVariable } from '../ir/types/declarations.ts';
import type { InterfaceType, TupleType, Type } from '../ir/types/type.ts';
import type { Span } from '../support/source.ts';

export interface Api {
  readonly exports: readonly Export[];
  /** Any class that the exports lead to. */
  describe(def: ClassDef): ApiClass;
}

export interface Declared {
  /** What JavaScript calls it. */
  readonly name: string;
  /** Absent on what the user did not write, which is left out without a warning if it cannot cross. */
  readonly span: Span | undefined;
  /** The text of its doc comment. */
  readonly documentation?: string | undefined;
}

export type Export = Declared &
  (
    | { readonly kind: 'function' | 'constant'; readonly callable: Callable }
    | { readonly kind: 'class'; readonly def: ClassDef }
    /** A name for a type, which only the declaration file has. */
    | { readonly kind: 'type'; readonly typeParameters: readonly TypeParameter[]; readonly type: Type }
    /** `reason` follows "is not exported, because". */
    | { readonly kind: 'refused'; readonly reason: string }
  );

export interface ApiClass {
  readonly def: ClassDef;
  readonly documentation?: string | undefined;
  readonly typeParameters: readonly TypeParameter[];
  /** What `new` runs. */
  readonly construct: (Declared & { readonly callable: Callable }) | undefined;
  /** Inherited ones too. Classes that have a member in common share its callables. */
  readonly members: readonly Member[];
}

export type Member = Declared & { readonly isStatic: boolean } & (
    | { readonly kind: 'method'; readonly callable: Callable }
    /** It is under a well-known symbol, and its callable gives an `Iterable` or a `Stream`. */
    | { readonly kind: 'symbol'; readonly symbol: 'iterator' | 'asyncIterator'; readonly callable: Callable }
    | {
        readonly kind: 'property';
        readonly getter: Callable | undefined;
        readonly setter: Callable | undefined;
      }
  );

export function callablesOf(member: Member): Callable[] {
  if (member.kind !== 'property') return [member.callable];
  return [member.getter, member.setter].filter((callable) => callable !== undefined);
}

/** A function, a constructor, a method or an accessor. */
export interface Callable {
  /** For messages, and for the name of its adapter: `Item.doubled`. */
  readonly title: string;
  readonly span: Span | undefined;
  /** The class of `this`, whose type parameters the other types may mention. */
  readonly receiver: ClassDef | undefined;
  readonly typeParameters: readonly TypeParameter[];
  /** The positional ones, then the named ones by name. */
  readonly parameters: readonly Parameter[];
  readonly result: Type;
  /** A collection that it gives is read-only, since a write to the copy would seem to change the original. */
  readonly isGetter: boolean;
  /** `inputs` are the receiver, the type arguments and a value for each parameter. */
  invoke(b: FunctionBuilder, inputs: readonly Value[], resultType: Type): Value;
}

export interface TypeParameter {
  readonly variable: TypeVariable;
  /** It may mention the type parameters of the receiver. */
  readonly defaultType: Type;
}

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  readonly isNamed: boolean;
  /** Set on an optional one. An override has defaults of its own, so it may ask the receiver. */
  readonly defaultValue?: ((b: FunctionBuilder, receiver: Value | undefined) => Value) | undefined;
}

/** Where the adapters get the core library's code from. */
export interface Linker {
  /** A function of `lib/js_interop/boundary_*.dart`, unless the module can have no such function. */
  function(name: string): IrFunction | undefined;
  /** The name of a class that the core library declares. */
  nameOf(cls: ClassDef): string | undefined;
  /** The class of the records of this shape, which may have instances from now on. */
  recordClass(type: TupleType): ClassDef | undefined;
  /** What an extension type stands for, which may be another one. */
  representationOf(type: InterfaceType): Type;
  /** The type at run time, where there are no extension types. */
  reified(type: Type): Type;
  /** Builds all the code that has been asked for, and gives the classes that have instances. */
  flush(): Iterable<ClassDef>;
}
