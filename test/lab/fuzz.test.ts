import { expect, test } from 'vitest';
import { joinPrograms, splitBehaviour } from '../../src/lab/fuzz/batch.ts';
import { isReferenceOutvoted } from '../../src/lab/fuzz/oracles.ts';
import { SourceFile } from '../../src/support/source.ts';
import { workspace } from '../support/workspace.ts';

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
