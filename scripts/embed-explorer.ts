// Builds explorer.html, the page that `reifold explore` fills, with its styles and scripts inside it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const pathOf = (name: string): string =>
  fileURLToPath(new URL(`../src/lab/explorer/page/${name}`, import.meta.url));

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [pathOf(entry)],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2023',
    define: { 'import.meta.url': 'location.href' },
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** Each bundle goes into the element with its id. */
export async function embedExplorer(outdir: string): Promise<void> {
  const bundles = {
    styles: await bundle('styles/index.css'),
    'layout-worker': gzipSync(await bundle('layout-worker.ts')).toString('base64'),
    main: await bundle('main.ts'),
  };
  const read = (name: string): string => readFileSync(pathOf(name), 'utf8');
  let page = read('index.html').replace('<!-- panes.html -->', () => read('panes.html'));
  for (const [id, text] of Object.entries(bundles)) {
    page = page.replace(new RegExp(`<(?:style|script) id="${id}"[^>]*>`), (tag) => tag + text);
  }
  writeFileSync(join(outdir, 'explorer.html'), page);
}
