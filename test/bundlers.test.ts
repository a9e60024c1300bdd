import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import * as esbuild from 'esbuild';
import forEsbuild from 'reifold/esbuild';
import forRollup from 'reifold/rollup';
import forVite from 'reifold/vite';
import { rollup } from 'rollup';
import * as vite from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { workspace } from './support/workspace.ts';

const { folder, file, read, run, tsc } = workspace();
let projects = 0;

const PARSER = `import 'package:signs/signs.dart';
int parse(String text, {int radix = 10}) {
  if (text == '') throw const String.fromEnvironment('complaint');
  return sign * int.parse(text, radix: radix);
}`;
const CONFIG = JSON.stringify({
  configVersion: 2,
  packages: [{ name: 'signs', rootUri: '../node_modules/signs', packageUri: 'lib/' }],
});
const SIGNS = 'node_modules/signs/lib/signs.dart';

function project(changes = {}) {
  const name = `café ${projects++}`;
  const write = (path, text) => file(join(name, path), text);
  const files = {
    'main.js': `import { parse } from './my parser.dart';
      console.log(parse('ff', { radix: 16 }));
      try { parse(''); } catch (error) { console.log(error.message); }`,
    'my parser.dart': PARSER,
    '.dart_tool/package_config.json': CONFIG,
    [SIGNS]: 'const sign = -1;',
    ...changes,
  };
  for (const [path, text] of Object.entries(files)) if (text !== undefined) write(path, text);
  const root = realpathSync(join(folder, name));
  return { root, write, at: (path) => join(root, path), read: (path) => read(join(name, path)) };
}

const viteConfig = (root, options) => ({
  root,
  configFile: false,
  logLevel: 'silent',
  plugins: [forVite(options)],
  build: { outDir: 'out', sourcemap: true, lib: { entry: 'main.js', formats: ['es'], fileName: 'main' } },
});

/** Each writes `out/main.mjs` and its map. */
const bundlers = {
  vite: (root, options) => vite.build(viteConfig(root, options)),
  async rollup(root, options, onwarn = () => {}) {
    const bundle = await rollup({ input: join(root, 'main.js'), plugins: [forRollup(options)], onwarn });
    await bundle.write({ file: join(root, 'out/main.mjs'), sourcemap: true });
    return bundle;
  },
  esbuild: (root, options) =>
    esbuild.build({
      absWorkingDir: root,
      entryPoints: ['main.js'],
      outfile: 'out/main.mjs',
      bundle: true,
      sourcemap: true,
      logLevel: 'silent',
      plugins: [forEsbuild(options)],
    }),
};

test.each(Object.keys(bundlers))('%s bundles a library with a package, and maps it', async (name) => {
  const { root, at, read } = project();
  await bundlers[name](root, { environment: { complaint: 'no text' } });
  expect(run(process.execPath, at('out/main.mjs')).stdout).toBe('-255\nno text\n');

  const lines = read('out/main.mjs').split('\n');
  const index = lines.findIndex((line) => line.includes('"no text"'));
  const place = { line: index + 1, column: lines[index].indexOf('"no text"') };
  const { source, line } = originalPositionFor(new TraceMap(read('out/main.mjs.map')), place);
  expect([decodeURI(source), line]).toEqual(['../my parser.dart', 3]);
});

test('two minified modules of one folder share a map', async () => {
  const { root, at } = project({
    'main.js': "import './a.dart'; import './b.dart';",
    'a.dart': "main() => print(['a']);",
    'b.dart': "main() => print({'b'});",
  });
  await bundlers.rollup(root, { minify: true, pipeline: 'O0' });
  expect(run(process.execPath, at('out/main.mjs')).stdout).toBe('[a]\n{b}\n');
});

describe('errors', () => {
  const wrong = {
    'my parser.dart': "export 'lib/signs.dart';",
    'lib/signs.dart': "// one\r\nconst word = 'é😀'; const int sign = word;\r\nconst int other = '';",
  };
  const text = "a 'String' can't be assigned where an 'int' is expected";

  test.each(['rollup', 'vite'])('%s has the place of the first, and shows all', async (name) => {
    const { root, at } = project(wrong);
    const error = await bundlers[name](root).catch((error) => error);
    expect(error).toMatchObject({
      plugin: 'reifold',
      loc: { file: at('lib/signs.dart'), line: 2, column: 37 },
    });
    expect(error.message).toContain(text);
    expect(error.frame).toMatch(/2 \| const word[\s\S]*signs\.dart:3:19: error/);
  });

  test('esbuild has each, with columns in bytes', async () => {
    const { errors } = await bundlers.esbuild(project(wrong).root).catch((error) => error);
    expect(errors).toMatchObject([
      { text, location: { file: 'lib/signs.dart', line: 2, column: 40, length: 4 } },
      { text, location: { line: 3, lineText: "const int other = '';" } },
    ]);
  });

  test.each([
    [{ 'my parser.dart': Buffer.from('\ufeffint a;', 'utf16le') }, {}, 'it looks like UTF-16'],
    [{ [SIGNS]: Buffer.from([47, 47, 0xe9]) }, {}, 'is not UTF-8'],
    [{}, { pipeline: 'O3' }, "there is no pass 'O3'"],
  ])('bad input is named: %#', async (files, options, message) => {
    await expect(bundlers.rollup(project(files).root, options)).rejects.toThrow(message);
  });
});

describe('types', () => {
  test('TypeScript checks calls against them', async () => {
    const compilerOptions = { strict: true, noEmit: true, types: [], allowArbitraryExtensions: true };
    const { root } = project({
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'use.ts': `import { parse } from './my parser.dart';
        export const value: number = parse('1', { radix: 2 });
        // @ts-expect-error
        parse(1);`,
    });
    await bundlers.esbuild(root, { pipeline: 'O0' });
    expect(tsc('-p', root)).toMatchObject({ stdout: '', status: 0 });
  });

  test("a file of the user's own stays, and none is written unasked or in a dependency", async () => {
    const { root, at, read } = project({
      'main.js': "import './a.dart'; import './b.dart'; import './node_modules/c.dart';",
      'a.d.dart.ts': '// mine',
      ...Object.fromEntries(['a', 'b', 'node_modules/c'].map((name) => [`${name}.dart`, 'void f() {}'])),
    });
    const written = () => ['b', 'node_modules/c'].filter((name) => existsSync(at(`${name}.d.dart.ts`)));
    await bundlers.rollup(root, { declarations: false, pipeline: 'O0' });
    expect(written()).toEqual([]);

    const warnings = [];
    await bundlers.rollup(root, { pipeline: 'O0' }, ({ message }) => warnings.push(message));
    expect([written(), read('a.d.dart.ts')]).toEqual([['b'], '// mine']);
    expect(warnings.join()).toContain('a.d.dart.ts');
  });
});

describe('watching', () => {
  const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
  const speaking = { 'my parser.dart': "import 'a/b/word.dart'; String parse() => word;" };
  const word = (text) => `const word = '${text}';`;

  test('Rollup is told of what was read, and of what was looked for', async () => {
    const { root, at } = project();
    const { watchFiles } = await bundlers.rollup(root, { pipeline: 'O0' });
    expect(watchFiles).toEqual(expect.arrayContaining([SIGNS, '.dart_tool/package_config.json'].map(at)));

    const broken = project(speaking);
    const error = await bundlers.rollup(broken.root).catch((error) => error);
    expect(error.watchFiles).toContain(broken.at('a/b/word.dart'));
  });

  test('a rebuild compiles only if an input has changed', async () => {
    const { root, write } = project({ ...speaking, 'a/b/word.dart': word('first') });
    let compilations = 0;
    const counter = { name: 'count', summary: 'Counts.', runOnModule: () => void compilations++ };
    const context = await esbuild.context({
      entryPoints: [join(root, 'main.js')],
      bundle: true,
      write: false,
      plugins: [forEsbuild({ passes: [counter], pipeline: 'count' })],
    });
    onTestFinished(() => context.dispose());
    const rebuilt = async () => [(await context.rebuild()).outputFiles[0].text, compilations];
    await rebuilt();
    expect(await rebuilt()).toEqual([expect.stringContaining('"first"'), 1]);
    write('a/b/word.dart', word('second'));
    expect(await rebuilt()).toEqual([expect.stringContaining('"second"'), 2]);
  });

  test("Vite's server follows an import from before it exists, and through a mistake", async () => {
    const { root, write } = project(speaking);
    const config = viteConfig(root, { pipeline: 'O0' });
    const server = await vite.createServer({ ...config, server: { middlewareMode: true, ws: false } });
    onTestFinished(() => server.close());
    const served = async (query = '') => (await server.transformRequest(`/my parser.dart${query}`)).code;
    await expect(served()).rejects.toThrow("can't read the file");
    for (const text of ['first', 'second']) {
      write('a/b/word.dart', word(text));
      await eventually(async () => expect(await served()).toContain(`"${text}"`));
      write('a/b/word.dart', 'const word = ;');
      await eventually(() => expect(served()).rejects.toThrow('expected'));
    }
    expect(await served('?raw')).toContain('String parse()');
  });

  test("Vite's build follows a file in a folder that is not there yet", async () => {
    const { root, write, read } = project(speaking);
    const config = viteConfig(root, { pipeline: 'O0' });
    const watcher = await vite.build({ ...config, build: { ...config.build, watch: {} } });
    onTestFinished(() => watcher.close());
    await new Promise((resolve) => watcher.on('event', ({ code }) => code === 'ERROR' && resolve()));
    write('a/b/word.dart', word('later'));
    await eventually(() => expect(read('out/main.mjs')).toContain('"later"'));
  });
});
