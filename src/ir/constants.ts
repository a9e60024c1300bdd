import type { IrFunction } from './function.ts';
import type { InstructionOf } from './instruction.ts';
import type { Op } from './ops/op.ts';
import type { TypeStore } from './types/store.ts';
import { instantiate, normalize } from './types/substitution.ts';
import type { InterfaceType, SignatureType, Type } from './types/type.ts';

export type Primitive = null | boolean | number | string;

/** Every type inside a constant is closed, and in its normal form. */
export type ConstantInfo =
  | { readonly kind: 'primitive'; readonly value: Primitive }
  /** What a `late` or lazy variable holds before its first value: JavaScript's `undefined`. */
  | { readonly kind: 'unset' }
  /** A run-time type. */
  | { readonly kind: 'type'; readonly value: Type }
  /** What the instances of `value` carry. */
  | { readonly kind: 'descriptor'; readonly value: InterfaceType }
  /** An unmodifiable list. */
  | { readonly kind: 'list'; readonly elementType: Type; readonly elements: readonly Constant[] }
  /** `fields` follows `Module.allFieldsOf`. */
  | { readonly kind: 'instance'; readonly instanceType: InterfaceType; readonly fields: readonly Constant[] }
  /** A closure with no captures. `defaults` are the type arguments of a dynamic call that gives none. */
  | {
      readonly kind: 'closure';
      readonly function: IrFunction;
      readonly signature: SignatureType;
      readonly defaults: readonly Type[];
    }
  /** A generic closure with its type arguments fixed. */
  | { readonly kind: 'instantiation'; readonly generic: Constant; readonly typeArguments: readonly Type[] };

/** A canonical value of the module: compare with `===`. It belongs to no block and has no list of users. */
export class Constant {
  readonly kind = 'constant';
  /** It follows the order of creation, so no output may depend on it. @internal */
  readonly id: number;
  readonly info: ConstantInfo;
  readonly type: Type;

  /** @internal */
  constructor(id: number, info: ConstantInfo, type: Type) {
    this.id = id;
    this.info = info;
    this.type = type;
  }

  is<O extends Op>(_op: O): this is InstructionOf<O> {
    return false;
  }

  /** The constants directly inside this one. */
  get parts(): readonly Constant[] {
    switch (this.info.kind) {
      case 'list':
        return this.info.elements;
      case 'instance':
        return this.info.fields;
      case 'instantiation':
        return [this.info.generic];
      default:
        return [];
    }
  }
}

export class ConstantTable {
  readonly #types: TypeStore;
  readonly #byKey = new Map<string, Constant>();
  /** A shortcut past the keys, for the commonest constants. */
  readonly #byValue = new Map<Primitive | Type, Constant>();
  readonly null: Constant;
  readonly true: Constant;
  readonly false: Constant;
  readonly unset: Constant;

  /** @internal */
  constructor(types: TypeStore) {
    this.#types = types;
    this.null = this.primitive(null);
    this.true = this.primitive(true);
    this.false = this.primitive(false);
    this.unset = this.intern({ kind: 'unset' });
  }

  /** `1` and `1.0` are one constant. Its type is `int`, and a `double` may hold it. */
  primitive(value: Primitive): Constant {
    if (
      value !== null &&
      typeof value !== 'number' &&
      typeof value !== 'string' &&
      typeof value !== 'boolean'
    )
      throw new TypeError(
        `constants.primitive: it takes null, a boolean, a number or a string, not ${typeof value}`,
      );
    // A map takes 0 and -0 for one key.
    if (value === 0) return this.intern({ kind: 'primitive', value });
    return this.#byValue.get(value) ?? this.#remember(value, { kind: 'primitive', value });
  }

  type(value: Type): Constant {
    return this.#byValue.get(value) ?? this.#remember(value, { kind: 'type', value });
  }

  descriptor(value: InterfaceType): Constant {
    return this.intern({ kind: 'descriptor', value });
  }

  intern(written: ConstantInfo): Constant {
    const info = withNormalTypes(this.#types, written);
    const key = `${info.kind} ${keyOf(info)}`;
    let constant = this.#byKey.get(key);
    if (!constant) {
      constant = new Constant(this.#byKey.size, info, typeOf(this.#types, info));
      this.#byKey.set(key, constant);
    }
    return constant;
  }

  #remember(value: Primitive | Type, info: ConstantInfo): Constant {
    const constant = this.intern(info);
    this.#byValue.set(value, constant);
    return constant;
  }
}

/** Whether `value is int` holds on the web: the infinities and -0 count, NaN does not. */
export function isWebInt(value: number): boolean {
  return Math.floor(value) === value;
}

function withNormalTypes(types: TypeStore, info: ConstantInfo): ConstantInfo {
  const normalizeAll = (list: readonly Type[]): Type[] => list.map((type) => normalize(types, type));
  switch (info.kind) {
    case 'primitive':
    case 'unset':
      return info;
    case 'type':
      return { ...info, value: normalize(types, info.value) };
    case 'descriptor':
      return { ...info, value: normalize(types, info.value) };
    case 'list':
      return { ...info, elementType: normalize(types, info.elementType) };
    case 'instance':
      return { ...info, instanceType: normalize(types, info.instanceType) };
    case 'closure':
      return { ...info, signature: normalize(types, info.signature), defaults: normalizeAll(info.defaults) };
    case 'instantiation':
      return { ...info, typeArguments: normalizeAll(info.typeArguments) };
  }
}

function keyOf(info: ConstantInfo): string {
  const ids = (items: readonly { readonly id: number }[]): string => items.map(({ id }) => id).join();
  switch (info.kind) {
    case 'primitive':
      return `${typeof info.value} ${Object.is(info.value, -0) ? '-0' : info.value}`;
    case 'unset':
      return '';
    case 'type':
    case 'descriptor':
      return `${info.value.id}`;
    case 'list':
      return ids([info.elementType, ...info.elements]);
    case 'instance':
      return ids([info.instanceType, ...info.fields]);
    case 'closure':
      return `${ids([info.signature, ...info.defaults])} ${info.function.name}`;
    case 'instantiation':
      return ids([info.generic, ...info.typeArguments]);
  }
}

function typeOf(types: TypeStore, info: ConstantInfo): Type {
  switch (info.kind) {
    case 'primitive':
      if (typeof info.value === 'number') return isWebInt(info.value) ? types.int : types.double;
      if (typeof info.value === 'string') return types.string;
      return info.value === null ? types.null : types.bool;
    case 'unset':
      return types.dynamic;
    case 'type':
      return types.type;
    case 'descriptor':
      return types.descriptor(info.value.class);
    case 'list':
      return types.list(info.elementType);
    case 'instance':
      return info.instanceType;
    case 'closure':
      return info.signature;
    case 'instantiation': {
      const generic = info.generic.type;
      return generic.kind === 'Signature' ? instantiate(types, generic, info.typeArguments) : types.function;
    }
  }
}
