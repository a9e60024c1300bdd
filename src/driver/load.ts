import type { Boundary } from '../boundary/index.ts';
import {
  type BuildCache,
  checkProgram,
  functionNames,
  type LinkedModule,
  lowerLibrary,
  lowerProgram,
  type ProgramSurroundings,
} from '../frontend/index.ts';
import type { Module } from '../ir/module.ts';
import { parseModule } from '../ir/text/index.ts';
import { verifyModule } from '../ir/verifier/index.ts';
import { excessiveWidths } from '../ir/verifier/widths.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { placingLimits } from '../support/limits.ts';
import type { SourceFile } from '../support/source.ts';
import { type Frontend, frontendFor, hasExtension, lowerWith } from './frontends.ts';
import { library } from './library.generated.ts';
import { precompiledLibrary } from './precompiled.ts';

export interface LoadOptions extends ProgramSurroundings {
  readonly enableAsserts?: boolean | undefined;
  /** The names of functions to keep, though `main` may not reach them. */
  readonly roots?: readonly string[] | undefined;
  /** Gives the roots adapters while the core library can still be linked in, for a module that is to be emitted. */
  readonly adaptsRoots?: boolean | undefined;
  /** Is told what a Dart library exports. */
  readonly onExports?: ((boundary: Boundary) => void) | undefined;
  /** Leaves out the code that neither `main` nor a root reaches. It is still checked, but for the bodies of other packages. */
  readonly omitUnreached?: boolean | undefined;
  readonly frontends?: readonly Frontend[] | undefined;
  /** What the last compilation of this Dart file has left, whose module must be out of use. */
  readonly cache?: BuildCache | undefined;
}

export function isIrFile({ path }: Pick<SourceFile, 'path'>): boolean {
  return hasExtension(path, '.rir');
}

/** Any file is read as Dart, unless it is IR or a frontend claims it. */
export function isDartFile(file: SourceFile, frontends: readonly Frontend[] | undefined): boolean {
  return !isIrFile(file) && !frontendFor(file.path, frontends);
}

/** The module that a file holds, linked against the library; nothing if it has errors. */
export function loadModule(
  file: SourceFile,
  options: LoadOptions,
  diagnostics: Diagnostics,
): Module | undefined {
  const frontend = frontendFor(file.path, options.frontends);
  if (!frontend) return (isIrFile(file) ? loadIr : loadSource)(file, options, diagnostics);
  const { readFile = () => undefined, enableAsserts = false } = options;
  const environment = Object.fromEntries(options.environment ?? []);
  const module = lowerWith(frontend, file, { readFile, environment, enableAsserts }, diagnostics);
  return module && admit(module, file, options, diagnostics);
}

function loadSource(file: SourceFile, options: LoadOptions, diagnostics: Diagnostics): Module | undefined {
  const module = placingLimits(file.span(0, 0), () =>
    lowerProgram(
      { ...frontendInput(file, options), cache: options.cache, precompiled: precompiledLibrary() },
      diagnostics,
    ),
  );
  return module && fitsWidthLimit(module, file, diagnostics) ? module : undefined;
}

function fitsWidthLimit(module: Module, file: SourceFile, diagnostics: Diagnostics): boolean {
  const excesses = excessiveWidths(module);
  for (const { message, span } of excesses)
    diagnostics.error('width-limit', span ?? file.span(0, 0), message);
  return excesses.length === 0;
}

export function loadIr(file: SourceFile, options: LoadOptions, diagnostics: Diagnostics): Module | undefined {
  // A file that Reifold printed is complete, and is never linked.
  let linked: LinkedModule | undefined;
  const parsed = parseModule(file, diagnostics, (needs) => {
    linked = lowerLibrary(library, precompiledLibrary(), needs);
    return linked.module;
  });
  const module = parsed && admit(parsed, file, { ...options, isWritten: linked !== undefined }, diagnostics);
  if (module && options.adaptsRoots) linked?.adaptRoots(diagnostics);
  return module;
}

/** Verifies a module that the Dart frontend did not make, and marks its roots. */
function admit(
  module: Module,
  file: SourceFile,
  { roots = [], isWritten = false }: LoadOptions & { readonly isWritten?: boolean },
  diagnostics: Diagnostics,
): Module | undefined {
  if (!fitsWidthLimit(module, file, diagnostics)) return undefined;
  const problems = placingLimits(file.span(0, 0), () => verifyModule(module, { isWritten }));
  for (const { message, span } of problems) diagnostics.error('invalid-ir', span ?? file.span(0, 0), message);
  for (const name of roots) {
    const root = module.functions.get(name);
    if (root) root.isRoot = true;
  }
  return problems.length === 0 ? module : undefined;
}

/** Reports the errors of a file, and does no more than that takes. */
export function checkFile(file: SourceFile, options: LoadOptions, diagnostics: Diagnostics): void {
  if (!isDartFile(file, options.frontends)) loadModule(file, options, diagnostics);
  else placingLimits(file.span(0, 0), () => checkProgram(frontendInput(file, options), diagnostics));
}

/** The names that `roots` can hold for a source file. */
export function declaredFunctionNames(file: SourceFile, options: LoadOptions): readonly string[] {
  return isDartFile(file, options.frontends) ? functionNames(frontendInput(file, options)) : [];
}

function frontendInput(file: SourceFile, options: LoadOptions): Parameters<typeof lowerProgram>[0] {
  const {
    enableAsserts = false,
    omitUnreached = false,
    roots = [],
    adaptsRoots,
    onExports,
    readFile,
    workingDirectory,
    environment,
  } = options;
  return {
    file,
    library,
    enableAsserts,
    omitUnreached,
    roots,
    adaptsRoots,
    onExports,
    readFile,
    workingDirectory,
    environment,
  };
}
