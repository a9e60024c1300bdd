import type { Diagnostics } from '../../../support/diagnostics.ts';
import type * as ast from '../../syntax/ast.ts';
import type { ExtensionElement, Library } from '../elements.ts';
import { type Namespace, Scope, type ScopeEntry } from '../scope.ts';
import { noteAt } from '../wording.ts';
import { type Exports, letsThrough, mergeEntries } from './exports.ts';

export interface Import {
  readonly from: Exports;
  readonly prefix: ast.Identifier | undefined;
  readonly combinators: readonly ast.Combinator[];
  readonly isDeferred?: boolean;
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
    else if (!library.version.isWildcard(prefix.name))
      this.#namesAfter(prefix, library, imported.isDeferred).add(imported);
  }

  /** An extension applies even if its name has a prefix, is hidden by another, or is ambiguous. */
  extensionsFor(member: string): ExtensionElement[] {
    return this.#all.flatMap(({ from, combinators }) =>
      from.extensionsFor(member).filter(({ name }) => letsThrough(combinators, name)),
    );
  }

  /** Call it once every library's exports are complete. */
  checkDeferred(diagnostics: Diagnostics, { version }: Library): void {
    for (const { from, prefix, combinators, isDeferred } of this.#all) {
      if (!isDeferred || !prefix) continue;
      const { name, span } = prefix;
      const rival = this.#all.find((other) => other.prefix !== prefix && other.prefix?.name === name)?.prefix;
      if (rival && !version.isWildcard(name)) {
        diagnostics.error(
          'shared-deferred-prefix',
          span,
          `the prefix '${name}' of a deferred import can't be that of another import`,
          noteAt(rival.span, 'the other is here'),
        );
      }
      const extension = [...from.keys()].find(
        (key) => letsThrough(combinators, key) && from.get(key)?.read?.kind === 'extension',
      );
      if (extension)
        diagnostics.error(
          'deferred-extension',
          span,
          `a deferred import can't bring in the extension '${extension}'`,
          { help: `add 'hide ${extension}'` },
        );
    }
  }

  #namesAfter({ name, span }: ast.Identifier, library: Library, isDeferred = false): ImportedNames {
    let names = this.#prefixed.get(name);
    if (!names) {
      names = new ImportedNames();
      this.#prefixed.set(name, names);
      const scope = new Scope(library, [names]);
      this.prefixes.set(name, {
        read: { kind: 'prefix', name, span, library, isDeferred, scope },
        write: undefined,
      });
    }
    return names;
  }
}
