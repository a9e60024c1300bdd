/** Reads files, and remembers which: no output may replace one, and `--watch` follows them all. */
import { isUtf8 } from 'node:buffer';
import { type BigIntStats, closeSync, openSync, readSync, statSync } from 'node:fs';
import { longestFile } from '../support/limits.ts';
import { SourceFile } from '../support/source.ts';
import { causeOf, UsageError } from './failure.ts';

const CHUNK_BYTES = 1 << 16;

/** The paths that were read or looked for, each with the version that it had just before. */
const versions = new Map<string, string>();
const inputs = new Set<string>();

/** For a file that is about to be read. */
export function noteInput(path: string): void {
  inputs.add(path);
  noteSought(path);
}

/** For a path that would be read if a file were there. */
export function noteSought(path: string): void {
  if (!versions.has(path)) versions.set(path, versionOf(path));
}

/** What has been noted since the last call. */
export function takeVersions(): Map<string, string> {
  const taken = new Map(versions);
  versions.clear();
  inputs.clear();
  return taken;
}

/** Differs once the path leads to another file, or the file has been written. Empty if there is no plain file. */
export function versionOf(path: string): string {
  const status = statusOfFile(path);
  return status ? [status.dev, status.ino, status.size, status.mtimeNs, status.ctimeNs].join() : '';
}

/** The input that this path leads to, under any name and through any link. */
export function inputAt(path: string): string | undefined {
  const status = statusOfFile(path);
  const isSame = (other: BigIntStats | undefined): boolean =>
    other?.dev === status?.dev && other?.ino === status?.ino;
  return status && [...inputs].find((input) => isSame(statusOfFile(input)));
}

function statusOfFile(path: string): BigIntStats | undefined {
  try {
    const status = statSync(path, { bigint: true, throwIfNoEntry: false });
    return status?.isFile() ? status : undefined;
  } catch {
    return undefined;
  }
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
  noteInput(path);
  const bytes = readBytes(path);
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
