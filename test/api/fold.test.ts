import { foldIntrinsic, intrinsics, parseIr } from 'reifold';
import { expect, test } from 'vitest';

/** Folds on constants that are written as in the text IR. */
function fold(name, inputs, expected) {
  const written = [...inputs, ...(expected === undefined ? [] : [expected])];
  const { module, diagnostics } = parseIr(
    `rir 1
class Box<T> { final item: T }
class Half<A, B> erased B {}
class Record#1 extends Record { final _1: dynamic }
closure function keep(): int { Return 1 }
function holder(%x: dynamic): void {
${written.map((constant) => `Intrinsic identical %x, ${constant}`).join('\n')}
Return null
}`.replaceAll(/\{ (.*) \}/g, '{\n$1\n}'),
  );
  expect(diagnostics).toEqual([]);
  const constants = module.functions
    .get('holder')
    .instructions()
    .map((instruction) => instruction.inputs[1]);
  const folded = foldIntrinsic(module, intrinsics[name], constants.slice(0, inputs.length));
  expect(folded === constants[inputs.length]).toBe(true);
}

test.each([
  ['num.add', ['1', '2'], '3'],
  ['num.negate', ['0'], '-0'],
  ['string.concat', ['"a"', '"b"'], '"ab"'],
  ['identical', ['0', '-0'], 'true'],
  ['identical', ['NaN', 'NaN'], 'false'],
  ['identical', ['unset', 'null'], 'false'],
  ['identical', ['instance<Box<int>>[1]', 'instance<Box<int>>[1]'], 'true'],
  ['identical', ['type(int)', 'type(num)'], 'false'],
  ['list.length', ['list<int>[7, 8]'], '2'],
  ['list.get', ['list<int>[7, 8]', '1'], '8'],
  ['type.isSubtype', ['type(Box<int>)', 'type(Box<num>)'], 'true'],
  ['type.isSubtype', ['type(num)', 'type(int)'], 'false'],
  ['type.of', ['1.5'], 'type(double)'],
  ['type.of', ['null'], 'type(Null)'],
  ['type.of', ['instance<Box<num>>[1]'], 'type(Box<num>)'],
  ['type.of', ['closure(keep, int Function())'], 'type(int Function())'],
])('%s of %j is %s', fold);

test.each([
  ['io.print', ['"a"']],
  ['string.repeat', ['"a"', '-1']],
  ['list.get', ['list<int>[7]', '1']],
  ['list.pop', ['list<int>[7]']],
  ['num.add', ['1', '"a"']],
  ['type.isSubtype', ['null', 'type(int)']],
  ['type.of', ['instance<Half<int, int>>[]']],
  ['type.of', ['instance<Record#1>[1]']],
])('%s of %j does not fold', (name, inputs) => fold(name, inputs, undefined));

test('an input that is not known to be constant folds nothing, and a wrong one is named', () => {
  const { module } = parseIr('rir 1\nfunction f(%x: int): int {\nReturn %x\n}');
  const [one, add] = [module.constants.primitive(1), intrinsics['num.add']];
  expect(foldIntrinsic(module, add, [one, undefined])).toBeUndefined();
  expect(foldIntrinsic(module, add, [one, module.functions.get('f').parameters[0]])).toBeUndefined();
  expect(() => foldIntrinsic(module, add, [one, 2])).toThrow('2 is not a value of the IR');
  expect(() => foldIntrinsic(module, add, [one])).toThrow("'num.add' takes 2 inputs, not 1");
});
