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
void main(List<String> args) {
  for (var i = 0; i < 3000; i++) print('é' * 50);
  if (args[0] == 'odd') throw Odd();
  if (args[0] == 'overflow') descend(0);
}`),
  ).code,
);

/** `program` is the module, and reports its status on standard error. */
const shell = (script) =>
  run('sh', '-c', `program() { "$0" main.mjs "$1"; echo "status $?" >&2; }; ${script}`, process.execPath);
const slowly = '| (sleep 0.5; wc -l)';

test.each([
  ['odd', "an object whose 'toString' throws"],
  ['overflow', 'Stack Overflow'],
])('a slow reader gets all the output before the end by %s', (mode, text) => {
  const { stdout, stderr } = shell(`program ${mode} ${slowly}`);
  expect(Number(stdout)).toBe(3000);
  expect(stderr).toMatch(new RegExp(`^Unhandled exception:\\n${text}\\n[^]*status 1`));
});
