/** The `dart:` libraries. A file of theirs is parsed when one of its names is first looked up. */

import { fault } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import { once } from '../../../support/once.ts';
import { SourceFile } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import { parseLibraryFile } from '../../syntax/index.ts';
import { LanguageVersion } from '../../syntax/language-version.ts';
import type { Context } from '../context.ts';
import { declare } from '../duplicates.ts';
import type { BuiltInTypeElement, ExtensionElement, Library, TopLevelElement } from '../elements.ts';
import { platformName } from '../ir-names.ts';
import { type Namespace, Scope, type ScopeEntry, type Sides } from '../scope.ts';
import { missingName } from '../unsupported.ts';
import type { Exports } from './exports.ts';
import type { LibraryFile, LibrarySources } from './sources.ts';
import { createElements, isNamed } from './top-level.ts';

export const PLATFORM_KEY = 'core';

/** What a library exports though another one declares it. */
const SHARED_NAMES: Readonly<Record<string, readonly string[]>> = {
  'dart:collection': ['IterableExtensions', 'NullableIterableExtensions'],
  'dart:core': [
    'IterableExtensions',
    'NullableIterableExtensions',
    'Future',
    'FutureExtensions',
    'FutureIterable',
    ...[2, 3, 4, 5, 6, 7, 8, 9].map((count) => `FutureRecord${count}`),
    'ParallelWaitError',
    'Stream',
  ],
  'dart:io': ['BytesBuilder'],
};

/** A syntax tree never changes, so the compilations of one process share it. */
const units = new Map<LibraryFile, ast.CompilationUnit>();
const texts = new Map<LibraryFile, SourceFile>();

function sourceFileOf(source: LibraryFile): SourceFile {
  return memoized(texts, source, () => {
    const file = new SourceFile(source.path, source.text);
    file.libraryUri = source.path.replace('lib/', 'dart:');
    return file;
  });
}

interface PlatformFile {
  readonly library: Library;
  readonly source: LibraryFile;
  readonly index: LibraryFile['index'];
  load(): { readonly unit: ast.CompilationUnit; readonly elements: readonly TopLevelElement[] };
}

export class Platform implements Namespace {
  /** By URI. */
  readonly libraries = new Map<string, Library>();
  readonly #context: Context;
  readonly #files: PlatformFile[] = [];
  readonly #fileOf = new Map<string, PlatformFile>();
  /** The declarations of the files that have been parsed. */
  readonly #declared = new Map<string, Sides<TopLevelElement>>();
  readonly #builtIns: readonly BuiltInTypeElement[];

  constructor(context: Context, sources: LibrarySources) {
    this.#context = context;
    this.#builtIns = [
      { kind: 'builtInType', name: 'dynamic', type: context.types.dynamic },
      { kind: 'builtInType', name: 'Never', type: context.types.never },
    ];
    for (const [name, files] of Object.entries(sources)) {
      const library: Library = new PlatformLibrary(`dart:${name}`, this, () =>
        this.#files.filter((file) => file.library === library),
      );
      this.libraries.set(library.uri, library);
      for (const file of files) this.#addFile(file, library);
    }
  }

  /** Any declaration, private or not. */
  find(name: string): Sides<TopLevelElement> | undefined {
    this.#fileOf.get(name)?.load();
    return this.#declared.get(name);
  }

  /** It is not parsed for this. */
  file(path: string): SourceFile {
    return sourceFileOf(
      this.#files.find(({ source }) => source.path === path)?.source ??
        fault(`the platform has no file ${path}`),
    );
  }

  declares(name: string): boolean {
    return this.#fileOf.has(name);
  }

  get(name: string): ScopeEntry | undefined {
    return this.find(name) ?? this.#builtIn(name);
  }

  keys(): string[] {
    return [...this.#fileOf.keys(), ...this.#builtIns.map(({ name }) => name)];
  }

  /** At least the extensions that have a member with this written name. */
  extensionsFor(member: string, isWanted: (file: PlatformFile) => boolean = () => true): ExtensionElement[] {
    return this.#files
      .filter((file) => file.index.extensionMembers.includes(member) && isWanted(file))
      .flatMap((file) => file.load().elements)
      .filter((element) => element.kind === 'extension');
  }

  exportsOf(uri: string): Exports {
    const shared = SHARED_NAMES[uri] ?? [];
    const isExported = (name: string): boolean =>
      !name.startsWith('_') &&
      (this.#fileOf.get(platformName(name, uri))?.library.uri === uri || shared.includes(name));
    const builtIns = uri === 'dart:core' ? this.#builtIns.map(({ name }) => name) : [];
    return {
      get: (name) => {
        const found =
          isExported(name) || builtIns.includes(name) ? this.get(platformName(name, uri)) : undefined;
        const missing = found ? undefined : missingName(uri, name);
        return missing ? { read: missing, write: undefined } : found;
      },
      keys: () => [
        ...new Set(this.#files.flatMap(({ index }) => index.names).filter(isExported)),
        ...builtIns,
      ],
      extensionsFor: (member) =>
        this.extensionsFor(member, ({ index }) => index.names.some(isExported)).filter(({ name }) =>
          isExported(name),
        ),
    };
  }

  #builtIn(name: string): ScopeEntry | undefined {
    const read = this.#builtIns.find((element) => element.name === name);
    return read && { read, write: undefined };
  }

  #addFile(source: LibraryFile, library: Library): void {
    const context = this.#context;
    const { index } = source;
    const load = once(() => {
      const unit = memoized(units, source, () => parseLibraryFile(sourceFileOf(source), index));
      const elements = createElements(context, unit, library);
      for (const element of elements.filter(isNamed)) {
        declare(context.diagnostics, this.#declared, platformName(element.name, library.uri), element);
      }
      return { unit, elements };
    });
    const file = { library, source, index, load };
    this.#files.push(file);
    for (const name of index.names) this.#fileOf.set(platformName(name, library.uri), file);
  }
}

class PlatformLibrary implements Library {
  readonly uri: string;
  readonly isPlatform = true;
  readonly isSkimmed = false;
  readonly privateKey = PLATFORM_KEY;
  readonly version = new LanguageVersion();
  readonly scope: Scope;
  readonly #platform: Platform;
  readonly #files: () => readonly PlatformFile[];

  constructor(uri: string, names: Platform, files: () => readonly PlatformFile[]) {
    this.uri = uri;
    this.scope = new Scope(this, [names]);
    this.#platform = names;
    this.#files = files;
  }

  get exports(): Exports {
    return this.#platform.exportsOf(this.uri);
  }

  get units(): ast.CompilationUnit[] {
    return this.#files().map((file) => file.load().unit);
  }

  get elements(): TopLevelElement[] {
    return this.#files().flatMap((file) => file.load().elements);
  }
}
