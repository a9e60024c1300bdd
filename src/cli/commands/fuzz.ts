import { Command } from 'commander';
import { isDartFile } from '../../driver/load.ts';
import { counted } from '../../ir/text/wording.ts';
import type { Campaign } from '../../lab/fuzz/campaign.ts';
import type { Coverage } from '../../lab/fuzz/coverage.ts';
import type { LibraryHost } from '../../lab/fuzz/libraries/index.ts';
import type { Finding } from '../../lab/fuzz/oracles.ts';
import { builtInPasses } from '../../passes/pipelines/built-in.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import { passesIn } from '../../passes/pipelines/tools.ts';
import type { SourceFile } from '../../support/source.ts';
import { Compilation, type CompilationFlags, loading, warnOfUnusedFiles } from '../compiling/compilation.ts';
import { tuneJit } from '../compiling/jit.ts';
import { defining } from '../compiling/surroundings.ts';
import { ExitStatus } from '../failure.ts';
import { commandFor, describeFinding } from '../findings.ts';
import { readInputs } from '../folders.ts';
import { warnOfIdle } from '../idle-flags.ts';
import { loadPlugins } from '../loader/plugins.ts';
import { wholeNumber } from '../numbers.ts';
import { writeOutput } from '../outputs.ts';
import { runCaller } from '../run-script.ts';
import { withProgress } from '../terminal/progress.ts';

interface FuzzFlags extends CompilationFlags {
  readonly seed?: number;
  readonly runs?: number;
  readonly seconds?: number;
  readonly reference?: boolean;
  readonly print?: boolean;
  readonly libraries?: boolean;
}

const DEFAULT_RUNS = 100;

const FEW_PLACES = 30;

/** With the reference, each step takes seconds. `reifold reduce` can go on from where this stops. */
const REDUCTION_TIME_LIMIT_MS = 600_000;

export function fuzzCommand(): Command {
  return defining(loading(new Command('fuzz').description('look for miscompilations with random programs')))
    .argument(
      '[paths...]',
      'test these files and folders; with --load, mutants of them and random programs follow',
    )
    .option(
      '--seed <n>',
      "the first program's seed; each next one adds 1 (default: a random one)",
      wholeNumber,
    )
    .option(
      '--runs <n>',
      `stop after this many programs (default: one for each file, or ${DEFAULT_RUNS} more for --load alone or no file)`,
      wholeNumber,
    )
    .option('--seconds <n>', 'stop after this long', wholeNumber)
    .option('--passes <list>', 'test these passes, in place of -O0, -O2 and random lists')
    .option('--libraries', 'test libraries instead: call them from JavaScript, with right and wrong values')
    .option('--reference', "compare with dart2js too; needs 'dart' on PATH")
    .option('--enable-asserts', 'make a failed assert throw')
    .option('--print', 'print the program of the seed, and test nothing')
    .action(fuzz);
}

async function fuzz(paths: readonly string[], flags: FuzzFlags): Promise<void> {
  const { generateProgram } = await import('../../lab/fuzz/generator/index.ts');
  const { runCampaign } = await import('../../lab/fuzz/campaign.ts');
  const { reduceFinding } = await import('../../lab/reduce/index.ts');
  const { createHost } = await import('../fuzz-host.ts');

  const first = flags.seed ?? Math.floor(Math.random() * 1e9);
  for (const path of flags.print ? paths : [])
    warnOfIdle(`'${path}'`, 'beside --print, which prints a random program');
  const { generateLibrary } = await import('../../lab/fuzz/libraries/index.ts');
  if (flags.print)
    return void process.stdout.write((flags.libraries ? generateLibrary : generateProgram)(first));
  tuneJit(false);
  const plugins = await loadPlugins(flags);
  const files = plugins.passes;
  const loaded = [...files.keys()];
  const passes = [...builtInPasses, ...loaded];
  const chosen = flags.passes === undefined ? undefined : parsePipeline(flags.passes, passes);
  if (chosen) warnOfUnusedFiles(files, passesIn(chosen), flags.passes);
  const frontends = [...plugins.frontends.keys()];
  const host = createHost(flags, frontends);
  const hasMain = (file: SourceFile): boolean =>
    !isDartFile(file, frontends) || /\bmain\s*\(/.test(file.text);
  const isWanted = (file: SourceFile): boolean => hasMain(file) !== (flags.libraries ?? false);
  const given = readInputs(paths, plugins, flags.libraries ? 'library' : 'program', isWanted).map(
    ({ file }) => file,
  );
  const featured = loaded.filter((pass) => !chosen || passesIn(chosen).includes(pass));
  // A file and a pipeline together repeat a finding.
  const explores = given.length === 0 || (featured.length > 0 && !chosen);
  const runs =
    flags.runs ?? (flags.seconds === undefined ? given.length + (explores ? DEFAULT_RUNS : 0) : Infinity);
  const campaign = { first, runs, seconds: flags.seconds ?? Infinity, passes, featured, chosen, given };
  if (flags.libraries) {
    // A mistake in the user's own file is shown as by any other command.
    for (const file of given) new Compilation(file, flags, plugins).load();
    return fuzzLibraries(campaign, { runCaller, loadOptions: host.loadOptions }, flags);
  }
  const { count, outvoted, coverage, failure } = withProgress((progress) =>
    runCampaign(campaign, host, progress),
  );
  for (const seed of outvoted)
    console.log(`Seed ${seed}: dart2js differs, but 'dart run' sides with Reifold.`);
  if (!failure) {
    console.log(`No finding in ${counted(count, 'run')}, from seed ${first}.`);
    for (const each of coverage) console.log(describeCoverage(each));
    return;
  }

  const { file, finding: found } = failure;
  const isGiven = given.includes(file);
  // A mistake in the user's own file is shown as by any other command.
  if (isGiven && found.kind === 'refusal') new Compilation(file, flags, plugins).load();
  process.exitCode = ExitStatus.programError;
  console.log(`Run ${count + 1}, seed ${first + count}. ${describeFinding(found)}`);
  if (isGiven) return console.log(`Repeat it with: ${commandFor(file.path, found, flags)}`);

  // Saved before it is reduced too, so that an interruption loses nothing.
  await save(file.path, file.text, found, flags);
  const deadline = performance.now() + REDUCTION_TIME_LIMIT_MS;
  const { text, finding } = withProgress((progress) => reduceFinding(file, found, host, progress, deadline));
  const command = await save(file.path, text, finding, flags);
  console.log(`Saved ${file.path}, ${text.trimEnd().split('\n').length} lines. Repeat it with: ${command}`);
  if (featured.length > 0 && !passesIn(finding.pipeline).some((pass) => featured.includes(pass)))
    console.log("It needs none of the loaded passes, so the fault is Reifold's own.");
}

async function fuzzLibraries(campaign: Campaign, host: LibraryHost, flags: FuzzFlags): Promise<void> {
  const { reduceLibrary } = await import('../../lab/reduce/library.ts');
  const { runLibraryCampaign } = await import('../../lab/fuzz/libraries/index.ts');
  const { count, skipped, failure } = withProgress((progress) =>
    runLibraryCampaign(campaign, host, progress),
  );
  if (!failure) {
    console.log(`No finding in ${counted(count, 'run')}, from seed ${campaign.first}.`);
    const reasons = 'no export, dart:io, a stack overflow or calls that take too long';
    if (skipped > 0)
      console.log(`Nothing was compared in ${counted(skipped, 'run')}, because of ${reasons}.`);
    return;
  }
  const { file, caller, finding } = failure;
  const seed = campaign.first + count;
  const isGiven = campaign.given.includes(file);
  const headline =
    finding.kind === 'difference'
      ? `The caller sees a difference: ${finding.message}`
      : describeFinding(finding);
  process.exitCode = ExitStatus.programError;
  console.log(`Run ${count + 1}, seed ${seed}. ${headline}`);
  const subject = [...(isGiven ? [file.path] : []), '--libraries', '--seed', `${seed}`, '--runs', '1'];
  const command = commandFor(subject, finding, flags);
  const name = `fuzz-${seed}`;
  writeOutput(`${name}.use.mjs`, `// ${command}\nimport * as lib from './${name}.mjs';\n\n${caller}`);
  if (!isGiven) {
    writeOutput(file.path, file.text);
    const deadline = performance.now() + REDUCTION_TIME_LIMIT_MS;
    writeOutput(
      file.path,
      withProgress((progress) => reduceLibrary(failure, host, progress, deadline)),
    );
  }
  console.log(
    `Saved ${isGiven ? '' : `${file.path} and `}the calls, in ${name}.use.mjs. Repeat it with: ${command}`,
  );
}

/** "No finding" means little for a pass that had little to do. */
function describeCoverage({ pass, rewrites, places }: Coverage): string {
  const advice = 'Name programs in which it fires, as in: reifold fuzz app.dart --load FILE';
  if (rewrites === 0) return `'${pass}' made no rewrite, so it has not been tested. ${advice}`;
  const figures = `'${pass}' made ${counted(rewrites, 'rewrite')}, at ${counted(places.size, 'place')} in code that ran.`;
  return places.size < FEW_PLACES ? `${figures} That is too few to trust it. ${advice}` : figures;
}

/** Gives the command that repeats the finding, which also heads the file. */
async function save(path: string, text: string, finding: Finding, flags: FuzzFlags): Promise<string> {
  const command = commandFor(path, finding, flags);
  const header = `${describeFinding(finding)}\n${command}`.replace(/^/gm, '// ');
  // Another language may have other comments.
  writeOutput(path, /\.(dart|rir)$/i.test(path) ? `${header}\n${text}` : text);
  return command;
}
