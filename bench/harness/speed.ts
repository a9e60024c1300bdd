import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { geometricMean, median, printTable } from './table.ts';
import { type Compiler, compile, run } from './tools.ts';

const HAND_WRITTEN = 'hand-written';

export interface Timing {
  readonly name: string;
  /** Whether a hand-written program stands beside it. */
  readonly hasTwin: boolean;
  /** One for each compiler, and last the twin's. */
  readonly cells: readonly { readonly name: string; readonly time: number; readonly isRight: boolean }[];
}

/**
 * Times a group of benchmarks, each build taking its turn in every round, and prints the medians. A
 * wrong output fails the run, unless it comes from a compiler that drops checks.
 */
export function measureSpeed(
  group: string,
  sources: readonly string[],
  compilers: readonly Compiler[],
  rounds: number,
  folder: string,
): Timing[] {
  const twinOf = (source: string): string => source.replace(/\.dart$/, '.hand.mjs');
  const hasTwin = sources.map(twinOf).every(existsSync);
  const names = [...compilers.map(({ name }) => name), ...(hasTwin ? [HAND_WRITTEN] : [])];
  const results = sources.map((source) => {
    const expected = readFileSync(source.replace(/\.dart$/, '.out'), 'utf8');
    const paths = [
      ...compilers.map((compiler) => compile(compiler, source, folder).path),
      ...(hasTwin ? [twinOf(source)] : []),
    ];
    const runs = Array.from({ length: rounds }, () => paths.map(run));
    const cells = names.map((name, column) => {
      const own = runs.flatMap((round) => round[column] ?? []);
      const isRight = own.every(({ output }) => output === expected);
      if (!isRight && name !== 'dart2js -O4')
        throw new Error(`${name} printed the wrong output for ${source}`);
      return { name, time: median(own.map(({ cpuMilliseconds }) => cpuMilliseconds)), isRight };
    });
    return { name: basename(source, '.dart'), hasTwin, cells };
  });

  const means = names.map((_, column) =>
    geometricMean(results.map(({ cells }) => cells[column]?.time ?? NaN)),
  );
  printTable(
    `CPU time of the ${group} group, in ms (median of ${rounds})`,
    ['', ...names],
    [
      ...results.map(({ name, cells }) => [
        name,
        ...cells.map(({ time, isRight }) => `${isRight ? '' : '(wrong) '}${time.toFixed(0)}`),
      ]),
      ['geometric mean', ...means.map((mean) => mean.toFixed(0))],
      [`${names[0]} / this`, ...means.map((mean) => ((means[0] ?? NaN) / mean).toFixed(2))],
    ],
  );
  return results;
}
