import { readFileSync } from 'node:fs';
import { geometricMean, median, printTable } from './table.ts';
import { compile, passesOfO2, reifold, run } from './tools.ts';

/** Builds everything again without each pass of `-O2`, and prints how much time and size that adds. */
export function measurePassWorth(
  benchmarks: readonly string[],
  apps: readonly string[],
  rounds: number,
  folder: string,
): void {
  const variants = ['', ...passesOfO2()];
  const build = (source: string, skipped: string, ...flags: string[]) =>
    compile(reifold(`without ${skipped}`, `--skip=${skipped}`, ...flags), source, folder);

  const times = benchmarks.map((source) => {
    const builds = variants.map((skipped) => build(source, skipped).path);
    // Variants that give the same bytes share their runs.
    const codes = builds.map((path) => readFileSync(path, 'utf8'));
    const distinct = builds.filter((_, index) => codes.indexOf(codes[index] ?? '') === index);
    const samples = Array.from({ length: rounds }, () => distinct.map((path) => run(path).cpuMilliseconds));
    const columns = codes.map((code) => distinct.indexOf(builds[codes.indexOf(code)] ?? ''));
    return columns.map((column) => median(samples.flatMap((round) => round[column] ?? [])));
  });
  const sizes = apps.map((source) => variants.map((skipped) => build(source, skipped, '--minify').bytes));

  const ratio = (rows: readonly number[][], column: number): string =>
    geometricMean(rows.map((row) => (row[column] ?? NaN) / (row[0] ?? NaN))).toFixed(2);
  printTable(
    `Without each pass, against -O2 (geometric means; median of ${rounds})`,
    ['without', 'CPU time, generic group', 'bytes of the apps'],
    variants.map((pass, column) => [pass, ratio(times, column), ratio(sizes, column)]).slice(1),
  );
}
