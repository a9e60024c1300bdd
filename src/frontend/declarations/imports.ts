import type { Diagnostics } from '../../support/diagnostics.ts';
import type * as ast from '../syntax/ast.ts';
import { reportDuplicate } from './duplicates.ts';
import type { Element, Library } from './elements.ts';
import { Scope, type ScopeEntry } from './scope.ts';
import { isDartLibrary } from './unsupported.ts';

/** A library as its importers see it. */
export interface Exporter {
  readonly library: Library;
  readonly exported: ReadonlyMap<string, ScopeEntry>;
}

export interface Import {
  readonly from: Exporter;
  readonly prefix: ast.Identifier | undefined;
  readonly combinators: readonly ast.Combinator[];
}

/** The imports of a unit. `dart:core` is among them even if it is not written. */
export function resolveImports(
  diagnostics: Diagnostics,
  unit: ast.CompilationUnit,
  exporters: ReadonlyMap<string, Exporter>,
): Import[] {
  const imports: Import[] = [];
  for (const directive of unit.directives) {
    if (directive.kind === 'ImportDirective') {
      const from = exporters.get(directive.uri.value);
      if (from) imports.push({ from, prefix: directive.prefix, combinators: directive.combinators });
      else reportUnavailable(diagnostics, directive.uri);
    } else if (directive.kind !== 'LibraryDirective') {
      diagnostics.unsupported(directive.span, directive.kind === 'ExportDirective' ? "'export'" : "'part'");
    }
  }
  const core = exporters.get('dart:core');
  if (core && !imports.some(({ from }) => from === core)) {
    imports.push({ from: core, prefix: undefined, combinators: [] });
  }
  return imports;
}

function reportUnavailable(diagnostics: Diagnostics, { value, span }: ast.StringLiteral): void {
  if (!value.startsWith('dart:')) diagnostics.unsupported(span, `importing the file '${value}'`);
  else if (isDartLibrary(value.slice('dart:'.length))) diagnostics.unsupported(span, `'${value}'`);
  else diagnostics.error('unknown-library', span, `there is no library '${value}'`);
}

/** Enters in `imported` the names and the prefixes that `imports` give to `library`. */
export function bindImports(
  diagnostics: Diagnostics,
  library: Library,
  imports: readonly Import[],
  imported: Map<string, ScopeEntry>,
): void {
  const prefixed = new Map<string, Map<string, ScopeEntry>>();
  for (const { from, combinators } of imports.filter(({ prefix }) => !prefix)) {
    addNames(imported, from, combinators);
  }
  for (const { from, prefix, combinators } of imports) {
    if (!prefix || prefix.name === '_') continue;
    const { name, span } = prefix;
    const names = prefixed.get(name) ?? new Map<string, ScopeEntry>();
    addNames(names, from, combinators);
    if (prefixed.has(name)) continue;
    prefixed.set(name, names);
    const scope = new Scope(library, [names]);
    imported.set(name, { read: { kind: 'prefix', name, span, library, scope }, write: undefined });
    const rival = library.elements.find((element) => element.name === name);
    if (rival) reportDuplicate(diagnostics, prefix, rival);
  }
}

function addNames(
  names: Map<string, ScopeEntry>,
  from: Exporter,
  combinators: readonly ast.Combinator[],
): void {
  for (const [name, entry] of from.exported) {
    const isLetThrough = combinators.every(
      (combinator) =>
        combinator.names.some((listed) => listed.name === name) === (combinator.kind === 'Show'),
    );
    if (!isLetThrough) continue;
    const known = names.get(name);
    names.set(
      name,
      known ? { read: prefer(known.read, entry.read), write: prefer(known.write, entry.write) } : entry,
    );
  }
}

/** Of two imports under one name, a user's declaration hides the platform's. Otherwise neither wins. */
function prefer(a: Element | undefined, b: Element | undefined): Element | undefined {
  if (!a || !b || a === b) return a ?? b;
  if (isFromPlatform(a) !== isFromPlatform(b)) return isFromPlatform(a) ? b : a;
  return { kind: 'unusable', name: a.name, reason: 'ambiguous' };
}

function isFromPlatform(element: Element): boolean {
  if (element.kind === 'unusable') return element.reason === 'unsupported';
  return element.kind === 'builtInType' || element.library.isPlatform;
}
