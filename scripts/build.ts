// Builds dist/: the compiler as one script with its bytecode, and the small modules that load it.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { embedLibrary } from './embed-library.ts';
import { embedPages } from './embed-pages.ts';
import { embedRuntime } from './embed-runtime.ts';

const root = fileURLToPath(new URL('../', import.meta.url));
const WARM_UP = [
  'test/programs/apps-core/di_container.dart',
  'test/programs/apps-full/entity_components.dart',
];
const ENTRY_POINTS = [
  ['reifold', 'index.js'],
  ['reifold/passes', 'passes.js'],
];
const BUNDLERS = ['Vite', 'Rollup', 'Esbuild'];
const outdir = resolve(process.argv[2] ?? join(root, 'dist'));

embedLibrary();
await embedRuntime();

mkdirSync(outdir, { recursive: true });
const staging = mkdtempSync(join(outdir, 'staging-'));
try {
  await bundle();
  await embedPages(staging);
  keepPassSources();
  writePlugins();
  finish();
  const made = readdirSync(staging);
  for (const name of made) renameSync(join(staging, name), join(outdir, name));
  for (const name of readdirSync(outdir))
    if (name.endsWith('.bytecode') && !made.includes(name)) rmSync(join(outdir, name));
} finally {
  rmSync(staging, { recursive: true });
}

/** Leaves a source file out of a bundle, which finds it under another name. */
function apart(filter: RegExp, path: string): Plugin {
  return { name: path, setup: ({ onResolve }) => onResolve({ filter }, () => ({ path, external: true })) };
}

/** Gives the driver this file of src/cli/bundle for esbuild. */
function minifier(name: string): Plugin {
  const path = join(root, 'src/cli/bundle', name);
  const driver = join(root, 'src/driver');
  return {
    name,
    setup: ({ onResolve }) =>
      onResolve({ filter: /^esbuild$/ }, ({ resolveDir }) => (resolveDir === driver ? { path } : undefined)),
  };
}

/** Under Node, the explorer's page and the precompiled library are read from beside the compiler. */
function filesBeside(): Plugin {
  return {
    name: 'files-beside',
    setup: ({ onResolve }) =>
      onResolve({ filter: /\/(empty-page|precompiled)\.ts$/ }, ({ path }) => ({
        path: join(root, 'src/cli/bundle', basename(path)),
      })),
  };
}

async function bundle(): Promise<void> {
  const common: BuildOptions = {
    absWorkingDir: root,
    outdir: staging,
    bundle: true,
    platform: 'node',
    target: 'node20',
  };
  await Promise.all([
    build({
      ...common,
      entryPoints: { compiler: 'src/cli/bundle/contents.ts' },
      format: 'cjs',
      external: ['esbuild'],
      plugins: [
        apart(/native-import\.ts$/, './native-import.cjs'),
        minifier('esbuild-on-demand.ts'),
        filesBeside(),
      ],
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': '__filename' },
      banner: { js: "(function (require, __filename) { 'use strict'; const module = {};" },
      footer: { js: 'return module.exports; })' },
    }),
    build({
      ...common,
      entryPoints: ['src/cli/native-import.ts'],
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
    }),
    // One file serves both entry points, which must share their classes and ops.
    build({
      ...common,
      stdin: {
        contents: "export * from './index.ts'; export * from './passes/index.ts';",
        resolveDir: join(root, 'src'),
      },
      outdir: undefined,
      outfile: join(staging, 'browser.js'),
      format: 'esm',
      platform: 'browser',
      plugins: [minifier('esbuild-in-browsers.ts')],
    }),
  ]);
  const hash = createHash('sha256').update(readFileSync(join(staging, 'compiler.js')));
  await build({
    ...common,
    entryPoints: ['bytecode', 'cli', 'load', 'worker'].map((name) => `src/cli/bundle/${name}.ts`),
    format: 'esm',
    define: { COMPILER_HASH: JSON.stringify(hash.digest('hex').slice(0, 16)) },
    plugins: [apart(/^\.\/load\.ts$/, './load.js'), apart(/^\.\/bytecode\.ts$/, './bytecode.js')],
  });
}

/** For `new-pass --from`. */
function keepPassSources(): void {
  const folder = join(root, 'src/passes/built-in');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.ts'),
  );
  const sources = paths
    .sort()
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]);
  writeFileSync(join(staging, 'pass-sources.json'), JSON.stringify(sources));
}

/** `reifold/vite` and its kin. The types of each name only its own bundler, which its user has installed. */
function writePlugins(): void {
  for (const bundler of BUNDLERS) {
    const name = bundler.toLowerCase();
    const code = `import { create${bundler}Plugin } from 'unplugin';
import { compiler } from './load.js';

export default create${bundler}Plugin(compiler.plugin().createPlugin);
`;
    const types = `import type { Plugin } from '${name}';
import type { PluginOptions } from './types/cli/plugin/options.js';

export type { PluginOptions };
export default function reifold(options?: PluginOptions): Plugin;
`;
    writeFileSync(join(staging, `${name}.js`), code);
    writeFileSync(join(staging, `${name}.d.ts`), types);
  }
}

/** In a plain Node, precompiles the library, makes the bytecode and lists the API. */
function finish(): void {
  for (const path of WARM_UP) copyFileSync(join(root, path), join(staging, basename(path)));
  writeFileSync(join(staging, 'package.json'), '{ "type": "module" }');
  const warmUp = `
    import { writeFileSync } from 'node:fs';
    import { warmUp } from './bytecode.js';
    import { bytecodePlaces, compiler } from './load.js';
    await warmUp(bytecodePlaces[0]);
    for (const [name, file] of ${JSON.stringify(ENTRY_POINTS)}) {
      const names = Object.keys(compiler.provided().providedModules[name]).join(', ');
      writeFileSync(file, \`import { compiler } from './load.js';\\n\\nexport const { \${names} } = compiler.provided().providedModules['\${name}'];\\n\`);
    }`;
  // A process of its own, or the bytecode would hold the code that only this step runs.
  const precompile = `
    import { writeFileSync } from 'node:fs';
    import { compiler } from './load.js';
    writeFileSync('library.jsonl', compiler.precompiledLibraryText());`;
  for (const input of [precompile, warmUp]) {
    execFileSync(process.execPath, ['--input-type=module'], {
      cwd: staging,
      input,
      stdio: ['pipe', 'inherit', 'inherit'],
    });
  }
  rmSync(join(staging, 'package.json'));
}
