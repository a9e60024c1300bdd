import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { Instruction } from '../../src/ir/instruction.ts';
import { languageIntrinsics } from '../../src/ir/intrinsics/language.ts';
import { runtimeIntrinsics } from '../../src/ir/intrinsics/runtime.ts';
import { Intrinsic } from '../../src/ir/ops/index.ts';
import { mapParts } from '../../src/ir/types/substitution.ts';
import { emit, linesOf, verified } from '../backend/helpers.ts';
import { arbitraryType } from '../ir/arbitraries.ts';

const CLASSES = `
abstract class Source<T> {}
abstract class Future<T> {}
class Later<T> implements Future<List<T>> {}
class Box<T> implements Source<T?> {}
class Pair<A, B> extends Box<List<B>> implements Comparable<Pair<B, A>> {}
class Sink<T> implements Source<void Function(T)> {}
class Ints extends Pair<int, int> {}
`;

test('the runtime and the compiler agree on subtypes', () => {
  const module = verified(`${CLASSES}\nfunction main(): void {\n  Return null\n}`);
  const { types, constants } = module;
  const { entry } = module.main;
  const { Comparable, Iterable, List, Record } = types.core;
  const type = arbitraryType(types, [...module.classes.values(), Comparable, Iterable, List, Record], [], 2);
  const futureOr = (inner) => types.futureOr(types.interface(module.classes.get('Future'), [inner]));
  // Random types are seldom related, so each comes with its supertypes and a few near relatives.
  const relatives = (root) => [
    root,
    types.nullable(root),
    futureOr(root),
    futureOr(futureOr(types.nullable(root))),
    ...[types.never, types.nullableObject].map((part) => mapParts(types, root, () => part)),
    ...(root.kind === 'Interface' ? [...types.supertypesOf(root.class).keys()] : []).map((cls) =>
      types.asInstanceOf(root, cls),
    ),
  ];
  const append = (intrinsic, inputs) =>
    entry.insert(new Instruction(Intrinsic, { intrinsic }, inputs, types.dynamic), entry.terminator);

  fc.assert(
    fc.property(fc.array(type, { minLength: 6, maxLength: 6 }), (roots) => {
      while (entry.first !== entry.terminator) entry.remove(entry.first);
      const all = [...new Set(roots.flatMap(relatives))];
      const pairs = all.flatMap((sub) => all.map((sup) => [sub, sup]));
      for (const pair of pairs) {
        const inputs = pair.map((each) => constants.type(each));
        append(runtimeIntrinsics.print, [append(languageIntrinsics.isSubtype, inputs)]);
      }
      expect(linesOf(emitJavaScript(module).code)).toEqual(
        pairs.map(([sub, sup]) => types.isSubtype(sub, sup)),
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  ['Pair<int?, List<void>>', 'Pair<int?, List<void>>'],
  ['X Function<X>(X)', '<T1>(T1) => T1'],
  [
    'void Function<X extends num, Y extends List<X>>(X, [Y?])',
    '<T1 extends num, T2 extends List<T1>>(T1, [T2?]) => void',
  ],
  [
    'X Function<U>(U, X) Function<X extends Object>(X Function<V>(V), {required int a, int? b})',
    '<T1 extends Object>(<T2>(T2) => T1, {required int a, int? b}) => <T2>(T2, T1) => T1',
  ],
  ['int Function()?', '(() => int)?'],
  ['(int, String, {int a, bool b})', '(int, String, {int a, bool b})'],
  ['()', '()'],
  ['FutureOr<int>?', 'FutureOr<int>?'],
  ['FutureOr<int?>?', 'FutureOr<int?>'],
  ['List<FutureOr<FutureOr<void>>>', 'List<void>'],
  ['FutureOr<Null>', 'Future<Null>?'],
])('%s prints as %s', (type, text) => {
  const code = emit(`${CLASSES}
function main(): void {
  %text = Intrinsic type.toString type(${type})
  Intrinsic io.print %text
  Return null
}`);
  expect(linesOf(code)).toEqual([text]);
});

test('a type built at run time is normalized, and is the constant that it equals', () => {
  const code = emit(`${CLASSES}
function show(type %T: T): void {
  %type = TypeInfoExpression COMPLETE Box<$0?> %T
  %text = Intrinsic type.toString %type
  Intrinsic io.print %text
  %same = Intrinsic identical %type, type(Box<int?>)
  Branch %same, b1, b2
b1:
  Intrinsic io.print "same"
  Jump b2
b2:
  Return null
}
function main(): void {
  Call show type(Never)
  Call show type(dynamic)
  Call show type(int?)
  Return null
}`);
  expect(linesOf(code)).toEqual(['Box<Null>', 'Box<dynamic>', 'Box<int?>', 'same']);
});
