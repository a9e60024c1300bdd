import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { interpret } from '../../src/ir/interpreter/index.ts';
import { compile, outputOf, read, root } from '../support/compile.ts';
import { linesOf } from './helpers.ts';

const build = (text, passes = 'O2') => emitJavaScript(compile(text, { passes })).code;
const runInNode = (input) =>
  spawnSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });

test.each(['O0', 'O2'])('any name or string is safe at -%s, minified too', (level) => {
  const code = build(read(join(root, 'test/backend/names.dart')), level);
  const expected = read(join(root, 'test/backend/names.out')).trimEnd().split('\n');
  expect(code).not.toMatch(/<\/script|[^\n -~]/);
  expect(linesOf(code)).toEqual(expected);
  expect(linesOf(transformSync(code, { minify: true, format: 'esm' }).code)).toEqual(expected);
});

test('a greeting needs no runtime', () => {
  expect(build("void main() { print('hello'); }")).toBe(
    'function main() {\n  console.log("hello");\n}\n\nmain();\n',
  );
});

test.each([
  ['is written as one string', 'a b,c;', true],
  ['stays an array if it holds every separator', ' ,;|~^#@', false],
])('a table of strings %s', (_, first, isPacked) => {
  const words = [first, '', '\ud83d', '\ude00', ...Array.from({ length: 100 }, (_, i) => `w${i}`), ''];
  const module = compile(`const words = ${JSON.stringify(words)};
    void main() { for (final word in words) print(word.codeUnits); }`);
  expect(emitJavaScript(module).code.includes('.split("|")')).toBe(isPacked);
  const unitsOf = (word) => word.split('').map((unit) => unit.charCodeAt(0));
  expect(outputOf(module)).toBe(words.map((word) => `[${unitsOf(word).join(', ')}]\n`).join(''));
});

test('a long string is written once', () => {
  const table = 'abcdefghij'.repeat(50);
  const code = build(`
const table = '${table}';
int at(int i) => table.codeUnitAt(i);
void main(List<String> args) { print(at(args.length) + at(args.length + 1) + at(args.length + 2)); }`);
  expect(code.split(table)).toHaveLength(2);
});

test('tests and casts that the class decides need no type objects', () => {
  const code = build(`
class Box<T> {}
class Plain {}
void main() {
  for (final item in [Box<int>(), Plain(), 1.5]) {
    print(item is Box || item is int ? 'yes' : 'no');
    try { item as Plain; } on TypeError { print('not plain'); }
  }
}`);
  expect(linesOf(code)).toEqual(['yes', 'not plain', 'no', 'no', 'not plain']);
  expect(code).not.toContain('RuntimeType');
});

test('a read outside a list fails, whatever the list holds', () => {
  const code = build(`
@pragma('reifold:never-inline')
int plain(List<int> list, int index) => list[index];
@pragma('reifold:never-inline')
int? nullable(List<int?> list, int index) => list[index];
void main() {
  for (var i = -1; i <= 2; i++) {
    try { print(plain([0, 1], i)); } on RangeError catch (e) { print('bad \${e.invalidValue}'); }
    try { print(nullable([null, 1], i)); } on RangeError catch (e) { print('bad \${e.invalidValue}'); }
  }
}`);
  expect(linesOf(code)).toEqual(['bad -1', 'bad -1', '0', 'null', '1', '1', 'bad 2', 'bad 2']);
});

test('an uncaught exception follows the output, with its stack and status 1', () => {
  const { status, stdout, stderr } = runInNode(
    build("void fail() => throw StateError('late'); void main() { print('early'); fail(); }", 'O0'),
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: 'early\n' });
  expect(stderr).toMatch(/^Unhandled exception:\nBad state: late\n +at fail .*\n +at main /);
});

test('every frame of a stack trace has a line and a column', () => {
  const code = build(
    'Iterable<StackTrace> traces() sync* { yield StackTrace.current; } void main() { print(traces().first); }',
    'O0',
  );
  const frames = linesOf(code)[0].split('\n');
  expect(frames.join()).toContain('at main ');
  expect(frames.filter((frame) => !/:\d+:\d+\)?$/.test(frame))).toEqual([]);
});

test('a stack overflow can be caught', () => {
  const code = build(`
int down(int n) => down(n + 1) + 1;
void main() { try { down(0); } on StackOverflowError { print('caught'); } }`);
  expect(linesOf(code)).toEqual(['caught']);
});

test('a failed cast names the public class alone where arguments were erased', () => {
  const failing = (prelude) => `
class Box<T> {}
void main(List<String> args) {
  ${prelude}
  for (final value in <Object>[<int, int>{}, <int>{}, [1], [1].reversed, Box<int>()]) {
    try { print(value as String); } on TypeError catch (error) { print(error); }
  }
}`;
  const namesIn = (lines) => lines.flatMap((line) => /type '(.*?)' is/.exec(line)?.[1] ?? []);
  // The second program can print types, and observes those of some of these objects.
  for (const prelude of [
    '',
    'print([args.runtimeType, <Object>[<int, int>{}, 1][args.length] is List<int>]);',
  ]) {
    const module = compile(failing(prelude));
    const interpreted = [];
    interpret(module, { print: (line) => interpreted.push(line) });
    for (const lines of [linesOf(emitJavaScript(module).code), interpreted])
      expect(namesIn(lines).join()).toMatch(
        /^Map,Set,List(<int>)?,ReversedListIterable(<int>)?,Box(<int>)?$/,
      );
  }
});
