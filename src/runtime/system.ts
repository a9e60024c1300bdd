// What `dart:io` asks of Node. Reads and writes are synchronous, so output keeps its order and an exit loses none.
import * as nodeFs from 'node:fs';

/** How the latest call of the system failed, if it did. */
let systemError: NodeJS.ErrnoException | undefined;

/** Gives -1 for a call that fails. It waits for a descriptor that is not ready, as a pipe may be. */
export function systemCall(call: () => unknown): number {
  for (let pause = 1; ; pause = Math.min(pause * 2, 32)) {
    systemError = undefined;
    try {
      return Number(call() ?? 0);
    } catch (error) {
      systemError = error as NodeJS.ErrnoException;
      // A stack overflow has no code.
      if (!systemError.code) throw error;
      if (systemError.code !== 'EAGAIN' && systemError.code !== 'EINTR') return -1;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause / 4);
    }
  }
}

export function lastErrorCode(): string {
  return systemError?.code ?? '';
}

export function lastErrorNumber(): number {
  // Node itself refuses a path with a null character, which the system would call an invalid argument.
  return -(systemError?.errno ?? -22);
}

/** Node writes `CODE: text, call 'path'`. */
export function lastErrorText(): string {
  return /^\w+: ([^,]*)/.exec(systemError?.message ?? '')?.[1] ?? 'invalid argument';
}

export function openFile(path: string, flags: string): number {
  return systemCall(() => nodeFs.openSync(path, flags));
}

export function closeFile(descriptor: number): void {
  systemCall(() => nodeFs.closeSync(descriptor));
}

export function syncFile(descriptor: number): void {
  systemCall(() => nodeFs.fsyncSync(descriptor));
}

export function readBytes(descriptor: number, bytes: Uint8Array, position: number): number {
  const count = systemCall(() => nodeFs.readSync(descriptor, bytes, 0, bytes.length, position));
  // On Windows, the end of a pipe is an error.
  return lastErrorCode() === 'EOF' ? systemCall(() => 0) : count;
}

export function writeBytes(descriptor: number, bytes: Uint8Array): void {
  systemError = undefined;
  for (let written = 0; written < bytes.length && !systemError; ) {
    written += systemCall(() => nodeFs.writeSync(descriptor, bytes, written));
  }
  if (descriptor > 2 || !['EPIPE', 'ECONNRESET'].includes(lastErrorCode())) return;
  // The reader has seen enough, as `head` soon has.
  if (descriptor === 1) process.exit();
  systemError = undefined;
}

/** Stands for `console`, whose output to a pipe may wait in a queue. */
export function writeLine(descriptor: number, line: string): void {
  writeBytes(descriptor, Buffer.from(`${line}\n`));
  if (systemError) throw systemError;
}

export function fileStatus(path: string, part: 'mode' | 'size' | 'mtimeMs'): number {
  return systemCall(() => nodeFs.statSync(path)[part]);
}

export function removeFile(path: string, recursive: boolean): void {
  systemCall(() => (recursive ? nodeFs.rmSync(path, { recursive }) : nodeFs.unlinkSync(path)));
}

export function renameFile(path: string, newPath: string): void {
  systemCall(() => nodeFs.renameSync(path, newPath));
}

export function copyFile(path: string, newPath: string): void {
  systemCall(() => nodeFs.copyFileSync(path, newPath));
}

export function makeFolders(path: string): void {
  systemCall(() => nodeFs.mkdirSync(path, { recursive: true }));
}

export function environmentBlock(): string {
  return Object.entries(process.env)
    .map(([name, value]) => `${name}=${value}\0`)
    .join('');
}

export function terminalProperty(descriptor: number, name: 'isTTY' | 'columns' | 'rows'): number {
  const stream = descriptor === 0 ? process.stdin : descriptor === 1 ? process.stdout : process.stderr;
  return Number(Reflect.get(stream, name) ?? 0);
}

export function setExitStatus(status: number): void {
  process.exitCode = status | 0;
}

export function exitProcess(status: number): void {
  process.exit(status | 0);
}
