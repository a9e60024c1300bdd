/** From source text to an SSA module: syntax, declarations, checking, lowering. */
import type { Module } from '../ir/module.ts';
import type { LibraryNeeds } from '../ir/text/index.ts';
import { Diagnostics } from '../support/diagnostics.ts';
import { fault } from '../support/fault.ts';
import { formatLocation, type SourceFile } from '../support/source.ts';
import { BuildCache } from './cache.ts';
import type { DeclarationsInput } from './declarations/index.ts';
import type { LibrarySources } from './declarations/libraries/sources.ts';
import { checkLibraries, type Loaded, type LoadInput, load } from './load.ts';
import {
  checkPrivateFields,
  declaredFunctionNames,
  type LinkedModule,
  type LoweringOptions,
  lowerNeeds,
  lowerUserProgram,
  type PrecompiledLibrary,
  precompileLibrary,
} from './lowering/index.ts';

export { BuildCache } from './cache.ts';
export type { LibrarySources } from './declarations/libraries/sources.ts';
export { type LinkedModule, PrecompiledLibrary } from './lowering/index.ts';

/** Where imports come from, and what `fromEnvironment` reads. */
export type ProgramSurroundings = Pick<DeclarationsInput, 'readFile' | 'workingDirectory' | 'environment'>;

export interface FrontendInput extends LoweringOptions, ProgramSurroundings {
  readonly file: SourceFile;
  readonly library: LibrarySources;
  readonly precompiled?: PrecompiledLibrary | undefined;
  readonly cache?: BuildCache | undefined;
}

export function checkProgram(input: FrontendInput, diagnostics: Diagnostics): void {
  loadChecked(input, diagnostics);
}

/** Gives nothing if the program has errors. */
export function lowerProgram(input: FrontendInput, diagnostics: Diagnostics): Module | undefined {
  if (input.omitUnreached || input.cache) {
    try {
      return lowerSparingly(input, diagnostics);
    } catch {
      // Whatever went wrong, checking everything first finds it again, and reports it as `check` does.
    }
  }
  const loaded = loadChecked(input, diagnostics);
  return (
    loaded &&
    trustingPlatform(diagnostics, () =>
      lowerUserProgram({ ...loaded, precompiled: input.precompiled }, input, diagnostics),
    )
  );
}

/**
 * Takes what it can from the cache. With `omitUnreached`, it checks the bodies of other packages only as lowering
 * reaches them, and throws at the first error in one.
 */
function lowerSparingly(input: FrontendInput, reported: Diagnostics): Module | undefined {
  const { cache = new BuildCache(), omitUnreached } = input;
  const diagnostics = new Diagnostics();
  const module = cache.lower({ ...input, skimsDependencies: omitUnreached }, diagnostics, (loaded) =>
    lowerUserProgram({ ...loaded, precompiled: input.precompiled }, input, diagnostics),
  );
  for (const diagnostic of diagnostics.sorted()) reported.add(diagnostic);
  return module;
}

/** The names that `roots` can hold; none if the program has errors. */
export function functionNames(input: FrontendInput): string[] {
  const loaded = loadChecked(input, new Diagnostics());
  return loaded ? declaredFunctionNames(loaded) : [];
}

/** Checks all of the platform. A compilation checks only the bodies that it reaches. */
export function checkLibrary(library: LibrarySources, diagnostics: Diagnostics): void {
  const loaded = loadPlatform(library, diagnostics);
  checkLibraries(loaded, loaded.declarations.platformLibraries);
  checkPrivateFields(loaded.declarations, diagnostics);
}

/** The platform code that a hand-written module needs. */
export function lowerLibrary(
  library: LibrarySources,
  precompiled: PrecompiledLibrary | undefined,
  needs: LibraryNeeds,
): LinkedModule {
  const diagnostics = new Diagnostics();
  return trustingPlatform(diagnostics, () =>
    lowerNeeds({ ...loadPlatform(library, diagnostics), precompiled }, needs),
  );
}

/** The text of a `PrecompiledLibrary`. */
export function precompile(library: LibrarySources): string {
  const diagnostics = new Diagnostics();
  return trustingPlatform(diagnostics, () => precompileLibrary(loadPlatform(library, diagnostics)));
}

function loadChecked(input: LoadInput, diagnostics: Diagnostics): Loaded | undefined {
  const errorsBefore = diagnostics.errorCount;
  const loaded = load(input, diagnostics);
  if (loaded) checkLibraries(loaded, loaded.declarations.userLibraries);
  return diagnostics.errorCount === errorsBefore ? loaded : undefined;
}

function loadPlatform(library: LibrarySources, diagnostics: Diagnostics): Loaded {
  return load({ file: undefined, library }, diagnostics) ?? fault('the core library does not load');
}

/** Lowering checks the platform's bodies as it reaches them. An error there is not the user's. */
function trustingPlatform<T>(diagnostics: Diagnostics, lower: () => T): T {
  const errorsBefore = diagnostics.errorCount;
  const module = lower();
  if (diagnostics.errorCount === errorsBefore) return module;
  const errors = diagnostics
    .sorted()
    .map(({ span, message }) => `${span ? formatLocation(span) : ''}: ${message}`);
  return fault(`the core library has errors:\n${errors.join('\n')}`);
}
