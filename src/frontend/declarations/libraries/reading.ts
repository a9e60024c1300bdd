/** Reads and parses every file that the entry leads to through imports, exports and parts. */

import type { Diagnostics } from '../../../support/diagnostics.ts';
import { dependenciesFirst } from '../../../support/order.ts';
import type { SourceFile } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import { parseUnit } from '../../syntax/index.ts';
import { isDartLibrary } from '../unsupported.ts';
import { LanguageVersion } from './language-version.ts';
import { type FileSystem, type Location, Locations } from './locations.ts';

export interface Dependency {
  readonly directive: ast.ImportDirective | ast.ExportDirective;
  /** The `uri` of a source, or `dart:name`. */
  readonly uri: string;
}

export interface LibrarySource {
  readonly uri: string;
  /** The library's own file, then its parts. */
  readonly units: readonly ast.CompilationUnit[];
  readonly dependencies: readonly Dependency[];
  readonly version: LanguageVersion;
}

/** Each library comes after those that it depends on, but for cycles. The entry's is last. */
export function readLibraries(
  entry: SourceFile,
  files: FileSystem,
  platformUris: ReadonlySet<string>,
  diagnostics: Diagnostics,
): LibrarySource[] {
  const unit = parseUnit(entry, diagnostics);
  if (!unit) return [];
  const reader = new Reader(new Locations(entry, files, diagnostics), platformUris, diagnostics);
  return reader.readFrom(unit);
}

class Reader {
  readonly #locations: Locations;
  readonly #platformUris: ReadonlySet<string>;
  readonly #diagnostics: Diagnostics;
  /** The file of each library that has been met, by URI; nothing if it has errors. */
  readonly #met = new Map<string, { location: Location; unit: ast.CompilationUnit } | undefined>();

  constructor(locations: Locations, platformUris: ReadonlySet<string>, diagnostics: Diagnostics) {
    this.#locations = locations;
    this.#platformUris = platformUris;
    this.#diagnostics = diagnostics;
  }

  readFrom(unit: ast.CompilationUnit): LibrarySource[] {
    const partOf = partOfIn(unit);
    if (partOf) {
      this.#diagnostics.error(
        'part-as-library',
        partOf.span,
        'this file is a part: compile its library instead',
      );
    }
    // A program of one file needs no look at the files around it.
    const isAlone = unit.directives.every((own) => !('uri' in own) || own.uri?.value.startsWith('dart:'));
    const entry = isAlone ? this.#locations.entry : this.#locations.packagedEntry();
    this.#met.set(entry.uri, { location: entry, unit });
    const sources = new Map<string, LibrarySource>();
    // The map grows as it is walked.
    for (const [uri, met] of this.#met) {
      if (!met) continue;
      const version = isAlone ? undefined : this.#locations.languageVersionOf(met.location);
      sources.set(uri, this.#readLibrary(met.location, met.unit, version));
    }
    const dependenciesOf = (uri: string): string[] =>
      sources.get(uri)?.dependencies.map((own) => own.uri) ?? [];
    const others = dependenciesFirst([entry.uri], dependenciesOf).filter((uri) => uri !== entry.uri);
    return [...others, entry.uri].flatMap((uri) => sources.get(uri) ?? []);
  }

  #readLibrary(location: Location, unit: ast.CompilationUnit, asked: string | undefined): LibrarySource {
    const dependencies: Dependency[] = [];
    const parts = new Map<string, ast.CompilationUnit>();
    for (const directive of unit.directives) {
      if (directive.kind === 'PartDirective') this.#readPart(directive.uri, location, unit, parts);
      if (directive.kind !== 'ImportDirective' && directive.kind !== 'ExportDirective') continue;
      const uri = this.#findLibrary(directive.uri, location);
      if (uri) dependencies.push({ directive, uri });
    }
    const version = new LanguageVersion(asked);
    if (!version.isSupported) {
      this.#diagnostics.unsupported(
        unit.file.span(0, 0),
        `the language version ${asked} of this file's package`,
      );
    }
    return {
      uri: location.uri,
      units: [unit, ...parts.values()],
      dependencies,
      version,
    };
  }

  #findLibrary(written: ast.StringLiteral, from: Location): string | undefined {
    const { value, span } = written;
    if (this.#platformUris.has(value)) return value;
    if (value.startsWith('dart:')) {
      if (isDartLibrary(value.slice('dart:'.length))) this.#diagnostics.unsupported(span, `'${value}'`);
      else this.#diagnostics.error('unknown-library', span, `there is no library '${value}'`);
      return undefined;
    }
    const location = this.#locations.resolve(written, from);
    if (!location) return undefined;
    if (!this.#met.has(location.uri)) {
      const unit = this.#parse(location, written);
      const isPart = unit && partOfIn(unit);
      if (isPart) this.#diagnostics.error('part-as-library', span, `'${value}' is a part, not a library`);
      this.#met.set(location.uri, unit && !isPart ? { location, unit } : undefined);
    }
    return location.uri;
  }

  #readPart(
    written: ast.StringLiteral,
    from: Location,
    library: ast.CompilationUnit,
    parts: Map<string, ast.CompilationUnit>,
  ): void {
    const refuse = (reason: string): void =>
      this.#diagnostics.error('invalid-part', written.span, `'${written.value}' ${reason}`);
    const location = this.#locations.resolve(written, from);
    const part = location && this.#parse(location, written);
    if (!location || !part) return;
    const partOf = partOfIn(part);
    if (!partOf) refuse("isn't a part: it must start with 'part of'");
    else if (parts.has(location.uri)) refuse('is a part of this library already');
    else if (!this.#names(partOf, location, from, library)) refuse('is a part of another library');
    else parts.set(location.uri, part);
  }

  #names(partOf: ast.PartOfDirective, part: Location, library: Location, unit: ast.CompilationUnit): boolean {
    if (partOf.uri) return this.#locations.resolve(partOf.uri, part)?.file.href === library.file.href;
    return unit.directives.some((own) => own.kind === 'LibraryDirective' && own.name === partOf.libraryName);
  }

  #parse(location: Location, { span }: ast.StringLiteral): ast.CompilationUnit | undefined {
    const file = this.#locations.read(location, span);
    return file && parseUnit(file, this.#diagnostics);
  }
}

function partOfIn({ directives }: ast.CompilationUnit): ast.PartOfDirective | undefined {
  return directives.find((directive) => directive.kind === 'PartOfDirective');
}
