/** Makes the user's libraries, and connects them by their imports and exports. */

import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { SourceFile } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { LanguageVersion } from '../../syntax/language-version.ts';
import type { Context } from '../context.ts';
import { declare, reportDuplicate } from '../duplicates.ts';
import type { ExtensionElement, FunctionElement, Library, TopLevelElement } from '../elements.ts';
import { indexByMember } from '../extension-lookup.ts';
import { DEVELOPER_KEY, ENTRY_KEY } from '../ir-names.ts';
import { Scope, type Sides } from '../scope.ts';
import { type Exports, UserExports } from './exports.ts';
import { Imports } from './imports.ts';
import { PLATFORM_KEY } from './platform.ts';
import { type LibrarySource, type ReadingOptions, readLibraries } from './reading.ts';
import { createElements, isNamed } from './top-level.ts';

export class UserLibrary implements Library {
  readonly uri: string;
  readonly isPlatform = false;
  readonly isSkimmed: boolean;
  readonly privateKey: string;
  readonly version: LanguageVersion;
  readonly units: readonly ast.CompilationUnit[];
  readonly elements: readonly TopLevelElement[];
  readonly scope: Scope;
  readonly exports: UserExports;
  readonly dependencies: LibrarySource['dependencies'];
  readonly #imports = new Imports();
  readonly #ownExtensionsFor = indexByMember(() =>
    this.elements.filter((element) => element.kind === 'extension'),
  );

  constructor(context: Context, source: LibrarySource, privateKey: string) {
    const declared = new Map<string, Sides<TopLevelElement>>();
    this.uri = source.uri;
    this.isSkimmed = source.isSkimmed;
    this.privateKey = privateKey;
    this.version = at(source.units, 0).version;
    this.units = source.units;
    this.scope = new Scope(this, [declared, this.#imports.prefixes, this.#imports.unprefixed]);
    this.elements = source.units.flatMap((unit) => createElements(context, unit, this));
    for (const element of this.elements.filter(isNamed))
      declare(context.diagnostics, declared, element.name, element);
    this.exports = new UserExports(declared);
    this.dependencies = source.dependencies;
  }

  /** At least the extensions in sight that have a member with this written name. */
  extensionsFor(member: string): ExtensionElement[] {
    return [...this.#ownExtensionsFor(member), ...this.#imports.extensionsFor(member)];
  }

  checkImports({ diagnostics }: Context): void {
    this.#imports.checkDeferred(diagnostics, this);
  }

  link({ diagnostics }: Context, exportsOf: (uri: string) => Exports): void {
    const { dependencies } = this;
    for (const { directive, uri } of dependencies) {
      const from = exportsOf(uri);
      if (directive.kind === 'ExportDirective') this.exports.export(from, directive, diagnostics);
      else this.#imports.add({ ...directive, from }, this);
    }
    if (
      !dependencies.some(({ directive, uri }) => uri === 'dart:core' && directive.kind === 'ImportDirective')
    ) {
      this.#imports.add({ from: exportsOf('dart:core'), prefix: undefined, combinators: [] }, this);
    }
    for (const element of this.elements) {
      const prefix = this.#imports.prefixes.get(element.name)?.read;
      if (prefix?.kind === 'prefix') reportDuplicate(diagnostics, prefix, element);
    }
  }
}

export interface UserProgram {
  readonly libraries: readonly UserLibrary[];
  readonly entry: UserLibrary;
  readonly main: FunctionElement | undefined;
  /** False if a kept library, or the platform, holds names in the IR that this program would not give it. */
  readonly keepsNames: boolean;
}

/**
 * Gives nothing after a syntax error, or a directive that leads nowhere: whatever was said of the code
 * that relies on it would be wrong. It takes the libraries that are in `kept`, by URI, as they are.
 */
export function loadUserProgram(
  context: Context,
  file: SourceFile,
  options: ReadingOptions,
  kept: ReadonlyMap<string, UserLibrary> = new Map(),
): UserProgram | undefined {
  const { diagnostics, platform, irNames } = context;
  const errorsBefore = diagnostics.errorCount;
  const sources = readLibraries(file, options, new Set(platform.libraries.keys()), kept, diagnostics);
  if (diagnostics.errorCount > errorsBefore) return undefined;
  const taken = new Set([PLATFORM_KEY, DEVELOPER_KEY, ENTRY_KEY]);
  const keys = sources.map((source) => (source === sources.at(-1) ? ENTRY_KEY : newKey(source, taken)));
  const libraries = sources.map(
    (source, index) => kept.get(source.uri) ?? new UserLibrary(context, source, at(keys, index)),
  );
  const entry = libraries.at(-1);
  if (!entry) return undefined;
  const byUri = new Map(libraries.map(({ uri, exports }) => [uri, exports]));
  const added = libraries.filter(({ uri }) => !kept.has(uri));
  for (const library of added) library.link(context, (uri) => byUri.get(uri) ?? platform.exportsOf(uri));
  for (const library of added) library.checkImports(context);

  const exported = entry.exports.get('main')?.read;
  const main = exported?.kind === 'function' ? exported : undefined;
  const claims = libraries.toReversed().flatMap(({ elements }) => elements);
  const reused: ReadonlySet<Library> = new Set(libraries.filter(({ uri }) => kept.has(uri)));
  const moved = irNames.assign(main ? [main, ...claims] : claims);
  const keepsNames =
    libraries.every(({ privateKey }, index) => privateKey === keys[index]) &&
    !moved.some(({ name, holder }) => (holder ? reused.has(holder) : platform.declares(name)));
  return { libraries, entry, main, keepsNames };
}

/** By URI, the libraries whose files are all current, and which depend on no other kind. */
export function untouchedLibraries(
  libraries: readonly UserLibrary[],
  isCurrent: (file: SourceFile) => boolean,
): Map<string, UserLibrary> {
  const untouched = new Map<string, UserLibrary>();
  const dependents = new Map<string, string[]>();
  const touched = new Set<string>();
  for (const library of libraries) {
    untouched.set(library.uri, library);
    for (const { uri } of library.dependencies) memoized(dependents, uri, () => []).push(library.uri);
    if (!library.units.every(({ file }) => isCurrent(file))) touched.add(library.uri);
  }
  // The set grows as it is walked.
  for (const uri of touched) {
    untouched.delete(uri);
    for (const dependent of dependents.get(uri) ?? []) touched.add(dependent);
  }
  return untouched;
}

/** The name of the library's file, with a number if that is taken. */
function newKey({ uri }: LibrarySource, taken: Set<string>): string {
  const stem = uri.replace(/^.*\/|\.dart$/g, '').replace(/\W/g, '_');
  let key = stem;
  for (let number = 2; taken.has(key); number++) key = `${stem}${number}`;
  taken.add(key);
  return key;
}
