import { Command } from 'commander';
import { builtInPasses } from '../../../passes/pipelines/built-in.ts';
import { parsePipeline } from '../../../passes/pipelines/syntax.ts';
import { orderWarnings, passesIn } from '../../../passes/pipelines/tools.ts';
import { warnOfUnusedFiles } from '../../compiling/compilation.ts';
import {
  bisectCommandFor,
  type CorpusFlags,
  readCorpus,
  reportLeftOut,
  takingCorpus,
} from '../../corpus/programs.ts';
import { ExitStatus } from '../../failure.ts';
import { checkOutput, writeOutput } from '../../outputs.ts';
import { colors } from '../../terminal/colors.ts';
import { warn } from '../../terminal/diagnostics.ts';
import { withAsyncProgress } from '../../terminal/progress.ts';
import { printJson } from '../../terminal/table.ts';

interface CompareFlags extends CorpusFlags {
  readonly passes?: readonly string[];
  readonly time?: boolean;
  readonly output?: string;
}

export function compareCommand(): Command {
  return takingCorpus(new Command('compare').description('measure programs under several pipelines'))
    .option(
      '--passes <list>',
      'a pipeline to measure; repeat it for each, with the base of the ratios first (default: O1 and O2)',
      (list: string, earlier: string[] = []) => [...earlier, list],
    )
    .option('--time', 'also time the JavaScript, and mark differences that are within the noise')
    .option('-o, --output <file>', 'also write a page with charts, as in report.html')
    .action(compare);
}

async function compare(paths: readonly string[], flags: CompareFlags): Promise<void> {
  const { comparePipelines } = await import('../../../lab/corpus/compare.ts');
  const { withPool } = await import('../../corpus/pool.ts');
  const { warnOfEmptySandbox } = await import('../../sandbox.ts');
  const corpus = await readCorpus(paths, flags);
  const pipelines = (flags.passes ?? ['O1', 'O2']).map((list) => list.trim() || 'O0');
  const loaded = corpus.plugins.passes;
  const parsed = pipelines.map((list) => parsePipeline(list, [...builtInPasses, ...loaded.keys()]));
  for (const message of new Set(parsed.flatMap(orderWarnings))) warn('pass-order', message);
  warnOfUnusedFiles(loaded, parsed.flatMap(passesIn), pipelines.at(-1));
  // Measuring may take minutes, which a mistyped path must not waste.
  if (flags.output !== undefined) checkOutput(flags.output);

  const comparison = await withAsyncProgress((progress) =>
    withPool(flags, (pool) =>
      comparePipelines(corpus.programs, pipelines, { time: flags.time, progress }, pool),
    ),
  );
  const status = reportLeftOut(corpus, comparison.leftOut);
  if (flags.json) printJson(comparison);
  else (await import('./table.ts')).printComparison(comparison);

  const results = comparison.programs.flatMap(({ path, results }) =>
    results.map((result) => ({ path, ...result })),
  );
  for (const { path, ending, isSandboxed } of comparison.programs) {
    if (isSandboxed) warnOfEmptySandbox(path);
    if (ending !== 'ends normally') warn('compare', `without passes, ${path} ${ending}`);
  }
  for (const { path, pipeline, difference, failure } of results.filter(({ measures }) => !measures)) {
    const problem =
      failure === undefined
        ? `changes the behaviour of ${path}: ${difference}`
        : `fails on ${path}: ${failure}`;
    console.error(`reifold: ${colors.bold(colors.red('error:'))} '${pipeline}' ${problem}`);
    console.error(`  ${colors.green('help:')} ${bisectCommandFor(path, pipeline, flags)}`);
  }
  if (results.some(({ difference }) => difference !== undefined)) process.exitCode = ExitStatus.programError;
  else process.exitCode = results.some(({ failure }) => failure !== undefined) ? ExitStatus.fault : status;

  if (flags.output === undefined || comparison.programs.length === 0) return;
  const { comparisonPage } = await import('../../../lab/corpus/page.ts');
  writeOutput(flags.output, comparisonPage(comparison));
}
