import type { Module } from '../../module.ts';
import { isCoreClassName } from '../../types/core-classes.ts';
import type { ClassDef, TypeVariable } from '../../types/declarations.ts';
import { formatType, group } from '../../types/format.ts';
import { type NamedType, partsOf, type SignatureType, type Type } from '../../types/type.ts';
import { BareName, spell, spellTypeName, UniqueSpellings } from '../spelling.ts';

/** A type with more parts than this gets an alias, which then counts as one part. */
const MOST_PARTS = 20;

/** The aliases of one printed text. An alias abbreviates a spelling, so equal spellings share one. */
export class Aliases {
  readonly #names = new Map<string, string>();
  readonly #sizes = new Map<Type, number>();

  isLong(type: Type): boolean {
    return this.#sizeOf(type) > MOST_PARTS;
  }

  nameFor(spelling: string): string {
    const name = this.#names.get(spelling) ?? `#${this.#names.size + 1}`;
    this.#names.set(spelling, name);
    return name;
  }

  declarations(): string[] {
    return [...this.#names].map(([spelling, name]) => `type ${name} = ${spelling}`);
  }

  #sizeOf(type: Type): number {
    let size = this.#sizes.get(type);
    if (size === undefined) {
      size = 1;
      for (const part of partsOf(type)) size += this.isLong(part) ? 1 : this.#sizeOf(part);
      this.#sizes.set(type, size);
    }
    return size;
  }
}

/** The type parameters of the generic signatures around a part of a type. */
interface Binders {
  /** Innermost last. */
  readonly names: readonly (readonly string[])[];
  readonly spelled: Map<Type, string>;
  /** By the count of type parameters, so that a shared part is spelled once. */
  readonly inner: Map<number, Binders>;
}

/** Spells types in one scope: a class, a function, or the module. */
export class TypePrinter {
  readonly #module: Module;
  readonly #aliases: Aliases;
  readonly #taken = new UniqueSpellings();
  readonly #variables = new Map<TypeVariable, string>();
  readonly #outermost: Binders = { names: [], spelled: new Map(), inner: new Map() };

  constructor(module: Module, aliases: Aliases, inScope: readonly TypeVariable[] = []) {
    this.#module = module;
    this.#aliases = aliases;
    for (const variable of inScope) {
      if (this.#variables.has(variable)) continue;
      if (!variable.owner) this.#variables.set(variable, this.#claim(this.#taken, variable));
      else {
        const inOwner = this.#spellingIn(variable.owner, variable);
        if (!this.#taken.has(inOwner)) this.#variables.set(variable, this.#taken.claim(inOwner));
      }
    }
  }

  type(type: Type): string {
    return this.#spell(type, this.#outermost);
  }

  /** The type itself is never an alias here, though its parts may be. */
  typeInFull(type: Type): string {
    return this.#spellParts(type, this.#outermost);
  }

  variable(variable: TypeVariable): string {
    return this.#variables.get(variable) ?? this.qualified(variable);
  }

  /** `Foo.T`, which means the same in every scope. */
  qualified(variable: TypeVariable): string {
    const { owner, hole, name } = variable;
    if (owner) return `${spellTypeName(owner.name)}.${this.#spellingIn(owner, variable)}`;
    return hole === undefined ? spellTypeName(name) : `$${hole}`;
  }

  /** `T`, or `T extends num`. */
  declaration(variable: TypeVariable): string {
    return this.#withBound(this.variable(variable), variable.bound, this.#outermost);
  }

  #isClassName(name: string): boolean {
    return this.#module.classes.has(name) || isCoreClassName(name) || name === 'FutureOr';
  }

  #claim(taken: UniqueSpellings, { name }: TypeVariable): string {
    return taken.claim(spellTypeName(name), this.#isClassName(name));
  }

  #spellingIn(owner: ClassDef, variable: TypeVariable): string {
    const taken = new UniqueSpellings();
    for (const earlier of owner.typeParameters.slice(0, owner.typeParameters.indexOf(variable))) {
      this.#claim(taken, earlier);
    }
    return this.#claim(taken, variable);
  }

  #withBound(name: string, bound: Type, binders: Binders): string {
    return bound === this.#module.types.nullableObject
      ? name
      : `${name} extends ${this.#spell(bound, binders)}`;
  }

  #spell(type: Type, binders: Binders): string {
    let text = binders.spelled.get(type);
    if (text === undefined) {
      text = this.#spellParts(type, binders);
      if (this.#aliases.isLong(type)) text = this.#aliases.nameFor(text);
      binders.spelled.set(type, text);
    }
    return text;
  }

  #spellParts(type: Type, binders: Binders): string {
    const part = (inner: Type): string => this.#spell(inner, binders);
    switch (type.kind) {
      case 'Dynamic':
        return 'dynamic';
      case 'Void':
        return 'void';
      case 'Never':
        return 'Never';
      case 'Interface':
        return `${spellTypeName(type.class.name)}${group('<', type.arguments.map(part), '>')}`;
      case 'Signature':
        return this.#signature(type, binders);
      case 'Bound':
        return binders.names.at(-1 - type.depth)?.[type.index] ?? '?';
      case 'Tuple': {
        const named = type.named.map((field) => this.#named(field, binders));
        const fields = [...type.positional.map(part), ...group('{', named, '}')];
        return `(${fields.join(', ')}${type.positional.length === 1 && named.length === 0 ? ',' : ''})`;
      }
      case 'Nullable':
        return `${part(type.inner)}?`;
      case 'FutureOr':
        return `FutureOr<${part(type.inner)}>`;
      case 'Variable':
        return this.variable(type.variable);
      case 'Descriptor':
        return type.describes ? `descriptor<${spellTypeName(type.describes.name)}>` : 'descriptor';
      default:
        // A layout or a type of the checker. No module that verifies holds one, so only the verifier's messages show it.
        return formatType(type);
    }
  }

  #named({ name, type }: NamedType, binders: Binders): string {
    return `${this.#spell(type, binders)} ${spell(BareName.simple, name)}`;
  }

  #signature(type: SignatureType, outer: Binders): string {
    const binders = type.bounds.length > 0 ? this.#enter(outer, type.bounds.length) : outer;
    const result = this.#spell(type.result, binders);
    const generics = type.bounds.map((bound, index) =>
      this.#withBound(`${binders.names.at(-1)?.[index]}`, bound, binders),
    );
    const positional = type.positional.map((parameter) => this.#spell(parameter, binders));
    const named = type.named.map(
      (entry) => `${entry.required ? 'required ' : ''}${this.#named(entry, binders)}`,
    );
    const parameters = [
      ...positional.slice(0, type.requiredCount),
      ...group('[', positional.slice(type.requiredCount), ']'),
      ...group('{', named, '}'),
    ];
    return `${result} Function${group('<', generics, '>')}(${parameters.join(', ')})`;
  }

  #enter(outer: Binders, count: number): Binders {
    let binders = outer.inner.get(count);
    if (!binders) {
      const used = new Set(outer.names.flat());
      const names: string[] = [];
      for (let number = used.size + 1; names.length < count; number++) {
        const name = `X${number}`;
        if (!used.has(name) && !this.#taken.has(name) && !this.#isClassName(name)) names.push(name);
      }
      binders = { names: [...outer.names, names], spelled: new Map(), inner: new Map() };
      outer.inner.set(count, binders);
    }
    return binders;
  }
}
