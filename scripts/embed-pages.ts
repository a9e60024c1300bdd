// Builds explorer.html, which `reifold explore` fills, and playground.html. Each has its styles and scripts inside it.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { type BuildOptions, build } from 'esbuild';
import type { Example } from '../src/lab/playground/protocol.ts';

const root = fileURLToPath(new URL('../', import.meta.url));
const EXPLORER = 'src/lab/explorer/page';
const PLAYGROUND = 'src/lab/playground/page';

/** A title, then the program and the pass under examples/, and the pipeline. The playground opens with the first. */
const EXAMPLES = [
  ['Bags', 'bags.dart', 'passes/reciprocal.ts', 'O2'],
  ['A pass of your own', 'playground/fallback.dart', 'passes/sink.ts', 'O2, sink'],
  ['Checks that must stay', 'playground/covariance.dart', 'passes/reciprocal.ts', 'O2'],
  ['Another pipeline', 'playground/pairs.dart', 'passes/reciprocal.ts', 'simplify, dce'],
  ['Text IR', 'playground/divisions.rir', 'passes/reciprocal.ts', 'reciprocal, gvn'],
] as const;

/** The worker gives a pass the same modules as the command line does. */
const WORKER_ENTRY = `
  import { providedModules } from './src/cli/provided-modules.ts';
  import { jobsWith } from './src/lab/playground/job/index.ts';
  import { serve } from './src/lab/playground/sandbox/worker.ts';
  serve(jobsWith(providedModules));`;

const read = (path: string): string => readFileSync(join(root, path), 'utf8');
const gzipped = (text: string): string => gzipSync(text).toString('base64');

export async function embedPages(outdir: string): Promise<void> {
  const layoutWorker = gzipped(await bundle({ entryPoints: [`${EXPLORER}/layout-worker.ts`] }));
  const explorer = fillPage(EXPLORER, {
    styles: await bundle({ entryPoints: [`${EXPLORER}/styles/index.css`] }),
    'layout-worker': layoutWorker,
    main: await bundle({ entryPoints: [`${EXPLORER}/main.ts`] }),
  });
  writeFileSync(join(outdir, 'explorer.html'), explorer);
  writeFileSync(join(outdir, 'playground.html'), await playground(layoutWorker));
}

async function playground(layoutWorker: string): Promise<string> {
  const packages = new Set<string>();
  const [styles, main, frame, worker] = await Promise.all([
    bundle({ entryPoints: [`${PLAYGROUND}/styles.css`] }),
    bundle({ entryPoints: [`${PLAYGROUND}/main.ts`] }, packages),
    bundle({ entryPoints: ['src/lab/playground/sandbox/frame.ts'] }),
    // Messages to the author of a pass name the compiler's classes.
    bundle(
      { stdin: { contents: WORKER_ENTRY, resolveDir: root }, minify: false, minifyWhitespace: true },
      packages,
    ),
  ]);
  const examples = EXAMPLES.map(
    ([title, program, pass, pipeline]): Example => ({
      title,
      work: {
        language: program.endsWith('.rir') ? 'rir' : 'dart',
        program: read(`examples/${program}`),
        pipeline,
        pass: read(`examples/${pass}`),
      },
    }),
  );
  const hashes = [main, frame].map(
    (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  return fillPage(PLAYGROUND, {
    styles,
    examples: JSON.stringify(examples).replaceAll('<', '\\u003c'),
    'layout-worker': layoutWorker,
    'sandbox-frame': frame,
    'sandbox-worker': gzipped(worker),
    main,
    licences: [...packages].sort().map(licenceOf).join('\n'),
  }).replace('SCRIPT_HASHES', hashes.join(' '));
}

/** Adds the folders of the packages that it holds to `packages`. */
async function bundle(options: BuildOptions, packages?: Set<string>): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2023',
    alias: { esbuild: './src/cli/bundle/esbuild-in-browsers.ts' },
    define: { 'import.meta.url': 'location.href' },
    ...options,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) packages?.add(folder);
  }
  return outputFiles.map(({ text }) => text).join('');
}

function licenceOf(folder: string): string {
  const files = readdirSync(join(root, folder)).filter((name) => /^licen[cs]e/i.test(name));
  return [folder.replace(/.*node_modules\//, ''), ...files.map((name) => read(`${folder}/${name}`))].join(
    '\n',
  );
}

/** Each text goes into the element with its id. */
function fillPage(folder: string, texts: Readonly<Record<string, string>>): string {
  return read(`${folder}/index.html`)
    .replace('<!-- panes.html -->', () => read(`${EXPLORER}/panes.html`))
    .replace(/<(?:style|script) id="([\w-]+)"[^>]*>/g, (tag, id: string) => tag + (texts[id] ?? ''));
}
