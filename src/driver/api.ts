import type { BuildCache } from '../frontend/index.ts';
import type { IrFunction } from '../ir/function.ts';
import {
  type Counts,
  type Ending,
  needsJavaScript,
  interpret as runInterpreter,
} from '../ir/interpreter/index.ts';
import type { Module } from '../ir/module.ts';
import { printFunction, printModule } from '../ir/text/index.ts';
import { PassFailure, type Pipeline, type PipelineObserver } from '../passes/framework/manager.ts';
import type { Pass } from '../passes/framework/pass.ts';
import { builtInPasses, type Level } from '../passes/pipelines/built-in.ts';
import { findPass, formatPipeline, PipelineError, parsePipeline } from '../passes/pipelines/syntax.ts';
import { orderWarnings, withoutPasses } from '../passes/pipelines/tools.ts';
import { isPass, mistakeInPass } from '../passes/pipelines/user-passes.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { SourceFile } from '../support/source.ts';
import { verifies } from './build-module.ts';
import { exportRoots, withRootsExported } from './exports.ts';
import type { Frontend } from './frontends.ts';
import { type LoadOptions, loadIr, loadModule } from './load.ts';
import { BrokenIr, optimize } from './optimize.ts';
import { type EmitOptions, type Emitted, writeJavaScript } from './output.ts';
import { attempt, Failure, type Result } from './result.ts';

export interface SourceOptions {
  /** Stands in diagnostics, imports start from it, and its extension tells the language. `main.dart` if absent. */
  readonly path?: string;
  /** For languages besides Dart and text IR. */
  readonly frontends?: readonly Frontend[];
  /** Gives the text of an imported file, or nothing if there is none. */
  readonly readFile?: (path: string) => string | undefined;
  /** What a relative `path` starts from. It is needed where an import leads above that folder. */
  readonly workingDirectory?: string;
  /** What `String.fromEnvironment` and its kin read. */
  readonly environment?: Readonly<Record<string, string>>;
  readonly enableAsserts?: boolean;
  /** Functions to keep and export though `main` may not reach them, as in `Foo.make`. */
  readonly roots?: readonly string[];
  /** @internal */
  readonly cache?: BuildCache;
}

export interface PassOptions {
  /** Passes that the pipeline may name besides the built-in ones. The module is verified after each of them. */
  readonly passes?: readonly Pass[];
  /** The names of passes to leave out. */
  readonly skip?: readonly string[];
  /** Verifies after the built-in passes too. */
  readonly verify?: boolean;
  /** Is told of each pass and each rewrite, and may refuse rewrites. */
  readonly observer?: PipelineObserver;
}

export interface CompileOptions extends SourceOptions, PassOptions, EmitOptions {
  /** As `--passes` takes it. `O2` if absent. */
  readonly pipeline?: string;
}

export interface InterpretOptions {
  /** Takes each line as it is printed, in place of `output`. */
  readonly print?: (line: string) => void;
  /** Takes each line that `io.log` writes to standard error. By default they are dropped. */
  readonly log?: (line: string) => void;
  /** How many instructions may run. By default, there is no limit. */
  readonly maxSteps?: number;
}

export interface Execution {
  /** What the program printed, with a line break after each line. */
  readonly output: string;
  readonly ending: Exclude<Ending, { kind: 'fault' }>;
  readonly counts: Counts;
}

/** The passes of each optimization level, in order and with their options. Joined by commas, they are a pipeline. */
export const levels: Readonly<Record<'O0' | 'O1' | 'O2', readonly string[]>> = Object.freeze({
  O0: stepsOf('O0'),
  O1: stepsOf('O1'),
  O2: stepsOf('O2'),
});

function stepsOf(level: Level): readonly string[] {
  return Object.freeze(parsePipeline(level, builtInPasses).map((step) => formatPipeline([step])));
}

/** From source to one self-contained ES module: `lower`, `runPasses` and `emit` in one call. */
export function compile(source: string, options: CompileOptions = {}): Result<Emitted & { module: Module }> {
  return attempt((diagnostics) => {
    const module = lowerSource(source, { ...options, adaptsRoots: true }, true, diagnostics);
    if (!module) return undefined;
    exportRoots(module, options.roots ?? [], diagnostics);
    transform(module, options.pipeline ?? 'O2', options, diagnostics);
    return { ...writeJavaScript(module, options), module };
  });
}

/** The module of a program, before any pass. */
export function lower(source: string, options: SourceOptions = {}): Result<{ module: Module }> {
  return attempt((diagnostics) => {
    const adaptsRoots = (options.roots ?? []).length > 0;
    const module = lowerSource(source, { ...options, adaptsRoots }, false, diagnostics);
    return module && { module };
  });
}

/** The module that text IR describes, linked against the library and verified. */
export function parseIr(text: string, options: { readonly path?: string } = {}): Result<{ module: Module }> {
  return attempt((diagnostics) => {
    const module = loadIr(new SourceFile(options.path ?? 'main.rir', text), {}, diagnostics);
    return module && { module };
  });
}

/** The text IR of a module, which `parseIr` reads back, or of one of its functions. */
export function printIr(module: Module, fn?: IrFunction): string {
  return fn ? printFunction(module, fn) : printModule(module);
}

/** Changes the module in place. If a pass fails, the module is left as it was at that moment. */
export function runPasses(
  module: Module,
  pipeline: string,
  options: PassOptions = {},
): Result<{ module: Module }> {
  return attempt((diagnostics) => {
    if (!verifies(module, diagnostics)) return undefined;
    transform(module, pipeline, options, diagnostics);
    return { module };
  });
}

/** Holds a module to the rules of the IR. */
export function verify(module: Module): Result<{ module: Module }> {
  return attempt((diagnostics) => (verifies(module, diagnostics) ? { module } : undefined));
}

/** Runs `main` on the IR itself. An exception that the program does not catch is an `ending`, not an error. */
export function interpret(module: Module, options: InterpretOptions = {}): Result<Execution> {
  return attempt((diagnostics) => {
    if (!module.main) diagnostics.error('no-main', undefined, "there is no 'main' function to run");
    if (!module.main || !verifies(module, diagnostics)) return undefined;
    let output = '';
    const collect = (line: string): void => {
      output += `${line}\n`;
    };
    const { print = collect, log, maxSteps } = options;
    const { counts, ...ending } = runInterpreter(module, { print, log, maxSteps });
    if (ending.kind !== 'fault') return { output, ending, counts };
    const span = ending.instruction?.span;
    if (needsJavaScript(ending)) diagnostics.error('needs-javascript', span, ending.message);
    else diagnostics.error('wrong-module', span, `the module went wrong ${ending.message}`);
    return undefined;
  });
}

/** One self-contained ES module, which runs `main` and has the module's exports. Any other root gets an adapter now. */
export function emit(module: Module, options: EmitOptions = {}): Result<Emitted> {
  return attempt((diagnostics) =>
    verifies(module, diagnostics)
      ? writeJavaScript(withRootsExported(module, diagnostics), options)
      : undefined,
  );
}

/** @internal */
export function lowerSource(
  source: string,
  options: SourceOptions & Pick<LoadOptions, 'adaptsRoots'>,
  omitUnreached: boolean,
  diagnostics: Diagnostics,
): Module | undefined {
  const { path = 'main.dart', roots = [], readFile, workingDirectory, enableAsserts, frontends } = options;
  const environment = new Map(Object.entries(options.environment ?? {}));
  const file = new SourceFile(path, source);
  const module = loadModule(
    file,
    {
      roots,
      adaptsRoots: options.adaptsRoots,
      readFile,
      workingDirectory,
      environment,
      enableAsserts,
      omitUnreached,
      frontends,
      cache: options.cache,
    },
    diagnostics,
  );
  const unknown = roots.filter((name) => module?.functions.has(name) === false);
  for (const name of unknown) diagnostics.error('unknown-root', undefined, `there is no function '${name}'`);
  return unknown.length === 0 ? module : undefined;
}

/** A program to run, without the code that it does not reach. @internal */
export function lowerProgram(
  source: string,
  options: SourceOptions,
  diagnostics: Diagnostics,
): Module | undefined {
  const module = lowerSource(source, options, true, diagnostics);
  if (!module || module.main) return module;
  const file = new SourceFile(options.path ?? 'main.dart', source);
  diagnostics.error('no-main', file.span(0, 0), "there is no 'main' function to run");
  return undefined;
}

/** @internal */
export function pipelineOf(text: string, { passes: extra = [], skip = [] }: PassOptions): Pipeline {
  const passes = [...builtInPasses, ...extra];
  try {
    for (const [index, pass] of extra.entries()) {
      const mistake = isPass(pass) ? mistakeInPass(pass) : `entry ${index + 1} of 'passes' is not a pass`;
      if (mistake) throw new PipelineError(mistake);
    }
    const skipped = skip.map((name) => findPass(name, passes));
    return withoutPasses(parsePipeline(text, passes), skipped);
  } catch (error) {
    throw asFailure(error);
  }
}

/** @internal */
export function transform(
  module: Module,
  text: string,
  options: PassOptions,
  diagnostics: Diagnostics,
): void {
  const { passes, verify, observer } = options;
  const pipeline = pipelineOf(text, options);
  for (const message of orderWarnings(pipeline))
    diagnostics.add({ id: 'pass-order', severity: 'warning', message, span: undefined });
  try {
    optimize(module, pipeline, { verify, observer, suspects: new Set(passes) });
  } catch (error) {
    throw asFailure(error);
  }
}

/** Gives an error of a pipeline or a pass its id. Any other stays as it is. @internal */
export function asFailure(error: unknown): unknown {
  if (error instanceof PipelineError) return new Failure('bad-pipeline', error.message, undefined);
  if (error instanceof PassFailure)
    return new Failure('pass-failed', error.message, error.cause, error.function?.span);
  if (error instanceof BrokenIr)
    return new Failure('pass-broke-ir', error.message, undefined, error.problems[0]?.span);
  return error;
}
