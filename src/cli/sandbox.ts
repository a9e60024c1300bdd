/** What the commands that run a program more than once give to one that uses `dart:io`, and what they say of it. */
import { readFileSync } from 'node:fs';
import type { SandboxInputs } from '../ir/interpreter/sandbox.ts';
import type { Module } from '../ir/module.ts';
import { usesSystem } from '../lab/behaviour.ts';
import { environmentBlock, readBytes } from '../runtime/system.ts';
import { memoized } from '../support/memoized.ts';
import { once } from '../support/once.ts';
import { warn } from './terminal/diagnostics.ts';

const CHUNK_BYTES = 1 << 16;

/** The real input, files and environment. Each is read once, when the program first asks for it. */
export function sandboxInputsFor(path: string, module: Module): SandboxInputs | undefined {
  if (!usesSystem(module)) return undefined;
  warn(
    'sandbox',
    `${path} uses dart:io, so it runs in the interpreter's sandbox: it reads its input and your files, but changes no file`,
  );
  const files = new Map<string, { readonly bytes: Uint8Array | undefined }>();
  return {
    standardInput: once(readStandardInput),
    readFile: (file) => memoized(files, file, () => ({ bytes: bytesIfReadable(file) })).bytes,
    environmentBlock,
  };
}

export function warnOfEmptySandbox(path: string): void {
  warn(
    'sandbox',
    `${path} uses dart:io, so it runs in the interpreter's sandbox: it has no input, and neither sees nor changes your files`,
  );
}

function readStandardInput(): Uint8Array {
  const chunks: Uint8Array[] = [];
  for (;;) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    const count = readBytes(0, chunk, -1);
    if (count <= 0) return Buffer.concat(chunks);
    chunks.push(chunk.slice(0, count));
  }
}

function bytesIfReadable(path: string): Uint8Array | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
