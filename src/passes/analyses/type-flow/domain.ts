import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import type { Field } from '../../../ir/types/declarations.ts';
import { instantiate, substituteArguments } from '../../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type {
  AbstractClosure,
  AbstractHost,
  AbstractInstance,
  AbstractList,
  AbstractType,
  AbstractValue,
  ValueSet,
} from './abstract-values.ts';
import type { Task } from './cells.ts';
import { Cell } from './cells.ts';
import type { PartialTypes } from './partial-types.ts';
import type { Worklist } from './worklist.ts';

export function keyOf(types: readonly Type[]): string {
  return types.map(({ id }) => id).join();
}

/** Makes each abstract value once. */
export class Domain {
  readonly null: readonly AbstractValue[];
  readonly false: readonly AbstractValue[];
  readonly true: readonly AbstractValue[];
  readonly bool: readonly AbstractValue[];
  readonly int: readonly AbstractValue[];
  readonly num: readonly AbstractValue[];
  readonly string: readonly AbstractValue[];
  readonly unset: readonly AbstractValue[];
  /** The host objects that are not told apart, such as exceptions. They may hold any primitive. */
  readonly host: AbstractHost;
  readonly #module: Module;
  readonly #partial: PartialTypes;
  readonly #work: Worklist;
  readonly #types = new Map<Type, AbstractType>();
  readonly #instances = new Map<Type | Task, AbstractInstance>();
  readonly #lists = new Map<Instruction | 'constant', Map<Type, AbstractList>>();
  readonly #listContents = new Map<Type, Cell>();
  readonly #hosts = new Map<Task, AbstractHost>();
  readonly #closures = new Map<IrFunction | AbstractClosure, Map<string, AbstractClosure>>();
  readonly #ofConstant = new Map<Constant, readonly AbstractValue[]>();
  readonly #constantCells = new Map<Constant, Cell>();
  #nextId = 0;

  constructor(module: Module, partial: PartialTypes, work: Worklist) {
    this.#module = module;
    this.#partial = partial;
    this.#work = work;
    const { types, constants } = module;
    const primitive = ({ class: cls }: InterfaceType, type: Type, constant?: Constant): AbstractValue[] => [
      { kind: 'primitive', id: this.#nextId++, cls, type, constant },
    ];
    this.null = primitive(types.null, types.null, constants.null);
    this.false = primitive(types.bool, types.bool, constants.false);
    this.true = primitive(types.bool, types.bool, constants.true);
    this.bool = [...this.false, ...this.true];
    this.int = primitive(types.int, types.int);
    this.num = [...this.int, ...primitive(types.double, types.double)];
    this.string = primitive(types.string, types.string);
    this.unset = primitive(types.object, types.dynamic, constants.unset);
    this.host = this.#newHost([...this.null, ...this.bool, ...this.num, ...this.string]);
  }

  type(value: Type): AbstractType {
    const { types, constants } = this.#module;
    return memoized(this.#types, value, () => ({
      kind: 'type',
      id: this.#nextId++,
      cls: types.core.Type,
      type: types.type,
      constant: value.hasVariables ? undefined : constants.type(value),
      denotes: value,
    }));
  }

  /** With `site`, the instances made there are told from others of their type. */
  instance(type: InterfaceType, site?: Task): AbstractInstance {
    return memoized(this.#instances, site ?? type, () => ({
      kind: 'instance',
      id: this.#nextId++,
      cls: type.class,
      type,
      fields: new Map(),
    }));
  }

  field(instance: AbstractInstance, field: Field): Cell {
    return memoized(instance.fields, field, () => {
      const { types } = this.#module;
      const owner = field.type.hasVariables ? types.asInstanceOf(instance.type, field.owner) : undefined;
      return new Cell(field, owner ? substituteArguments(types, field.type, owner) : field.type, false);
    });
  }

  list(site: Instruction | Constant, type: InterfaceType): AbstractList {
    const { bool } = this.#module.types;
    const restriction = site.kind === 'constant' ? this.true : this.false;
    const ofSite = memoized(this.#lists, site.kind === 'constant' ? site.kind : site, () => new Map());
    return memoized(ofSite, type, () => ({
      kind: 'list',
      id: this.#nextId++,
      cls: type.class,
      type,
      site,
      contents: memoized(this.#listContents, type, () => new Cell(type, at(type.arguments, 0), false)),
      isFixedLength: new Cell(undefined, bool, false, restriction),
      isUnmodifiable: new Cell(undefined, bool, false, restriction),
    }));
  }

  container(site: Task): AbstractHost {
    return memoized(this.#hosts, site, () => this.#newHost([]));
  }

  closure(fn: IrFunction, signature: Type, capturedTypes: readonly Type[]): AbstractClosure {
    const ofFunction = memoized(this.#closures, fn, () => new Map());
    return memoized(ofFunction, keyOf([signature, ...capturedTypes]), () => ({
      kind: 'closure',
      id: this.#nextId++,
      cls: this.#module.types.core.Function,
      type: signature,
      function: fn,
      capturedTypes,
      captures: fn.parameters
        .filter(({ isCaptured }) => isCaptured)
        .map((each) => new Cell(each, each.role === 'type' ? this.#module.types.type : each.type, false)),
    }));
  }

  instantiation(generic: AbstractClosure, typeArguments: readonly Type[]): AbstractClosure {
    const { type } = generic;
    const fits = type.kind === 'Signature' && type.bounds.length === typeArguments.length;
    const ofGeneric = memoized(this.#closures, generic, () => new Map());
    return memoized(ofGeneric, keyOf(typeArguments), () => ({
      ...generic,
      id: this.#nextId++,
      type: fits ? instantiate(this.#module.types, type, typeArguments) : this.#partial.unknown,
      typeArguments,
    }));
  }

  /** A cell that holds the constant, and is never written. */
  cellOf(constant: Constant): Cell {
    let cell = this.#constantCells.get(constant);
    if (!cell) {
      cell = new Cell(undefined, constant.type, false, this.ofConstant(constant));
      this.#constantCells.set(constant, cell);
    }
    return cell;
  }

  /** The constants other than primitives that the program has come to. */
  objectConstants(): Iterable<Constant> {
    return this.#ofConstant.keys();
  }

  ofConstant(constant: Constant): readonly AbstractValue[] {
    if (constant.info.kind === 'primitive') return this.#outlineOf(constant);
    const known = this.#ofConstant.get(constant);
    if (known) return known;
    const fresh = new Set([constant]);
    for (const each of fresh) {
      this.#ofConstant.set(each, this.#outlineOf(each));
      for (const part of each.parts)
        if (part.info.kind !== 'primitive' && !this.#ofConstant.has(part)) fresh.add(part);
    }
    for (const each of fresh) this.#fill(each);
    return this.ofConstant(constant);
  }

  #outlineOf(constant: Constant): readonly AbstractValue[] {
    const { info } = constant;
    switch (info.kind) {
      case 'primitive':
        if (typeof info.value === 'number')
          return constant.type === this.#module.types.int ? this.int : this.num;
        if (typeof info.value === 'string') return this.string;
        return info.value === null ? this.null : info.value ? this.true : this.false;
      case 'unset':
        return this.unset;
      case 'type':
      case 'descriptor':
        return [this.type(info.value)];
      case 'list':
        return [this.list(constant, this.#module.types.list(info.elementType))];
      case 'instance':
        return [this.instance(info.instanceType)];
      case 'closure':
        return [this.closure(info.function, info.signature, [])];
      case 'instantiation':
        return this.#outlineOf(info.generic).map((generic: AbstractValue) =>
          generic.kind === 'closure' ? this.instantiation(generic, info.typeArguments) : generic,
        );
    }
  }

  #fill(constant: Constant): void {
    const value = at(this.ofConstant(constant), 0);
    const fields = value.kind === 'instance' ? this.#module.allFieldsOf(value.cls) : [];
    for (const [index, part] of constant.parts.entries()) {
      if (value.kind === 'list') this.#work.write(value.contents, this.ofConstant(part));
      if (value.kind === 'instance')
        this.#work.write(this.field(value, at(fields, index)), this.ofConstant(part));
    }
  }

  #newHost(contents: ValueSet): AbstractHost {
    const { object } = this.#module.types;
    return {
      kind: 'host',
      id: this.#nextId++,
      cls: object.class,
      type: object,
      contents: new Cell(undefined, object, false, contents),
    };
  }
}
