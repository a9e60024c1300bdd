import type { Constant, Primitive } from '../../constants.ts';
import type { IrFunction } from '../../function.ts';
import type { Module } from '../../module.ts';
import type { TypeVariable } from '../../types/declarations.ts';
import type { Type } from '../../types/type.ts';
import { spellPath } from '../spelling.ts';
import { Aliases, TypePrinter } from './types.ts';

const LONGEST_INLINE_STRING = 60;

/** What the parts of one printed text share: its aliases, its named constants and its type variables. */
export class SharedNames {
  readonly aliases = new Aliases();
  /** The function that declares each variable, and its spelling there. Later functions refer to it. */
  readonly homes = new Map<TypeVariable, { readonly function: IrFunction; readonly spelling: string }>();
  /** For the types that mention no variable. */
  readonly types: TypePrinter;
  readonly #names = new Map<Constant, string>();
  readonly #declarations: string[] = [];

  constructor(module: Module) {
    this.types = new TypePrinter(module, this.aliases);
  }

  /** A simple constant itself, or the name of any other. */
  constant(constant: Constant): string {
    if (isSimple(constant)) return this.#spell(constant);
    const pending = [constant];
    for (let next = pending.at(-1); next !== undefined; next = pending.at(-1)) {
      const unnamed = this.#names.has(next) ? [] : next.parts.filter((part) => this.#needsName(part));
      for (const part of unnamed.toReversed()) pending.push(part);
      if (unnamed.length > 0) continue;
      pending.pop();
      if (this.#names.has(next)) continue;
      const name = `@${this.#names.size + 1}`;
      this.#declarations.push(`const ${name} = ${this.#spell(next)}`);
      this.#names.set(next, name);
    }
    return this.#nameOrSpelling(constant);
  }

  /** The lines that declare every alias and constant named so far. */
  declarations(): string[] {
    return [...this.aliases.declarations(), ...this.#declarations];
  }

  #needsName(constant: Constant): boolean {
    return !isSimple(constant) && !this.#names.has(constant);
  }

  #nameOrSpelling(constant: Constant): string {
    return this.#names.get(constant) ?? this.#spell(constant);
  }

  #spell({ info, parts }: Constant): string {
    const types = (...all: readonly Type[]): string => all.map((type) => this.types.type(type)).join(', ');
    const inner = parts.map((part) => this.#nameOrSpelling(part)).join(', ');
    switch (info.kind) {
      case 'primitive':
        return spellPrimitive(info.value);
      case 'unset':
        return 'unset';
      case 'type':
      case 'descriptor':
        return `${info.kind}(${types(info.value)})`;
      case 'list':
        return `list<${types(info.elementType)}>[${inner}]`;
      case 'instance':
        return `instance<${types(info.instanceType)}>[${inner}]`;
      case 'closure':
        return `closure(${spellPath(info.function)}, ${types(info.signature, ...info.defaults)})`;
      case 'instantiation':
        return `instantiation(${inner}, ${types(...info.typeArguments)})`;
    }
  }
}

function isSimple({ info }: Constant): boolean {
  if (info.kind !== 'primitive')
    return info.kind === 'unset' || info.kind === 'type' || info.kind === 'descriptor';
  return typeof info.value !== 'string' || info.value.length <= LONGEST_INLINE_STRING;
}

function spellPrimitive(value: Primitive): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return Object.is(value, -0) ? '-0' : String(value);
}
