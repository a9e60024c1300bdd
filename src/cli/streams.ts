/** Writes to open descriptors, standard output and standard error among them, completely or with status 2. */
import { writeSync } from 'node:fs';
import { causeOf, ExitStatus, hasCode, reportFailure, WriteError } from './failure.ts';

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;
const never = new Int32Array(new SharedArrayBuffer(4));

let isOutputRead = true;

/** False once a reader of standard output, such as `head`, has seen enough and closed the pipe. */
export function hasReader(): boolean {
  return isOutputRead;
}

/**
 * Goes on after a short write, which is how a full disk first shows, and waits for a slow reader. If the reader
 * has gone, the rest is dropped: the command's other outputs and its exit status do not depend on it.
 */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (hasCode(error, 'EPIPE', 'ECONNRESET')) {
        if (descriptor === STANDARD_OUTPUT) isOutputRead = false;
        return;
      }
      if (!hasCode(error, 'EAGAIN')) throw error;
      Atomics.wait(never, 0, 0, 1);
    }
  }
}

/** Node's own streams take a short write to a file for a whole one, and `console` hides their errors. */
export function completeStandardWrites(): void {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.isTTY) stream.on('error', (error: Error) => exitUnwritten(stream.fd, error));
    else {
      stream._write = (chunk: string | Uint8Array, encoding, done) => {
        writeOrExit(stream.fd, typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);
        done();
      };
    }
  }
}

/** Prints a line of a running program, which ends if nobody reads it. */
export function printLine(line: string): void {
  writeOrExit(STANDARD_OUTPUT, Buffer.from(`${line}\n`));
  if (!isOutputRead) process.exit();
}

function writeOrExit(descriptor: number, bytes: Uint8Array): void {
  try {
    writeAll(descriptor, bytes);
  } catch (error) {
    // A program that prints on a full stack gets its stack overflow.
    if (error instanceof RangeError) throw error;
    exitUnwritten(descriptor, error);
  }
}

function exitUnwritten(descriptor: number, error: unknown): never {
  if (descriptor !== STANDARD_ERROR)
    reportFailure(new WriteError(`cannot write to standard output: ${causeOf(error)}`));
  process.exit(ExitStatus.usage);
}
