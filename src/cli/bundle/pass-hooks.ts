// Node's module hooks for loaded passes. They run before those of tsx.
import type { ResolveHook } from 'node:module';

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  if (specifier === 'reifold') {
    return { url: new URL('index.js', import.meta.url).href, format: 'module', shortCircuit: true };
  }
  const resolved = await nextResolve(specifier, context);
  const load = /\?load=\d+/.exec(`${specifier} ${context.parentURL}`)?.[0];
  const { protocol, pathname } = new URL(resolved.url);
  if (!load || !/^(\.|file:)/.test(specifier) || protocol !== 'file:' || !/\.m?[jt]s$/.test(pathname))
    return resolved;
  // A pass and the files beside it are ES modules wherever they lie, and each load reads them afresh.
  return { ...resolved, url: resolved.url.replace(/(\?.*)?$/, load), format: 'module' };
};
