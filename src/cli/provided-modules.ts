import * as api from '../index.ts';
import * as passes from '../passes/index.ts';

/**
 * What a loaded pass imports from the running compiler, whether or not it is installed beside the pass. A second
 * copy would have classes and instructions of its own, which the module that the pass is given does not use.
 */
export const providedModules: Readonly<Record<string, object>> = {
  reifold: api,
  'reifold/passes': passes,
};
