// All of the compiler, as one script: the command line, the API and loaded passes share it.

import { library } from '../../driver/library.generated.ts';
import { precompile } from '../../frontend/index.ts';

export { main } from '../main.ts';
export { createPlugin } from '../plugin/index.ts';
export { providedModules } from '../provided-modules.ts';

export async function serveTasks(): Promise<void> {
  (await import('../corpus/pool.ts')).serveTasks();
}

/** For the build. */
export function precompiledLibraryText(): string {
  return precompile(library);
}
