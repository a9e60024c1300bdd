import { join } from 'node:path';
import { compile, interpret } from 'reifold';
import { describe, expect, test } from 'vitest';
import { isWithinNoise } from '../../src/lab/corpus/statistics.ts';
import { root, workspace } from '../support/workspace.ts';

const { reifold, file, read } = workspace();

const sum = (limit) => `class Box<T> { final T value; Box(this.value); }
bool isSmall(int n) => n < ${limit};
void main() {
  var total = 0;
  for (var i = 0; isSmall(i); i++) total += Box<int>(i).value;
  print(total);
}`;
const first = file('corpus/a.dart', sum(10));
const second = file('corpus/deep/<b>&.dart', `\ufeffimport '../library.dart';\r\n${sum('twenty')}`);
file('corpus/library.dart', "part 'piece.dart';");
file('corpus/piece.dart', "part of 'library.dart';\nconst twenty = 20;");

file(
  'passes.ts',
  `import { Return } from 'reifold';
   const giving = (name, result, isVictim = () => true) => ({ name, run(fn, cx) {
     if (fn.name !== 'isSmall' || !isVictim(fn)) return;
     for (const end of fn.instructionsOf(Return)) cx.rewrite(end, name, (edit) => edit.setInput(end, 0, cx.constants[result]));
   } });
   export default [
     giving('never', 'false'),
     giving('always', 'true'),
     { name: 'throws', runOnModule() { console.log('noise'); throw new Error('<no>'); } },
     { name: 'exits', runOnModule() { process.exit(3); } },
   ];`,
);

describe('compare', () => {
  test("gives the interpreter's counts, the size of a minified build, ratios and their geometric means", () => {
    const { status, stdout } = reifold(
      'compare',
      'corpus',
      '--passes=O0',
      '--passes=O2',
      '--json',
      '-o',
      'report.html',
    );
    const { programs, means, leftOut } = JSON.parse(stdout);
    expect([status, programs.map(({ path }) => path), leftOut.length]).toEqual([0, [first, second], 2]);
    const [before, after] = ['O0', 'O2'].map((pipeline) => {
      const { code, module } = compile(sum(10), { pipeline, minify: true });
      return { instructions: interpret(module).counts.total, minifiedBytes: code.length };
    });
    const ratios = programs.map(({ results }) => results[1].ratios.instructions);
    expect(programs[0].results).toMatchObject([
      { measures: before },
      { measures: { ...after, allocations: 0 } },
    ]);
    expect(programs[0].results[0].measures.compileMilliseconds).toBeGreaterThan(0);
    expect(ratios[0]).toBe(after.instructions / before.instructions);
    expect(means[1].ratios.instructions).toBeCloseTo(Math.sqrt(ratios[0] * ratios[1]), 10);
    expect(means[1].ratios.allocations).toBeGreaterThan(0);

    const page = read('report.html');
    expect(page.match(/<svg/g)).toHaveLength(6);
    expect(page).toContain('&#60;b&#62;&#38;.dart');
    expect(page).not.toMatch(/<b>&|<script|https?:|NaN|undefined/);
  });

  test('times the runs, in any language, and marks the same code as noise', () => {
    const twig = join(root, 'examples/frontend');
    const { stdout } = reifold(
      'compare',
      twig,
      `--load=${twig}/twig.ts`,
      '--time',
      '--passes=O2',
      '--passes=O2,repeat(dce,shake)',
    );
    expect(stdout).toMatch(
      /^A = O2\nB = O2,repeat.*\n\n.* run ms\n.*boxes\.twig\n {2}A .*\d\n {2}B .* ~[\d.]+x\n/,
    );
  });

  test('exits with 1 if a pipeline changes the output, even the first, and measures the others', () => {
    const pipelines = ['never', 'always', 'O1', 'throws', 'exits'].map((each) => `--passes=${each}`);
    const { status, stdout, stderr } = reifold('compare', first, '--load=passes.ts', ...pipelines, '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout).programs[0].results).toEqual([
      { pipeline: 'never', difference: 'line 1 of the output is "0", not "45"' },
      { pipeline: 'always', difference: expect.stringContaining('never ends') },
      { pipeline: 'O1', measures: expect.any(Object) },
      { pipeline: 'throws', failure: "the pass 'throws' failed: <no>" },
      { pipeline: 'exits', failure: expect.stringContaining('status 3') },
    ]);
    expect(stderr).toContain(`reifold bisect ${first} --load passes.ts --passes never`);
  });

  test.each([
    [[first, file('bad.dart', 'void main() => x;')], 1, /bad\.dart:1:16: error.*\n.*=> x;/],
    [['corpus/library.dart'], 1, /no 'main'/],
    [[first, '--load=passes.ts', '--passes=throws'], 70, /'throws' fails on/],
    [[first, '--passes=gnv'], 2, /did you mean 'gvn'/],
    [['nowhere'], 2, /cannot read 'nowhere'/],
    [[first, '-o', first], 2, /also the input/],
    [[second, '--passes=', '-o', 'corpus/piece.dart'], 2, /also the input/],
  ])('%s ends with status %i', (args, status, message) => {
    expect(reifold('compare', ...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });

  test('one outlier does not hide a difference, but an overlap does', () => {
    const base = [10, 11, 12, 13, 14, 15, 16];
    expect(isWithinNoise(base, [1, 2, 3, 4, 5, 6, 13.5])).toBe(false);
    expect(isWithinNoise(base, [9, 10, 11, 12, 13, 14, 15])).toBe(true);
  });
});

describe('tune', () => {
  const tune = (...args) => {
    const { stdout, ...rest } = reifold('tune', 'corpus', '--json', ...args);
    return { ...JSON.parse(stdout), ...rest };
  };
  const instructions = (path, pipeline) =>
    JSON.parse(reifold('profile', path, `--passes=${pipeline}`, '--json').stdout).total.instructions;

  test('finds a better pipeline, the same for a seed, and measures it on a program that it did not see', () => {
    const flags = ['--passes=dce', '--candidates=16', '--seed=3'];
    const found = tune(...flags);
    const [[seen], [unseen]] = [found.training.programs, found.heldOut.programs];
    expect([seen.path, unseen.path].sort()).toEqual([first, second]);
    expect(unseen).toMatchObject({
      before: instructions(unseen.path, 'dce'),
      after: instructions(unseen.path, found.pipeline),
    });
    expect(found.heldOut.ratio).toBeLessThan(1);
    expect(reifold('tune', 'corpus', ...flags).stdout).toMatch(
      new RegExp(
        `held out, 1 program: .*% fewer instructions\n\n--passes '?${found.pipeline.replace(/[()]/g, '\\$&')}'?\n$`,
      ),
    );
  });

  test('uses a loaded pass, for the chosen measure', () => {
    file(
      'own.ts',
      `import pass from ${JSON.stringify(join(root, 'src/passes/built-in/dce.ts'))};
       export default { ...pass, name: 'own' };`,
    );
    const found = tune(
      '--load=own.ts',
      '--passes=devirtualize,inline',
      '--measure=allocations',
      '--candidates=1',
    );
    expect(found).toMatchObject({ pipeline: 'devirtualize,inline,own', measure: 'allocations' });
  });

  test('never proposes what changes an output, though only a held-out program shows it', () => {
    const { heldOut } = tune('--passes=dce', '--candidates=0');
    file('sly/seen.dart', sum(0));
    file('sly/unseen.dart', sum(5));
    file('sly.ts', "import all from './passes.ts'; export default all[0];");
    const paths =
      heldOut.programs[0].path === first
        ? ['sly/unseen.dart', 'sly/seen.dart']
        : ['sly/seen.dart', 'sly/unseen.dart'];
    const { stdout, stderr } = reifold(
      'tune',
      ...paths,
      '--load=sly.ts',
      '--passes=dce',
      '--candidates=1',
      '--measure=minified-bytes',
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject({
      pipeline: 'dce',
      rejected: [{ pipeline: 'dce,never', path: 'sly/unseen.dart' }],
    });
    expect(stderr).toContain('reifold bisect sly/unseen.dart');
  });

  test.each([
    [['--load=passes.ts', '--passes=never'], 1, /starting pipeline changes the behaviour/],
    [['--seconds=0'], 2, /allow more seconds/],
    [['--measure=speed'], 2, /types-built/],
  ])('%s ends with status %i', (args, status, message) => {
    expect(reifold('tune', first, ...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });
});
