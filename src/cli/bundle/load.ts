import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import type * as Contents from './contents.ts';

/** The build puts a hash of the compiler here. V8 itself would take the bytecode of any script of the same length. */
declare const COMPILER_HASH: string;

const require = createRequire(import.meta.url);
// To `import` it would load all that its getters give, streams among them.
const { readFileSync }: typeof import('node:fs') = require('node:fs');

const name = `${COMPILER_HASH}-${process.arch}-${process.versions.v8}.bytecode`;
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const userCache = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, '.cache'));

/** Node would spend longer compiling the compiler than the compiler spends on a small program, so V8's bytecode is kept. */
export const bytecodePlaces: readonly string[] = [
  fileURLToPath(new URL(name, import.meta.url)),
  ...(userCache ? [join(userCache, 'reifold', name)] : []),
];

const TRAILER_LENGTH = 4;

/** It shows that the file was written to its end. A checksum needs `node:zlib`, which is slow to load. */
export function trailerOf(bytecode: Buffer): Buffer {
  const trailer = Buffer.alloc(TRAILER_LENGTH);
  trailer.writeUInt32LE(bytecode.length);
  return trailer;
}

/** A file that is incomplete or cannot be read counts as missing, so it is made again. */
function readBytecode(place: string): Buffer | undefined {
  try {
    const bytes = readFileSync(place);
    const bytecode = bytes.subarray(0, -TRAILER_LENGTH);
    const isComplete = bytecode.length > 0 && trailerOf(bytecode).equals(bytes.subarray(-TRAILER_LENGTH));
    return isComplete ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

let kept: Buffer | undefined;
for (const place of bytecodePlaces) kept ??= readBytecode(place);

export const hasBytecode: boolean = kept !== undefined;

export const script: Script = new Script(readFileSync(new URL('compiler.js', import.meta.url), 'latin1'), {
  filename: 'reifold/compiler.js',
  ...(kept && { cachedData: kept }),
});

export const compiler: typeof Contents = script.runInThisContext()(require, import.meta.url);
