import type { Constant } from '../../../ir/constants.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { VariableElement } from '../../declarations/elements.ts';
import type { CompositeValue, ConstantValue } from '../../tree/values.ts';
import type { Program } from '../program.ts';
import { recordClassOf } from './records.ts';
import { initialValueOf } from './statics.ts';
import { staticTearOff } from './tear-offs.ts';

/** Puts the values of constant expressions into the module's table. */
export class ConstantLowering {
  readonly #program: Program;
  readonly #lowered = new Map<ConstantValue, Constant>();

  constructor(program: Program) {
    this.#program = program;
  }

  lower(root: ConstantValue): Constant {
    if (root.kind === 'primitive') return this.#program.module.constants.primitive(root.value);
    // Parts come first, so `#convert` finds them done however deeply constants nest.
    const pending = [root];
    for (let value = pending.at(-1); value !== undefined; value = pending.at(-1)) {
      if (this.#lowered.has(value)) {
        pending.pop();
        continue;
      }
      const height = pending.length;
      for (const part of partsOf(value)) {
        if (part.kind !== 'primitive' && !this.#lowered.has(part)) pending.push(part);
      }
      if (pending.length === height) this.#lowered.set(value, this.#convert(value));
    }
    return this.#lowered.get(root) ?? fault('a constant was not lowered');
  }

  symbol(name: string): Constant {
    const { declarations, module } = this.#program;
    return this.#instance(declarations.platformClass('_Symbol').thisType, () =>
      module.constants.primitive(name),
    );
  }

  #convert(value: CompositeValue): Constant {
    const { constants } = this.#program.module;
    switch (value.kind) {
      case 'type':
        return constants.type(value.denoted);
      case 'list':
        return this.#list(value.elementType, value.elements);
      case 'set':
        return this.#collection(
          '_ConstantSet',
          [value.elementType],
          [this.#list(value.elementType, value.elements)],
        );
      case 'map': {
        const lists = [this.#list(value.keyType, value.keys), this.#list(value.valueType, value.values)];
        return this.#collection('_ConstantMap', [value.keyType, value.valueType], lists);
      }
      case 'record': {
        const cls = recordClassOf(this.#program, value.type);
        const fields = value.fields.map((field) => this.lower(field));
        this.#program.dispatch.instantiate(cls);
        return constants.intern({
          kind: 'instance',
          instanceType: this.#program.types.interface(cls),
          fields,
        });
      }
      case 'instance':
        return this.#instance(value.type, (field) =>
          this.lower(value.fields.get(field) ?? fault(`a constant has no ${field.irName}`)),
        );
      case 'tearOff':
        return staticTearOff(this.#program, value);
      case 'instantiation': {
        const { generic, typeArguments } = value;
        return constants.intern({ kind: 'instantiation', generic: this.lower(generic), typeArguments });
      }
    }
  }

  #list(elementType: Type, values: readonly ConstantValue[]): Constant {
    const elements = values.map((value) => this.lower(value));
    return this.#program.module.constants.intern({ kind: 'list', elementType, elements });
  }

  /** The constructors of these classes do nothing but store their arguments. */
  #collection(className: string, typeArguments: readonly Type[], lists: readonly Constant[]): Constant {
    const program = this.#program;
    const cls = program.declarations.platformClass(className);
    const stored = cls.constructors.get('new')?.parameters.map(({ field }) => field) ?? [];
    const type = program.types.interface(cls.def, typeArguments);
    return this.#instance(type, (field) => lists[stored.indexOf(field)] ?? initialValueOf(program, field));
  }

  #instance(instanceType: InterfaceType, valueFor: (field: VariableElement) => Constant): Constant {
    const { declarations, dispatch, layouts, module } = this.#program;
    const fields = layouts.allFieldsOf(declarations.classOf(instanceType.class)).map(valueFor);
    dispatch.instantiate(instanceType.class);
    return module.constants.intern({ kind: 'instance', instanceType, fields });
  }
}

function partsOf(value: CompositeValue): Iterable<ConstantValue> {
  switch (value.kind) {
    case 'list':
    case 'set':
      return value.elements;
    case 'map':
      return [...value.keys, ...value.values];
    case 'record':
    case 'instance':
      return value.fields.values();
    default:
      return [];
  }
}
