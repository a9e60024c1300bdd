// Bundles the command line and the API into dist/, where they share one copy of the compiler.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import writeFileAtomic from 'write-file-atomic';
import { embedLibrary } from './embed-library.ts';
import { embedRuntime } from './embed-runtime.ts';

const root = fileURLToPath(new URL('../', import.meta.url));
const outdir = process.argv[2] ?? join(root, 'dist');

embedLibrary();
await embedRuntime();

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', 'pass-hooks': 'src/cli/pass-hooks.ts' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['esbuild', 'tsx'],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
  },
  define: { __filename: 'import.meta.url' },
  write: false,
});

mkdirSync(outdir, { recursive: true });
for (const { path, text } of outputFiles) writeFileAtomic.sync(path, text, { mode: 0o755 });
const written = new Set(outputFiles.map(({ path }) => basename(path)));
for (const name of readdirSync(outdir))
  if (name.endsWith('.js') && !written.has(name)) rmSync(join(outdir, name));
