import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expandClass } from '../../src/ir/layout.ts';
import { Module } from '../../src/ir/module.ts';
import { opsByName } from '../../src/ir/ops/index.ts';
import { fillHoles, templateOf } from '../../src/ir/type-values.ts';
import { TypeBuilder } from '../../src/ir/types/builder.ts';
import { formatType } from '../../src/ir/types/format.ts';
import { TypeStore } from '../../src/ir/types/store.ts';
import { approximate, bind, substitute } from '../../src/ir/types/substitution.ts';
import { freeVariables, type Type } from '../../src/ir/types/type.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { arbitraryType, QUICK } from './arbitraries.ts';
import { parse } from './helpers.ts';

const CLASSES = `
class Box<T> { final item: T }
class Pair<A, B> extends Box<List<A>> implements Comparable<B> { var second: B }
`;

function typesOf(...spellings: string[]) {
  const module = parse(
    CLASSES + spellings.map((type, index) => `global g${index}: ${type} = null\n`).join(''),
  );
  return { types: module.types, all: [...module.globals.values()].map(({ type }) => type) };
}

describe('interning', () => {
  test.each([
    ['X Function<X>(X)', 'Y Function<Y>(Y)'],
    ['void Function({int a, String b})', 'void Function({String b, int a})'],
    ['({int a, String b})', '({String b, int a})'],
    ['int??', 'int?'],
    ['Never?', 'Null'],
    ['dynamic?', 'dynamic'],
  ])('%s is %s', (a, b) => {
    const { all } = typesOf(a, b);
    expect(all[0]).toBe(all[1]);
  });

  test.each([
    ['void Function(int)', 'void Function([int])'],
    ['void Function({int a})', 'void Function({required int a})'],
    ['X Function<X, Y>()', 'Y Function<X, Y>()'],
    ['(int,)', '({int a})'],
  ])('%s is not %s', (a, b) => {
    const { all } = typesOf(a, b);
    expect(all[0]).not.toBe(all[1]);
  });

  test('every op has its own typeCode', () => {
    expect(new Set([...opsByName.values()].map(({ typeCode }) => typeCode)).size).toBe(opsByName.size);
  });
});

describe('subtyping', () => {
  test.each([
    ['Pair<int, String>', 'Box<Iterable<num>>', true],
    ['Pair<int, String>', 'Comparable<int>', false],
    ['Null', 'Object', false],
    ['dynamic', 'Object?', true],
    ['int?', 'Comparable<num>?', true],
    ['int Function(num, [int])', 'num Function(int)', true],
    ['void Function(int)', 'void Function(num)', false],
    ['void Function({required int a})', 'void Function({int a})', false],
    ['X Function<X extends int>()', 'num Function<X extends int>()', true],
    ['void Function<X extends num>()', 'void Function<X extends int>()', false],
    ['(int, {int a})', '(num, {Object a})', true],
    ['(int,)', 'Record', true],
  ])('%s <: %s is %s', (sub, sup, holds) => {
    const { types, all } = typesOf(sub, sup);
    expect(types.isSubtype(all[0], all[1])).toBe(holds);
  });
});

describe('properties', () => {
  const module = parse(CLASSES);
  const { types } = module;
  const classes = [...module.classes.values(), types.core.List, types.core.Comparable];
  const variables = [types.newVariable('T'), types.newVariable('U')];
  const open = arbitraryType(types, classes, variables, 2);
  const closed = arbitraryType(types, classes, [], 2);
  const anything = () => ({ lower: types.never, upper: types.dynamic });

  test('subtyping is transitive, between Never and Object?', () => {
    const sample = [...new Set(fc.sample(arbitraryType(types, classes, variables, 1), QUICK))];
    const above = new Map(sample.map((a) => [a, sample.filter((b) => types.isSubtype(a, b))]));
    for (const [a, supertypes] of above) {
      expect(types.isSubtype(types.never, a) && types.isSubtype(a, types.nullableObject)).toBe(true);
      const skipped = supertypes.flatMap((b) => above.get(b) ?? []).filter((c) => !types.isSubtype(a, c));
      expect(skipped.map(formatType)).toEqual([]);
    }
  });

  test('a substituted type is closed, and lies between the approximations', () => {
    const property = fc.property(open, closed, closed, (type, t, u) => {
      const exact = substitute(types, type, bind(variables, [t, u]));
      expect(freeVariables(exact)).toEqual([]);
      expect(types.isSubtype(exact, approximate(types, type, 'upper', anything))).toBe(true);
      expect(types.isSubtype(approximate(types, type, 'lower', anything), exact)).toBe(true);
    });
    fc.assert(property, QUICK);
  });

  test('filling a template gives back its type', () => {
    const property = fc.property(open, (type) => {
      const { template, variables: fillers } = templateOf(types, type);
      return (
        fillHoles(
          types,
          template,
          fillers.map((variable) => variable.type),
        ) === type
      );
    });
    fc.assert(property, QUICK);
  });

  test('a type that doubles 40 times is cheap', () => {
    const double = (leaf: Type) =>
      Array.from({ length: 40 }).reduce((type: Type) => types.interface(classes[1], [type, type]), leaf);
    expect(substitute(types, double(variables[0].type), bind([variables[0]], [types.int]))).toBe(
      double(types.int),
    );
    expect(types.isSubtype(double(types.int), double(types.num))).toBe(true);
  });

  test('a layout sees inherited fields through the class', () => {
    const { layout, descriptor } = expandClass(new Module(types), classes[1]);
    expect(formatType(layout)).toBe('struct {List<A> item, var B second}');
    expect(descriptor.derived.map(formatType)).toEqual(['Box<List<A>>', 'Comparable<B>']);
  });
});

describe('TypeBuilder', () => {
  test('slots are filled in any order', () => {
    const types = new TypeStore();
    const builder = new TypeBuilder(types);
    const [leaf, node] = [builder.reserveClass('Leaf'), builder.reserveClass('Node')];
    builder.fillClass(leaf, { superclass: builder.apply(node, [builder.apply(leaf, [])]) });
    const self = builder.reserveVariable('Self');
    self.bound = builder.apply(node, [self.type]);
    builder.fillClass(node, { typeParameters: [self] });
    expect(builder.publish(new Diagnostics())).toBe(true);
    expect(types.isSubtype(types.interface(leaf), types.interface(node, [types.object]))).toBe(true);
  });

  test('it reports empty slots, and cuts cycles', () => {
    const types = new TypeStore();
    const builder = new TypeBuilder(types);
    const [a, b] = ['A', 'B', 'Missing'].map((name) => builder.reserveClass(name));
    builder.fillClass(a, { superclass: types.interface(b) });
    builder.fillClass(b, { superclass: types.interface(a) });
    const diagnostics = new Diagnostics();
    expect(builder.publish(diagnostics)).toBe(false);
    expect(diagnostics.sorted().map(({ id }) => id)).toEqual(['unknown-type', 'cyclic-hierarchy']);
    expect(a.superclassChain().map(({ name }) => name)).toEqual(['A', 'B', 'Object']);
  });
});
