import { expect, test } from 'vitest';
import { interpret, lower } from '../../src/index.ts';
import { run } from '../support/compile.ts';
import { workspace } from '../support/workspace.ts';

const { file, reifold, run: spawn } = workspace();

const names =
  `constructor __proto__ prototype valueOf then name length arguments eval function let await yield
  undefined NaN Array Math Error console process globalThis $ $type $name $flags`.split(/\s+/);
const each = (text) => names.map(text).join('\n');
const source = String.raw`
  ${each((name) => `var ${name} = int.parse('1');`)}
  class Fields<T> { ${each((name) => `var ${name} = int.parse('1');`)} }
  class Methods { ${each((name) => `int ${name}() => 1;`)} }
  int viaLocals() { ${each((name) => `var ${name} = int.parse('1');`)} return ${each((name) => `${name} * ${name} +`)} 0; }
  void main() {
    final objects = <dynamic>[Fields<int>(), Methods(), Object()];
    var missing = 0;
    ${each((name) => `try { objects[2].${name}; } on NoSuchMethodError { missing++; }`)}
    print([missing, viaLocals(), ${each((name) => `${name}++ + objects[0].${name}++ + objects[1].${name}() +`)} 0]);
    print(objects[0]);
    print('\ud800\u2028</script>$missing'.codeUnits.take(4));
  }`;
const expected = "[25, 25, 75]\nInstance of 'Fields<int>'\n(55296, 8232, 60, 47)\n";

test("JavaScript's own names and odd strings mean nothing special", () => {
  expect(run(source, { passes: 'O0' })).toBe(expected);
  expect(interpret(lower(source).module).output).toBe(expected);
  reifold('build', file('names.dart', source), '--minify', '-o', 'names.mjs');
  expect(spawn(process.execPath, 'names.mjs').stdout).toBe(expected);
});

test("--minify keeps the names of a regular expression's groups", () => {
  const groups = ['$type', '$flags', '$name', '$firstThrow', '__proto__'];
  const text = `void main() {
    final match = RegExp(r'${groups.map((name) => `(?<${name}>.)`).join('')}').firstMatch('abcde')!;
    ${groups.map((name) => `print(match.namedGroup(r'${name}'));`).join('\n')}
  }`;
  reifold('build', file('groups.dart', text), '--minify', '-o', 'groups.mjs');
  expect(spawn(process.execPath, 'groups.mjs').stdout).toBe('a\nb\nc\nd\ne\n');
});

test('IR may give a root any name', () => {
  const roots = ['then', 'default', '', '*/\\n</script>', '\\u2028'];
  const define = (name) => `root function '${name}'(): void {\n  Call print "${name}"\n  Return null\n}`;
  const text = `rir 1\n${roots.map(define).join('\n')}\nfunction main(): void {\n  Call '' \n  Return null\n}`;
  expect(reifold('run', '-O0', file('roots.rir', text))).toMatchObject({ status: 0, stdout: '\n' });
  expect(reifold('build', 'roots.rir', '-o', 'roots.mjs').status).toBe(0);
  expect(spawn(process.execPath, 'roots.mjs')).toMatchObject({ status: 0, stdout: '\n' });
});

test('written IR that makes a false claim is at fault, not the compiler', () => {
  const text = `rir 1
    class A {\n  var x: int\n}
    function main(): void {\n  %a = Refine A 1\n  %x = FieldGet A.x %a\n  Return null\n}`;
  expect(reifold('run', '--interpret', '-O0', file('claim.rir', text))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^claim\.rir:7:\d+: error: the module went wrong/),
  });
});
