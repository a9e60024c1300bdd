// Stands for src/driver/precompiled.ts under Node, where the precompiled library lies beside the compiler.
import { readFileSync } from 'node:fs';
import { PrecompiledLibrary } from '../../frontend/index.ts';
import { once } from '../../support/once.ts';

export const precompiledLibrary: () => PrecompiledLibrary = once(
  () => new PrecompiledLibrary(readFileSync(new URL('library.jsonl', import.meta.url), 'latin1')),
);
