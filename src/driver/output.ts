/** From a module to its JavaScript, plain or minified, with or without a source map. */
import { type BuildOptions, buildSync, type OutputFile } from 'esbuild';
import { emitJavaScript, emitLocated } from '../backend/index.ts';
import { RENAMED_PROPERTIES } from '../backend/module/runtime-properties.ts';
import { type SourceMap, type SourceMapOptions, sourceMapOf } from '../backend/source-map.ts';
import type { Module } from '../ir/module.ts';
import { at } from '../support/fault.ts';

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
  /** Of a library, or a module with roots: the text of its `.d.mts` file. */
  readonly declarations?: string;
}

/** In the map of minified code, the source of what comes from no Dart. @internal */
export const UNMINIFIED_SOURCE = 'reifold:unminified.mjs';

export type MapPaths = Pick<SourceMapOptions, 'pathFromMap'>;

export function writeJavaScript(module: Module, options: EmitOptions, paths: MapPaths = {}): Emitted {
  if (options.minify) {
    const { request, finish } = minificationOf(module, options, paths);
    return finish(buildSync(request).outputFiles);
  }
  if (!options.sourceMap) return { code: emitJavaScript(module).code, ...declarationsOf(module) };
  const located = emitLocated(module);
  return { code: located.code, sourceMap: sourceMapOf(located, paths), ...declarationsOf(module) };
}

function declarationsOf({ declarations }: Module): Pick<Emitted, 'declarations'> {
  return declarations ? { declarations } : {};
}

/** What to ask of esbuild, and what to make of its files. A caller that can wait saves the thread that `buildSync` starts. */
export interface Minification {
  readonly request: BuildOptions & { readonly write: false };
  finish(files: readonly OutputFile[]): Emitted;
}

export function minificationOf(module: Module, options: EmitOptions, paths: MapPaths): Minification {
  const { request, finish } = minificationOfCode(module, options, paths);
  return { request, finish: (files) => ({ ...finish(files), ...declarationsOf(module) }) };
}

function minificationOfCode(module: Module, { sourceMap }: EmitOptions, paths: MapPaths): Minification {
  const naming = { shortMemberNames: true };
  if (!sourceMap) {
    const { code } = emitJavaScript(module, naming);
    return { request: requestFor(code, false), finish: (files) => ({ code: at(files, 0).text }) };
  }
  const located = emitLocated(module, naming);
  return minificationWithMap(located.code, sourceMapOf(located, { ...paths, ownName: UNMINIFIED_SOURCE }));
}

/** esbuild composes its own map with `map`, which is that of `code`. */
function minificationWithMap(code: string, map: SourceMap): Minification {
  // It would rewrite the paths for a folder of its own, so it gets their indices instead.
  const bare = {
    version: 3,
    names: map.names,
    mappings: map.mappings,
    sources: map.sources.map((_, i) => `${i}`),
  };
  const inline = `data:application/json,${encodeURIComponent(JSON.stringify(bare))}`;
  return {
    request: requestFor(`${code}//# sourceMappingURL=${inline}\n`, true),
    finish(files) {
      const { names, mappings }: SourceMap = JSON.parse(at(files, 0).text);
      return { code: at(files, 1).text, sourceMap: { ...map, names, mappings } };
    },
  };
}

/** esbuild answers with the map, if there is one, and then the code. */
function requestFor(contents: string, hasMap: boolean): Minification['request'] {
  return {
    stdin: { contents },
    bundle: true,
    minify: true,
    mangleProps: RENAMED_PROPERTIES,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    charset: 'utf8',
    write: false,
    // Its warnings would be about code that the user did not write. Errors are thrown.
    logLevel: 'silent',
    outfile: 'minified.mjs',
    sourcemap: hasMap && 'external',
    sourcesContent: false,
  };
}
