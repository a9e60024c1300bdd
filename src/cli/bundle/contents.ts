// All of the compiler, as one script: the command line, the API and loaded passes share it.

import { library } from '../../driver/library.generated.ts';
import { precompile } from '../../frontend/index.ts';

export { main } from '../main.ts';

// Most commands need neither of these two, and `require` puts off their start-up.

export function plugin(): typeof import('../plugin/index.ts') {
  return require('../plugin/index.ts');
}

export function provided(): typeof import('../provided-modules.ts') {
  return require('../provided-modules.ts');
}

export async function serveTasks(): Promise<void> {
  (await import('../corpus/pool.ts')).serveTasks();
}

/** For the build. */
export function precompiledLibraryText(): string {
  return precompile(library);
}
