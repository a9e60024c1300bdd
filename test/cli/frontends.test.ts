import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, formatDiagnostic, interpret } from 'reifold';
import { describe, expect, test } from 'vitest';
import twig from '../../examples/frontend/twig.ts';
import { root, workspace } from '../support/workspace.ts';

const { reifold, run, file, read } = workspace();
const withTwig = (...args) => reifold(...args, '--load', join(root, 'examples/frontend/twig.ts'));

const boxes = file('boxes.twig', readFileSync(join(root, 'examples/frontend/boxes.twig')));
const OUTPUT = '5050\nfalse\none\n';
const failing = file(
  'failing.twig',
  '\ufeff(struct (Box T) (value T))\r\n(def (cast T) ((x Any)) T\r\n  (as x T))\r\n(print ((cast (Box Text)) (new (Box Int) 1)))',
);

describe("a loaded frontend's files", () => {
  test('run, and their stacks show their lines', () => {
    expect(withTwig('run', boxes)).toMatchObject({ status: 0, stdout: OUTPUT, stderr: '' });
    const stack = expect.stringMatching(/cast \(failing\.twig:3:3\)\n#1 +main \(failing\.twig:4:8\)/);
    expect(withTwig('run', failing)).toMatchObject({ status: 1, stderr: stack });
    expect(withTwig('run', failing, '--interpret')).toMatchObject({ status: 1, stderr: stack });
  });

  test('are built with a source map', () => {
    expect(withTwig('build', failing, '-o', 'out.mjs', '--source-map').status).toBe(0);
    expect(run(process.execPath, '--enable-source-maps', 'out.mjs').stderr).toContain('failing.twig:3:3');
  });

  test('are checked beside Dart, with an excerpt', () => {
    const paths = [boxes, file('bad.twig', '\n(print (+ 1 "a"))'), file('good.dart', 'void main() {}')];
    expect(withTwig('check', ...paths)).toMatchObject({
      status: 1,
      stderr: `bad.twig:2:13: error: expected int, but this is String
  2 | (print (+ 1 "a"))
    |             ^^^
`,
    });
  });

  test('are spoken of by their lines in the reports', () => {
    expect(withTwig('opt', boxes, '--remarks').stdout).toMatch(/^boxes\.twig:10:\d+: done: .*\[inline\]/m);
    expect(withTwig('opt', boxes, '--function=swap').stdout).toMatch(/^root function swap/);
    expect(withTwig('why', failing).stdout).toMatch(/checked by a cast at 3:3/);
    expect(withTwig('profile', boxes, '-O0').stdout).toMatch(/^wrap-twice /m);
  });

  test('are bisected', () => {
    file(
      'wrong.ts',
      `import { Is } from 'reifold';
       export default { name: 'wrong', run(fn, cx) {
         if (fn.name === 'main') for (const is of fn.instructionsOf(Is)) cx.replace(is, cx.constants.true, 'sure');
       } };`,
    );
    expect(withTwig('bisect', boxes, '--load=wrong.ts', '--passes=wrong')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('boxes.twig:23:8: (print (is '),
    });
  });

  test('are explored as one source', () => {
    expect(withTwig('explore', boxes, '-o', 'page.html').status).toBe(0);
    expect(read('page.html').match(/Twig has structs and functions/g)).toHaveLength(1);
  });

  test('are tests with comments of their own kind, also in folders', () => {
    const path = file('cases/deep/sum.twig', '; passes: O2\n(print (+ 1 2))\n; expect:\n\n; output:\n; 4\n');
    file('cases/library.dart', 'int one() => 1;');
    file('cases/one.dart', '// passes: dce\nvoid main() => print(1);\n// output:\n// 1');
    expect(withTwig('test', 'cases').stdout).toMatch(/-4\n\+3\n[\s\S]*1 passed, 1 failed/);
    withTwig('test', 'cases', '--update');
    expect(read(path)).toMatch(/; expect:\n; (root )?function main.*\n[\s\S]*; output:\n; 3\n$/);
    expect(withTwig('test', 'cases', path)).toMatchObject({ status: 0, stdout: '2 passed, 0 failed\n' });
    expect(reifold('test', 'cases/deep')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('has no'),
    });
  });

  test('go through the API', () => {
    const { module } = compile(read(boxes), { path: boxes, frontends: [twig] });
    expect(interpret(module).output).toBe(OUTPUT);
    const { diagnostics } = compile('(print x)', { path: 'a.twig', frontends: [twig] });
    expect(diagnostics.map(formatDiagnostic)).toEqual(["a.twig:1:8: error: unknown name 'x'"]);
  });
});

test('a frontend reads other files and the values of -D', () => {
  file(
    'include.ts',
    `import { defineFrontend, lower } from 'reifold';
     export const include = defineFrontend({ extensions: ['inc'], lower: (_, text, { readFile, environment }) =>
       lower(readFile(text), { path: text, environment }) });`,
  );
  const path = file('a.inc', file('b.dart', "void main() => print(const String.fromEnvironment('x'));"));
  expect(reifold('run', path, '--load=include.ts', '-Dx=y').stdout).toBe('y\n');
  expect(reifold('build', path, '--load=include.ts', '-o', 'b.dart').status).toBe(2);
  file('b.dart', 'void main() => x;');
  expect(reifold('run', path, '--load=include.ts').stderr).toMatch(/^b\.dart:1:16: error.*\n.*=> x;/);
});

test.each([
  [
    "['.x'], lower() {\nthrow new Error('no'); }",
    70,
    /^own\.ts:3:7: error: the frontend failed on a\.x: no\n$/,
  ],
  ["['.x'], lower: () => buildModule({}, (m) =>\nm.nothing())", 70, /^own\.ts:3:3: error: .*nothing/],
  ["['.x'], lower() {}", 70, /must return what 'buildModule' gives/],
  ["['.x'], async lower() {}", 2, /is async/],
  ["'.x', lower() {}", 2, /must be a list/],
  ["['.y'], lower() {}", 1, /'--load own.ts' has no effect[\s\S]*a\.x was read as Dart/],
])('a frontend with the extensions %s is explained', (rest, status, message) => {
  file('own.ts', `import { buildModule } from 'reifold';\nexport default { extensions: ${rest} };`);
  const { stderr, ...ending } = reifold('run', file('a.x', '?'), '--load=own.ts');
  expect([ending.status, stderr]).toEqual([status, expect.stringMatching(message)]);
});
