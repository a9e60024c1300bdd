import { Command } from 'commander';
import type { Finding } from '../../lab/fuzz/oracles.ts';
import { builtInPasses } from '../../passes/pipelines/built-in.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import { passesIn } from '../../passes/pipelines/tools.ts';
import { Compilation, type CompilationFlags, loading, warnOfUnusedFiles } from '../compiling/compilation.ts';
import { defining } from '../compiling/surroundings.ts';
import { ExitStatus } from '../failure.ts';
import { commandFor, describeFinding } from '../findings.ts';
import { warnOfIdle } from '../idle-flags.ts';
import { readInput } from '../inputs.ts';
import { loadPlugins } from '../loader/plugins.ts';
import { wholeNumber } from '../numbers.ts';
import { writeOutput } from '../outputs.ts';
import { withProgress } from '../terminal/progress.ts';

interface FuzzFlags extends CompilationFlags {
  readonly seed?: number;
  readonly runs?: number;
  readonly seconds?: number;
  readonly reference?: boolean;
  readonly print?: boolean;
}

const DEFAULT_RUNS = 100;

/** With the reference, each step takes seconds. `reifold reduce` can go on from where this stops. */
const REDUCTION_TIME_LIMIT_MS = 600_000;

export function fuzzCommand(): Command {
  return defining(loading(new Command('fuzz').description('look for miscompilations with random programs')))
    .argument('[file]', 'test this .dart or .rir file in place of random programs')
    .option(
      '--seed <n>',
      "the first program's seed; each next one adds 1 (default: a random one)",
      wholeNumber,
    )
    .option(
      '--runs <n>',
      `stop after this many programs (default: ${DEFAULT_RUNS}, or 1 with a file)`,
      wholeNumber,
    )
    .option('--seconds <n>', 'stop after this long', wholeNumber)
    .option('--passes <list>', 'test these passes, in place of -O0, -O2 and random lists')
    .option('--reference', "compare with dart2js too; needs 'dart' on PATH")
    .option('--enable-asserts', 'make a failed assert throw')
    .option('--print', 'print the program of the seed, and test nothing')
    .action(fuzz);
}

async function fuzz(path: string | undefined, flags: FuzzFlags): Promise<void> {
  const { generateProgram } = await import('../../lab/fuzz/generator/index.ts');
  const { runCampaign } = await import('../../lab/fuzz/campaign.ts');
  const { reduceFinding } = await import('../../lab/reduce/index.ts');
  const { createHost } = await import('../fuzz-host.ts');

  const first = flags.seed ?? Math.floor(Math.random() * 1e9);
  if (flags.print && path !== undefined)
    warnOfIdle(`'${path}'`, 'beside --print, which prints a random program');
  if (flags.print) return void process.stdout.write(generateProgram(first));
  const plugins = await loadPlugins(flags);
  const files = plugins.passes;
  const loaded = [...files.keys()];
  const passes = [...builtInPasses, ...loaded];
  const chosen = flags.passes === undefined ? undefined : parsePipeline(flags.passes, passes);
  if (chosen) warnOfUnusedFiles(files, passesIn(chosen), flags.passes);
  const host = createHost(flags, [...plugins.frontends.keys()]);
  const given = path === undefined ? undefined : readInput(path);
  const runs = flags.runs ?? (flags.seconds === undefined ? (given ? 1 : DEFAULT_RUNS) : Infinity);
  const campaign = {
    first,
    runs,
    seconds: flags.seconds ?? Infinity,
    passes,
    featured: loaded,
    chosen,
    given,
  };
  const { count, outvoted, failure } = withProgress((progress) => runCampaign(campaign, host, progress));
  for (const seed of outvoted)
    console.log(`Seed ${seed}: dart2js differs, but 'dart run' sides with Reifold.`);
  if (!failure)
    return console.log(`No finding in ${count} ${count === 1 ? 'run' : 'runs'}, from seed ${first}.`);

  const { file, finding: found } = failure;
  // A mistake in the user's own file is shown as by any other command.
  if (given && found.kind === 'refusal') new Compilation(given, flags, plugins).load();
  process.exitCode = ExitStatus.programError;
  console.log(`Run ${count + 1}, seed ${first + count}. ${describeFinding(found)}`);
  if (given) return console.log(`Repeat it with: ${commandFor(given.path, found, flags)}`);

  // Saved before it is reduced too, so that an interruption loses nothing.
  await save(file.path, file.text, found, flags);
  const deadline = performance.now() + REDUCTION_TIME_LIMIT_MS;
  const { text, finding } = withProgress((progress) => reduceFinding(file, found, host, progress, deadline));
  const command = await save(file.path, text, finding, flags);
  console.log(`Saved ${file.path}, ${text.trimEnd().split('\n').length} lines. Repeat it with: ${command}`);
}

/** Gives the command that repeats the finding, which also heads the file. */
async function save(path: string, text: string, finding: Finding, flags: FuzzFlags): Promise<string> {
  const command = commandFor(path, finding, flags);
  const header = `${describeFinding(finding)}\n${command}`.replace(/^/gm, '// ');
  writeOutput(path, `${header}\n${text}`);
  return command;
}
