// All of the compiler, as one script: the command line, the API and loaded passes share it.

export { main } from '../main.ts';
export { createPlugin } from '../plugin/index.ts';
export { providedModules } from '../provided-modules.ts';

export async function serveTasks(): Promise<void> {
  (await import('../corpus/pool.ts')).serveTasks();
}
