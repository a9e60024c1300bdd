import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { exportRoots } from '../../driver/exports.ts';
import { type Frontend, FrontendFailure, frontendFor, hasExtension } from '../../driver/frontends.ts';
import {
  checkFile,
  declaredFunctionNames,
  isDartFile,
  type LoadOptions,
  loadModule,
} from '../../driver/load.ts';
import { BrokenIr, optimize } from '../../driver/optimize.ts';
import type { Module } from '../../ir/module.ts';
import { verifyFunction } from '../../ir/verifier/index.ts';
import {
  PassFailure,
  type Pipeline,
  type PipelineObserver,
  runPipeline,
} from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { builtInPasses } from '../../passes/pipelines/built-in.ts';
import { findPass, namesIn, parsePipeline } from '../../passes/pipelines/syntax.ts';
import { orderWarnings, passesIn, withoutPasses } from '../../passes/pipelines/tools.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { exceededLimit } from '../../support/limits.ts';
import type { SourceFile } from '../../support/source.ts';
import { nearest } from '../../support/suggest.ts';
import { CompileErrors, PluginError, UsageError } from '../failure.ts';
import { quoted } from '../findings.ts';
import { warnOfIdle } from '../idle-flags.ts';
import { readIfPresent, readInput } from '../inputs.ts';
import { placeInFile } from '../loader/pass-stacks.ts';
import { loadPlugins, type Plugins } from '../loader/plugins.ts';
import { printDiagnostics, renderDiagnostic, warn } from '../terminal/diagnostics.ts';
import { prepareStages, Stages } from '../terminal/stages.ts';
import { tuneJit } from './jit.ts';
import { type DefineFlags, defining, surroundings } from './surroundings.ts';
import type { WatchFlags } from './watch.ts';

export interface CompilationFlags extends WatchFlags, DefineFlags {
  readonly load?: readonly string[];
  readonly O?: string;
  readonly passes?: string | undefined;
  readonly skip?: string;
  readonly verify?: boolean;
  readonly enableAsserts?: boolean;
  readonly function?: string;
  /** A second pipeline, to compare with. */
  readonly against?: string;
  /** Set by the commands that show no IR. */
  readonly omitUnreached?: boolean;
  /** Set by the command that writes a module for JavaScript to import. */
  readonly adaptsRoots?: boolean;
  /** Set by the commands that end after one compilation. */
  readonly compilesOnce?: boolean;
}

export function loading(command: Command): Command {
  return command.option(
    '--load <file>',
    'load the passes and frontends that a .ts, .mts, .js or .mjs file exports (may be repeated)',
    (path: string, earlier: string[] = []) => [...earlier, path],
  );
}

/** Gives a command its input, and the flags of every command that compiles. */
export function compiling(command: Command): Command {
  return defining(loading(command))
    .argument('<file>', "a .dart or .rir file, or one in a loaded frontend's language")
    .addOption(new Option('-O <level>', 'the optimization level').choices(['0', '1', '2']).default('2'))
    .option(
      '--passes <list>',
      "these passes in place of a level, as in 'O1,repeat(gvn,dce),inline(budget=80)'",
    )
    .option('--skip <list>', 'leave these passes out')
    .option('--verify', 'verify the IR after every pass')
    .option('--enable-asserts', 'make a failed assert throw');
}

/** The same, for a command that runs the program. */
export function running(command: Command): Command {
  return compiling(command).argument('[arguments...]', "what 'main' is called with; put '--' before them");
}

export async function prepare(path: string, flags: CompilationFlags): Promise<Compilation> {
  const file = readInput(path);
  const loaded = await loadPlugins(flags);
  await prepareStages();
  const compilation = new Compilation(file, flags, loaded);
  const compared = flags.against === undefined ? [] : parsePipeline(flags.against, compilation.passes);
  const named = [...passesIn([...compilation.pipeline, ...compared]), ...compilation.skipped];
  warnOfUnusedFiles(loaded.passes, named, flags.passes ?? `O${flags.O ?? 2}`);
  warnOfUnusedFrontends(loaded, [path]);
  return compilation;
}

/** Warns of each loaded file that has only frontends, of which none reads an input. */
export function warnOfUnusedFrontends({ passes, frontends }: Plugins, inputs: readonly string[]): void {
  const used = inputs.flatMap((input) => frontendFor(input, [...frontends.keys()]) ?? []);
  const settled = new Set([...passes.values(), ...used.map((frontend) => frontends.get(frontend))]);
  for (const [{ extensions }, path] of frontends) {
    if (settled.has(path)) continue;
    settled.add(path);
    warnOfIdle(`'--load ${path}'`, `because no input goes to its frontend for ${extensions.join(', ')}`);
  }
}

/** Warns of each loaded file of which no pass is named. `list` is the text of the pipeline that could name one. */
export function warnOfUnusedFiles(
  loaded: ReadonlyMap<Pass, string>,
  named: readonly Pass[],
  list?: string,
): void {
  const settled = new Set(named.map((pass) => loaded.get(pass)));
  for (const [{ name }, path] of loaded) {
    if (settled.has(path)) continue;
    settled.add(path);
    const rival = named.find((pass) => pass.name === name);
    if (rival) warnOfIdle(`'--load ${path}'`, `because ${loaded.get(rival)} has a pass '${name}' too`);
    else {
      const help = list === undefined ? undefined : `add ${quoted(`--passes=${list && `${list},`}${name}`)}`;
      warn('unused-pass', `'${name}' is loaded, but the pipeline does not run it`, help);
    }
  }
}

/** One input and the passes that the flags ask for. */
export class Compilation {
  readonly file: SourceFile;
  /** The built-in passes, then the loaded ones, which hide any of the same name. */
  readonly passes: readonly Pass[];
  readonly pipeline: Pipeline;
  readonly skipped: readonly Pass[];
  readonly stages = new Stages();
  readonly #flags: CompilationFlags;
  readonly #loaded: ReadonlyMap<Pass, string>;
  readonly #frontends: ReadonlyMap<Frontend, string>;
  #hasReported = false;

  constructor(file: SourceFile, flags: CompilationFlags, loaded: Plugins) {
    this.file = file;
    this.#flags = flags;
    this.#loaded = loaded.passes;
    this.#frontends = loaded.frontends;
    this.passes = [...builtInPasses, ...loaded.passes.keys()];
    this.skipped = namesIn(flags.skip ?? '').map((name) => findPass(name, this.passes));
    const listed = parsePipeline(flags.passes ?? `O${flags.O ?? 2}`, this.passes);
    this.pipeline = withoutPasses(listed, this.skipped);
    for (const { name } of this.skipped.filter((pass) => !passesIn(listed).includes(pass)))
      warnOfIdle(`'--skip ${name}'`, 'because the pipeline does not have that pass');
    for (const message of orderWarnings(this.pipeline)) warn('pass-order', message);
  }

  get frontends(): Frontend[] {
    return [...this.#frontends.keys()];
  }

  get isDart(): boolean {
    return isDartFile(this.file, this.frontends);
  }

  /** Reports the errors of the input, and does no more than that takes. */
  check(): void {
    this.#reporting((diagnostics) => checkFile(this.file, this.#loadOptions(), diagnostics));
  }

  /** A fresh module, as lowered or parsed. */
  load(): Module {
    const flags = this.#flags;
    const roots = flags.function === undefined ? [] : [flags.function];
    const noteText = flags.compilesOnce || flags.watch ? tuneJit(!flags.watch) : undefined;
    noteText?.(this.file.text);
    const readFile = (path: string): string | undefined => {
      const text = readIfPresent(path);
      noteText?.(text ?? '');
      return text;
    };
    // A second module from the cache would spoil the first.
    const cache = this.#hasReported ? undefined : flags.cache;
    const options: LoadOptions = { ...this.#loadOptions(), roots, readFile, cache };
    const module = this.#reporting((diagnostics) => {
      const loaded = loadModule(this.file, options, diagnostics);
      if (loaded && flags.adaptsRoots) exportRoots(loaded, roots, diagnostics);
      return loaded;
    });
    if (!module) throw new CompileErrors();
    for (const name of roots.filter((root) => !module.functions.has(root))) {
      const suggestion = nearest(name, [
        ...module.functions.keys(),
        ...declaredFunctionNames(this.file, options),
      ]);
      throw new UsageError(
        `there is no function '${name}'${suggestion ? `; did you mean '${suggestion}'?` : ''}`,
      );
    }
    return module;
  }

  #loadOptions(): LoadOptions {
    const { frontends } = this;
    return { ...this.#flags, ...surroundings(this.#flags), readFile: readIfPresent, frontends };
  }

  /** Runs a frontend, and prints what it reports, the first time only. Throws if there are errors. */
  #reporting<T>(action: (diagnostics: Diagnostics) => T): T {
    const diagnostics = new Diagnostics();
    let result: T;
    try {
      result = this.#hasReported
        ? action(diagnostics)
        : this.stages.during(`reading and checking ${this.file.path}`, () => action(diagnostics));
    } catch (error) {
      const frontend = frontendFor(this.file.path, this.frontends);
      const path = frontend && this.#frontends.get(frontend);
      if (!(error instanceof FrontendFailure) || path === undefined || exceededLimit(error)) throw error;
      if (error.cause instanceof UsageError) throw error.cause;
      throw new PluginError(placeInFile(error.cause, path), error.message);
    } finally {
      if (!this.#hasReported) printDiagnostics(diagnostics);
      this.#hasReported = true;
    }
    if (diagnostics.errorCount === 0) return result;
    if (this.isDart && extname(this.file.path) !== '' && !hasExtension(this.file.path, '.dart'))
      warn('unknown-language', `${this.file.path} was read as Dart`, 'another language needs --load FILE');
    throw new CompileErrors();
  }

  /** Like `load`, for the commands that run the program. */
  loadProgram(): Module {
    const module = this.load();
    if (module.main) return module;
    const message = "there is no 'main' function to run";
    console.error(
      renderDiagnostic({ id: 'no-main', severity: 'error', message, span: this.file.span(0, 0) }),
    );
    throw new CompileErrors();
  }

  /** A loaded pass is always verified. */
  optimize(module: Module, observer?: PipelineObserver, pipeline: Pipeline = this.pipeline): Module {
    // A command that observes the passes, or runs them many times, has its own things to show.
    if (!observer && (this.#flags.compilesOnce || this.#flags.watch)) {
      return this.stages.during('optimizing', (enter) =>
        this.optimize(module, { beforePass: ({ name }) => enter(`optimizing: ${name}`) }, pipeline),
      );
    }
    try {
      optimize(module, pipeline, {
        verify: this.#flags.verify,
        suspects: new Set(this.#loaded.keys()),
        observer,
      });
      return module;
    } catch (error) {
      throw this.blame(error, pipeline);
    }
  }

  /** The failure of a loaded pass, placed in its own file. Any other error stays as it is. */
  blame(error: unknown, pipeline: Pipeline = this.pipeline): unknown {
    if (!(error instanceof PassFailure || error instanceof BrokenIr)) return error;
    const path = error.pass && this.#loaded.get(error.pass);
    if (path === undefined) return error;
    const origin = error instanceof BrokenIr ? this.#findBreakingRewrite(error, pipeline) : error.cause;
    return new PluginError(placeInFile(origin, path), error.message);
  }

  /** Where the stack of `origin` enters the file of a pass, if that pass is a loaded one. */
  placeInPass(pass: Pass, origin: Error | undefined): string | undefined {
    const path = this.#loaded.get(pass);
    return path && placeInFile(origin, path);
  }

  /** Compiles again, verifying after each rewrite, for an error whose stack leads into the pass. */
  #findBreakingRewrite({ pass, problems }: BrokenIr, pipeline: Pipeline): unknown {
    const module = this.load();
    const broken = problems[0]?.function?.name ?? '';
    const rewritten: PipelineObserver['rewritten'] = (rewrite) => {
      const fn = module.functions.get(broken);
      const isSuspect = rewrite.pass === pass?.name && (rewrite.function ?? fn) === fn;
      if (fn && isSuspect && verifyFunction(module, fn).length > 0) throw new Error(rewrite.reason);
    };
    try {
      runPipeline(module, pipeline, { rewritten });
      return undefined;
    } catch (error) {
      return error instanceof PassFailure ? error.cause : undefined;
    }
  }
}
