// Builds dist/: the compiler as one script with its bytecode, and the small modules that load it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { embedExplorer } from './embed-explorer.ts';
import { embedLibrary } from './embed-library.ts';
import { embedRuntime } from './embed-runtime.ts';

const root = fileURLToPath(new URL('../', import.meta.url));
const WARM_UP = [
  'test/programs/apps-core/di_container.dart',
  'test/programs/apps-full/entity_components.dart',
];
const outdir = resolve(process.argv[2] ?? join(root, 'dist'));

embedLibrary();
await embedRuntime();

mkdirSync(outdir, { recursive: true });
const staging = mkdtempSync(join(outdir, 'staging-'));
try {
  await bundle();
  await embedExplorer(staging);
  finish();
  for (const name of readdirSync(staging)) renameSync(join(staging, name), join(outdir, name));
} finally {
  rmSync(staging, { recursive: true });
}

/** Leaves a source file out of a bundle, which finds it under another name. */
function apart(filter: RegExp, path: string): Plugin {
  return { name: path, setup: ({ onResolve }) => onResolve({ filter }, () => ({ path, external: true })) };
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
      plugins: [apart(/native-import\.ts$/, './native-import.cjs')],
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
    build({
      ...common,
      entryPoints: ['cli', 'load'].map((name) => `src/cli/bundle/${name}.ts`),
      format: 'esm',
      plugins: [apart(/^\.\/load\.ts$/, './load.js')],
    }),
    build({ ...common, entryPoints: { browser: 'src/index.ts' }, format: 'esm', platform: 'browser' }),
  ]);
}

/** Compiles two examples in a plain Node, so that the bytecode holds what a compilation runs, and lists the API. */
function finish(): void {
  writeFileSync(join(staging, 'compiler.bytecode'), '');
  writeFileSync(join(staging, 'package.json'), '{ "type": "module" }');
  const warmUp = `
    import { setFlagsFromString } from 'node:v8';
    import { writeFileSync } from 'node:fs';
    import { compiler, script } from './load.js';
    for (const path of ${JSON.stringify(WARM_UP.map((path) => join(root, path)))}) await compiler.main(['build', path, '-o', 'index.js']);
    for (const flag of ['--opt', '--turbo-inlining']) setFlagsFromString(flag);
    writeFileSync('compiler.bytecode', script.createCachedData());
    writeFileSync('index.js', \`import { compiler } from './load.js';\\n\\nexport const { \${Object.keys(compiler.api).join(', ')} } = compiler.api;\\n\`);`;
  execFileSync(process.execPath, ['--input-type=module'], {
    cwd: staging,
    input: warmUp,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  rmSync(join(staging, 'package.json'));
}
