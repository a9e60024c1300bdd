// All of the compiler, as one script: the command line, the API and loaded passes share it.
export * as api from '../../index.ts';
export { providedModules } from '../loader/provided-modules.ts';
export { main } from '../main.ts';
