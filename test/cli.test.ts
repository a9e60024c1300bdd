import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { read, root } from './support/compile.ts';

const folder = mkdtempSync(join(tmpdir(), 'reifold-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
const reifold = (...args) => node(join(root, 'dist/cli.js'), ...args);

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

const hello = file('hello.dart', "void main() { print('hello'); }");
const broken = file('broken.dart', "void main() {\n  int a = 'one';\n  print(b);\n}\n");

test('run compiles and runs', () => {
  expect(reifold('run', hello)).toMatchObject({ status: 0, stdout: 'hello\n', stderr: '' });
});

test('a file with a byte-order mark, CRLF and accents runs like a clean one', () => {
  const saved = file('saved é.dart', "\ufeffvoid main() {\r\n  print('''é\r\nü''');\r\n}");
  expect(reifold('run', saved).stdout).toBe('é\nü\n');
});

test('an uncaught exception prints itself and a trace, and ends with status 1', () => {
  const { status, stdout, stderr } = reifold(
    'run',
    file('throws.dart', "void main() { print(1); throw StateError('no'); }"),
  );
  expect([status, stdout]).toEqual([1, '1\n']);
  expect(stderr).toMatch(/Bad state: no\n[\s\S]*main/);
});

test('run passes the definitions to the compiler, and what follows -- to main', () => {
  const path = file(
    'surroundings.dart',
    `void main(List<String> arguments) {
      print([arguments, const String.fromEnvironment('a'), const int.fromEnvironment('n', defaultValue: 7)]);
    }`,
  );
  expect(reifold('run', path, '-Da=b=c', '-Dn=0x10', '--', '-O0', 'x').stdout).toBe('[[-O0, x], b=c, 16]\n');
  expect(reifold('run', '--interpret', path, '-Dn=1.5', '--', 'y').stdout).toBe('[[y], , 7]\n');
  expect(reifold('check', path, '-Da').stderr).toContain('-Dname=value');
});

test.each([
  ['a stack overflow', 'int f(int n) => f(n + 1) + 1; void main() { print(f(0)); }', 'Stack Overflow'],
  ['a toString that throws', "class E { toString() => throw 'x'; } void main() { throw E(); }", ''],
])("%s is the program's exception, not the compiler's fault", (_name, source, text) => {
  expect(reifold('run', file('fails.dart', source))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Unhandled exception:\n${text}`),
  });
});

test('a print on a nearly full stack is not lost', () => {
  const source = `void f() { try { f(); } on StackOverflowError { print('deep'); } }
    void main() { f(); print('end'); }`;
  expect(reifold('run', file('deep.dart', source)).stdout).toMatch(/deep\nend\n$/);
});

test.each(['-O2', '--interpret'])('run %s stops when its reader has gone', async (flag) => {
  const endless = file('endless.dart', "void main() { while (true) print('y'); }");
  const child = spawn(process.execPath, [join(root, 'dist/cli.js'), 'run', endless, flag], { cwd: folder });
  onTestFinished(() => child.kill());
  // The pipe is full by the time that it is closed.
  child.stdout.once('readable', () => setTimeout(() => child.stdout.destroy(), 300));
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test.runIf(existsSync('/dev/full'))('a full disk is a file that cannot be written', () => {
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  const { status, stderr } = spawnSync(process.execPath, [join(root, 'dist/cli.js'), 'passes'], { stdio });
  expect([status, `${stderr}`]).toEqual([2, expect.stringContaining('no space left on device')]);
});

test('an unseen character in IR is named by its number', () => {
  expect(reifold('check', file('binary.rir', '\x7fELF')).stderr).toContain('found the character U+007F');
});

test('an assert fails only under --enable-asserts', () => {
  const asserts = file('asserts.dart', "void main() { assert(1 > 2, 'order'); }");
  expect(reifold('run', asserts).status).toBe(0);
  expect(reifold('run', asserts, '--enable-asserts')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('order'),
  });
});

test('hello builds to a small module that node runs', () => {
  expect(reifold('build', hello, '-o', 'hello.mjs').status).toBe(0);
  expect(read(join(folder, 'hello.mjs')).length).toBeLessThan(1024);
  expect(node('hello.mjs').stdout).toBe('hello\n');
});

test('--minify keeps the names of types', () => {
  reifold('build', join(root, 'examples/bags.dart'), '--minify', '-o', 'bags.mjs');
  expect(node('bags.mjs').stdout).toBe('_LinkedBag<List<int>>\ntrue\ntrue\n');
});

test('a failed build leaves the earlier output whole', () => {
  expect(reifold('build', broken, '-o', file('kept.mjs', 'earlier')).status).toBe(1);
  expect(read(join(folder, 'kept.mjs'))).toBe('earlier');
});

test('the input is never overwritten', () => {
  expect(reifold('build', hello, '-o', `./${hello}`).status).toBe(2);
  expect(read(join(folder, hello))).toContain('void main');
});

test('check reports every error, with its place and excerpt', () => {
  const { status, stdout, stderr } = reifold('check', hello, broken);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr.match(/^broken\.dart:\d+:\d+: error/gm)).toEqual([
    'broken.dart:2:11: error',
    'broken.dart:3:9: error',
  ]);
  expect(stderr).toContain("  2 |   int a = 'one';\n    |           ^^^^^\n");
});

test('opt writes IR that run takes', () => {
  expect(reifold('opt', hello, '--passes=', '-o', 'hello.rir').status).toBe(0);
  expect(reifold('run', 'hello.rir', '--verify').stdout).toBe('hello\n');
});

test('hand-written IR is linked against the library', () => {
  const linked = file('linked.rir', 'rir 1\nfunction main(): void {\n  Call print 42\n  Return null\n}\n');
  expect(reifold('run', linked).stdout).toBe('42\n');
});

test('check goes on after a file that it cannot read', () => {
  const { status, stderr } = reifold('check', 'absent.dart', broken);
  expect(status).toBe(2);
  expect(stderr).toMatch(/absent\.dart[\s\S]*broken\.dart:2:11: error/);
});

test('one function written as .rir gets a warning', () => {
  const { status, stderr } = reifold('opt', hello, '--function=main', '-o', 'main.rir');
  expect(status).toBe(0);
  expect(stderr).toContain('cannot be read back');
});

test('the extension of IR may be in capitals', () => {
  expect(reifold('check', file('EMPTY.RIR', 'rir 1\n'))).toMatchObject({ status: 0, stderr: '' });
});

test('passes lists each pass and level on a line', () => {
  const names = reifold('passes')
    .stdout.split('\n')
    .map((line) => line.split(' ')[0]);
  expect(names).toEqual(expect.arrayContaining(['inline', 'simplify', 'gvn', 'dce', 'O0', 'O1', 'O2']));
});

test.each([
  [['opt', hello, '--passes=inlin'], "did you mean 'inline'?"],
  [['opt', hello, '--function=mian'], "did you mean 'main'?"],
  [['run', 'absent.dart'], "cannot read 'absent.dart': no such file"],
  [['run', hello, '-O3'], '0, 1, 2'],
  [['build', hello], '--output'],
  [['build', hello, '-o', 'absent/out.mjs'], "cannot write 'absent/out.mjs'"],
  [['compile'], 'unknown command'],
])('%j is wrong usage', (args, words) => {
  expect(reifold(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
