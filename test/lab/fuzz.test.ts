import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runEmitted } from '../../src/cli/run-script.ts';
import { checkFile } from '../../src/driver/load.ts';
import { Call } from '../../src/ir/ops/index.ts';
import { joinPrograms, splitBehaviour } from '../../src/lab/fuzz/batch.ts';
import { runCampaign } from '../../src/lab/fuzz/campaign.ts';
import { generateProgram, PROGRAM_KINDS } from '../../src/lab/fuzz/generator/index.ts';
import { mutate } from '../../src/lab/fuzz/mutants.ts';
import { examine, isReferenceOutvoted } from '../../src/lab/fuzz/oracles.ts';
import { Random } from '../../src/lab/random.ts';
import { builtInPasses } from '../../src/passes/pipelines/built-in.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { root, workspace } from '../support/workspace.ts';

const { reifold, file, read } = workspace();

const source = `bool isSmall(int n) => n < 3;
int twice(int n) {
  return n * 2;
}
void main() {
  print(twice(4));
  for (var i = 0; i < 2; i++) {
    print(isSmall(twice(i)));
  }
}
`;
const app = file('app.dart', source);

test('a seeded batch has no finding', () => {
  expect(reifold('fuzz', '--seed=1', '--runs=5')).toMatchObject({
    status: 0,
    stdout: 'No finding in 5 runs, from seed 1.\n',
  });
});

test('a hundred programs have every kind of asynchrony, and extension types', () => {
  const programs = Array.from({ length: 100 }, (_, seed) => generateProgram(seed));
  const features = [
    /\) async \{/,
    /\) async\* \{/,
    /await for/,
    /finally \{[^}]*await/,
    /is FutureOr</,
    /is Future</,
    /is Stream</,
    /Completer</,
    /StreamController</,
    /scheduleMicrotask\(\(/,
    /Timer\.periodic/,
    /ZoneSpecification\(\w/,
    /runZonedGuarded/,
    /extension type \w+</,
    /extension type .* implements/,
  ];
  expect(features.filter((feature) => !programs.some((text) => feature.test(text)))).toEqual([]);
});

test('a finding is reduced, and saved with a command that repeats it', () => {
  file(
    'wrong.mjs',
    `export default { name: 'wrong', run(fn, cx) {
       if (fn.name === 'show') cx.rewrite(fn, 'a guess', () => { throw new Error('lost'); });
     } };`,
  );
  expect(reifold('fuzz', '--seed=4', '--load=wrong.mjs', '--passes=dce,wrong').status).toBe(1);
  const lines = read('fuzz-4.dart').split('\n');
  expect(lines[1]).toBe('// reifold fuzz fuzz-4.dart --load wrong.mjs --passes wrong');
  expect(lines.length).toBeLessThan(15);
  expect(reifold(...lines[1].split(' ').slice(2))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('lost'),
  });
});

test('a hasty trial still blames the pass that broke a function', () => {
  const sink = {
    name: 'sink',
    run(fn, cx) {
      const [call] = fn.name === 'main' ? fn.instructionsOf(Call) : [];
      if (call) cx.rewrite(call, 'a guess', (edit) => edit.move(call, fn.entry.terminator));
    },
  };
  const trial = { pipeline: [{ pass: sink }], oracles: ['verifier'], isHasty: true };
  expect(examine(new SourceFile('main.dart', source), trial, {}).message).toContain("'sink' broke the IR");
});

const examples = join(root, 'examples/passes');

test('a pass that never fires is said not to have been tested', () => {
  file('idle.mjs', "export default { name: 'idle', run() {} };");
  const { status, stdout } = reifold('fuzz', '--seed=1', '--runs=2', '--load=idle.mjs');
  expect(status).toBe(0);
  expect(stdout).toContain("'idle' made no rewrite, so it has not been tested.");
});

test('an exported analysis is not taken for a pass', () => {
  const { stdout } = reifold('fuzz', '--runs=0', '--load', join(examples, 'sccp.ts'));
  expect(stdout.match(/^'[\w-]+'/gm)).toEqual(["'sccp'"]);
});

test('rewrites of the same line, or of code that never runs, are few', () => {
  file(
    'touch.mjs',
    `export default { name: 'touch', run(fn, cx) {
       if (/^(used|unused)$/.test(fn.name)) cx.rewrite(fn.entry.first, 'a look', () => {});
     } };`,
  );
  const text = `int used(int n) => n + 1;
int unused(int n) => n + 2;
void main() => print(used(1) > 0 ? 1 : unused(1));`;
  const args = ['--load=touch.mjs', '--passes=touch,touch'];
  expect(reifold('fuzz', file('few.dart', text), ...args).stdout).toContain(
    "'touch' made 4 rewrites, at 1 place in code that ran. That is too few to trust it.",
  );
});

test('a correct pass raises no alarm, and its rewrites are counted', () => {
  const { status, stdout } = reifold(
    'fuzz',
    '--seed=1',
    '--runs=4',
    '--load',
    join(examples, 'count-tests.ts'),
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^'count-tests' made \d+ rewrites, at [1-9]\d* places in code that ran/m);
});

test('a pass that is wrong only for a recursion with swapped arguments is caught', () => {
  const unswap = {
    name: 'unswap',
    run(fn, cx) {
      const [, a, b] = fn.parameters;
      for (const call of fn.instructionsOf(Call)) {
        if (call.data.function === fn && b && call.input(1) === b && call.input(2) === a)
          cx.rewrite(call, 'a guess', (edit) => edit.setInput(call, 1, a));
      }
    },
  };
  const passes = [...builtInPasses, unswap];
  const campaign = { first: 1, runs: 100, seconds: Infinity, passes, featured: [unswap], given: [] };
  const { failure } = runCampaign(campaign, { runJavaScript: runEmitted }, () => {});
  expect(failure.finding).toMatchObject({ kind: 'difference', oracle: 'interpreter' });
  expect(failure.finding.pipeline.map(({ pass }) => pass)).toContain(unswap);
});

test("a fault that only a mutant of the user's file shows is saved beside it", () => {
  // Right for the 3 that the file has.
  file(
    'three.mjs',
    `export default { name: 'three', run(fn, cx) {
       const result = fn.name === 'answer' && fn.entry.terminator.inputs[0];
       if (result) cx.rewrite(fn, 'a guess', (edit) => edit.setInput(fn.entry.terminator, 0, cx.constants.primitive(3)));
     } };`,
  );
  file('own/helper.dart', 'void show(int n) => print(n);');
  file('own/main.dart', "import 'helper.dart';\nint answer() => 3;\nvoid main() => show(answer());");
  const { status, stdout } = reifold('fuzz', 'own', '--seed=1', '--load=three.mjs');
  expect(status).toBe(1);
  const [, command] = /^Saved own.main\.fuzz-\d+\.dart.*: reifold (.*)/m.exec(stdout);
  expect(reifold(...command.split(' ')).stdout).toContain('a guess');
});

test.each([
  ['void main() { while (true) {} }', 'never ends'],
  ['int down(int n) => n == 0 ? 0 : down(n - 1) + 1;\nvoid main() => print(down(3000));', 'recurses deeply'],
  ['void main() => print(List.filled(2147483647, 0).length);', 'much memory'],
  ["void main() { var s = 'ab'; while (s.length > 0) s += s; }", 'much memory'],
])('a mutant that would exhaust the fuzzer is refused: %s', (text, reason) => {
  const trial = { pipeline: [], oracles: [], mostSteps: 100_000 };
  expect(examine(new SourceFile('mutant.dart', text), trial, {})).toMatchObject({
    kind: 'refusal',
    message: expect.stringContaining(reason),
  });
});

test.each(PROGRAM_KINDS)('most mutants of a program of the kind %s are new and well typed', (kind) => {
  const isValid = (text) => {
    const diagnostics = new Diagnostics();
    checkFile(new SourceFile('main.dart', text), {}, diagnostics);
    return diagnostics.errorCount === 0;
  };
  const parent = new SourceFile('main.dart', generateProgram(1, kind));
  expect(isValid(parent.text)).toBe(true);
  const mutants = [1, 2, 3, 4, 5, 6, 7].map((seed) => mutate(parent, [], new Random(seed)));
  expect(mutants.filter((text) => text !== parent.text && isValid(text)).length).toBeGreaterThan(3);
});

test('reduce keeps a miscompilation, and leaves its input alone', () => {
  file(
    'false.mjs',
    `export default { name: 'false', run(fn, cx) {
       if (fn.name === 'isSmall')
         cx.rewrite(fn, 'a guess', (edit) => edit.setInput(fn.entry.terminator, 0, cx.constants.false));
     } };`,
  );
  const { stdout } = reifold('reduce', app, '--load=false.mjs', '--passes=dce,false');
  expect(stdout).toContain('reifold bisect app.reduced.dart --load false.mjs --passes false');
  expect(read('app.reduced.dart')).toContain('print(isSmall(');
  expect(read('app.reduced.dart')).not.toContain('twice');
  expect(read(app)).toBe(source);
});

test("reduce follows the user's check", () => {
  expect(reifold('reduce', app, '--check', 'grep -q return', '-o', 'small.dart').status).toBe(0);
  expect(read('small.dart')).toBe('  return 0;\n');
});

test('reduce says so when there is nothing to keep', () => {
  expect(reifold('reduce', app)).toMatchObject({ status: 2, stderr: expect.stringContaining('--check') });
  expect(reifold('reduce', app, '--check=false').status).toBe(2);
});

test('a file is tested with its definitions, and without a main', () => {
  file(
    'lost.mjs',
    `export default { name: 'lost', run(fn) { if (fn.name === 'chosen') throw new Error('lost'); } };`,
  );
  const defined = file(
    'defined.dart',
    "int chosen() => 1;\nconst n = 1 ~/ int.fromEnvironment('n');\nvoid main() => print(chosen() + n);",
  );
  expect(reifold('fuzz', defined, '-Dn=1', '--load=lost.mjs', '--passes=lost').stdout).toContain(
    '--passes lost -Dn=1',
  );
  expect(reifold('fuzz', file('library.dart', 'int twice(int n) => n * 2;')).status).toBe(0);
});

test("the library's error text is free to differ", () => {
  const text =
    'void main() {\n  try {\n    (main as dynamic) as int Function(int);\n  } catch (e) {\n    print(e);\n  }\n}';
  expect(reifold('fuzz', file('cast.dart', text), '--passes=O2').status).toBe(0);
});

test('an erased type that only seems to reach its reader does not replace it', () => {
  // Once `id` has lost its type argument, its two calls are one, and the cast seems able to pass.
  const text = `dynamic id<T>(T x) => x;
void run(int x, void Function<S>(dynamic) f) => f<int>(x);
void main() {
  id(0);
  run(id('a'), <R>(dynamic x) => print(x is List<R>));
}`;
  expect(reifold('fuzz', file('erased.dart', text), '--passes=erase,type-flow').status).toBe(0);
});

test('code that never runs may use a field of an object that only implements its class', () => {
  // `type-flow` sees that no store reaches an Imitation, and its setter leaves the table.
  const text = `class Plain {
  Object? value;
}
class Imitation implements Plain {
  Object? get value => 0;
  set value(Object? _) {}
}
T id<T>(T x) => x;
void main() {
  print([Imitation()].length);
  for (final n in <int>[]) {
    id<Plain>(Imitation()).value = n;
  }
  Plain().value = 1;
}`;
  const passes = '--passes=type-flow,devirtualize,simplify,inline,O2';
  expect(reifold('fuzz', file('imitation.dart', text), passes).stdout).toContain('No finding');
});

test('programs that share a call of the reference keep their own output and ending', () => {
  const first = 'class A<T> {}\nvoid main() => print(A<int>);';
  const files = joinPrograms([first, first.replace('print', 'throw ')]);
  for (const [name, text] of Object.entries(files)) file(name, text);
  const output = reifold('run', 'main.dart').stdout.trimEnd().split('\n');
  expect(splitBehaviour({ output, ending: '' })).toEqual([
    { output: ['A<int>'], ending: 'ends normally' },
    { output: [], ending: 'ends with an uncaught exception' },
  ]);
});

test('dart2js is outvoted only if the virtual machine prints the disputed line as Reifold does', () => {
  const source = new SourceFile('main.dart', "void main() { print(1.0); print('right'); }");
  const withVm = (...lines) =>
    isReferenceOutvoted(source, {
      runReference: () => [{ output: ['1', 'wrong'], ending: 'ends normally' }],
      runOnVm: () => lines,
    });
  expect(withVm('1.0', 'right')).toBe(true);
  expect(withVm('1.0', 'wrong')).toBe(false);
  expect(withVm()).toBe(false);
});
