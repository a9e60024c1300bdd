import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, workspace } from '../support/workspace.ts';

const { folder, reifold, file } = workspace();
const app = file('app.dart', "String greet() => 'hello';\nvoid main() { print(greet()); }\n");

/** A pass that makes `greet` return something else. */
const greeting = (name, text) => `import { definePass } from 'reifold';
export const pass = definePass({ name: '${name}', run(fn, cx) {
  if (fn.name !== 'greet') return;
  const end = fn.entry.terminator;
  cx.rewrite(end, 'a test', (edit) => edit.setInput(end, 0, cx.constants.primitive(${text})));
} });`;

const paths = ['', 'commonjs/', 'module/'].flatMap((home) =>
  ['ts', 'mts', 'js', 'mjs'].map((end) => `${home}a.${end}`),
);

test.each([...paths, 'a b/é.ts'])('%s loads', (path) => {
  file('module/package.json', '{ "type": "module" }');
  file('commonjs/package.json', '{ "type": "commonjs" }');
  file(path, greeting('mine', "'hi'"));
  expect(reifold('run', app, '--load', path, '--passes=mine,O2')).toMatchObject({
    stdout: 'hi\n',
    stderr: '',
  });
});

test('a file that a pass imports gets the same compiler', () => {
  file('inner.ts', greeting('mine', "'hi'"));
  const outer = file('outer.ts', "export { pass } from './inner';");
  expect(reifold('run', app, '--load', outer, '--passes=mine')).toMatchObject({ stdout: 'hi\n', stderr: '' });
});

const runs = (path) => reifold('run', app, '--load', path, '--passes=mine');

test('each file of a pass knows its own place', () => {
  file('place/words/word.txt', 'beside');
  file('place/words/legacy.cjs', "exports.name = require('node:path').basename(__filename);");
  file(
    'place/words/word.ts',
    `import { readFileSync } from 'node:fs';
     const { url, dirname } = import.meta;
     const paths = [new URL('word.txt', url), dirname + '/word.txt', new URL(import.meta.resolve('./word.txt'))];
     export const word = paths.map((path) => readFileSync(path, 'utf8')).join();`,
  );
  const imports = `import { word } from './words/word.js';
    const { name } = await import('./words/legacy.cjs');`;
  const text = "[word, name, import.meta.filename.split(/[\\\\/]/).at(-1)].join(' ')";
  expect(runs(file('place/pass.ts', imports + greeting('mine', text)))).toMatchObject({
    stdout: 'beside,beside,beside legacy.cjs pass.ts\n',
    stderr: '',
  });
});

test('a pass imports the packages beside it, which load as under Node', () => {
  file('uses/node_modules/old/index.js', "const name = './' + 'word.json'; exports.old = require(name);");
  file('uses/node_modules/old/word.json', '"old"');
  file('uses/node_modules/new/package.json', '{ "type": "module", "exports": { "import": "./new.js" } }');
  file('uses/node_modules/new/new.js', "export default 'new';");
  const imports = "import { old } from 'old'; import recent from 'new';";
  expect(runs(file('uses/pass.ts', imports + greeting('mine', 'old + recent')))).toMatchObject({
    stdout: 'oldnew\n',
    stderr: '',
  });
});

test('a package gets the running compiler too, though another is installed', () => {
  file('packaged/node_modules/reifold/index.js', "throw new Error('another copy');");
  file('packaged/node_modules/greeting/index.js', greeting('mine', "'hi'"));
  expect(runs(file('packaged/pass.ts', "export * from 'greeting';"))).toMatchObject({
    stdout: 'hi\n',
    stderr: '',
  });
});

test("a pass's own stacks show its files and lines", () => {
  file(
    'a b/trace é.ts',
    'type Unused = 1;\nexport const trace = (): string =>\n  new Error(import.meta.url).stack!;',
  );
  const pass = file('traces.ts', `import { trace } from './a b/trace é.ts';\n${greeting('mine', 'trace()')}`);
  expect(decodeURI(runs(pass).stdout)).toMatch(/at .*a b.trace é\.ts:3:3\)?\n.*traces\.ts:6:/);
});

test('passes lists every pass that a file exports', () => {
  file('two.ts', "export const a = { name: 'one', run() {} }, b = { name: 'two', runOnModule() {} }, c = 3;");
  expect(reifold('passes', '--load', 'two.ts').stdout).toMatch(/^one *\ntwo *\nO0/m);
});

test('a pass that is loaded but never run gets a warning', () => {
  expect(reifold('run', app, '--load', file('idle.ts', greeting('idle', "'hi'")))).toMatchObject({
    status: 0,
    stdout: 'hello\n',
    stderr: expect.stringContaining('add --passes=O2,idle'),
  });
});

test.each(['run', 'bisect'])('%s names a pass that throws, with the function and its own line', (command) => {
  file(
    'throws.ts',
    `import { definePass, type IrFunction } from 'reifold';
     interface Unused { field: number }
     export default definePass({ name: 'throws', run(fn: IrFunction) {
       if (fn.name === 'main') throw new Error('oops');
     } });`,
  );
  expect(reifold(command, app, '--load', 'throws.ts', '--passes=O1,throws')).toMatchObject({
    status: 70,
    stderr: expect.stringMatching(/^throws\.ts:4:\d+: error: the pass 'throws' failed in main: oops\n$/),
  });
});

test('a pass that breaks the IR is named, with the function and its own line', () => {
  file(
    'breaks.ts',
    `import { Call, definePass } from 'reifold';
     export default definePass({ name: 'breaks', run(fn, cx) {
       for (const call of fn.instructionsOf(Call))
         if (call.data.function.name === 'greet') cx.remove(call, 'though it is used');
     } });`,
  );
  expect(reifold('run', app, '--load', 'breaks.ts', '--passes=breaks,O2')).toMatchObject({
    status: 70,
    stderr: expect.stringMatching(/^breaks\.ts:4:\d+: error: the pass 'breaks' broke the IR:\n {2}in main/),
  });
});

test.each([
  ['absent.ts', undefined, /cannot read 'absent.ts'/],
  ['empty.ts', 'export const a = 1;', /exports no pass/],
  ['syntax.ts', 'const a = 1;\nconst = ;', /syntax\.ts:2:\d+/],
  ['syntax.mjs', 'const a = 1;\nconst = ;', /syntax\.mjs:2:\d+/],
  ['import.ts', "import { defineP } from 'reifold'; defineP();", /import\.ts:1:10.*"reifold".*"defineP"/],
  ['brace.ts', 'if (import.meta.url) {\n', /brace\.ts:2:1: .*end of file/],
  ['lost.ts', "\n/*é*/import './nowhere.ts';", /lost\.ts:2:13: .*nowhere/],
  ['package.ts', "import 'not-installed';", /package\.ts:1:8: .*not-installed/],
  ['async.ts', "export default { name: 'later', async run() {} };", /'later' is async/],
  ['top.ts', "\nthrow new Error('early');", /top\.ts:2:\d+.*early/],
])('%s is refused in words', (path, text, words) => {
  if (text) file(path, text);
  const { status, stderr } = reifold('run', app, '--load', path);
  expect([status, stderr]).toEqual([2, expect.stringMatching(words)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('--watch runs again when the program, the pass or its import changes, and outlives mistakes', async () => {
  const program = (text) => file('watched.dart', `String greet() => '';\nvoid main() { ${text} }`);
  const pass = (text) => file('watched.ts', `import { word } from './word.ts';\n${greeting('mine', text)}`);
  const word = (text) => file('word.ts', `export const word = '${text}';`);
  word('first');
  const args = ['run', program('print(greet());'), '--load', pass('word'), '--passes=mine', '--watch'];
  const child = spawn(process.execPath, [cli, ...args], { cwd: folder });
  onTestFinished(() => child.kill());
  let shown = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (shown += text));
  const shows = async (text) => {
    await vi.waitFor(() => expect(shown).toContain(text), { timeout: 30_000, interval: 100 });
    shown = '';
  };

  await shows('first\n');
  pass("word + '!'");
  await shows('first!\n');
  word('second');
  await shows('second!\n');
  program('print(absent);');
  await shows('watched.dart:2:21: error');
  program('print(greet().length);');
  await shows('7\n');
});
