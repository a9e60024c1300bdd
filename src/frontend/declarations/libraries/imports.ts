import type * as ast from '../../syntax/ast.ts';
import type { ExtensionElement, Library } from '../elements.ts';
import { type Namespace, Scope, type ScopeEntry } from '../scope.ts';
import { type Exports, letsThrough, mergeEntries } from './exports.ts';

export interface Import {
  readonly from: Exports;
  readonly prefix: ast.Identifier | undefined;
  readonly combinators: readonly ast.Combinator[];
}

/** The names that some imports give together, each worked out when it is first looked up. */
class ImportedNames implements Namespace {
  readonly #imports: Import[] = [];
  readonly #known = new Map<string, ScopeEntry | undefined>();

  add(imported: Import): void {
    this.#imports.push(imported);
  }

  get(name: string): ScopeEntry | undefined {
    let merged = this.#known.get(name);
    if (merged || this.#known.has(name)) return merged;
    for (const { from, combinators } of this.#imports) {
      const entry = letsThrough(combinators, name) ? from.get(name) : undefined;
      if (entry) merged = mergeEntries(merged, entry);
    }
    this.#known.set(name, merged);
    return merged;
  }

  keys(): string[] {
    return this.#imports.flatMap(({ from, combinators }) =>
      [...from.keys()].filter((name) => letsThrough(combinators, name)),
    );
  }
}

/** All that a library imports. */
export class Imports {
  readonly prefixes = new Map<string, ScopeEntry>();
  readonly unprefixed = new ImportedNames();
  readonly #prefixed = new Map<string, ImportedNames>();
  readonly #all: Import[] = [];

  add(imported: Import, library: Library): void {
    const { prefix } = imported;
    this.#all.push(imported);
    if (!prefix) this.unprefixed.add(imported);
    else if (!library.version.isWildcard(prefix.name)) this.#namesAfter(prefix, library).add(imported);
  }

  /** An extension applies even if its name has a prefix, is hidden by another, or is ambiguous. */
  extensionsFor(member: string): ExtensionElement[] {
    return this.#all.flatMap(({ from, combinators }) =>
      from.extensionsFor(member).filter(({ name }) => letsThrough(combinators, name)),
    );
  }

  #namesAfter({ name, span }: ast.Identifier, library: Library): ImportedNames {
    let names = this.#prefixed.get(name);
    if (!names) {
      names = new ImportedNames();
      this.#prefixed.set(name, names);
      const scope = new Scope(library, [names]);
      this.prefixes.set(name, { read: { kind: 'prefix', name, span, library, scope }, write: undefined });
    }
    return names;
  }
}
