/** No root is exported as it is: each gets an adapter, from its IR types. */
import { addExports, apiOfRoots, finishedLinker } from '../boundary/index.ts';
import { copyModule } from '../ir/copy-module.ts';
import type { Module } from '../ir/module.ts';
import { externalRoots } from '../ir/roots.ts';
import type { Diagnostics } from '../support/diagnostics.ts';

/**
 * Adapts the roots that loading has not, and leaves the adapters as their only callers from outside, so that type flow
 * can run. Those that `kept` names stay roots, and so stay in the module under their names.
 */
export function exportRoots(module: Module, kept: readonly string[], diagnostics: Diagnostics): void {
  const api = apiOfRoots(module);
  if (api.exports.length > 0) addExports(module, api, finishedLinker(module), diagnostics);
  for (const root of externalRoots(module)) root.isRoot = kept.includes(root.name);
}

/** The same without changing the module. */
export function withRootsExported(module: Module, diagnostics: Diagnostics): Module {
  if (externalRoots(module).length === 0) return module;
  const copy = copyModule(module);
  exportRoots(
    copy,
    externalRoots(module).map(({ name }) => name),
    diagnostics,
  );
  return copy;
}
