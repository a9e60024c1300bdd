import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { SourceFile } from '../support/source.ts';
import { UsageError } from './failure.ts';

export function readInput(path: string): SourceFile {
  try {
    return new SourceFile(path, readFileSync(path, 'utf8'));
  } catch (error) {
    throw new UsageError(`cannot read '${path}': ${causeOf(error)}`);
  }
}

/** For imports, whose absence the frontend reports in its own words. */
export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

/** Replaces the file at once or not at all, and never replaces the input. */
export async function writeOutput(path: string, text: string, input?: string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    const [existing, source] = [path, input].map((each) =>
      each === undefined ? undefined : statSync(each, { throwIfNoEntry: false, bigint: true }),
    );
    if (existing?.isFile() && existing.ino === source?.ino && existing.dev === source.dev) {
      throw new Error('it is also the input');
    }
    // A device or a pipe, such as /dev/stdout, is written to, not replaced.
    await (existing && !existing.isFile()
      ? writeFile(path, text)
      : writeFileAtomic(path, text, { fsync: false }));
  } catch (error) {
    throw new UsageError(`cannot write '${path}': ${causeOf(error)}`);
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

export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return ('errno' in error && getSystemErrorMap().get(Number(error.errno))?.[1]) || error.message;
}
