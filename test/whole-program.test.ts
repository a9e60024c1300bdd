import { expect, test } from 'vitest';
import { emitJavaScript } from '../src/backend/index.ts';
import { Is } from '../src/ir/ops/index.ts';
import { printFunction } from '../src/ir/text/index.ts';
import { formatType } from '../src/ir/types/format.ts';
import { explainCosts, isAbout } from '../src/lab/reports/why.ts';
import { builtInPasses, levels } from '../src/passes/pipelines/built-in.ts';
import { parsePipeline } from '../src/passes/pipelines/syntax.ts';
import { orderWarnings } from '../src/passes/pipelines/tools.ts';
import { compile, outputOf, read, root } from './support/compile.ts';

test.each(Object.keys(levels))("%s follows the passes' own advice on order", (level) => {
  expect(orderWarnings(parsePipeline(level, builtInPasses))).toEqual([]);
});

test.each(['heap', 'hash_table', 'tree_map'])('%s observes no type, and gets no type objects', (name) => {
  const { code } = emitJavaScript(compile(read(`${root}bench/generic/${name}.dart`)));
  expect(code).not.toMatch(/RuntimeType|isSubtype|\$type/);
});

test('map and where, consumed in place, become a loop with no object and no call', () => {
  const module = compile(`
    @pragma('reifold:never-inline')
    int total(List<int> numbers, int least) {
      var sum = 0;
      for (final square in numbers.where((n) => n >= least).map((n) => n * n)) sum += square;
      return sum;
    }
    void main() { for (var i = 0; i < 4; i++) print(total([1, 2, i], i)); }`);
  expect(printFunction(module, module.functions.get('total'))).not.toMatch(
    /Allocate|Closure|CallMethod|BoundsCheck/,
  );
  expect(outputOf(module)).toBe('5\n6\n8\n9\n');
});

test('specialize copies a function for each closed type, and leaves polymorphic recursion shared', () => {
  const module = compile(
    `
    @pragma('reifold:never-inline')
    T largest<T extends Comparable<Object>>(List<T> items) {
      var best = items[0];
      for (final item in items) if (item.compareTo(best) > 0) best = item;
      return best;
    }
    String nest<T>(T value, int depth) => depth == 0 ? value.toString() : nest<List<T>>([value], depth - 1);
    void main() { for (var i = 0; i < 2; i++) print('\${largest<num>([1, 3, 2])} \${largest(['b', 'a'])} \${nest(i, 9)}'); }`,
    { passes: 'O1,specialize,O2' },
  );
  const names = [...module.functions.keys()].filter((name) => /^(largest|nest)/.test(name));
  expect(names.sort()).toEqual(['largest#String', 'largest#num', 'nest']);
  expect(outputOf(module)).toBe('3 b [[[[[[[[[0]]]]]]]]]\n3 b [[[[[[[[[1]]]]]]]]]\n');
});

test('-O2 copies a loop for a typed list and for a constant divisor, and for nothing else', () => {
  const module = compile(`
    import 'dart:typed_data';
    @pragma('reifold:never-inline')
    int sum(List<int> items) { var total = 0; for (final item in items) total += item >> 1; return total; }
    @pragma('reifold:never-inline')
    int first(List<int> items) => items[0];
    @pragma('reifold:never-inline')
    int power(int base, int count, int modulus) {
      var result = 1;
      for (var i = 0; i < count; i++) result = result * base % modulus;
      return result;
    }
    void main() {
      final signed = Int8List.fromList([-2, 4]), unsigned = Uint8List.fromList([-2, 4]);
      print([sum(signed), sum(unsigned), sum([6]), first(signed), first([6])]);
      print([power(2, 5, 7), power(3, 2, 7), power(2, 5, signed[1] + 1)]);
    }`);
  const names = [...module.functions.keys()].filter((name) => /^(sum|first|power)/.test(name));
  expect(names.sort()).toEqual(['first', 'power', 'power#2=7', 'sum', 'sum#0=Int8List', 'sum#0=Uint8List']);
  expect(outputOf(module)).toBe('[4294967297, 129, 3, -2, 6]\n[4, 2, 2]\n');
});

test('a throw captures no stack while its handler waits, and keeps it when it is uncaught', () => {
  const module = compile(`
    class Stop {}
    @pragma('reifold:never-inline')
    void stop() => throw Stop();
    void main() {
      for (var i = 0; i < 3; i++) try { stop(); } on Stop {}
      stop();
    }`);
  const stacks = [];
  class Recorded extends Error {
    constructor() {
      super();
      stacks.push(this.stack);
    }
  }
  let report = '';
  const console = { error: (text) => (report = text) };
  new Function('Error', 'console', 'process', emitJavaScript(module).code)(Recorded, console, {});
  expect(stacks).toHaveLength(1);
  expect(report).toMatch(/^Unhandled exception:\nInstance of 'Stop'\n.*at stop .*at main /s);
});

test('why gives the chain from a type argument to its observer, and the value that may fail a check', () => {
  const module = compile(`class Box<T> {
  T value;
  Box(this.value);
  @pragma('reifold:never-inline')
  bool admits(Object o) => fits<T>(o);
}
class Plain<T> {}
@pragma('reifold:never-inline')
bool fits<S>(Object o) => o is S;
void main() {
  for (final box in <Box<Object>>[Box<int>(1), Box<String>('')]) {
    print(box.admits(Plain<int>()) || box.admits(1));
    box.value = 2;
  }
}`);
  const costs = explainCosts(module);
  const [kept] = costs.filter(({ title }) => title === 'Box.T is kept');
  expect(kept.chain.map(({ text }) => text)).toEqual(['read', 'checked by a cast']);
  const [passed] = costs.filter((cost) => isAbout(cost, 'fits'));
  expect(passed.chain).toMatchObject([{ text: "tested by 'is'", place: { line: 9, column: 27 } }]);
  expect(costs.find(({ kind }) => kind === 'check').chain[0].text).toBe(
    'a value of type int may meet String',
  );
  expect(costs.filter((cost) => isAbout(cost, 'Plain'))).toEqual([]);
});

test('why follows a type that has been moved out of a closure', () => {
  const module = compile(`class Maker<T> {
  @pragma('reifold:never-inline')
  bool Function(Object) test() => (o) => o is List<T>;
}
void main() {
  for (final maker in <Maker>[Maker<int>(), Maker<bool>()]) print(maker.test()(<int>[]));
}`);
  const [kept] = explainCosts(module).filter(({ title }) => title === 'Maker.T is kept');
  expect(kept.chain.map(({ text }) => text)).toEqual(['read', 'built into List<_>', "tested by 'is'"]);
});

test('many kinds of objects in one place cost no erasure elsewhere, and why names that place', () => {
  const kinds = Array.from({ length: 60 }, (_, index) => `Kind${index}`);
  const module = compile(`class Box<T> {}
class Plain<T> {}
${kinds.map((kind) => `class ${kind} {}`).join(' ')}
Object? last;
void main() {
  ${kinds.map((kind) => `keep(last = ${kind}());`).join(' ')}
  for (final box in [Box<int>(), Box<String>()]) keep(last = box);
  print([last is Box<int>, identical(Plain<int>(), Plain<bool>())]);
}
@pragma('reifold:never-inline')
void keep(Object o) {}`);
  const costs = explainCosts(module);
  expect(costs.map(({ title }) => title)).toEqual(['Box.T is kept']);
  expect(costs[0].chain.at(-1).text).toBe(
    'as one of 62 kinds of objects that became too mixed to follow in the variable last',
  );
});

test('polymorphic recursion keeps no covariance check in bags', () => {
  const costs = explainCosts(compile(read(`${root}bench/generic/bags.dart`)));
  expect(costs.filter(({ kind }) => kind === 'check')).toEqual([]);
});

test('why finds the variables that a class keeps for its supertypes and mixins', () => {
  const module = compile(`abstract class Source<S> {}
mixin Keyed<K, V> {
  bool isKey(Object o) => o is K;
}
class Table<A, B, C> with Keyed<A, B> implements Source<List<C>> {}
void main() {
  for (final table in <Table>[Table<int, int, int>(), Table<bool, bool, bool>()]) {
    print([table.isKey(1), table is Source<List<int>>]);
  }
}`);
  const costs = explainCosts(module);
  const about = (name) => costs.filter((cost) => isAbout(cost, name)).map(({ title }) => title);
  expect(about('Keyed')).toEqual(['Table.A is kept']);
  expect(about('Keyed.V')).toEqual([]);
  expect(about('Source.S')).toEqual(['Table.C is kept']);
});

test('a switch over a sealed family tests each part once, whatever the order of its cases', () => {
  const module = compile(`sealed class Tree<T> {}
class Leaf<T> extends Tree<T> {}
class Fork<T> extends Tree<T> {
  final Tree<T> left, right;
  Fork(this.left, this.right);
}
@pragma('reifold:never-inline')
int shape<T>(Tree<T> tree) => switch (tree) {
  Fork(left: Leaf(), right: Leaf()) => 1,
  Leaf() => 2,
  Fork(left: Leaf(), right: Fork()) => 3,
  Fork(left: Fork()) => 4,
};
void main() {
  final leaf = Leaf<int>(), fork = Fork(leaf, leaf);
  for (final tree in [fork, leaf, Fork(leaf, fork), Fork(fork, leaf)]) print(shape(tree));
}`);
  expect(outputOf(module)).toBe('1\n2\n3\n4\n');
  const tests = [...module.functions.get('shape').instructionsOf(Is)];
  const questions = tests.map(({ inputs: [value, type] }) =>
    [value.data?.field?.name, formatType(type.info.value)].join(),
  );
  expect(questions).toEqual([...new Set(questions)]);
});
