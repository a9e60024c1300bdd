/**
 * Makes one ES module of a pass and its own files, which any version of Node imports without loader hooks.
 * Installed packages stay outside it, for Node to load, unless they need the compiler too.
 */
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, extname, isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type BuildOptions, build, type Loader, type OnResolveArgs, type Plugin, transform } from 'esbuild';
import { memoized } from '../../support/memoized.ts';
import { noteInput, noteSought } from '../inputs.ts';
import { providedModules } from '../provided-modules.ts';

const EXTENSIONS = ['.ts', '.mts', '.js', '.mjs', '.json'];

const likeNode = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: `node${process.versions.node}`,
  conditions: [],
  mainFields: ['main'],
  resolveExtensions: EXTENSIONS,
  write: false,
  logLevel: 'silent',
} satisfies BuildOptions;

/** The module's default export holds the exports of the file. A mistake is thrown as esbuild's `BuildFailure`. */
export async function bundlePass(path: string): Promise<{ code: string; map: string }> {
  const file = JSON.stringify(resolve(path));
  const { outputFiles } = await build({
    ...likeNode,
    stdin: {
      contents: `import * as all from ${file}; export default all;`,
      resolveDir: process.cwd(),
      sourcefile: 'reifold:loader',
    },
    plugins: [provideModules, resolveImports, locateFiles],
    define: { 'import.meta': '__meta', __dirname: '__meta.dirname', __filename: '__meta.filename' },
    banner: { js: `const require = (await import('node:module')).createRequire(${file});` },
    keepNames: true,
    ignoreAnnotations: true,
    outfile: 'bundled-pass.mjs',
    // The copy inside the module is for debuggers.
    sourcemap: 'both',
    sourcesContent: false,
    sourceRoot: pathToFileURL(join(process.cwd(), sep)).href,
  });
  const [map = '', code = ''] = outputFiles.map(({ text }) => text);
  return { code, map };
}

/** Each export is named, so that esbuild reports a misspelt import at its place. */
const provideModules: Plugin = {
  name: 'provide-modules',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ path, namespace }) => {
      if (namespace === 'provided') return { path, external: true };
      return Object.hasOwn(providedModules, path) ? { path, namespace: 'provided' } : undefined;
    });
    onLoad({ filter: /./, namespace: 'provided' }, ({ path }) => ({
      contents: [
        `import { compiler } from ${JSON.stringify(new URL('load.js', import.meta.url))};`,
        `const all = compiler.provided().providedModules[${JSON.stringify(path)}];`,
        ...Object.keys(providedModules[path] ?? {}).map(
          (name) => `const $${name} = all.${name}; export { $${name} as ${name} };`,
        ),
      ].join('\n'),
    }));
  },
};

/** Gives `import.meta`, `__dirname` and `__filename` the values that they have in each file on its own. */
const locateFiles: Plugin = {
  name: 'locate-files',
  setup({ onLoad }) {
    onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
      noteInput(path);
      if (!/\.[cm]?[jt]s$/.test(path)) return undefined;
      const text = readFileSync(path, 'utf8');
      const loader: Loader = path.endsWith('ts') ? 'ts' : 'js';
      if (!/import\s*\.\s*meta|__dirname|__filename/.test(text)) return undefined;
      // At the end, the import moves no position. It would only obscure a mistake of syntax, such as a lost brace.
      const contents = `${text}\nimport __meta from 'reifold:meta';`;
      return transform(text, { loader }).then(
        () => ({ contents, loader }),
        () => undefined,
      );
    });
    onLoad({ filter: /./, namespace: 'meta' }, ({ path }) => ({
      contents: `
        import { createRequire, isBuiltin } from 'node:module';
        import { pathToFileURL } from 'node:url';
        const place = ${JSON.stringify({ url: pathToFileURL(path), filename: path, dirname: dirname(path) })};
        const resolve = (name) => /^[./]|:/.test(name) ? new URL(name, place.url).href
          : isBuiltin(name) ? 'node:' + name : pathToFileURL(createRequire(place.url).resolve(name)).href;
        export default { ...place, resolve };`,
    }));
  },
};

/** Decides what is left to Node, which gets an absolute path: the bundle has no folder to search from. */
const resolveImports: Plugin = {
  name: 'resolve-imports',
  setup({ onResolve, resolve: resolveAsUsual }) {
    const isBundled = new Map<string, Promise<boolean>>();
    onResolve({ filter: /./ }, async (request) => {
      const { kind, importer, resolveDir, pluginData } = request;
      if (pluginData === resolveImports || isBuiltin(request.path)) return undefined;
      if (request.path === 'reifold:meta') return { path: importer, namespace: 'meta' };
      const path = request.path.startsWith('file:') ? fileURLToPath(request.path) : request.path;
      for (const candidate of candidatesFor({ ...request, path })) noteSought(candidate);
      const found = await resolveAsUsual(path, { kind, importer, resolveDir, pluginData: resolveImports });
      if (found.errors.length > 0 || found.external) return undefined;
      noteInput(found.path);
      const isPackage = !isFilePath(path) && found.path.split(sep).includes('node_modules');
      const staysOutside = isPackage
        ? !(await memoized(isBundled, found.path, () => needsBundling(found.path)))
        : extname(found.path) === '.node';
      if (!staysOutside) return { path: found.path };
      return {
        path: kind.startsWith('require') ? found.path : pathToFileURL(found.path).href,
        external: true,
      };
    });
  },
};

/** Whether the file of a package leads to the compiler, to TypeScript, or is JSON, which Node imports only with an attribute. */
async function needsBundling(path: string): Promise<boolean> {
  const survey = build({ ...likeNode, entryPoints: [path], external: ['reifold', '*.node'], metafile: true });
  // What esbuild cannot follow, Node may still load.
  const inputs = Object.entries((await survey.catch(() => undefined))?.metafile.inputs ?? {});
  return (
    extname(path) === '.json' ||
    inputs.some(
      ([name, { imports }]) =>
        /\.[cm]?ts$/.test(name) || imports.some((each) => /^reifold(\/|$)/.test(each.path)),
    )
  );
}

/** The files whose coming or going may change what an import means. esbuild does not tell where it looked. */
function candidatesFor({ path, resolveDir }: OnResolveArgs): string[] {
  const folders = [resolveDir];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  const inEachFolder = (name: string): string[] => folders.map((folder) => join(folder, name));
  const bases = isFilePath(path) ? [resolve(resolveDir, path)] : inEachFolder(join('node_modules', path));
  return [
    ...['package.json', 'tsconfig.json'].flatMap(inEachFolder),
    ...bases.flatMap((base) => [
      base,
      base.replace(/js$/, 'ts'),
      join(base, 'package.json'),
      ...EXTENSIONS.flatMap((extension) => [base + extension, join(base, `index${extension}`)]),
    ]),
  ];
}

function isFilePath(specifier: string): boolean {
  return specifier.startsWith('.') || isAbsolute(specifier);
}
