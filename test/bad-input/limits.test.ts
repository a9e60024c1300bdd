import { expect, test } from 'vitest';
import { compile, emit, parseIr } from '../../src/index.ts';
import { run } from '../support/compile.ts';

const times = (count, text, separator = '\n') =>
  Array.from({ length: count }, (_, i) => text(i)).join(separator);
const nested = (depth, open, core, close) => open.repeat(depth) + core + close.repeat(depth);
const refusal = (id, words) => ({ id, message: expect.stringContaining(words), location: expect.anything() });

test.each([
  ['calls', 397, (n) => `print(${nested(n, 'id(', '1', ')')});`],
  ['local functions', 198, (n) => nested(n, 'f() { ', 'print(1);', ' } f();')],
  ['left operands', 132, (n) => `print(${nested(n, 'id(', '1', ' * 1 | 0)')});`],
  ['loops', 198, (n) => nested(n, 'for (final _ in [0]) ', 'print(1);', '')],
  ['handlers', 198, (n) => nested(n, 'try { ', 'print(1);', ' } finally { id(0); }')],
  ['patterns', 397, (n) => `var ${nested(n, '(', 'a', ',)')} = ${nested(n, '(', '1', ',)')}; print(a);`],
])('%s compile and run at the limit on nesting, and are refused past it', (_name, depth, body) => {
  const program = (n) => `T id<T>(T a) => a; void main() { ${body(n)} }`;
  expect(run(program(depth), { passes: 'O0' })).toBe('1\n');
  expect(run(program(depth))).toBe('1\n');
  expect(compile(program(depth + 3)).diagnostics).toMatchObject([refusal('nesting-limit', '400 levels')]);
});

test.each([
  ['inference', `f(int v0) { ${times(1001, (i) => `var v${i + 1} = [v${i}];`)} }`],
  ['typedefs', `typedef T0 = int; ${times(1001, (i) => `typedef T${i + 1} = List<T${i}>;`)}`],
])('a type that grows too deep through %s is refused', (_name, source) => {
  expect(compile(source).diagnostics).toMatchObject([refusal('type-nesting-limit', '1000 levels')]);
});

test.each([
  ['an assignment', 'N<void Function(C)> n = C();'],
  ['inference', 'f<T>(N<void Function(D<T>)> n) {} g<T>(D<T> d) { f(d); }'],
  ['a pass', "void main() { print([C(), 1][int.parse('0')] is N<void Function(C)>); }"],
])('a subtype question with no end is refused in %s', (_name, use) => {
  const classes = `class N<T> {}
    class C extends N<void Function(N<void Function(C)>)> {}
    class D<T> extends N<void Function(N<void Function(D<D<T>>)>)> {}`;
  expect(compile(`${classes} ${use}`).diagnostics).toMatchObject([{ id: 'subtyping-limit' }]);
});

test.each([
  ['inferred fields', (i) => `class C${i} { final v = C${i + 1}().v; }`],
  ['constant defaults', (i) => `class C${i} { const C${i}([v = const C${i + 1}()]); }`],
])('%s may wait for one another, up to a limit', (_name, link) => {
  const chain = (n) =>
    compile(`${times(n, link)} class C${n} { const C${n}(); final v = 0; } void main() {}`);
  expect(chain(198).diagnostics).toEqual([]);
  expect(chain(300).diagnostics).toMatchObject([refusal('inference-limit', 'the limit is 200')]);
});

test('a chain of constants may run through a cycle of imports', () => {
  const half = (own, other) => times(300, (i) => `const ${own}${i} = ${other(i)} + 1;`);
  const main = `import 'b.dart'; ${half('a', (i) => `b${i}`)} const a300 = 0; void main() { print(a0); }`;
  const imported = `import 'main.dart'; ${half('b', (i) => `a${i + 1}`)}`;
  expect(run(main, { readFile: (path) => (path === 'b.dart' ? imported : undefined) })).toBe('600\n');
});

test('a constructor and its default are handed down through 1,500 mixins', () => {
  const source = `class Base { final int v; const Base([this.v = 7]); }
    ${times(1500, (i) => `mixin M${i} { int get m${i} => ${i}; }`)}
    class A extends Base with ${times(1500, (i) => `M${i}`, ', ')} { const A([super.v]); }
    void main() { print(const A().v + A(1).m1499); }`;
  expect(run(source, { passes: 'O0', omitUnreached: true })).toBe('1506\n');
});

test('a call with more arguments than an engine would load is refused', () => {
  const source = `void main() { (print as dynamic)(${'0,'.repeat(32_001)}); }`;
  expect(compile(source).diagnostics).toContainEqual(
    expect.objectContaining(refusal('width-limit', '32,000')),
  );
});

test('control flow in IR nests up to a limit', () => {
  const emitted = (n) => {
    const descent = times(
      n,
      (i) => `b${i}:\n %c${i} = GlobalGet g\n Branch %c${i}, b${i + 1}, b${2 * n - i}`,
    );
    const ascent = times(n + 1, (i) => `b${n + i}:\n GlobalSet g false\n Jump b${n + i + 1}`);
    const text = `rir 1\nglobal g: bool = true\nfunction main(): void {\n${descent}\n${ascent}\nb${2 * n + 1}:\n Return null\n}`;
    return emit(parseIr(text).module);
  };
  expect(emitted(490).diagnostics).toEqual([]);
  expect(emitted(510).diagnostics).toMatchObject([refusal('nesting-limit', '500 levels')]);
});

test('a root needs a name that a module can export', () => {
  expect(parseIr("rir 1\nroot function '\\ud800'(): int {\n  Return 1\n}").diagnostics).toMatchObject([
    refusal('invalid-ir', 'lone surrogate'),
  ]);
});
