import { Command, Option } from 'commander';
import { Failure } from '../../driver/result.ts';
import type { Gain, Tuning } from '../../lab/corpus/tune.ts';
import { builtInPasses } from '../../passes/pipelines/built-in.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import {
  bisectCommandFor,
  type CorpusFlags,
  readCorpus,
  reportLeftOut,
  takingCorpus,
} from '../corpus/programs.ts';
import { CompileErrors, UsageError } from '../failure.ts';
import { quoted } from '../findings.ts';
import { wholeNumber } from '../numbers.ts';
import { outputColors } from '../terminal/colors.ts';
import { renderDiagnostic, warn } from '../terminal/diagnostics.ts';
import { withAsyncProgress } from '../terminal/progress.ts';
import { printJson, printTable } from '../terminal/table.ts';

const MEASURES = {
  instructions: 'instructions',
  'types-built': 'typesBuilt',
  'subtype-tests': 'subtypeTests',
  allocations: 'allocations',
  'minified-bytes': 'minifiedBytes',
} as const;

interface TuneFlags extends CorpusFlags {
  readonly passes: string;
  readonly measure: keyof typeof MEASURES;
  readonly seconds?: number;
  readonly candidates?: number;
  readonly seed?: number;
}

export function tuneCommand(): Command {
  return takingCorpus(new Command('tune').description('search for a better order and options of the passes'))
    .option('--passes <list>', 'the pipeline to start from, and to measure the gain against', 'O2')
    .addOption(
      new Option('--measure <name>', 'what to make smaller')
        .choices(Object.keys(MEASURES))
        .default('instructions'),
    )
    .option('--seconds <n>', 'how long it may take (default: 60, or no limit with --candidates)', wholeNumber)
    .option('--candidates <n>', 'try at most this many pipelines', wholeNumber)
    .option(
      '--seed <n>',
      'chooses the programs to hold out, and the pipelines to try (default: 1)',
      wholeNumber,
    )
    .action(tune);
}

async function tune(paths: readonly string[], flags: TuneFlags): Promise<void> {
  const { tunePipeline } = await import('../../lab/corpus/tune.ts');
  const { withPool } = await import('../corpus/pool.ts');
  const { warnOfEmptySandbox } = await import('../sandbox.ts');
  const corpus = await readCorpus(paths, flags);
  const passes = [...corpus.plugins.passes.keys()];
  parsePipeline(flags.passes, [...builtInPasses, ...passes]);
  const options = { ...flags, passes, pipeline: flags.passes, measure: MEASURES[flags.measure] };
  const tuning = await withAsyncProgress((progress) =>
    withPool(flags, (pool) => tunePipeline(corpus.programs, { ...options, progress }, pool)),
  ).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    if (error.id === 'out-of-time') throw new UsageError(error.message);
    console.error(
      renderDiagnostic({ id: error.id, severity: 'error', message: error.message, span: undefined }),
    );
    throw new CompileErrors();
  });
  process.exitCode = reportLeftOut(corpus, tuning.leftOut);
  for (const path of tuning.sandboxed ?? []) warnOfEmptySandbox(path);
  const [rejection] = tuning.rejected;
  if (rejection) {
    const { pipeline, path, reason } = rejection;
    const count =
      tuning.rejected.length === 1 ? '1 pipeline was' : `${tuning.rejected.length} pipelines were`;
    warn(
      'tune',
      `${count} rejected as wrong, the first on ${path}: ${reason}`,
      bisectCommandFor(path, pipeline, flags),
    );
  }
  if (flags.json) printJson(tuning);
  else printTuning(tuning, flags.measure.replace('-', ' '));
}

function printTuning(
  { pipeline, start, seed, candidates, training, heldOut }: Tuning,
  measure: string,
): void {
  if (!training) return;
  console.log(
    `Tried ${candidates} ${candidates === 1 ? 'pipeline' : 'pipelines'}; --seed ${seed} --candidates ${candidates} repeats the search.\n`,
  );
  if (pipeline === start) console.log(`None is better than the start, for ${measure}.`);
  else {
    const rowsOf = (set: string, gain: Gain | undefined) =>
      (gain?.programs ?? []).map(({ path, before, after }) => ({ program: path, set, before, after }));
    printTable([...rowsOf('seen', training), ...rowsOf('held out', heldOut)]);
    const describe = ({ ratio, programs: { length } }: Gain): string =>
      `${length} ${length === 1 ? 'program' : 'programs'}: ${(100 * Math.abs(1 - ratio)).toFixed(2)}% ${ratio > 1 ? 'more' : 'fewer'} ${measure}`;
    console.log(`\nAgainst ${start}, by the geometric mean:`);
    console.log(`  seen by the search, ${describe(training)}`);
    console.log(
      `  held out, ${heldOut ? describe(heldOut) : 'none: give two programs or more to learn whether the gain carries over'}`,
    );
  }
  console.log(`\n${outputColors.bold(`--passes ${quoted(pipeline)}`)}`);
}
