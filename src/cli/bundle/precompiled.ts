// Stands for src/driver/precompiled.ts under Node, where the precompiled library lies beside the compiler.
import { readFileSync } from 'node:fs';
import { PrecompiledLibrary } from '../../frontend/index.ts';
import { once } from '../../support/once.ts';

export const precompiledLibrary: () => PrecompiledLibrary = once(() => {
  // Making text of all of it would take longer than to compile a small program.
  const bytes = readFileSync(new URL('library.jsonl', import.meta.url));
  return new PrecompiledLibrary((offset) => bytes.toString('latin1', offset, bytes.indexOf(0x0a, offset)));
});
