import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { median, printTable } from './table.ts';
import { type Compiler, cli, compile } from './tools.ts';

/** Nobody edits faster, and the file watcher passes over changes that come closer together. */
const PAUSE_MILLISECONDS = 500;

/** Times `build --watch` from the saving of an edit to the written output, beside a rival's whole build. */
export async function measureRebuilds(
  sources: readonly string[],
  rivals: readonly Compiler[],
  rounds: number,
  folder: string,
): Promise<void> {
  const rows: string[][] = [];
  for (const source of sources) {
    const rebuilds = await timeRebuilds(source, rounds, folder);
    const own = median(rebuilds);
    const theirs = rivals.flatMap((rival) => {
      const time = median(Array.from({ length: rounds }, () => compile(rival, source, folder).milliseconds));
      return [time.toFixed(0), (own / time).toFixed(2)];
    });
    rows.push([basename(source, '.dart'), (rebuilds[0] ?? NaN).toFixed(0), own.toFixed(0), ...theirs]);
  }
  printTable(
    `Wall time to rebuild under --watch, in ms (the first ${rounds} edits)`,
    ['', 'first', 'median', ...rivals.flatMap(({ name }) => [name, 'ratio'])],
    rows,
  );
}

async function timeRebuilds(source: string, edits: number, folder: string): Promise<number[]> {
  const text = readFileSync(source, 'utf8');
  const copy = `${folder}/watched.dart`;
  writeFileSync(copy, text);
  const child = spawn(process.execPath, [cli, 'build', copy, '-o', `${folder}/watched.mjs`, '--watch']);
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const built = async (): Promise<void> => {
    const { value } = await lines.next();
    if (!value?.includes('watching')) throw new Error(`--watch failed on ${source}: ${value}`);
  };
  try {
    await built();
    const times: number[] = [];
    for (let edit = 0; edit < edits; edit++) {
      await setTimeout(PAUSE_MILLISECONDS);
      const start = performance.now();
      writeFileSync(copy, `${text}\nint edit() => ${edit};\n`);
      await built();
      times.push(performance.now() - start);
    }
    return times;
  } finally {
    child.kill();
  }
}
