import { describe, expect, test } from 'vitest';
import { interpret } from '../../src/ir/interpreter/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { compile, outputOf, programsIn, read } from '../support/compile.ts';
import { parse } from './helpers.ts';

const messagesOf = (text: string) => verifyModule(parse(text)).map(({ message }) => message);

function interpreted(module) {
  let output = '';
  const print = (line) => {
    output += `${line}\n`;
  };
  expect(interpret(module, { print, checkTypes: true }).kind).toBe('finished');
  return output;
}

describe('the verifier', () => {
  test.each([
    ['function f(): void {\nYield\nReturn null\n}', 'only a generator function can yield'],
    ['generator closure function f(): void {\nReturn null\n}', 'a closure cannot be a generator'],
    ['generator function main(): void {\nReturn null\n}', 'it cannot be a generator'],
    ['class R implements Record {}', 'a record class extends Record'],
    ['class R extends Record { var _1: dynamic }', 'must be final and dynamic'],
    ['class R extends Record { final _2: dynamic }', 'must be _1, _2 and so on'],
    ['class R extends Record {\nfinal b: dynamic\nfinal a: dynamic\n}', 'in sorted order'],
    [
      'class R extends Record { final _1: dynamic }\nfunction f(%r: (int, int)): void {\nFieldGet R._1 %r\nReturn null\n}',
      'must be an instance of R',
    ],
  ])('refuses %s', (text, cause) => {
    expect(messagesOf(text)).toEqual([expect.stringContaining(cause)]);
  });
});

describe('the interpreter', () => {
  const programs = programsIn('checks').filter(({ name }) => /record_types|generator_frames/.test(name));

  test.each(programs)('runs $name', ({ path }) => {
    expect(interpreted(compile(read(path)))).toBe(read(path.replace(/dart$/, 'out')));
  });

  test('refuses to resume a running generator, as compiled code does', () => {
    const module = compile(`
      late Iterator<int> iterator;
      Iterable<int> reenter() sync* {
        try { iterator.moveNext(); } on Error { yield 1; }
      }
      void main() {
        iterator = reenter().iterator;
        print([iterator.moveNext(), iterator.current, iterator.moveNext()]);
      }`);
    expect([interpreted(module), outputOf(module)]).toEqual(['[true, 1, false]\n', '[true, 1, false]\n']);
  });
});

test('records that are built and taken apart in one place are never allocated', () => {
  const module = compile(`
    (int, int) ordered(int a, int b) => a < b ? (a, b) : (b, a);
    void main() {
      var pair = (0, 1);
      for (var i = 0; i < 10; i++) pair = ordered(pair.$1 + pair.$2, pair.$2);
      print(pair.$1 - pair.$2);
    }`);
  expect(outputOf(module)).toBe('-34\n');
  const ops = [...module.functions.values()].flatMap((fn) => fn.instructions()).map(({ op }) => op.name);
  expect(ops).not.toContain('Allocate');
});
