import type { PrecompiledLibrary } from '../frontend/index.ts';

/** Under Node, the build puts `src/cli/bundle/precompiled.ts` in this file's place. Elsewhere `lib/` is lowered from its source. */
export function precompiledLibrary(): PrecompiledLibrary | undefined {
  return undefined;
}
