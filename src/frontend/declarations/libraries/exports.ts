import type { Diagnostics } from '../../../support/diagnostics.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Element, ExtensionElement } from '../elements.ts';
import { indexByMember } from '../extension-lookup.ts';
import type { Namespace, ScopeEntry } from '../scope.ts';

/** A library as its importers see it. */
export interface Exports extends Namespace {
  /** At least the extensions that have a member with this written name. */
  extensionsFor(member: string): readonly ExtensionElement[];
}

export function letsThrough(combinators: readonly ast.Combinator[], name: string): boolean {
  return combinators.every(
    ({ kind, names }) => names.some((listed) => listed.name === name) === (kind === 'Show'),
  );
}

/** It gives `a` itself if `b` adds nothing. */
export function mergeEntries(a: ScopeEntry | undefined, b: ScopeEntry): ScopeEntry {
  if (!a) return b;
  const [read, write] = [prefer(a.read, b.read), prefer(a.write, b.write)];
  return read === a.read && write === a.write ? a : { read, write };
}

/** Of two declarations under one name, a user's hides the platform's. Otherwise neither wins. */
function prefer(a: Element | undefined, b: Element | undefined): Element | undefined {
  if (!a || !b || a === b) return a ?? b;
  if (isFromPlatform(a) !== isFromPlatform(b)) return isFromPlatform(a) ? b : a;
  return a.kind === 'unusable' ? a : { kind: 'unusable', name: a.name, reason: 'ambiguous' };
}

function isAmbiguous({ read, write }: ScopeEntry): boolean {
  return [read, write].some((side) => side?.kind === 'unusable' && side.reason === 'ambiguous');
}

function isFromPlatform(element: Element): boolean {
  if (element.kind === 'unusable') return element.reason === 'unsupported';
  return element.kind === 'builtInType' || element.library.isPlatform;
}

/** The public declarations of a user's library, and what its `export` directives add. */
export class UserExports implements Exports {
  readonly #declared: ReadonlyMap<string, ScopeEntry>;
  readonly #added = new Map<string, ScopeEntry>();
  /** The libraries that export this one, each with its directive. */
  readonly #exporters: { readonly exports: UserExports; readonly directive: ast.ExportDirective }[] = [];
  readonly extensionsFor = indexByMember(() =>
    this.keys()
      .map((name) => this.get(name)?.read)
      .filter((element) => element?.kind === 'extension'),
  );

  constructor(declared: ReadonlyMap<string, ScopeEntry>) {
    this.#declared = declared;
  }

  get(name: string): ScopeEntry | undefined {
    return name.startsWith('_') ? undefined : (this.#declared.get(name) ?? this.#added.get(name));
  }

  keys(): string[] {
    return [...this.#declared.keys(), ...this.#added.keys()].filter((name) => !name.startsWith('_'));
  }

  /** Adds the names of `from`, now and as it gains more: exports may form a cycle. */
  export(from: Exports, directive: ast.ExportDirective, diagnostics: Diagnostics): void {
    if (from instanceof UserExports) from.#exporters.push({ exports: this, directive });
    for (const name of [...from.keys()]) {
      const entry = from.get(name);
      if (entry) this.#spread(name, entry, directive, diagnostics);
    }
  }

  #spread(name: string, entry: ScopeEntry, first: ast.ExportDirective, diagnostics: Diagnostics): void {
    const pending: { exports: UserExports; directive: ast.ExportDirective }[] = [
      { exports: this, directive: first },
    ];
    for (const { exports, directive } of pending) {
      if (exports.#declared.has(name) || !letsThrough(directive.combinators, name)) continue;
      const known = exports.#added.get(name);
      const merged = mergeEntries(known, entry);
      if (merged === known) continue;
      if (isAmbiguous(merged)) {
        const message = `'${name}' is exported from more than one library`;
        diagnostics.error('ambiguous-export', directive.uri.span, message, {
          help: "leave one out with 'hide'",
        });
        continue;
      }
      exports.#added.set(name, merged);
      pending.push(...exports.#exporters);
    }
  }
}
