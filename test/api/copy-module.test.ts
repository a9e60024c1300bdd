import { readdirSync, readFileSync } from 'node:fs';
import {
  copyModule,
  definePass,
  emit,
  formatDiagnostic,
  interpret,
  lower,
  parseIr,
  printIr,
  runPasses,
  verify,
} from 'reifold';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

function ok(result) {
  expect(result.diagnostics.map(formatDiagnostic)).toEqual([]);
  return result;
}

const kept = readdirSync(new URL('../promises/rir-1', import.meta.url)).filter((name) =>
  name.endsWith('.rir'),
);

test.each(kept.map((name) => `promises/rir-1/${name}`))(
  'a copy of %s verifies and prints the same',
  (path) => {
    const { module } = ok(parseIr(read(path)));
    expect(printIr(ok(verify(copyModule(module))).module)).toBe(printIr(module));
  },
);

test('a copy goes through the same rewrites, and leaves the original as it was', () => {
  const { module } = ok(lower(read('programs/core/dynamic_dispatch.dart')));
  const before = printIr(module);
  const optimize = (each) => {
    const reasons = [];
    ok(runPasses(each, 'O2', { observer: { rewritten: ({ reason }) => reasons.push(reason) } }));
    return { reasons, ir: printIr(each), ...ok(emit(each, { sourceMap: true })) };
  };
  const ofCopy = optimize(copyModule(module));
  expect(printIr(module)).toBe(before);
  expect(optimize(module)).toEqual(ofCopy);
  expect(printIr(ok(verify(copyModule(module))).module)).toBe(ofCopy.ir);
});

test('a copy tells the same stack', () => {
  const { module } = ok(
    lower('class A { int get size => (null as dynamic) as int; }\nvoid main() { A().size; }'),
  );
  const { ending } = ok(interpret(copyModule(module)));
  expect(ending.stack).toMatch(/^#0 +A\.size \(main\.dart:1:\d+\)\n#1 +main /);
  expect(ending).toEqual(ok(interpret(module)).ending);
});

test('a pass that writes to the declarations themselves does not reach the copy', () => {
  const { module } = ok(lower('class A<T> {}\nvoid main() { print(null is A<int>); }'));
  const copy = copyModule(module);
  const before = printIr(copy);
  const change = () => {
    const cls = module.classes.get('A');
    cls.addField('extra', module.types.int, true);
    cls.typeParameters[0].bound = module.types.num;
    cls.displayName = 'B';
  };
  const pass = definePass({
    name: 'change',
    runOnModule: (_, cx) => void cx.rewrite(module, 'a test', (edit) => edit.redeclare(change)),
  });
  ok(runPasses(module, 'change', { passes: [pass] }));
  expect(printIr(module)).toContain('class A<T extends num> displayed "B"');
  expect(printIr(copy)).toBe(before);
});

test('a long chain of constants is copied', () => {
  const links = Array.from({ length: 5000 }, (_, index) => `const c${index + 1} = <Object>[c${index}];`);
  const { module } = ok(lower(`const c0 = 0;\n${links.join('\n')}\nvoid main() { print(c5000.length); }`));
  expect(ok(interpret(copyModule(module))).output).toBe('1\n');
});
