import { writeFileSync } from 'node:fs';
import { long, models, table, visitor, wide } from './large-programs.ts';
import { median, printTable } from './table.ts';
import { type Compiler, compile, peakMegabytes } from './tools.ts';

/** Each shape has one size that all compilers get, and others that show how the time grows. */
const SHAPES = [
  { name: 'wide', write: wide, size: 400, others: [4000] },
  { name: 'long', write: long, size: 1000, others: [10_000] },
  { name: 'models', write: models, size: 200, others: [50, 500] },
  { name: 'visitor', write: visitor, size: 300, others: [100, 1000] },
  { name: 'table', write: table, size: 4000, others: [40_000] },
];

/** Compiles large programs. The other sizes go to the first compiler alone, once. */
export function measureScale(compilers: readonly Compiler[], rounds: number, folder: string): void {
  const rows = SHAPES.flatMap(({ name, write, size, others }) =>
    [size, ...others]
      .sort((a, b) => a - b)
      .map((n) => {
        const source = `${folder}/${name}${n}.dart`;
        writeFileSync(source, write(n));
        const entrants = n === size ? compilers : compilers.slice(0, 1);
        const samples = Array.from({ length: n === size ? rounds : 1 }, () =>
          entrants.map((compiler) => compile(compiler, source, folder).milliseconds),
        );
        const cells = entrants.flatMap((compiler, column) => [
          median(samples.flatMap((round) => round[column] ?? [])),
          peakMegabytes(compiler, source, folder),
        ]);
        return [`${name} ${n}`, ...cells.map((cell) => cell.toFixed(0))];
      }),
  );
  printTable(
    `Wall time and peak memory to compile large programs (median of ${rounds})`,
    ['', ...compilers.flatMap(({ name }) => [`${name}, ms`, 'MB'])],
    rows,
  );
}
