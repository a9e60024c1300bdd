import { isUtf8 } from 'node:buffer';
import { accessSync, closeSync, constants, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { longestFile } from '../support/limits.ts';
import { SourceFile } from '../support/source.ts';
import { UsageError } from './failure.ts';

const CHUNK_BYTES = 1 << 16;

/** What this process has read. No output may replace any of it. */
const inputs = new Set<string>();

export function noteInput(path: string): void {
  inputs.add(path);
}

export function readInput(path: string): SourceFile {
  try {
    return new SourceFile(path, readText(path));
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`cannot read '${path}': ${causeOf(error)}`);
  }
}

/** For imports, whose absence the frontend reports in its own words. */
export function readIfPresent(path: string): string | undefined {
  try {
    return readText(path);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return undefined;
  }
}

function readText(path: string): string {
  const bytes = readBytes(path);
  noteInput(path);
  const text = bytes.toString();
  const refuse = (cause: string): never => {
    throw new UsageError(`cannot read '${path}': ${cause}; save it as UTF-8`);
  };
  if (/^(fffe|feff|(?!00)..00|00(?!00)..)$/.test(bytes.toString('hex', 0, 2))) refuse('it looks like UTF-16');
  if (isUtf8(bytes)) return text;
  const firstBad = Buffer.from(text).findIndex((byte, index) => byte !== bytes[index]);
  const before = new SourceFile(path, bytes.toString('utf8', 0, firstBad));
  const { line, column } = before.position(before.text.length);
  return refuse(`the text at line ${line}, column ${column} is not UTF-8`);
}

/** In pieces, since a pipe or a device tells no size and may have no end. */
function readBytes(path: string): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const chunks: Buffer[] = [];
    for (let size = 0; size <= longestFile.IR; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const count = readSync(descriptor, chunk);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, count));
      size += count;
    }
    throw new UsageError(`cannot read '${path}': it is larger than the limit of ${longestFile.IR / 1e6} MB`);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Replaces the file at once or not at all, and never replaces an input, under any name. `writeCompanion` runs
 * once the file is known to be writable; if it fails, the file stays as it was.
 */
export async function writeOutput(
  path: string,
  text: string,
  writeCompanion?: () => Promise<void>,
): Promise<void> {
  refuseInput(path);
  await replaceFile(path, text, writeCompanion);
}

function refuseInput(path: string): void {
  const identity = identityOf(path);
  const input = identity && [...inputs].find((each) => identityOf(each) === identity);
  if (input) throw new UsageError(`cannot write '${path}': it is also the input '${input}'`);
}

/** The same for every path and link that leads to one file. Nothing if there is no such file. */
function identityOf(path: string): string | undefined {
  try {
    const status = statSync(path, { bigint: true });
    return status.isFile() ? `${status.dev}:${status.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** For the one command whose job is to change its input. The file keeps its byte-order mark. */
export async function updateInput(path: string, text: string): Promise<void> {
  await replaceFile(path, readIfPresent(path)?.startsWith('\ufeff') ? `\ufeff${text}` : text);
}

async function replaceFile(path: string, text: string, writeCompanion?: () => Promise<void>): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Renaming would replace even a file that is read-only.
    if (existing) accessSync(path, constants.W_OK);
    // A device or a pipe, such as /dev/stdout, is written to, not replaced.
    await (existing && !existing.isFile()
      ? writeFile(path, text)
      : writeFileAtomic(path, text, {
          fsync: false,
          ...(writeCompanion && { tmpfileCreated: writeCompanion }),
        }));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (!isClosedPipe(error)) throw new UsageError(`cannot write '${path}': ${causeOf(error)}`);
  }
}

/** Never replaces anything. */
export function createFile(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    throw new UsageError(`cannot write '${path}': ${causeOf(error)}`);
  }
}

/** A reader such as `head` may close the pipe when it has seen enough. */
export function isClosedPipe(error: unknown): boolean {
  return error instanceof Error && 'code' in error && (error.code === 'EPIPE' || error.code === 'ECONNRESET');
}

export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ('code' in error && error.code === 'EISDIR') return 'it is a directory';
  return ('errno' in error && getSystemErrorMap().get(Number(error.errno))?.[1]) || error.message;
}
