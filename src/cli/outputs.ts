/**
 * Writes files. A plain file gets all of its new text or stays as it was, and keeps its mode, its owner and the
 * links to it. A device, a pipe or an open descriptor such as `/dev/stdout` is written to, never replaced.
 */
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  ftruncateSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { causeOf, hasCode, WriteError } from './failure.ts';
import { inputAt, readIfPresent } from './inputs.ts';
import { writeAll } from './streams.ts';

export type Output = readonly [path: string, text: string];

type Destination =
  | { readonly kind: 'descriptor'; readonly descriptor: number }
  | { readonly kind: 'device' }
  | { readonly kind: 'file'; readonly path: string; readonly existing: Stats | undefined };

/** A write whose bytes are all on the disk, and that can still be taken back. */
interface StagedWrite {
  commit(): void;
  undo(): void;
}

const IRREVOCABLE: StagedWrite = { commit() {}, undo() {} };

export function writeOutput(path: string, text: string): void {
  writeOutputs([[path, text]]);
}

/** Writes all of the files or none, and never replaces an input, under any name. */
export function writeOutputs(outputs: Iterable<Output>): void {
  const all = [...outputs];
  for (const [path] of all) checkOutput(path);
  writeTogether(all);
}

/** For the one command whose job is to change its input. The file keeps its byte-order mark. */
export function updateInput(path: string, text: string): void {
  writeTogether([[path, readIfPresent(path)?.startsWith('\ufeff') ? `\ufeff${text}` : text]]);
}

/** Refuses a path that is known to be unfit before there is anything to write. */
export function checkOutput(path: string): void {
  const input = inputAt(path);
  if (input) throw new WriteError(`cannot write '${path}': it is also the input '${input}'`);
  writing(path, () => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a directory');
    const destination = destinationOf(path);
    if (destination.kind === 'file' && !destination.existing)
      accessSync(dirname(destination.path), constants.W_OK);
  });
}

/** The plain file, present or not, that a write to this path goes to. */
export function plainFileAt(path: string): string | undefined {
  const destination = writing(path, () => destinationOf(path));
  return destination.kind === 'file' ? destination.path : undefined;
}

/** Whether nothing is at the path, or else a plain file that starts with `mark`, as those that Reifold wrote there do. */
export function mayReplace(path: string, mark: string): boolean {
  return writing(path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    return (
      !existing ||
      (existing.isFile() &&
        readFileSync(path, 'utf8')
          .replace(/^\ufeff/, '')
          .startsWith(mark))
    );
  });
}

/** Tells of a failure of `task` as one to write `path`. */
export function writing<T>(path: string, task: () => T): T {
  try {
    return task();
  } catch (error) {
    throw new WriteError(`cannot write '${path}': ${causeOf(error)}`);
  }
}

function writeTogether(outputs: readonly Output[]): void {
  const pending = new Map<string, StagedWrite>();
  try {
    for (const [path, text] of outputs)
      pending.set(
        path,
        writing(path, () => stage(path, Buffer.from(text))),
      );
    for (const [path, write] of pending) {
      writing(path, write.commit);
      pending.delete(path);
    }
  } finally {
    for (const [path, write] of pending) writing(path, write.undo);
  }
}

/** Follows links one by one, since the last may dangle, and one on the way may stand for a descriptor. */
function destinationOf(path: string): Destination {
  const existing = statSync(path, { throwIfNoEntry: false });
  for (let current = path; ; ) {
    const folder = realpathSync.native(dirname(current));
    if (existing && ['/dev/fd', `/proc/${process.pid}/fd`].includes(folder))
      return { kind: 'descriptor', descriptor: Number(basename(current)) };
    if (!lstatSync(current, { throwIfNoEntry: false })?.isSymbolicLink()) {
      // Renaming would replace even a file that is read-only.
      if (existing) accessSync(path, constants.W_OK);
      return existing && !existing.isFile() ? { kind: 'device' } : { kind: 'file', path: current, existing };
    }
    const target = readlinkSync(current);
    current = isAbsolute(target) ? target : folder + sep + target;
  }
}

function stage(path: string, bytes: Buffer): StagedWrite {
  const destination = destinationOf(path);
  if (destination.kind === 'descriptor') writeAll(destination.descriptor, bytes);
  else if (destination.kind === 'device') withFile(path, 'w', (descriptor) => writeAll(descriptor, bytes));
  else return stageFile(destination.path, destination.existing, bytes);
  return IRREVOCABLE;
}

function stageFile(path: string, existing: Stats | undefined, bytes: Buffer): StagedWrite {
  if (existing && existing.nlink > 1) return stageInPlace(path, bytes);
  try {
    return stageReplacement(path, existing, bytes);
  } catch (error) {
    // The file may be written, but its folder takes no new one, or the new one cannot have its owner.
    if (existing && hasCode(error, 'EACCES', 'EPERM', 'EROFS', 'EINVAL')) return stageInPlace(path, bytes);
    throw error;
  }
}

/** Writes a new file beside the old one, so that even a killed process leaves one of the two whole. */
function stageReplacement(path: string, existing: Stats | undefined, bytes: Buffer): StagedWrite {
  const temporary = `${dirname(path)}${sep}.reifold-${process.pid}-${Math.random().toString(36).slice(2)}`;
  const undo = (): void => rmSync(temporary, { force: true });
  undoingOnFailure(undo, () =>
    withFile(temporary, 'wx', (descriptor) => {
      if (existing) {
        fchownSync(descriptor, existing.uid, existing.gid);
        fchmodSync(descriptor, existing.mode);
      }
      writeAll(descriptor, bytes);
    }),
  );
  const commit = (): void => {
    try {
      renameSync(temporary, path);
    } catch (error) {
      // A file that is mounted on its own, as into a container, cannot be renamed over.
      if (!hasCode(error, 'EBUSY')) throw error;
      undo();
      stageInPlace(path, bytes).commit();
    }
  };
  return { commit, undo };
}

/** Overwrites the file, and shortens it only at the end, so that the old bytes always have room to go back. */
function stageInPlace(path: string, bytes: Buffer): StagedWrite {
  const before = readFileSync(path);
  const cutTo = ({ length }: Buffer): void =>
    withFile(path, 'r+', (descriptor) => ftruncateSync(descriptor, length));
  const overwrite = (part: Buffer): void => withFile(path, 'r+', (descriptor) => writeAll(descriptor, part));
  const undo = (): void => {
    cutTo(before);
    // Past the last byte that changed may lie the very limit that stopped the write.
    const last = readFileSync(path).findLastIndex((byte, index) => byte !== before[index]);
    overwrite(before.subarray(0, last + 1));
  };
  undoingOnFailure(undo, () => overwrite(bytes));
  return { commit: () => cutTo(bytes), undo };
}

function undoingOnFailure(undo: () => void, task: () => void): void {
  try {
    task();
  } catch (error) {
    undo();
    throw error;
  }
}

function withFile(path: string, flags: string, use: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags);
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
