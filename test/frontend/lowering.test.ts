import { describe, expect, it } from 'vitest';
import { library } from '../../src/driver/library.generated.ts';
import { functionNames, lowerLibrary, lowerProgram } from '../../src/frontend/index.ts';
import { NO_ARGUMENTS } from '../../src/ir/selector.ts';
import { printFunction } from '../../src/ir/text/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';

function inputOf(source, options = {}) {
  const file = new SourceFile('test.dart', source);
  return { file, library, enableAsserts: false, roots: [], readFile: () => undefined, ...options };
}

function lower(source, options) {
  const diagnostics = new Diagnostics();
  const module = lowerProgram(inputOf(source, options), diagnostics);
  expect(diagnostics.sorted().map(({ message }) => message)).toEqual([]);
  expect(verifyModule(module)).toEqual([]);
  return module;
}

function textOf(source, names, options) {
  const module = lower(source, { roots: names.filter((name) => !name.includes('#')), ...options });
  return names.map((name) => printFunction(module, module.functions.get(name))).join('');
}

const rootsOf = (module) =>
  [...module.functions.values()].filter(({ isRoot }) => isRoot).map(({ name }) => name);

describe('lowered code', () => {
  it('emits the type instructions once for each use', () => {
    const source = `
      abstract class Bag<E1> { factory Bag() => _LinkedBag<E1>(); }
      class _LinkedBag<E3> implements Bag<E3> {}
      class Foo<T> {
        void twice(void Function(Object) use) { use(Bag<List<T>>()); use(Bag<List<T>>()); }
      }`;
    expect(textOf(source, ['Foo.twice', 'Bag.new', '_LinkedBag.new'])).toMatchInlineSnapshot(`
      "root function Foo.twice(receiver %this: Foo<T>, %use: void Function(Object)): void {
        %T = TypeInfoReadVariable Foo.T %this
        %1 = TypeInfoExpression COMPLETE List<$0> %T
        %2: Bag<List<T>> = Call Bag.new %1
        %3: void = CallClosure (1) %use, %2
        %T.2 = TypeInfoReadVariable Foo.T %this
        %4 = TypeInfoExpression COMPLETE List<$0> %T.2
        %5: Bag<List<T>> = Call Bag.new %4
        %6: void = CallClosure (1) %use, %5
        Return null
      }
      root function Bag.new(type %E1: E1): Bag<E1> {
        %1: _LinkedBag<E1> = Call _LinkedBag.new %E1
        Return %1
      }
      root function _LinkedBag.new(type %E3: E3): _LinkedBag<E3> {
        %1 = TypeInfoExpression INSTANCE _LinkedBag %E3
        %2: _LinkedBag<E3> = Allocate _LinkedBag %1
        Return %2
      }
      "
    `);
  });

  it('branches on conditions directly, and refines what is promoted', () => {
    const source = `
      class Node { final int size; Node(this.size); }
      int sizeOf(Node? node, bool skip) => node != null && !skip ? node.size : 0;`;
    expect(textOf(source, ['sizeOf'])).toMatchInlineSnapshot(`
      "root function sizeOf(%node: Node?, %skip: bool): int {
      b0:
        %1 = Intrinsic identical %node, null
        Branch %1, b2, b1
      b1:
        Branch %skip, b2, b3
      b2:
        Jump b4
      b3:
        %node.2 = Refine Node %node
        %2 = FieldGet Node.size %node.2
        Jump b4
      b4:
        %3: int = Phi b2: 0, b3: %2
        Return %3
      }
      "
    `);
  });

  it('checks a covariant store, but not through this', () => {
    const source = `
      class Box<T> { T value; Box(this.value); void reset(T next) { value = next; } }
      void store(Box<num> box) { box.value = 1; }`;
    expect(textOf(source, ['Box.reset', 'store', 'Box.value=#checked'])).toMatchInlineSnapshot(`
      "root function Box.reset(receiver %this: Box<T>, %next: T): void {
        FieldSet Box.value %this, %next
        Return null
      }
      root function store(%box: Box<num>): void {
        %1: void = Call Box.value=#checked %box, 1
        Return null
      }
      function Box.value=#checked(receiver %this: Box<T>, %value: dynamic): void {
        %T = TypeInfoReadVariable Box.T %this
        %value.2: T = As %value, %T
        FieldSet Box.value %this, %value.2
        Return null
      }
      "
    `);
  });

  it('has a cell only for a captured variable that changes', () => {
    const source = 'int Function() counter(int step) { var total = 0; return () => total += step; }';
    expect(textOf(source, ['counter', 'counter#1'])).toMatchInlineSnapshot(`
      "root function counter(%step: int): int Function() {
        %total = Allocate _Cell 0
        %1 = TypeInfoExpression COMPLETE int Function()
        %2: int Function() = Closure counter#1 %1, %total, %step
        Return %2
      }
      closure function counter#1(captured %total: _Cell, captured %step: int): int {
        %total.2: int = FieldGet _Cell.value %total
        %1: int = Intrinsic num.add %total.2, %step
        FieldSet _Cell.value %total, %1
        Return %1
      }
      "
    `);
  });

  it('keeps an assert only on request', () => {
    const source = 'void f(bool ok) { assert(ok); }';
    expect(textOf(source, ['f'])).not.toContain('_throwAssertionError');
    expect(textOf(source, ['f'], { enableAsserts: true })).toContain('_throwAssertionError');
  });
});

describe('the program', () => {
  const source = `
    class Idle { String describe() => [1].join(); }
    int unused() => Idle().describe().length;
    void main() {}`;

  it('has main and the named functions as its roots', () => {
    expect(rootsOf(lower(source))).toEqual(['main']);
    const roots = ['unused', 'List.add', 'unknown'];
    expect(rootsOf(lower(source, { roots })).sort()).toEqual(['List.add', 'main', 'unused']);
  });

  it('has the adapters of its public declarations as roots when there is no main', () => {
    expect(rootsOf(lower('class A { int m() => 1; } void f() {} void _g() {}'))).toEqual([
      'A#class',
      'f#export',
    ]);
  });

  it('can leave out what no root reaches', () => {
    expect(lower(source).functions.has('Idle.describe')).toBe(true);
    expect([...lower(source, { omitUnreached: true }).functions.keys()]).toEqual(['main']);
  });

  it('takes from the library only the members that a receiver can reach', () => {
    const { functions } = lower('void main() { StringBuffer().length; [1].first; }');
    expect(functions.has('List.first')).toBe(true);
    expect(functions.has('String.length')).toBe(false);
  });

  it('lists the names that can be roots', () => {
    expect(functionNames(inputOf(source))).toEqual(['Idle.new', 'Idle.describe', 'unused', 'main']);
  });

  it('gives a hand-written module the library code that it names', () => {
    const selector = { access: 'getter', name: 'first', shape: NO_ARGUMENTS, isDynamic: false };
    const calls = [{ class: 'List', selector }];
    const { module } = lowerLibrary(library, undefined, {
      classes: ['T'],
      functions: ['print', 'typo'],
      calls,
      helpers: [],
    });
    expect(verifyModule(module)).toEqual([]);
    expect(module.functions.has('print')).toBe(true);
    expect(module.lookUp(module.types.core.List, module.selector(selector)).name).toBe('List.first');
  });
});
