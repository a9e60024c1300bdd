import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import { emitJavaScript } from '../../src/backend/index.ts';
import { loadModule } from '../../src/driver/load.ts';
import { optimize } from '../../src/driver/optimize.ts';
import { virtualHost } from '../../src/lab/running/virtual-host.ts';
import { builtInPasses } from '../../src/passes/pipelines/built-in.ts';
import { parsePipeline } from '../../src/passes/pipelines/syntax.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { formatLocation, SourceFile } from '../../src/support/source.ts';

export const root = fileURLToPath(new URL('../../', import.meta.url));

export const read = (path) => readFileSync(path, 'utf8');

/** Each is a file, or a folder with a `main.dart`. */
export function programsIn(folder) {
  const path = join(root, 'test/programs', folder);
  return readdirSync(path)
    .map((name) => (name.includes('.') ? name : `${name}/main.dart`))
    .filter((name) => name.endsWith('.dart') && existsSync(join(path, name)))
    .map((name) => ({ name: `${folder}/${name}`, path: join(path, name) }));
}

function readFile(path) {
  try {
    return read(path);
  } catch {
    return undefined;
  }
}

/** The module after the passes, verified after each. Throws if the text has errors. */
export function compile(text, { path = 'main.dart', passes = 'O2', ...options } = {}) {
  const diagnostics = new Diagnostics();
  const module = loadModule(new SourceFile(path, text), { readFile, ...options }, diagnostics);
  if (!module) {
    throw new Error(
      diagnostics
        .sorted()
        .map(({ span, message }) => `${span && formatLocation(span)}: ${message}`)
        .join('\n'),
    );
  }
  return optimized(module, passes);
}

export function optimized(module, passes) {
  optimize(module, parsePipeline(passes, builtInPasses), { verify: true });
  return module;
}

/** What the module's JavaScript prints. An uncaught exception is thrown here. */
export const outputOf = (module) => outputOfCode(emitJavaScript(module).code);

export function outputOfCode(code) {
  let output = '';
  const console = {
    log(line) {
      output += `${line}\n`;
    },
    error(text) {
      throw new Error(`uncaught after ${JSON.stringify(output)}: ${text}`);
    },
  };
  const { globals, finish } = virtualHost();
  runInThisContext(`(console, ${Object.keys(globals)}) => { 'use strict'; ${code}\n}`)(
    console,
    ...Object.values(globals),
  );
  finish();
  return output;
}

export const run = (text, options) => outputOf(compile(text, options));
