import { at } from '../support/fault.ts';
import { memoized } from '../support/memoized.ts';
import { Cloner } from './clone.ts';
import type { Constant, ConstantInfo } from './constants.ts';
import { IrFunction } from './function.ts';
import { type Instruction, Parameter } from './instruction.ts';
import { Global, Module } from './module.ts';
import type { AnyData, DataKind, DataKinds } from './ops/op.ts';
import { type ClassDef, Field, type TypeVariable } from './types/declarations.ts';
import { mapParts, mapSignature } from './types/substitution.ts';
import type { InterfaceType, SignatureType, Type } from './types/type.ts';

/**
 * A module that prints, runs and optimizes as `original` does, with the same spans and source names. It has
 * types, declarations and constants of its own, so nothing that is done to one of the two shows in the other.
 */
export function copyModule(original: Module): Module {
  return new ModuleCopier(original).copy();
}

/** Declarations refer to one another in cycles, so each is made when first met, and filled in from a worklist. */
class ModuleCopier {
  readonly #from: Module;
  readonly #to = new Module();
  readonly #unfilled: (() => void)[] = [];
  readonly #classes = new Map<ClassDef, ClassDef>();
  readonly #fields = new Map<Field, Field>();
  readonly #variables = new Map<TypeVariable, TypeVariable>();
  readonly #types = new Map<Type, Type>();
  readonly #constants = new Map<Constant, Constant>();
  readonly #globals = new Map<Global, Global>();
  readonly #functions = new Map<IrFunction, IrFunction>();

  constructor(original: Module) {
    this.#from = original;
  }

  copy(): Module {
    const [from, to] = [this.#from, this.#to];
    const core = Object.values(to.types.core);
    for (const [index, cls] of Object.values(from.types.core).entries()) {
      this.#classes.set(cls, at(core, index));
      this.#unfilled.push(() => this.#fillClass(cls));
    }
    for (const [name, cls] of from.classes) to.classes.set(name, this.#class(cls));
    for (const [name, global] of from.globals) to.globals.set(name, this.#global(global));
    for (const [name, fn] of from.functions) to.functions.set(name, this.#function(fn));
    to.main = from.main && this.#function(from.main);
    for (const [name, { kind, function: fn }] of from.exports)
      to.exports.set(name, { kind, function: this.#function(fn) });
    to.declarations = from.declarations;
    for (const fill of this.#unfilled) fill();
    return to;
  }

  #class(cls: ClassDef): ClassDef {
    return memoized(this.#classes, cls, () => {
      this.#unfilled.push(() => this.#fillClass(cls));
      return this.#to.types.newClass(cls.name);
    });
  }

  /** The copy is declared with the fields that the original has now. */
  #fillClass(cls: ClassDef): void {
    const [from, to, copy] = [this.#from, this.#to, this.#class(cls)];
    copy.displayName = cls.displayName;
    copy.typeParameters = cls.typeParameters.map(this.#variable);
    copy.superclass = cls.superclass && this.#interface(cls.superclass);
    copy.interfaces = cls.interfaces.map(this.#interface);
    copy.isNative = cls.isNative;
    copy.isDeclaredAbstract = from.isAbstract(cls);
    copy.declaredFields.length = 0;
    for (const field of from.fieldsOf(cls)) copy.declaredFields.push(this.#field(field));
    to.setErased(copy, from.isErased(cls));
    for (const [selector, entry] of from.methodsOf(cls))
      to.setMethod(copy, to.selector(selector), this.#function(entry));
  }

  #field(field: Field): Field {
    const { owner, name, type, mutable } = field;
    return memoized(
      this.#fields,
      field,
      () => new Field(this.#class(owner), name, this.#type(type), mutable),
    );
  }

  readonly #variable = (variable: TypeVariable): TypeVariable =>
    memoized(this.#variables, variable, () => {
      const { types } = this.#to;
      if (variable.hole !== undefined) return types.hole(variable.hole);
      const copy = types.newVariable(variable.name);
      copy.owner = variable.owner && this.#class(variable.owner);
      this.#to.setErased(copy, this.#from.isErased(variable));
      this.#unfilled.push(() => {
        copy.bound = this.#type(variable.bound);
      });
      return copy;
    });

  readonly #type = (type: Type): Type => memoized(this.#types, type, () => this.#newType(type));

  #newType(type: Type): Type {
    const { types } = this.#to;
    switch (type.kind) {
      case 'Dynamic':
      case 'Void':
      case 'Never':
        return types.intern({ kind: type.kind });
      case 'Bound':
        return types.intern({ kind: 'Bound', depth: type.depth, index: type.index });
      case 'Interface':
        return this.#interface(type);
      case 'Variable':
        return this.#variable(type.variable).type;
      case 'Descriptor':
        return types.descriptor(type.describes && this.#class(type.describes));
      default:
        return mapParts(types, type, this.#type);
    }
  }

  readonly #interface = (type: InterfaceType): InterfaceType =>
    this.#to.types.interface(this.#class(type.class), type.arguments.map(this.#type));

  #signature(type: SignatureType): SignatureType {
    return this.#to.types.signature(mapSignature(type, type.bounds.map(this.#type), this.#type));
  }

  /** Parts first, without recursion: a chain of constants can be as long as the source. */
  readonly #constant = (root: Constant): Constant =>
    memoized(this.#constants, root, () => {
      const pending = [...root.parts];
      for (let next = pending.at(-1); next !== undefined; next = pending.at(-1)) {
        const missing = this.#constants.has(next)
          ? []
          : next.parts.filter((part) => !this.#constants.has(part));
        for (const part of missing) pending.push(part);
        if (missing.length > 0) continue;
        this.#constant(next);
        pending.pop();
      }
      return this.#to.constants.intern(this.#constantInfo(root.info));
    });

  #constantInfo(info: ConstantInfo): ConstantInfo {
    switch (info.kind) {
      case 'primitive':
      case 'unset':
        return info;
      case 'type':
        return { ...info, value: this.#type(info.value) };
      case 'descriptor':
        return { ...info, value: this.#interface(info.value) };
      case 'list':
        return {
          ...info,
          elementType: this.#type(info.elementType),
          elements: info.elements.map(this.#constant),
        };
      case 'instance':
        return {
          ...info,
          instanceType: this.#interface(info.instanceType),
          fields: info.fields.map(this.#constant),
        };
      case 'closure':
        return {
          ...info,
          function: this.#function(info.function),
          signature: this.#signature(info.signature),
          defaults: info.defaults.map(this.#type),
        };
      case 'instantiation':
        return {
          ...info,
          generic: this.#constant(info.generic),
          typeArguments: info.typeArguments.map(this.#type),
        };
    }
  }

  #global(global: Global): Global {
    const { name, type, initial } = global;
    return memoized(this.#globals, global, () => new Global(name, this.#type(type), this.#constant(initial)));
  }

  #function(fn: IrFunction): IrFunction {
    return memoized(this.#functions, fn, () => {
      const copy = new IrFunction(this.#to, fn.name, fn.kind, this.#type(fn.resultType));
      this.#unfilled.push(() => this.#fillFunction(fn, copy));
      return copy;
    });
  }

  #fillFunction(fn: IrFunction, copy: IrFunction): void {
    const { module: _module, entry: _entry, ...attributes } = fn;
    Object.assign(copy, attributes, { resultType: copy.resultType });
    this.#to.setErased(copy, this.#from.isErased(fn));
    copy.outerVariables = fn.outerVariables.map(this.#variable);
    copy.parameters = fn.parameters.map(
      (each) =>
        new Parameter({
          ...each,
          type: this.#type(each.type),
          variable: each.variable && this.#variable(each.variable),
          defaultValue: each.defaultValue && this.#constant(each.defaultValue),
        }),
    );
    const values = new Map(fn.parameters.map((each, index) => [each, at(copy.parameters, index)]));
    const cloner = new Cloner({ values, type: this.#type, data: this.#data, constant: this.#constant });
    cloner.copyBlocks(fn.blocks(), copy, copy.entry);
    // Passes visit users in this order, and `bisect` needs them to repeat their steps on a copy.
    for (const [{ usedBy }, twin] of [...values, ...cloner.instructions]) {
      if (usedBy.length < 2) continue;
      twin.usedBy.length = 0;
      for (const user of usedBy) {
        const twinUser = cloner.instructions.get(user);
        if (twinUser) twin.usedBy.push(twinUser);
      }
    }
  }

  readonly #data = ({ op, data }: Instruction): AnyData => {
    if (op.dataKinds.length === 0) return data;
    const copy: Partial<DataKinds> = { ...data };
    for (const kind of op.dataKinds) this.#translate(copy, kind);
    return copy;
  };

  #translate<Kind extends DataKind>(data: Partial<DataKinds>, kind: Kind): void {
    const datum = data[kind];
    if (datum !== undefined) data[kind] = this.#datum[kind](datum);
  }

  readonly #datum: { readonly [Kind in DataKind]: (datum: DataKinds[Kind]) => DataKinds[Kind] } = {
    class: (cls) => this.#class(cls),
    variable: this.#variable,
    field: (field) => this.#field(field),
    function: (fn) => this.#function(fn),
    global: (global) => this.#global(global),
    selector: (selector) => this.#to.selector(selector),
    shape: (shape) => shape,
    intrinsic: (intrinsic) => intrinsic,
    type: this.#type,
    expressionKind: (kind) => kind,
    template: this.#type,
  };
}
