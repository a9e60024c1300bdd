import { basename } from 'node:path';
import { median, printTable } from './table.ts';
import { type Build, type Compiler, compile } from './tools.ts';

export function measureSize(
  sources: readonly string[],
  compilers: readonly Compiler[],
  folder: string,
): void {
  compare('Size of the output, in bytes', sources, compilers, 1, folder, ({ bytes }) => bytes);
}

export function measureCompileTime(
  sources: readonly string[],
  compilers: readonly Compiler[],
  rounds: number,
  folder: string,
): void {
  const title = `Wall time to compile, in ms (median of ${rounds})`;
  compare(title, sources, compilers, rounds, folder, ({ milliseconds }) => milliseconds);
}

/** The last column is the ratio of the last two compilers, when the last is a rival. */
function compare(
  title: string,
  sources: readonly string[],
  compilers: readonly Compiler[],
  rounds: number,
  folder: string,
  figureOf: (build: Build) => number,
): void {
  const hasRival = compilers.at(-1)?.name.startsWith('dart2js');
  const rows = sources.map((source) => {
    const samples = Array.from({ length: rounds }, () =>
      compilers.map((compiler) => figureOf(compile(compiler, source, folder))),
    );
    const figures = compilers.map((_, column) => median(samples.flatMap((round) => round[column] ?? [])));
    const ratio = (figures.at(-2) ?? NaN) / (figures.at(-1) ?? NaN);
    return [basename(source, '.dart'), ...figures.map((figure) => figure.toFixed(0)), ratio.toFixed(2)];
  });
  printTable(title, ['', ...compilers.map(({ name }) => name), ...(hasRival ? ['ratio'] : [])], rows);
}
