import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cli, workspace } from '../support/workspace.ts';

const { folder, file, reifold, run } = workspace();
file('a.dart', "void main() { print('hello'); }");
file('a.rir', '// passes: dce\nrir 1\nfunction main(): void {\n  Return null\n}\n// output:\n');
for (const name of ['one.mjs', 'two.mjs']) file(name, "export default { name: 'mine', run() {} };");
file('dce.mjs', "export default { name: 'dce', run() {} };");

const warningsOf = (line) => {
  const { status, stderr } = reifold(...line.split(' '));
  expect(status, stderr).toBe(0);
  return stderr.match(/(?<=^reifold: warning: ).*/gm) ?? [];
};

test.each([
  ['run a.rir -Da=b', '-D has no effect on a .rir file'],
  ['check a.rir -Da=b', '-D has no effect on a .rir file'],
  ['build a.rir --enable-asserts -o out', '--enable-asserts has no effect on a .rir file'],
  ['profile a.dart --against=O0 --against=O1', "'--against O0' has no effect because a later --against"],
  ['opt a.dart -o first --output second', "'-o first' has no effect"],
  ['opt a.dart -O0 -O1', "'-O 0' has no effect"],
  ['run a.dart -Da=1 -Db=2 -Da=3', "'-D a=1' has no effect"],
  ['why a.dart -O2 --passes=dce', '-O has no effect beside --passes'],
  ['opt a.dart -O0 --skip=dce', "'--skip dce' has no effect"],
  ['opt a.dart --dot --stats', '--dot has no effect'],
  ['profile a.dart -O0 --leave-one-out', '--leave-one-out has no effect'],
  ['reduce a.dart --check=true --passes=dce', '--passes has no effect beside --check'],
  ['fuzz --print --runs=2', '--runs has no effect beside --print'],
  ['fuzz --print a.dart', "'a.dart' has no effect beside --print"],
  ['fuzz a.dart --load=one.mjs --passes=dce', "'mine' is loaded, but"],
  ['run a.dart --load=one.mjs --passes=dce', "'mine' is loaded, but"],
  ['test a.rir --load=one.mjs', "'mine' is loaded, but"],
  [
    'run a.dart --load=one.mjs --load=two.mjs --passes=mine',
    "'--load one.mjs' has no effect because two.mjs",
  ],
])('%s gets a warning', (line, words) => {
  expect(warningsOf(line)).toEqual([expect.stringContaining(words)]);
});

test.each([
  'run a.dart -Da=1 -Db=2 --enable-asserts -O1 -O1 --skip=dce',
  'check a.rir a.dart -Da=b',
  'opt a.dart --dot --stats -o out',
  'profile a.dart --load=one.mjs --load=./one.mjs --against=mine',
  'run a.dart --load=one.mjs --passes=mine --skip=mine',
  'run a.dart --load=dce.mjs',
])('%s gets none', (line) => {
  expect(warningsOf(line)).toEqual([]);
});

test('--remarks shows those on the whole program, with or without --function', () => {
  file('library.dart', 'int twice(int n) => n * 2;');
  const args = ['opt', 'library.dart', '--passes=type-flow', '--remarks'];
  expect(reifold(...args).stdout).toMatch(/^library\.dart: done: .* \[type-flow\]\n/);
  expect(JSON.parse(reifold(...args, '--function=twice', '--json').stdout).remarks).toMatchObject([
    { file: 'library.dart', line: 0, column: 0, kind: 'missed', pass: 'type-flow' },
  ]);
});

test('--remarks names the function of an instruction that has no position', () => {
  file(
    'unplaced.mjs',
    `export default { name: 'unplaced', run(fn, cx) {
       if (fn.name !== 'main') return;
       fn.entry.terminator.span = undefined;
       cx.missed(fn.entry.terminator, 'why');
     } };`,
  );
  expect(reifold('opt', 'a.dart', '--load=unplaced.mjs', '--passes=unplaced', '--remarks').stdout).toBe(
    'a.dart, in main: missed: why [unplaced]\n',
  );
});

const hot = file(
  'hot.dart',
  'void main() { var n = 0; for (var i = 0; i < 1000000; i++) n ^= i; print(n); }',
);

test('a program runs under --jitless, given either way', () => {
  const env = { ...process.env, NODE_OPTIONS: '--jitless' };
  const outcome = { status: 0, stdout: '0\n' };
  expect(run(process.execPath, '--jitless', cli, 'run', hot)).toMatchObject(outcome);
  expect(
    spawnSync(process.execPath, [cli, 'run', hot], { cwd: folder, env, encoding: 'utf8' }),
  ).toMatchObject(outcome);
});

test('the optimizer stays off under --no-opt', () => {
  const { stdout } = run(process.execPath, '--no-opt', '--trace-opt', cli, 'run', hot);
  expect(stdout).toMatch(/^0$/m);
  expect(stdout).not.toMatch(/turbofan/i);
});
