import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root, workspace } from '../support/workspace.ts';

const { reifold, file, read } = workspace();
const bags = join(root, 'examples/bags.dart');
const json = (...args) => JSON.parse(reifold(...args, '--json').stdout);

const TWICE = `rir 1
function twice(%x: int): num {
  %a = Intrinsic num.add %x, 1
  %b = Intrinsic num.add %x, 1
  %c = Intrinsic num.multiply %a, %b
  Return %c
}
function main(): void {
  %r = Call twice 2
  Call print %r
  Return null
}
`;
const twice = file('twice.rir', TWICE);

describe('opt', () => {
  const opt = ['opt', twice, '--passes=dce,gvn', '--function=twice'];

  test('--diff shows only what changed', () => {
    const { stdout } = reifold(...opt, '--diff');
    expect(stdout.match(/^(\/\/|[-+]).*/gm)).toEqual([
      '// gvn changed twice',
      '-  %b = Intrinsic num.add %x, 1',
      '-  %c = Intrinsic num.multiply %a, %b',
      '+  %c = Intrinsic num.multiply %a, %a',
    ]);
    expect(reifold(...opt, '--diff', '--only=dce')).toMatchObject({
      stdout: '',
      stderr: 'Nothing changed.\n',
    });
  });

  test('--json holds every report', () => {
    expect(json(...opt, '--stats', '--time-passes', '--remarks', '--print-after=dce')).toMatchObject({
      printed: [{ pass: 'dce', ir: expect.stringContaining('%b =') }],
      remarks: [{ file: twice, line: 4, kind: 'done', pass: 'gvn' }],
      stats: [
        { pass: '(input)', instructions: 4 },
        { pass: 'dce', rewrites: 0 },
        { pass: 'gvn', rewrites: 1, instructions: 3 },
      ],
      times: [{ pass: 'dce', runs: 1 }, { pass: 'gvn' }],
    });
  });

  test('--skip leaves a pass out', () => {
    expect(reifold(...opt, '--skip=gvn').stdout).toContain('%b =');
  });

  test('--dot gives a graph', () => {
    expect(reifold(...opt, '--dot').stdout).toMatch(/^digraph "twice" \{[\s\S]*num\.multiply/);
  });

  test.each([
    ['--print-after=licm', 'not in the pipeline'],
    ['--only=gvn', '--only goes with'],
    ['--json', '--json goes with'],
    ['--skip=gnv', "did you mean 'gvn'"],
  ])('%s is wrong usage', (flag, words) => {
    expect(reifold(...opt, flag)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  });
});

test('run --interpret prints, and reports an uncaught exception', () => {
  const throws = file('throws.dart', "void main() { print(1); throw StateError('no'); }");
  expect(reifold('run', throws, '--interpret')).toMatchObject({
    status: 1,
    stdout: '1\n',
    stderr: expect.stringContaining('Bad state: no'),
  });
});

describe('profile', () => {
  test('counts exactly', () => {
    expect(json('profile', twice, '-O0').byFunction).toContainEqual(
      expect.objectContaining({ function: 'twice', instructions: 4, allocations: 0 }),
    );
  });

  test('--against compares two pipelines', () => {
    const [before, after] = json('profile', bags, '--against=O0');
    expect([before.pipeline, after.pipeline, after.typesBuilt]).toEqual(['O0', 'O2', 0]);
    expect(before.typesBuilt).toBeGreaterThan(0);
  });

  test('a pipeline is named with what it skips', () => {
    const rows = json('profile', twice, '--skip=gvn', '--against=O2');
    expect(rows.map((row) => row.pipeline)).toEqual(['O2', 'O2 without gvn']);
  });

  test('--leave-one-out shows what each pass is worth', () => {
    const rows = json('profile', twice, '--passes=gvn,licm', '--leave-one-out');
    expect(rows.map((row) => [row.pipeline, row.instructions - rows[0].instructions])).toEqual([
      ['gvn,licm', 0],
      ['without gvn', 1],
      ['without licm', 0],
    ]);
  });
});

describe('test', () => {
  test('fails with a diff, until --update, which keeps the line breaks', () => {
    const text = `// passes: gvn\n${TWICE}\n// expect:\n\n// output:\n// 8`.replaceAll('\n', '\r\n');
    const path = file('case.rir', text);
    expect(reifold('test', path)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/the IR differs[\s\S]*the output differs.*\n-8\n\+9\n[\s\S]*1 failed/),
    });
    expect(read(path)).toBe(text);
    expect(reifold('test', path, '--update').status).toBe(0);
    expect(read(path)).toMatch(/multiply %a, %a\r\n[\s\S]*\/\/ output:\r\n\/\/ 9\r\n$/);
    expect(reifold('test', path).stdout).toBe('1 passed, 0 failed\n');
  });

  test('a file that checks nothing fails, and the others still run', () => {
    const { status, stdout, stderr } = reifold(
      'test',
      twice,
      file('silent.rir', `// passes: gvn\n${TWICE}`),
      file('unknown.rir', `// passes: mine\n${TWICE}// output:\n// 9\n`),
      file('right.rir', `// passes: O2\n${TWICE}// output:\n// 9\n`),
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining('1 passed, 3 failed')]);
    expect(stderr).toMatch(/no '\/\/ passes:' line.*\n.*expects nothing.*\n.*no pass 'mine'.*\n.*--load/);
  });
});
