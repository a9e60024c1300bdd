import { type Command, Option } from 'commander';
import { declaredFunctionNames, type LoadOptions, loadModule } from '../driver/load.ts';
import { optimize } from '../driver/optimize.ts';
import type { Module } from '../ir/module.ts';
import { parsePipeline } from '../passes/pipeline-syntax.ts';
import { builtInPasses } from '../passes/pipelines.ts';
import { Diagnostics } from '../support/diagnostics.ts';
import { nearest } from '../support/suggest.ts';
import { CompileErrors, UsageError } from './failure.ts';
import { readIfPresent, readInput } from './files.ts';
import { printDiagnostics } from './render-diagnostics.ts';

export interface CompilationFlags {
  readonly O: string;
  readonly passes?: string;
  readonly verify?: boolean;
  readonly enableAsserts?: boolean;
  readonly function?: string;
  /** Set by the commands that show no IR. */
  readonly omitUnreached?: boolean;
}

/** Gives a command its input, and the flags of every command that compiles. */
export function compiling(command: Command): Command {
  return command
    .argument('<file>', 'a .dart or .rir file')
    .addOption(new Option('-O <level>', 'the optimization level').choices(['0', '1', '2']).default('2'))
    .option('--passes <list>', "these passes in place of a level; see 'reifold passes'")
    .option('--verify', 'verify the IR after every pass')
    .option('--enable-asserts', 'make a failed assert throw');
}

/** Loads a file and runs the passes that the flags ask for. */
export function compileFile(path: string, flags: CompilationFlags): Module {
  const pipeline = parsePipeline(flags.passes ?? `O${flags.O}`, builtInPasses);
  const module = loadFile(path, flags);
  optimize(module, pipeline, { verify: flags.verify });
  return module;
}

function loadFile(path: string, flags: CompilationFlags): Module {
  const file = readInput(path);
  const roots = flags.function === undefined ? [] : [flags.function];
  const options: LoadOptions = { ...flags, roots, readFile: readIfPresent };
  const diagnostics = new Diagnostics();
  const module = loadModule(file, options, diagnostics);
  printDiagnostics(diagnostics);
  if (!module) throw new CompileErrors();
  for (const name of roots.filter((root) => !module.functions.has(root))) {
    const suggestion = nearest(name, [...module.functions.keys(), ...declaredFunctionNames(file, options)]);
    throw new UsageError(
      `there is no function '${name}'${suggestion ? `; did you mean '${suggestion}'?` : ''}`,
    );
  }
  return module;
}

export function requireMain(module: Module, path: string): void {
  if (module.main) return;
  const diagnostics = new Diagnostics();
  diagnostics.error('no-main', readInput(path).span(0, 0), "there is no 'main' function to run");
  printDiagnostics(diagnostics);
  throw new CompileErrors();
}
