import { expect, test } from 'vitest';
import { printFunction } from '../src/ir/text/index.ts';
import { compile, read, root } from './support/compile.ts';

const bags = read(`${root}examples/bags.dart`);

function irOf(text, name, passes) {
  const module = compile(text, { passes, roots: [name] });
  return printFunction(module, module.functions.get(name));
}

const count = (text, words) => text.split(words).length - 1;

test('inlining the factory shows an INSTANCE of a COMPLETE of a read', () => {
  expect(irOf(bags, 'Foo.make', 'inline')).toMatch(
    /(%\w+) = TypeInfoReadVariable Foo\.T %this\n\s*(%\w+) = TypeInfoExpression COMPLETE List<\$0> \1\n\s*%\w+ = TypeInfoExpression INSTANCE _LinkedBag \2\n/,
  );
});

test('gvn merges the types that inlining repeats', () => {
  expect(count(irOf(bags, 'Foo.twice', 'inline'), 'TypeInfoReadVariable')).toBe(2);
  const merged = irOf(bags, 'Foo.twice', 'inline,gvn,dce');
  expect(
    ['TypeInfoReadVariable', 'COMPLETE', 'INSTANCE', 'Allocate'].map((words) => count(merged, words)),
  ).toEqual([1, 1, 1, 2]);
});

test('a test on a fresh object leaves no type instruction', () => {
  const program =
    'class Box<T> { final T value; Box(this.value); } void main() { print(Box<int>(1) is Box<num>); }';
  expect(irOf(program, 'main', 'O0')).toContain('TypeInfoExpression');
  expect(irOf(program, 'main', 'O2')).not.toMatch(/TypeInfo|\bIs\b|Allocate/);
});
