/** Reads and parses every file that the entry leads to through imports, exports and parts. */

import type { Diagnostics } from '../../../support/diagnostics.ts';
import { dependenciesFirst } from '../../../support/order.ts';
import type { SourceFile } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import { parseUnit } from '../../syntax/index.ts';
import { isDartLibrary } from '../unsupported.ts';
import { chosenUri } from './environment.ts';
import { type FileSystem, type Location, Locations } from './locations.ts';
import { normalizeUri } from './uris.ts';

export interface Dependency {
  readonly directive: ast.ImportDirective | ast.ExportDirective;
  /** The `uri` of a source, or `dart:name`. */
  readonly uri: string;
}

export interface LibrarySource {
  readonly uri: string;
  readonly isSkimmed: boolean;
  /** The library's own file, then its parts. */
  readonly units: readonly ast.CompilationUnit[];
  readonly dependencies: readonly Dependency[];
}

type KeptSources = ReadonlyMap<string, Pick<LibrarySource, 'units'>>;

export interface ReadingOptions extends FileSystem {
  /** Leaves the bodies in other packages than the entry's unread until they are asked for. */
  readonly skimsDependencies?: boolean | undefined;
}

/**
 * Each library comes after those that it depends on, but for cycles. The entry's is last.
 * The files of the libraries in `kept`, which is by URI, are not parsed again.
 */
export function readLibraries(
  entry: SourceFile,
  options: ReadingOptions,
  platformUris: ReadonlySet<string>,
  kept: KeptSources,
  diagnostics: Diagnostics,
): LibrarySource[] {
  const locations = new Locations(entry, options, diagnostics);
  const skims = options.skimsDependencies ?? false;
  return new Reader(locations, platformUris, skims, kept, diagnostics).readFrom(entry);
}

class Reader {
  readonly #locations: Locations;
  readonly #platformUris: ReadonlySet<string>;
  readonly #skimsDependencies: boolean;
  readonly #kept: KeptSources;
  readonly #diagnostics: Diagnostics;
  /** The file of each library that has been met, by URI; nothing if it has errors. */
  readonly #met = new Map<string, { location: Location; unit: ast.CompilationUnit } | undefined>();
  /** The URIs of the parts that a library has taken. */
  readonly #takenParts = new Set<string>();

  constructor(
    locations: Locations,
    platformUris: ReadonlySet<string>,
    skimsDependencies: boolean,
    kept: KeptSources,
    diagnostics: Diagnostics,
  ) {
    this.#locations = locations;
    this.#platformUris = platformUris;
    this.#skimsDependencies = skimsDependencies;
    this.#kept = kept;
    this.#diagnostics = diagnostics;
  }

  readFrom(file: SourceFile): LibrarySource[] {
    const { entry } = this.#locations;
    const unit = parseUnit(file, this.#diagnostics, { version: entry.version });
    if (!unit) return [];
    const partOf = partOfIn(unit);
    if (partOf) {
      this.#diagnostics.error(
        'part-as-library',
        partOf.span,
        'this file is a part: compile its library instead',
      );
    }
    this.#met.set(entry.uri, { location: entry, unit });
    const sources = new Map<string, LibrarySource>();
    // The map grows as it is walked.
    for (const [uri, met] of this.#met) {
      if (met) sources.set(uri, this.#readLibrary(met.location, met.unit));
    }
    const dependenciesOf = (uri: string): string[] =>
      sources.get(uri)?.dependencies.map((own) => own.uri) ?? [];
    const others = dependenciesFirst([entry.uri], dependenciesOf).filter((uri) => uri !== entry.uri);
    return [...others, entry.uri].flatMap((uri) => sources.get(uri) ?? []);
  }

  #readLibrary(location: Location, unit: ast.CompilationUnit): LibrarySource {
    const dependencies: Dependency[] = [];
    const parts = new Map<string, ast.CompilationUnit>();
    for (const directive of unit.directives) {
      if (directive.kind === 'PartDirective') this.#readPart(directive.uri, location, unit, parts);
      if (directive.kind !== 'ImportDirective' && directive.kind !== 'ExportDirective') continue;
      const uri = this.#findLibrary(chosenUri(directive), location);
      if (uri) dependencies.push({ directive, uri });
    }
    return {
      uri: location.uri,
      isSkimmed: this.#skims(location),
      units: [unit, ...parts.values()],
      dependencies,
    };
  }

  #findLibrary(written: ast.StringLiteral, from: Location): string | undefined {
    const { value, span } = written;
    const uri = normalizeUri(value);
    if (this.#platformUris.has(uri)) return uri;
    if (uri.startsWith('dart:')) {
      if (isDartLibrary(uri.slice('dart:'.length))) this.#diagnostics.unsupported(span, `'${uri}'`);
      else this.#diagnostics.error('unknown-library', span, `there is no library '${value}'`);
      return undefined;
    }
    const location = this.#locations.resolve(written, from);
    if (!location) return undefined;
    if (!this.#met.has(location.uri)) {
      const unit = this.#parse(location, written, location);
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
    const part = location && this.#parse(location, written, from);
    if (!location || !part) return;
    const partOf = partOfIn(part);
    if (!partOf) refuse("isn't a part: it must start with 'part of'");
    else if (parts.has(location.uri)) refuse('is a part of this library already');
    else if (this.#takenParts.has(location.uri) || !this.#names(partOf, location, from, library)) {
      refuse('is a part of another library');
    } else if (!haveSameVersion(part, library)) {
      refuse("must have the same language version as its library, and the same '// @dart =' comment or none");
    } else {
      parts.set(location.uri, part);
      this.#takenParts.add(location.uri);
    }
  }

  #names(partOf: ast.PartOfDirective, part: Location, library: Location, unit: ast.CompilationUnit): boolean {
    if (partOf.uri) return this.#locations.resolve(partOf.uri, part)?.uri === library.uri;
    return unit.directives.some((own) => own.kind === 'LibraryDirective' && own.name === partOf.libraryName);
  }

  #parse(
    location: Location,
    { span }: ast.StringLiteral,
    library: Location,
  ): ast.CompilationUnit | undefined {
    const file = this.#locations.read(location, span);
    if (!file) return undefined;
    return (
      this.#kept.get(library.uri)?.units.find((unit) => unit.file.path === file.path) ??
      parseUnit(file, this.#diagnostics, { version: location.version, skimsBodies: this.#skims(location) })
    );
  }

  #skims({ isDependency }: Location): boolean {
    return this.#skimsDependencies && isDependency;
  }
}

function partOfIn({ directives }: ast.CompilationUnit): ast.PartOfDirective | undefined {
  return directives.find((directive) => directive.kind === 'PartOfDirective');
}

function haveSameVersion({ version: a }: ast.CompilationUnit, { version: b }: ast.CompilationUnit): boolean {
  return a.text === b.text && !a.comment === !b.comment;
}
