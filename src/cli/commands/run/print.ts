import { writeSync } from 'node:fs';

const STANDARD_OUTPUT = 1;
const never = new Int32Array(new SharedArrayBuffer(4));

/**
 * Prints a line of the running program, and waits for a slow reader. `console.log` would queue the line until
 * the program has ended, and so never learn that the reader has gone.
 */
export function printLine(line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(STANDARD_OUTPUT, bytes, written);
    } catch (error) {
      if (error instanceof Error && 'code' in error && error.code === 'EAGAIN') Atomics.wait(never, 0, 0, 1);
      else process.stdout.emit('error', error);
    }
  }
}
