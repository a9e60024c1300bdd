import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, workspace } from '../support/workspace.ts';

const { folder, file, read } = workspace();
let projects = 0;

/** Starts `reifold ... --watch` in a new folder with these files. */
function watching(files, ...args) {
  const project = `project${projects++}`;
  const at = (name) => join(folder, project, name);
  const write = (name, text) => file(join(project, name), text);
  mkdirSync(at(''));
  for (const [name, text] of Object.entries(files)) write(name, text);
  const child = spawn(process.execPath, [cli, ...args, '--watch'], { cwd: at('') });
  onTestFinished(() => child.kill());
  let shown = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (shown += text));
  return {
    child,
    at,
    write,
    read: (name) => read(join(project, name)),
    remove: (name) => rmSync(at(name), { recursive: true }),
    async shows(text) {
      await vi.waitFor(() => expect(shown).toContain(text), { timeout: 30_000, interval: 20 });
      shown = '';
    },
  };
}

const run = ['run', 'app.dart', '-O0', '--interpret'];
const importing = (uri) => `import '${uri}';\nvoid main() { print(word); }`;
const word = (text) => `const word = '${text}';`;

test('it follows files that are replaced again and again, as by a checkout', async () => {
  const { write, remove, at, shows } = watching(
    { 'app.dart': importing('word.dart'), 'word.dart': word('0') },
    ...run,
  );
  await shows('0\n');
  for (const text of ['first', 'second', 'third']) {
    for (const name of ['app.dart', 'word.dart']) remove(name);
    write('app.dart', importing('word.dart'));
    write('word.dart', word(text));
    await shows(`${text}\n`);
  }
  write('saved', word('renamed'));
  renameSync(at('saved'), at('word.dart'));
  await shows('renamed\n');
});

test.each(['a/b/word.dart', 'a'])('it goes on after %s is deleted and written again', async (name) => {
  const files = { 'app.dart': importing('a/b/word.dart'), 'a/b/word.dart': word('first') };
  const { write, remove, shows } = watching(files, ...run);
  await shows('first\n');
  remove(name);
  await shows('error');
  for (const text of ['second', 'third']) {
    write('a/b/word.dart', word(text));
    await shows(`${text}\n`);
  }
});

test.skipIf(process.platform === 'win32')('it goes on after its own folder is made again', async () => {
  const { write, remove, shows } = watching({ 'app.dart': 'void main() { print(1); }' }, ...run);
  await shows('1\n');
  remove('');
  await shows('cannot read');
  write('app.dart', "void main() { print('again'); }");
  await shows('again\n');
});

test('it waits for an input and an import that do not exist yet', async () => {
  const { write, shows } = watching({}, ...run);
  await shows("cannot read 'app.dart'");
  write('app.dart', importing('later/word.dart'));
  await shows('app.dart:1:');
  write('later/word.dart', Buffer.from(word('é'), 'latin1'));
  await shows('UTF-8');
  write('later/word.dart', word('here'));
  await shows('here\n');
});

test('it follows a package configuration, from before there is one', async () => {
  const files = {
    'app.dart': importing('package:p/word.dart'),
    'a/word.dart': word('first'),
    'b/word.dart': word('second'),
  };
  const { write, shows } = watching(files, ...run);
  await shows('error');
  for (const [root, text] of Object.entries({ a: 'first', b: 'second' })) {
    const packages = [{ name: 'p', rootUri: `../${root}/` }];
    write('.dart_tool/package_config.json', JSON.stringify({ configVersion: 2, packages }));
    await shows(`${text}\n`);
  }
});

test('it sees a link turned, and a change that keeps the size and the date', async () => {
  const files = {
    'app.dart': importing('link/word.dart'),
    'a/word.dart': word('one'),
    'b/word.dart': word('two'),
  };
  const { write, remove, at, shows } = watching(files, ...run);
  symlinkSync('a', at('link'));
  await shows('one\n');
  utimesSync(at('b/word.dart'), 1000, 1000);
  remove('link');
  symlinkSync('b', at('link'));
  await shows('two\n');
  write('b/word.dart', word('six'));
  utimesSync(at('b/word.dart'), 1000, 1000);
  await shows('six\n');
});

test('it follows what a pass imports or tries to, through mistakes', async () => {
  const pass = (from) => `import { word } from '${from}';
    export default { name: 'say', runOnModule() { console.log(word); } };`;
  const files = { 'app.dart': 'void main() {}', 'say.ts': pass('./words/word') };
  const { write, remove, shows } = watching(
    files,
    'run',
    'app.dart',
    '--load=say.ts',
    '--passes=say',
    '--interpret',
  );
  await shows('cannot load say.ts:1:');
  write('words/word.ts', `export ${word('first')}`);
  await shows('first\n');
  write('words/word.ts', 'export const = ;');
  await shows('cannot load words/word.ts:1:');
  write('say.ts', pass('installed'));
  await shows('"installed"');
  write('node_modules/installed/index.js', "exports.word = 'second';");
  await shows('second\n');
  remove('say.ts');
  await shows("cannot read 'say.ts'");
  write('say.ts', pass('./words/word.ts'));
  write('words/word.ts', `export ${word('third')}`);
  await shows('third\n');
});

test('build writes its output again, and keeps it through a mistake', async () => {
  const files = { 'app.dart': importing('word.dart'), 'word.dart': word('first') };
  const { write, read, at, shows } = watching(files, 'build', 'app.dart', '-o', 'app.mjs');
  await shows('watching');
  const { ino } = statSync(at('app.mjs'));
  write('word.dart', 'const');
  await shows('error');
  expect(statSync(at('app.mjs')).ino).toBe(ino);
  write('word.dart', word('second'));
  await vi.waitFor(() => expect(read('app.mjs')).toContain('second'), { timeout: 30_000 });
});

test('it ends when nobody reads its output', async () => {
  const { child } = watching({ 'app.dart': 'void main() {}' }, 'opt', 'app.dart');
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('a watched program reads standard input', async () => {
  const program = "import 'dart:io'; main(List<String> words) => print('${stdin.readLineSync()} $words');";
  const { child, shows } = watching({ 'app.dart': program }, 'run', 'app.dart', '-O0', 'one');
  child.stdin.end('typed\n');
  await shows('typed [one]\n');
});
