import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, workspace } from '../support/workspace.ts';

const { reifold, file } = workspace();

const app = file(
  'app.dart',
  `bool isSmall(int n) => n < 3;
void main() {
  var i = 0;
  while (isSmall(i)) i++;
  print([1, 2, 3, 4][i]);
}`,
);

/** Bisects `app` under a pass that gives `isSmall` another result. */
function bisectWith(change) {
  file(
    'wrong.ts',
    `export default { name: 'wrong', run(fn, cx) {
       const end = fn.entry.terminator;
       if (fn.name === 'isSmall') ${change};
     } };`,
  );
  return reifold('bisect', app, '--load', 'wrong.ts', '--passes=simplify,wrong,O2');
}

test('a right pipeline ends with status 0', () => {
  expect(reifold('bisect', app)).toMatchObject({ status: 0, stdout: expect.stringContaining('the same') });
});

test('one wrong rewrite is found among a thousand right ones, on an app', () => {
  file(
    'planted.ts',
    `import { Call, definePass, primitiveOf } from 'reifold';
     export default definePass({ name: 'planted', runOnModule(module, cx) {
       const all = [...module.functions.values()].flatMap((fn) => fn.instructions());
       const right = all.filter((each) => each.inputs.length > 0).slice(0, 1000);
       const victim = [...module.main.instructionsOf(Call)].find((call) => call.data.function.name === 'print');
       if (right.length < 1000) throw new Error('too few instructions');
       right.forEach((each, index) => {
         cx.rewrite(each, 'right', (edit) => edit.setInput(each, 0, each.input(0)));
         if (index === 616) cx.rewrite(victim, 'planted', (edit) => edit.setInput(victim, 0, cx.constants.null));
       });
     } });`,
  );
  const path = join(root, 'test/programs/apps-core/reactive_spreadsheet.dart');
  const { status, stdout } = reifold('bisect', path, '--load', 'planted.ts', '--passes=planted,O2');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Rewrite 618 of \d{4,} changes the behaviour: line \d+ of the output is "null"/);
  expect(stdout).toMatch(
    /pass: +planted \(planted\.ts:9:\d+\)\n +function: +main\n +source: .*\.dart:\d+.*print/,
  );
  expect(stdout).toMatch(/^-.*Call print .*\n\+.*Call print null$/m);
});

test('a program that never ends has changed', () => {
  const { status, stdout } = bisectWith(
    "cx.rewrite(end, 'why', (e) => e.setInput(end, 0, cx.constants.true))",
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/never ends[\s\S]*function: +isSmall\n +source: +app\.dart:1:/);
});

test('a rewrite that breaks the IR is found, though a later pass trips over it', () => {
  expect(bisectWith("cx.remove(end, 'why')").stdout).toMatch(
    /the IR is broken in isSmall[\s\S]*pass: +wrong/,
  );
});

test("a change made without cx is blamed on its pass, not on a neighbour's rewrite", () => {
  expect(bisectWith('end.setInput(0, cx.constants.false)')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/without 'cx'.*"1", not "4"[\s\S]*pass: +wrong/),
  });
});

test('a long run with arguments is searched, and only its last line is wrong', () => {
  const long = file(
    'long.dart',
    `bool isSmall(int n) => n < 3;
void main(List<String> args) {
  var sum = 0;
  for (var i = 0, end = int.parse(args[0]); i < end; i++) sum = (sum + i) % 7;
  print(sum);
  print(isSmall(args.length));
}`,
  );
  file(
    'deny.ts',
    `export default { name: 'deny', run(fn, cx) {
       const end = fn.entry.terminator;
       if (fn.name === 'isSmall') cx.rewrite(end, 'why', (e) => e.setInput(end, 0, cx.constants.false));
     } };`,
  );
  const { stdout } = reifold(
    'bisect',
    long,
    '--load',
    'deny.ts',
    '--passes=simplify,deny,O1',
    '--',
    '1000000',
  );
  expect(stdout).toMatch(/line 2 of the output is "false", not "true"[\s\S]*pass: +deny/);
});
