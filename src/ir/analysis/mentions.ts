import type { Constant } from '../constants.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';
import type { Module } from '../module.ts';
import { Intrinsic } from '../ops/index.ts';
import type { ClassDef } from '../types/declarations.ts';
import { partsOf, type Type } from '../types/type.ts';

/** Collects the classes that code names in any way, if only as types, and so must be declared with it. */
export class Mentions {
  /** Walked while it grows. */
  readonly #named = new Set<Type | ClassDef>();

  addClass(cls: ClassDef): void {
    this.#named.add(cls);
  }

  addType(type: Type): void {
    this.#named.add(type);
  }

  addSignature(fn: IrFunction): void {
    this.#named.add(fn.resultType);
    for (const { type } of fn.variablesInScope()) this.#named.add(type);
    for (const { type } of fn.parameters) this.#named.add(type);
  }

  /** Without its constants. */
  addInstruction({ op, type, data }: Instruction): void {
    if (op.hasResult) this.#named.add(type);
    if (op.dataKinds.length === 0 || op === Intrinsic) return;
    if (data.template) this.#named.add(data.template);
    const cls = data.class ?? data.field?.owner ?? data.variable?.owner;
    if (cls) this.#named.add(cls);
  }

  /** Without its parts. */
  addConstant({ info, type }: Constant): void {
    this.#named.add(info.kind === 'type' || info.kind === 'descriptor' ? info.value : type);
    const more =
      info.kind === 'closure' ? info.defaults : info.kind === 'instantiation' ? info.typeArguments : [];
    for (const each of more) this.#named.add(each);
  }

  /** The classes mentioned, and all that their declarations mention. */
  classes(module: Module): Set<ClassDef> {
    const named = this.#named;
    const classes = new Set<ClassDef>();
    for (const next of named) {
      if (!('kind' in next)) {
        classes.add(next);
        for (const { type } of next.typeParameters) named.add(type);
        for (const supertype of next.directSupertypes) named.add(supertype);
        for (const { type } of module.fieldsOf(next)) named.add(type);
      } else if (next.kind === 'Variable') {
        named.add(next.variable.bound);
        if (next.variable.owner) named.add(next.variable.owner);
      } else {
        for (const part of partsOf(next)) named.add(part);
        const cls = next.kind === 'Interface' ? next.class : next.kind === 'Descriptor' && next.describes;
        if (cls) named.add(cls);
      }
    }
    return classes;
  }
}
