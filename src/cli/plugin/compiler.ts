/** Compiles the Dart files that a bundler asks for, and remembers which files each result rests on. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { asUrl, type SourceMap } from '../../backend/source-map.ts';
import { DECLARATIONS_MARK } from '../../boundary/index.ts';
import { compile } from '../../driver/api.ts';
import { UNMINIFIED_SOURCE } from '../../driver/output.ts';
import { withSpans } from '../../driver/result.ts';
import { BuildCache } from '../../frontend/index.ts';
import type { Diagnostic } from '../../support/diagnostics.ts';
import { memoized } from '../../support/memoized.ts';
import { UsageError, WriteError } from '../failure.ts';
import { readIfPresent, readInput, takeVersions, versionOf } from '../inputs.ts';
import { mayReplace, writeOutput, writing } from '../outputs.ts';
import type { PluginOptions } from './options.ts';

export interface Compiled {
  /** Absent if there are errors. The source map is text, since a bundler changes the object that it is given. */
  readonly output?: { readonly code: string; readonly map: string; readonly declarations: string };
  readonly diagnostics: readonly Diagnostic[];
  /** Of every path that was read or looked for. That of a missing file is empty. */
  readonly versions: ReadonlyMap<string, string>;
}

/** A bundler that watches loads every module again after any change, so results are kept while they hold. */
export class Compiler {
  readonly #options: PluginOptions;
  readonly #results = new Map<string, Compiled>();
  readonly #caches = new Map<string, BuildCache>();
  #isBundleMinified = false;

  constructor(options: PluginOptions) {
    this.#options = options;
  }

  set isBundleMinified(value: boolean) {
    if (value !== this.#isBundleMinified) this.#results.clear();
    this.#isBundleMinified = value;
  }

  /** `path` is absolute. It also brings the declaration file beside it up to date. */
  compile(path: string): Compiled {
    const compiled = this.#compileIfChanged(path);
    const isDependency = path.split(/[\\/]/).includes('node_modules');
    if (!compiled.output || isDependency || this.#options.declarations === false) return compiled;
    const warnings = writeDeclarations(path.replace(/\.dart$/, '.d.dart.ts'), compiled.output.declarations);
    return { ...compiled, diagnostics: [...compiled.diagnostics, ...warnings] };
  }

  #compileIfChanged(path: string): Compiled {
    const known = this.#results.get(path);
    if (known && [...known.versions].every(([input, version]) => versionOf(input) === version)) return known;
    const compiled = { ...this.#compileNow(path), versions: takeVersions() };
    this.#results.set(path, compiled);
    return compiled;
  }

  #compileNow(path: string): Omit<Compiled, 'versions'> {
    const texts = new Map<string, string | undefined>();
    const readFile = (input: string): string | undefined => texts.set(input, readIfPresent(input)).get(input);
    try {
      const { text } = readInput(path);
      texts.set(path, text);
      const { minify = this.#isBundleMinified } = this.#options;
      const cache = memoized(this.#caches, path, () => new BuildCache());
      const result = compile(text, { ...this.#options, path, readFile, cache, minify, sourceMap: true });
      const diagnostics = withSpans(result.diagnostics, (input) => texts.get(input));
      if (!result.ok) return { diagnostics };
      const sourceMap = result.sourceMap && mapBeside(path, result.sourceMap, [...texts.keys()]);
      const { code, declarations = `${DECLARATIONS_MARK}\nexport {};\n` } = result;
      return { output: { code, map: JSON.stringify(sourceMap), declarations }, diagnostics };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return {
        diagnostics: [{ id: 'unreadable-file', severity: 'error', message: error.message, span: undefined }],
      };
    }
  }
}

/** A bundle needs no types, so a failure is only a warning. */
function writeDeclarations(path: string, text: string): Diagnostic[] {
  const warning = { id: 'declarations-kept', severity: 'warning', span: undefined } as const;
  try {
    if (!mayReplace(path, DECLARATIONS_MARK)) {
      const message = `'${path}' was not written by Reifold, so it stays as it is`;
      return [{ ...warning, message, help: "remove it to have it written, or set 'declarations' to false" }];
    }
    // To write the same text again would wake whatever watches the file. A checkout may have changed its line ends.
    const old = writing(path, () => (existsSync(path) ? readFileSync(path, 'utf8') : ''));
    if (old.replaceAll('\r\n', '\n') !== text) writeOutput(path, text);
    return [];
  } catch (error) {
    if (!(error instanceof WriteError)) throw error;
    return [{ ...warning, message: error.message }];
  }
}

/** Bundlers take the sources of a module's map for plain paths, from the module's folder. */
function mapBeside(path: string, map: SourceMap, inputs: readonly string[]): SourceMap {
  const names = new Map(
    inputs.map((input) => [asUrl(input), relative(dirname(path), input).replaceAll(sep, '/')]),
  );
  // Two sources of one name must have one text, throughout a bundle.
  names.set(UNMINIFIED_SOURCE, `${basename(path)}.unminified.js`);
  return { ...map, sources: map.sources.map((source) => names.get(source ?? '') ?? source) };
}
