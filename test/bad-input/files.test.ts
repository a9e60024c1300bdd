import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderDiagnostic } from '../../src/cli/terminal/diagnostics.ts';
import { lower, parseIr, SourceFile } from '../../src/index.ts';
import { cli, workspace } from '../support/workspace.ts';

const { folder, file, read, reifold } = workspace();
const refused = (words) => ({ status: 2, stderr: expect.stringContaining(words) });

const library = file('library.dart', 'const one = 1;');
const app = file('app.dart', "import 'library.dart';\nvoid main() { print(one); }");

test.each([
  ['Latin-1', Buffer.from("\r\nconst one = 'é';", 'latin1'), 'the text at line 2, column 14 is not UTF-8'],
  ['UTF-16', Buffer.from('\ufeffconst one = 1;', 'utf16le'), 'it looks like UTF-16'],
  ['UTF-16 without a mark', Buffer.from('const one = 1;', 'utf16le').swap16(), 'it looks like UTF-16'],
])('an imported file in %s is refused', (_name, bytes, words) => {
  const importer = file('importer.dart', `import '${file('encoded.dart', bytes)}';`);
  expect(reifold('check', importer)).toMatchObject(refused(`'encoded.dart': ${words}; save it as UTF-8`));
});

test.each([
  [lower, "\ufeffvar a = '😀';\r\n\tvar b = ['é😀', c];", 2, 17],
  [lower, '\ufeffvar a = c;', 1, 9],
  [lower, 'var a;\rvar b = c;', 2, 9],
  [parseIr, '\ufeffrir 1\r\n\tconst @a = list<String>["é😀", @c]', 2, 32],
])('a column counts characters (%#)', (load, text, line, column) => {
  expect(load(text).diagnostics).toMatchObject([{ location: { line, column } }]);
});

test('the mark stands under its text, past tabs, accents and wide characters', () => {
  const source = new SourceFile('a.dart', '\t"e\u0301😀字" bad\r\n');
  const span = source.span(source.text.indexOf('bad'), source.text.length - 2);
  expect(renderDiagnostic({ severity: 'error', message: 'no', span })).toBe(
    'a.dart:1:9: error: no\n  1 |  "e\u0301😀字" bad\n    |          ^^^',
  );
});

test('test --update keeps the byte-order mark and the line ends', () => {
  const head = '\ufeff// passes: dce\r\nvoid main() { print("é"); }\r\n// output:';
  expect(reifold('test', '--update', file('saved.dart', head)).status).toBe(0);
  expect(read('saved.dart')).toBe(`${head}\r\n// é\r\n`);
});

test('a file past the limit on size is refused, and one at the limit is not', () => {
  const padded = (length) => 'void main() {}'.padEnd(length);
  expect(lower(padded(16_000_000)).ok).toBe(true);
  expect(lower(padded(16_000_001)).diagnostics).toMatchObject([
    { id: 'size-limit', message: expect.stringContaining('16 million characters') },
  ]);
  expect(parseIr(padded(128_000_001)).diagnostics).toMatchObject([{ id: 'size-limit' }]);
});

test('no output replaces an imported file, under any name', () => {
  symlinkSync(library, join(folder, 'soft'));
  linkSync(join(folder, library), join(folder, 'hard'));
  for (const [command, output] of [
    ['build', library],
    ['opt', 'soft'],
    ['explore', 'hard'],
  ]) {
    expect(reifold(command, app, '-o', output)).toMatchObject(refused(`it is also the input '${library}'`));
  }
  expect(read(library)).toBe('const one = 1;');
});

test('no output replaces what a loaded pass imports', () => {
  const helper = file('name.mjs', "export const name = 'idle';");
  const pass = file('idle.mjs', "import { name } from './name.mjs'; export default { name, run() {} };");
  expect(reifold('build', app, '--load', pass, '-o', helper)).toMatchObject(refused('it is also the input'));
});

test.each([[['check', '.']], [['build', app, '-o', '.']]])('%j names a directory', (args) => {
  expect(reifold(...args)).toMatchObject(refused("'.': it is a directory"));
});

test('with both pipes closed, the exit status still tells of an error', async () => {
  const child = spawn(process.execPath, [cli, 'test', file('wrong.dart', 'int')], { cwd: folder });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([1, null]);
});
