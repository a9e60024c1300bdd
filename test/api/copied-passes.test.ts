// `new-pass --from`, as a user of the installed package. The type declarations leave out all that is `@internal`,
// so this also shows that no built-in pass uses any of that.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtInPasses, levels } from '../../src/passes/pipelines/built-in.ts';
import { read, root } from '../support/compile.ts';
import { workspace } from '../support/workspace.ts';

const { file, install, reifold, run, tsc } = workspace();
install();
const names = builtInPasses.map(({ name }) => name);
const made = names.map((name) => reifold('new-pass', `my-${name}`, '--from', name));
const loads = names.flatMap((name) => ['--load', `./my-${name}.ts`]);

test('each copy is written, with a pipeline in which it replaces its original', () => {
  expect(made.map(({ status }) => status)).toEqual(names.map(() => 0));
  const { stdout } = made[names.indexOf('simplify')];
  expect(stdout).toContain('Wrote my-simplify.ts and my-simplify/.');
  expect(stdout).toContain("--passes='devirtualize,my-simplify,inline,");
});

test('a suggested command can be pasted into a shell', () => {
  file('app.dart', 'void main() { print(6 * 7); }');
  const [command] = made[names.indexOf('licm')].stdout.match(/reifold run .*/);
  expect(run('sh', '-c', `node_modules/.bin/${command}`)).toMatchObject({ status: 0, stdout: '42\n' });
});

test("the copies and the manual's passes type-check", () => {
  for (const page of ['analyses', 'editing']) {
    const samples = [...read(join(root, `docs/${page}.md`)).matchAll(/^```ts\n(.*?)^```/gms)];
    for (const [index, [, text]] of samples.entries()) file(`${page}${index}.ts`, text);
  }
  expect(tsc()).toMatchObject({ stdout: '', status: 0 });
});

test('the copies give the same IR as the originals', () => {
  const pipeline = `O1, specialize, O2`.replace(/O\d/g, (level) => levels[level]);
  const copied = pipeline.replace(/(?<![\w(=-])[a-z][\w-]*/g, (name) => `my-${name}`);
  const program = join(root, 'test/programs/apps-core/di_container.dart');
  const ours = reifold('opt', program, ...loads, `--passes=${copied}`);
  expect(ours).toMatchObject({ status: 0, stderr: '' });
  expect(ours.stdout).toBe(reifold('opt', program, `--passes=${pipeline}`).stdout);
});

test("the manual's passes run", () => {
  const program = join(root, 'test/programs/apps-core/di_container');
  const passes = ['editing0', 'analyses0', 'analyses1'].flatMap((name) => ['--load', `./${name}.ts`]);
  const result = reifold('run', `${program}.dart`, ...passes, '--passes=O1,peel,list-targets,deep-loops');
  expect(result).toMatchObject({ status: 0, stdout: read(`${program}.out`) });
});

test('a wrong argument is reported with the line of the pass', () => {
  file(
    'wrong.mjs',
    `import { definePass } from 'reifold/passes';
export default definePass({ name: 'wrong', run(fn, cx) {
  cx.rewrite(fn, 'why', (edit) =>
    edit.setReturn(fn.entry, 5));
} });`,
  );
  const { stderr } = reifold(
    'opt',
    file('a.dart', 'void main() {}'),
    '--load',
    'wrong.mjs',
    '--passes=wrong',
  );
  expect(stderr).toContain('edit.setReturn: the value is the number 5');
  expect(stderr).toContain('wrong.mjs:4:');
});

test.each([
  [['my-gvn', '--from', 'gvn'], "'my-gvn.ts' exists already"],
  [['other', '--from', 'gnv'], "did you mean 'gvn'?"],
])('new-pass %j is refused', (args, message) => {
  expect(reifold('new-pass', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
