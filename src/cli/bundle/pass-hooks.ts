// Node's module hooks for loaded passes. They run before those of tsx.
import type { ResolveHook } from 'node:module';

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  if (specifier === 'reifold') {
    return { url: new URL('index.js', import.meta.url).href, format: 'module', shortCircuit: true };
  }
  const resolved = await nextResolve(specifier, context);
  const load = /\?load=\d+/.exec(`${specifier} ${context.parentURL}`)?.[0];
  // tsx marks a file that it takes for CommonJS with a query, which it also escapes into the path.
  const url = resolved.url.replace(/(%3Ftsx-|\?).*/, '');
  if (!load || !/^(\.|file:)/.test(specifier) || !/^file:.*\.m?[jt]s$/.test(url)) return resolved;
  // A pass and the files beside it are ES modules wherever they lie, and each load reads them afresh.
  return { ...resolved, url: url + load, format: 'module' };
};
