/** The `System` of a program that is run again and again: it changes nothing outside, and every run finds the same. */
import type { System } from '../intrinsics/system.ts';

/** What a sandbox can see of the world. Without it, a program has no input, no files and no environment. */
export interface SandboxInputs {
  standardInput(): Uint8Array;
  /** Gives nothing if there is no such file. */
  readFile(path: string): Uint8Array | undefined;
  environmentBlock(): string;
}

type LineSink = (line: string) => void;

const FAILURES = {
  '': [0, ''],
  ENOENT: [2, 'no such file or directory'],
  EBADF: [9, 'bad file descriptor'],
  EEXIST: [17, 'file exists'],
} as const;

const REGULAR_FILE_MODE = 0o100644;
const NO_BYTES = new Uint8Array(0);

/** Writes only ever go to its end. */
class MemoryFile {
  #parts: Uint8Array[];

  constructor(bytes: Uint8Array) {
    this.#parts = [bytes];
  }

  get bytes(): Uint8Array {
    const [first = NO_BYTES, second] = this.#parts;
    if (!second) return first;
    const whole = new Uint8Array(this.#parts.reduce((sum, { length }) => sum + length, 0));
    let end = 0;
    for (const part of this.#parts) {
      whole.set(part, end);
      end += part.length;
    }
    this.#parts = [whole];
    return whole;
  }

  append(bytes: Uint8Array): void {
    this.#parts.push(bytes.slice());
  }
}

/** Turns what is written to a standard stream into lines. */
class LineWriter {
  readonly #sink: LineSink;
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  #unfinished = '';

  constructor(sink: LineSink) {
    this.#sink = sink;
  }

  write(bytes: Uint8Array): void {
    const lines = this.#decoder.decode(bytes, { stream: true }).split('\n');
    const rest = lines.pop();
    for (const line of lines) this.writeLine(line);
    this.#unfinished += rest;
  }

  writeLine(line: string): void {
    const start = this.#unfinished;
    this.#unfinished = '';
    this.#sink(start + line);
  }

  finish(): void {
    if (this.#unfinished !== '') this.writeLine('');
  }
}

/** Files are in memory, and are told apart by their paths as written. Every folder takes files. */
export class Sandbox implements System {
  readonly output: LineWriter;
  readonly errors: LineWriter;
  readonly #inputs: SandboxInputs | undefined;
  /** A path that is here hides the real one, even if it has no file. */
  readonly #files = new Map<string, MemoryFile | undefined>();
  readonly #open = new Map<number, { file: MemoryFile; position: number; isWritable: boolean }>();
  #nextDescriptor = 3;
  #failure: keyof typeof FAILURES = '';

  constructor(print: LineSink, log: LineSink, inputs: SandboxInputs | undefined) {
    this.output = new LineWriter(print);
    this.errors = new LineWriter(log);
    this.#inputs = inputs;
  }

  lastErrorCode(): string {
    return this.#failure;
  }

  lastErrorNumber(): number {
    return FAILURES[this.#failure][0];
  }

  lastErrorText(): string {
    return FAILURES[this.#failure][1];
  }

  openFile(path: string, flags: string): number {
    const existing = flags === 'w' ? undefined : this.#find(path);
    if (!existing && flags === 'r') return -1;
    this.#failure = existing && flags === 'wx' ? 'EEXIST' : '';
    if (this.#failure) return -1;
    const file = existing ?? new MemoryFile(NO_BYTES);
    this.#files.set(path, file);
    this.#open.set(this.#nextDescriptor, { file, position: 0, isWritable: flags !== 'r' });
    return this.#nextDescriptor++;
  }

  closeFile(descriptor: number): void {
    this.#failure = this.#open.delete(descriptor) ? '' : 'EBADF';
  }

  syncFile(): void {
    this.#failure = '';
  }

  readBytes(descriptor: number, bytes: Uint8Array, position: number): number {
    if (descriptor === 0 && !this.#open.has(0)) {
      const file = new MemoryFile(this.#inputs?.standardInput() ?? NO_BYTES);
      this.#open.set(0, { file, position: 0, isWritable: false });
    }
    const opened = this.#open.get(descriptor);
    this.#failure = opened ? '' : 'EBADF';
    if (!opened) return -1;
    const start = position < 0 ? opened.position : position;
    const part = opened.file.bytes.subarray(start, start + bytes.length);
    bytes.set(part);
    if (position < 0) opened.position += part.length;
    return part.length;
  }

  writeBytes(descriptor: number, bytes: Uint8Array): void {
    const opened = this.#open.get(descriptor);
    this.#failure = '';
    if (descriptor === 1) this.output.write(bytes);
    else if (descriptor === 2) this.errors.write(bytes);
    else if (opened?.isWritable) opened.file.append(bytes);
    else this.#failure = 'EBADF';
  }

  fileStatus(path: string, part: 'mode' | 'size' | 'mtimeMs'): number {
    const file = this.#find(path);
    return file ? { mode: REGULAR_FILE_MODE, size: file.bytes.length, mtimeMs: 0 }[part] : -1;
  }

  removeFile(path: string): void {
    if (this.#find(path)) this.#files.set(path, undefined);
  }

  renameFile(path: string, newPath: string): void {
    const file = this.#find(path);
    if (file) this.#files.set(path, undefined).set(newPath, file);
  }

  copyFile(path: string, newPath: string): void {
    const file = this.#find(path);
    if (file) this.#files.set(newPath, new MemoryFile(file.bytes));
  }

  makeFolders(): void {
    this.#failure = '';
  }

  environmentBlock(): string {
    return this.#inputs?.environmentBlock() ?? '';
  }

  terminalProperty(): number {
    return 0;
  }

  #find(path: string): MemoryFile | undefined {
    if (!this.#files.has(path)) {
      const bytes = this.#inputs?.readFile(path);
      this.#files.set(path, bytes && new MemoryFile(bytes));
    }
    const file = this.#files.get(path);
    this.#failure = file ? '' : 'ENOENT';
    return file;
  }
}
