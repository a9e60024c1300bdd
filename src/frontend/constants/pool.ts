import type { TypeStore } from '../../ir/types/store.ts';
import { functionType, instantiate, normalize } from '../../ir/types/substitution.ts';
import type { InterfaceType, SignatureType, TupleType, Type } from '../../ir/types/type.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { ConstructorElement, VariableElement } from '../declarations/elements.ts';
import type { CompositeValue, ConstantValue, TearOffValue } from '../tree/values.ts';

/** Makes each composite value once, so that equal constants are identical. */
export class ConstantPool {
  readonly #declarations: Declarations;
  readonly #types: TypeStore;
  readonly #composites = new Map<string, CompositeValue>();
  readonly #tearOffs = new Map<string, TearOffValue>();
  #nextId = 0;

  constructor(declarations: Declarations) {
    this.#declarations = declarations;
    this.#types = declarations.types;
  }

  type(denoted: Type): ConstantValue {
    return this.#intern(`type ${this.#keyOfType(denoted)}`, (id) => ({ kind: 'type', id, denoted }));
  }

  collection(kind: 'list' | 'set', elementType: Type, elements: readonly ConstantValue[]): ConstantValue {
    return this.#intern(`${kind} ${this.#keyOfType(elementType)} ${keysOf(elements)}`, (id) => ({
      kind,
      id,
      elementType,
      elements,
    }));
  }

  map(
    keyType: Type,
    valueType: Type,
    keys: readonly ConstantValue[],
    values: readonly ConstantValue[],
  ): ConstantValue {
    const key = `map ${this.#keyOfType(keyType)} ${this.#keyOfType(valueType)} ${keysOf(keys)} ${keysOf(values)}`;
    return this.#intern(key, (id) => ({ kind: 'map', id, keyType, valueType, keys, values }));
  }

  record(type: TupleType, fields: readonly ConstantValue[]): ConstantValue {
    return this.#intern(`record ${type.id} ${keysOf(fields)}`, (id) => ({
      kind: 'record',
      id,
      type,
      fields,
    }));
  }

  /** The fields of one class must always come in the same order. */
  instance(type: InterfaceType, fields: ReadonlyMap<VariableElement, ConstantValue>): ConstantValue {
    const key = `instance ${this.#keyOfType(type)} ${keysOf([...fields.values()])}`;
    return this.#intern(key, (id) => ({ kind: 'instance', id, type, fields }));
  }

  tearOff(
    target: TearOffValue['target'],
    throughAlias: TearOffValue['alias'],
    type: SignatureType,
  ): TearOffValue {
    // An alias that only renames its class gives the class's own tear-off.
    const alias =
      target.kind === 'constructor' && type === this.#tearOffType(target) ? undefined : throughAlias;
    const key = `${target.irName} ${alias?.irName}`;
    let value = this.#tearOffs.get(key);
    // A library that is loaded again has the same names for new declarations.
    if (value?.target.library !== target.library || value.alias?.library !== alias?.library) {
      value = { kind: 'tearOff', id: this.#nextId++, target, alias, type: this.#declarations.reified(type) };
      this.#tearOffs.set(key, value);
    }
    return value;
  }

  instantiation(generic: TearOffValue, typeArguments: readonly Type[]): ConstantValue {
    const type = instantiate(this.#types, generic.type, typeArguments);
    const key = `instantiation ${generic.id} ${typeArguments.map((each) => this.#keyOfType(each))}`;
    return this.#intern(key, (id) => ({ kind: 'instantiation', id, generic, typeArguments, type }));
  }

  #keyOfType(type: Type): number {
    return normalize(this.#types, type).id;
  }

  #tearOffType({ owner, type }: ConstructorElement): SignatureType {
    return functionType(this.#types, owner.typeParameters, type);
  }

  #intern(key: string, create: (id: number) => CompositeValue): CompositeValue {
    let value = this.#composites.get(key);
    if (!value) {
      value = create(this.#nextId++);
      this.#composites.set(key, value);
    }
    return value;
  }
}

function keysOf(values: readonly ConstantValue[]): string {
  return values.map(keyOf).join();
}

/** Unlike `identical`, it tells the two zeros apart, and takes NaN for itself. */
function keyOf(constant: ConstantValue): string {
  if (constant.kind !== 'primitive') return `#${constant.id}`;
  const { value } = constant;
  if (typeof value === 'string') return `'${value.length}:${value}`;
  return Object.is(value, -0) ? '-0' : `${value}`;
}
