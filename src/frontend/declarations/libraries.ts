/** Parses libraries, and makes an element for each of their top-level declarations. */
import { SourceFile } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';
import { parseLibraryFile, parseUnit } from '../syntax/index.ts';
import { DeclaredClass } from './class-element.ts';
import type { Context } from './context.ts';
import { declare } from './duplicates.ts';
import type { Element, Library, TopLevelElement } from './elements.ts';
import { bindImports, type Exporter, resolveImports } from './imports.ts';
import type { LibrarySources } from './library-sources.ts';
import { createMembers } from './member-elements.ts';
import { type Namespace, Scope, type ScopeEntry, type Sides } from './scope.ts';
import { DeclaredTypedef } from './typedef-element.ts';
import { missingNamesOf, refuseDeclarations } from './unsupported.ts';

class LoadedLibrary implements Library {
  readonly uri: string;
  readonly isPlatform: boolean;
  readonly privateKey: string;
  readonly units: readonly ast.CompilationUnit[];
  readonly elements: readonly TopLevelElement[];
  readonly scope: Scope;
  readonly declared = new Map<string, Sides<TopLevelElement>>();

  /** `imported` may be filled in later: no name is looked up until every library is loaded. */
  constructor(
    context: Context,
    uri: string,
    privateKey: string,
    units: readonly ast.CompilationUnit[],
    imported: Namespace,
  ) {
    this.uri = uri;
    this.isPlatform = privateKey === PLATFORM_KEY;
    this.privateKey = privateKey;
    this.units = units;
    this.scope = new Scope(this, [this.declared, imported]);
    this.elements = units.flatMap(({ declarations }) =>
      declarations.flatMap((declaration) => createElements(context, declaration, this)),
    );
    for (const element of this.elements) declare(context.diagnostics, this.declared, element.name, element);
  }
}

const PLATFORM_KEY = 'core';
const ENTRY_KEY = 'main';

function createElements(context: Context, declaration: ast.Declaration, library: Library): TopLevelElement[] {
  switch (declaration.kind) {
    case 'ClassDeclaration':
      return [new DeclaredClass(context, declaration, library)];
    case 'TypedefDeclaration':
      return [new DeclaredTypedef(context, declaration, library)];
    case 'FunctionDeclaration':
    case 'VariableDeclaration':
      return createMembers(context, declaration, library, undefined);
    default:
      return [];
  }
}

export interface Platform {
  readonly libraries: readonly Library[];
  /** Every declaration, private ones too. */
  readonly declared: ReadonlyMap<string, Sides<TopLevelElement>>;
  /** By URI. */
  readonly exporters: ReadonlyMap<string, Exporter>;
}

export function loadPlatform(context: Context, sources: LibrarySources): Platform {
  const { types, diagnostics } = context;
  const builtIns: Element[] = [
    { kind: 'builtInType', name: 'dynamic', type: types.dynamic },
    { kind: 'builtInType', name: 'Never', type: types.never },
  ];
  const inSight = new Map(builtIns.map(readOnly));
  const declared = new Map<string, Sides<TopLevelElement>>();
  const exporters = new Map<string, Exporter>();
  const libraries = Object.entries(sources).map(([name, files]) => {
    const units = files.map(({ path, text, index }) =>
      parseLibraryFile(new SourceFile(path, text), index, diagnostics),
    );
    const library = new LoadedLibrary(context, `dart:${name}`, PLATFORM_KEY, units, inSight);
    const exported = new Map([...missingNamesOf(name), ...(name === 'core' ? builtIns : [])].map(readOnly));
    for (const element of library.elements) declare(diagnostics, declared, element.name, element);
    for (const [key, entry] of library.declared) {
      inSight.set(key, entry);
      if (!key.startsWith('_')) exported.set(key, entry);
    }
    exporters.set(library.uri, { library, exported });
    return library;
  });
  return { libraries, declared, exporters };
}

function readOnly(element: Element): [string, ScopeEntry] {
  return [element.name, { read: element, write: undefined }];
}

/**
 * Gives nothing after a syntax error, or a declaration or directive that is refused: whatever was
 * said of the code that relies on it would be wrong.
 */
export function loadEntry(context: Context, file: SourceFile, platform: Platform): Library | undefined {
  const { diagnostics } = context;
  const errorsBefore = diagnostics.errorCount;
  const unit = parseUnit(file, diagnostics);
  if (!unit) return undefined;
  const imports = resolveImports(diagnostics, unit, platform.exporters);
  refuseDeclarations(diagnostics, unit);
  if (diagnostics.errorCount > errorsBefore) return undefined;
  const imported = new Map<string, ScopeEntry>();
  const library = new LoadedLibrary(context, file.path, ENTRY_KEY, [unit], imported);
  for (const { name } of library.elements) context.irNames.claim(name, library);
  bindImports(diagnostics, library, imports, imported);
  return library;
}
