import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

const APP = 'void main() { for (var i = 1; i < 4; i++) print(i * 2); }';
const [global, local, refusing] = [workspace(), workspace(), workspace()];

test('with a global install, the new pass is typed, meets its test, and rewrites what -O2 leaves', () => {
  const { reifold, file, tsc } = global;
  expect(reifold('new-pass', 'my-pass').stdout).toContain('Wrote my-pass.ts, my-pass.rir and tsconfig.json');
  expect(tsc()).toMatchObject({ stdout: '', status: 0 });
  expect(reifold('test', 'my-pass.rir', '--load', './my-pass.ts').stdout).toBe('1 passed, 0 failed\n');
  const args = [file('app.dart', APP), '--load', './my-pass.ts', '--passes=O2,my-pass'];
  expect(reifold('run', ...args)).toMatchObject({ status: 0, stdout: '2\n4\n6\n', stderr: '' });
  expect(reifold('opt', ...args, '--remarks').stdout).toMatch(/app.dart:1:\d+: done: doubling is adding/);
});

test('with a local install, it writes no tsconfig.json', () => {
  local.install();
  local.reifold('new-pass', 'demo');
  expect(readdirSync(local.folder).sort()).toEqual(['demo.rir', 'demo.ts', 'node_modules']);
});

test.each(['../up', 'a b', "it's", '1st', 'a,b', '', 'O2', 'repeat', 'inline'])('%j is refused', (name) => {
  expect(refusing.reifold('new-pass', name)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`'${name}'`),
  });
  expect(readdirSync(refusing.folder)).toEqual([]);
});

test('nothing is overwritten', () => {
  const { reifold, file, read, folder } = refusing;
  file('kept.rir', 'mine');
  file('tsconfig.json', '{}');
  expect(reifold('new-pass', 'kept').stderr).toContain("'kept.rir' exists already");
  expect(readdirSync(folder).sort()).toEqual(['kept.rir', 'tsconfig.json']);
  expect(reifold('new-pass', 'other').status).toBe(0);
  expect([read('kept.rir'), read('tsconfig.json')]).toEqual(['mine', '{}']);
});
