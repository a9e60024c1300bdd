/** What `compare` and `tune` share: their inputs, and what they say of those that cannot be run. */
import type { Command } from 'commander';
import { withSpans } from '../../driver/result.ts';
import type { LeftOut } from '../../lab/corpus/compare.ts';
import type { Program } from '../../lab/corpus/tasks.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { type CompilationFlags, loading, warnOfUnusedFrontends } from '../compiling/compilation.ts';
import { defining } from '../compiling/surroundings.ts';
import { ExitStatus, UsageError } from '../failure.ts';
import { compilerFlags, quoted } from '../findings.ts';
import { readInputs } from '../folders.ts';
import { readIfPresent } from '../inputs.ts';
import { loadPlugins, type Plugins } from '../loader/plugins.ts';
import { printDiagnostics } from '../terminal/diagnostics.ts';

export interface CorpusFlags extends Pick<CompilationFlags, 'load' | 'define' | 'enableAsserts'> {
  readonly json?: boolean;
}

export interface Corpus {
  readonly plugins: Plugins;
  readonly programs: readonly Program[];
  /** The paths that were not found in a folder. */
  readonly named: ReadonlySet<string>;
}

export function takingCorpus(command: Command): Command {
  return defining(loading(command))
    .argument('<paths...>', 'programs, or folders of them')
    .option('--enable-asserts', 'make a failed assert throw')
    .option('--json', 'print the result as JSON');
}

export async function readCorpus(paths: readonly string[], flags: CorpusFlags): Promise<Corpus> {
  const plugins = await loadPlugins(flags);
  const inputs = readInputs(paths, plugins, 'program');
  const programs = inputs.map(({ file: { path, text } }) => ({ path, text }));
  warnOfUnusedFrontends(
    plugins,
    programs.map(({ path }) => path),
  );
  return {
    plugins,
    programs,
    named: new Set(inputs.flatMap(({ file, isNamed }) => (isNamed ? file.path : []))),
  };
}

/** Shows the errors of the programs that were left out, and gives the exit status. A library in a folder is no error. */
export function reportLeftOut({ programs, named }: Corpus, leftOut: readonly LeftOut[]): number {
  const texts = new Map(programs.map(({ path, text }) => [path, text]));
  const isLibrary = ({ path, diagnostics }: LeftOut): boolean =>
    !named.has(path) && diagnostics.some(({ id }) => id === 'no-main' || id === 'part-as-library');
  const faulty = leftOut.filter((each) => !isLibrary(each));
  for (const { path, diagnostics: data } of faulty) {
    const diagnostics = new Diagnostics();
    for (const each of withSpans(data, (other) => texts.get(other) ?? readIfPresent(other)))
      diagnostics.add(each);
    printDiagnostics(diagnostics);
    console.error(`${path} is left out.`);
  }
  if (faulty.length > 0) return ExitStatus.programError;
  if (leftOut.length === programs.length)
    throw new UsageError("none of the files has a 'main' function to run");
  if (leftOut.length > 0)
    console.error(
      `${leftOut.length === 1 ? '1 file has' : `${leftOut.length} files have`} no 'main' to run.`,
    );
  return ExitStatus.ok;
}

/** The command that finds the rewrite at fault, or the line of a pass that throws. */
export function bisectCommandFor(path: string, pipeline: string, flags: CorpusFlags): string {
  const loads = (flags.load ?? []).flatMap((file) => ['--load', file]);
  return ['reifold', 'bisect', path, ...loads, '--passes', pipeline, ...compilerFlags(flags)]
    .map(quoted)
    .join(' ');
}
