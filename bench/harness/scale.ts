import { writeFileSync } from 'node:fs';
import { long, wide } from './large-programs.ts';
import { median, printTable } from './table.ts';
import { type Compiler, compile, peakMegabytes } from './tools.ts';

const SHAPES = [
  { name: 'wide', write: wide, size: 400 },
  { name: 'long', write: long, size: 1000 },
];

/** Compiles large programs. Those of ten times the size go to the first compiler alone, once. */
export function measureScale(compilers: readonly Compiler[], rounds: number, folder: string): void {
  const rows = SHAPES.flatMap(({ name, write, size }) =>
    [size, size * 10].map((n) => {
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
