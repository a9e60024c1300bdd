import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { compile } from '../support/compile.ts';
import { workspace } from '../support/workspace.ts';

const { file, run } = workspace();

file(
  'main.mjs',
  emitJavaScript(
    compile(`
class Odd { String toString() => throw 'again'; }
int descend(int n) => descend(n + 1) + 1;
void climb() {
  try { climb(); } on StackOverflowError { print('deep'); }
}
void main(List<String> args) {
  if (args[0] == 'climb') climb();
  for (var i = 0; i < 3000 || args[0] == 'forever'; i++) print('é' * 50);
  if (args[0] == 'odd') throw Odd();
  if (args[0] == 'overflow') descend(0);
}`),
  ).code,
);

/** `program` is the module, and reports its status on standard error. */
const shell = (script) =>
  run(
    'sh',
    '-c',
    `program() { "$0" $OPTIONS main.mjs "$1"; echo "status $?" >&2; }; ${script}`,
    process.execPath,
  );
const slowly = '| (sleep 0.5; wc -l)';

test.each([
  ['odd', "an object whose 'toString' throws"],
  ['overflow', 'Stack Overflow'],
])('a slow reader gets all the output before the end by %s', (mode, text) => {
  const { stdout, stderr } = shell(`program ${mode} ${slowly}`);
  expect(Number(stdout)).toBe(3000);
  expect(stderr).toMatch(new RegExp(`^Unhandled exception:\\n${text}\\n[^]*status 1`));
});

test('a pipe that does not block loses nothing', () => {
  const { stdout } = shell(`OPTIONS=--import=data:text/javascript,process.stdout; program plain ${slowly}`);
  expect(Number(stdout)).toBe(3000);
});

test('printing goes on after the stack has overflowed inside it', () => {
  expect(Number(shell('program climb | grep -c é').stdout)).toBe(3000);
});

test('a closed pipe ends the program quietly', () => {
  expect(shell('program forever | head -1').stderr).toBe('status 0\n');
});

test.runIf(existsSync('/dev/full'))('a failed write ends it with status 2', () => {
  expect(shell('program plain > /dev/full').stderr).toMatch(/^cannot write the output: ENOSPC.*\nstatus 2/);
});

test('so does a write that is cut short', () => {
  expect(shell("trap '' XFSZ; ulimit -f 1; program plain > cut.txt").stderr).toMatch(/EFBIG.*\nstatus 2/);
});
