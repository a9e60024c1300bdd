import type { Constant, ConstantInfo, ConstantTable } from '../../constants.ts';
import type { IrFunction } from '../../function.ts';
import type { ConstantSyntax, Name, TypeSyntax } from '../syntax.ts';
import { TextError, unknown } from '../text-error.ts';
import { counted } from '../wording.ts';
import type { TypeResolver } from './types.ts';

/** Turns written constants into the module's. Named ones may chain to any depth. */
export class ConstantResolver {
  readonly named = new Map<string, ConstantSyntax>();
  readonly #table: ConstantTable;
  readonly #types: TypeResolver;
  readonly #function: (name: Name) => IrFunction;
  readonly #done = new Map<ConstantSyntax, Constant>();

  constructor(table: ConstantTable, types: TypeResolver, functionNamed: (name: Name) => IrFunction) {
    this.#table = table;
    this.#types = types;
    this.#function = functionNamed;
  }

  constant(root: ConstantSyntax): Constant {
    if (root.kind === 'primitive') return this.#table.primitive(root.value);
    const begun = new Set<ConstantSyntax>();
    const pending: ConstantSyntax[] = [root];
    for (let next = pending.at(-1); next !== undefined; next = pending.at(-1)) {
      const waiting = this.#done.has(next) ? [] : this.#partsOf(next).filter((part) => !this.#done.has(part));
      if (waiting.length === 0) {
        if (!this.#done.has(next)) this.#done.set(next, this.#build(next));
        pending.pop();
        continue;
      }
      begun.add(next);
      if (next.kind === 'reference' && waiting.some((part) => begun.has(part))) {
        const message = `the constant '${next.name.text}' is defined in terms of itself`;
        throw new TextError('cyclic-constant', next.span, message);
      }
      for (const part of waiting.toReversed()) pending.push(part);
    }
    return this.#resolved(root);
  }

  #resolved(syntax: ConstantSyntax): Constant {
    return this.#done.get(syntax) ?? this.constant(syntax);
  }

  #definitionOf(name: Name): ConstantSyntax {
    return this.named.get(name.text) ?? unknown('constant', name, this.named.keys());
  }

  #partsOf(syntax: ConstantSyntax): readonly ConstantSyntax[] {
    switch (syntax.kind) {
      case 'reference':
        return [this.#definitionOf(syntax.name)];
      case 'list':
      case 'instance':
        return syntax.parts;
      case 'instantiation':
        return [syntax.generic];
      default:
        return [];
    }
  }

  #build(syntax: ConstantSyntax): Constant {
    if (syntax.kind === 'reference') return this.#resolved(this.#definitionOf(syntax.name));
    return this.#table.intern(this.#infoOf(syntax));
  }

  #infoOf(syntax: Exclude<ConstantSyntax, { kind: 'reference' }>): ConstantInfo {
    const types = this.#types;
    const parts = this.#partsOf(syntax).map((part) => this.#resolved(part));
    const each = (all: readonly TypeSyntax[]) => all.map((type) => types.type(type));
    switch (syntax.kind) {
      case 'primitive':
        return { kind: 'primitive', value: syntax.value };
      case 'unset':
        return { kind: 'unset' };
      case 'type':
        return { kind: 'type', value: types.type(syntax.type) };
      case 'descriptor':
        return { kind: 'descriptor', value: types.interfaceType(syntax.type) };
      case 'list':
        return { kind: 'list', elementType: types.type(syntax.type), elements: parts };
      case 'instance':
        return { kind: 'instance', instanceType: types.interfaceType(syntax.type), fields: parts };
      case 'closure': {
        const signature = types.type(syntax.signature);
        if (signature.kind !== 'Signature') {
          throw new TextError('not-a-signature', syntax.signature.span, 'this type must be a function type');
        }
        return {
          kind: 'closure',
          function: this.#function(syntax.function),
          signature,
          defaults: each(syntax.defaults),
        };
      }
      case 'instantiation': {
        const generic = this.#resolved(syntax.generic);
        const wanted = generic.type.kind === 'Signature' ? generic.type.bounds.length : 0;
        if (wanted !== syntax.types.length) {
          const message = `this constant takes ${counted(wanted, 'type argument')}, not ${syntax.types.length}`;
          throw new TextError('type-argument-count', syntax.generic.span, message);
        }
        return { kind: 'instantiation', generic, typeArguments: each(syntax.types) };
      }
    }
  }
}
