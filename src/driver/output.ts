/** From a module to its JavaScript, plain or minified, with or without a source map. */
import { buildSync } from 'esbuild';
import { emitJavaScript, emitLocated } from '../backend/index.ts';
import { type SourceMap, type SourceMapOptions, sourceMapOf } from '../backend/source-map.ts';
import type { Module } from '../ir/module.ts';

export interface EmitOptions {
  /** Gives a `sourceMap` too. The code stays the same. */
  readonly sourceMap?: boolean;
  /** Minifies the code, as `build --minify` does. The build for browsers cannot. */
  readonly minify?: boolean;
}

export interface Emitted {
  readonly code: string;
  /** If it was asked for. It names the user's files by the paths that diagnostics show. */
  readonly sourceMap?: SourceMap;
}

export function writeJavaScript(
  module: Module,
  { sourceMap, minify }: EmitOptions,
  paths: Pick<SourceMapOptions, 'pathFromMap'> = {},
): Emitted {
  const naming = { shortMemberNames: minify };
  if (!sourceMap) {
    const { code } = emitJavaScript(module, naming);
    return { code: minify ? (runEsbuild(code, false)[0] ?? '') : code };
  }
  const located = emitLocated(module, naming);
  if (!minify) return { code: located.code, sourceMap: sourceMapOf(located, paths) };
  return minifyWithMap(located.code, sourceMapOf(located, { ...paths, ownName: 'reifold:unminified.mjs' }));
}

/** esbuild composes its own map with `map`, which is that of `code`. */
function minifyWithMap(code: string, map: SourceMap): Emitted {
  // It would rewrite the paths for a folder of its own, so it gets their indices instead.
  const bare = {
    version: 3,
    names: map.names,
    mappings: map.mappings,
    sources: map.sources.map((_, i) => `${i}`),
  };
  const inline = `data:application/json,${encodeURIComponent(JSON.stringify(bare))}`;
  const [composed = '', minified = ''] = runEsbuild(`${code}//# sourceMappingURL=${inline}\n`, true);
  const { names, mappings }: SourceMap = JSON.parse(composed);
  return { code: minified, sourceMap: { ...map, names, mappings } };
}

/** The text of the map, if there is one, then that of the code. */
function runEsbuild(contents: string, hasMap: boolean): string[] {
  const { outputFiles } = buildSync({
    stdin: { contents },
    bundle: true,
    minify: true,
    mangleProps: /^\$(type|flags|name|firstThrow)$/,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    charset: 'utf8',
    write: false,
    outfile: 'minified.mjs',
    sourcemap: hasMap && 'external',
    sourcesContent: false,
  });
  return outputFiles.map(({ text }) => text);
}
