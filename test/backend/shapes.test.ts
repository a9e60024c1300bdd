import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { observe } from '../../src/lab/behaviour.ts';
import { declareWideFamily } from '../../src/lab/fuzz/generator/families.ts';
import { Random } from '../../src/lab/random.ts';
import { compile, outputOfCode } from '../support/compile.ts';

test('classes that share a shape keep their methods, fields, types and names', () => {
  let sharing = 0;
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const { text, calls } = declareWideFamily(new Random(seed));
    // An instance that nothing asks for its type is named without its arguments.
    const source = `${text}
      void attempt(void Function() f) { try { f(); } catch (error) { print('$error'.replaceAll('<int>', '')); } }
      void main() { ${calls} }`;
    for (const passes of ['O0', 'O2']) {
      const module = compile(source, { passes, omitUnreached: true });
      const { output } = observe(module, { maxSteps: 1_000_000 });
      const { code } = emitJavaScript(module, { shortMemberNames: passes === 'O2' });
      if (code.includes('$class')) sharing++;
      expect(outputOfCode(code).trimEnd().split('\n'), source).toEqual(output);
    }
  }
  expect(sharing).toBeGreaterThan(6);
});

const shapesOf = (count) => {
  const classes = Array.from({ length: count }, (_, index) => `C${index}`);
  const source = `abstract class Node { int run(); }
    ${classes.map((name, index) => `class ${name} extends Node { int run() => ${index}; }`).join('\n')}
    void main() { for (final node in <Node>[${classes.map((name) => `${name}()`)}]) print(node.run()); }`;
  const { code } = emitJavaScript(compile(source, { omitUnreached: true }));
  expect(outputOfCode(code)).toBe(classes.map((_, index) => `${index}\n`).join(''));
  return code.match(/this\.\$class = /g)?.length ?? 0;
};

test('only a call that would see more than four classes makes them share', () => {
  expect([4, 5, 40].map(shapesOf)).toEqual([0, 1, 2]);
});
