import fc from 'fast-check';
import { lower, parseIr, runPasses } from 'reifold';
import * as ir from 'reifold/passes';
import { expect, test } from 'vitest';

/** What `ask` gives when it runs as a pass. */
function asking(module, ask) {
  let answer: unknown;
  const pass = ir.definePass({
    name: 'ask',
    runOnModule(_, cx) {
      answer = ask(cx, (name) => module.functions.get(name));
    },
  });
  const [failure] = runPasses(module, 'ask', { passes: [pass] }).diagnostics;
  return failure?.message ?? answer;
}

const parsed = (text) => parseIr(`rir 1\n${text}`).module;
const named = (fn, name) => [...fn.parameters, ...fn.instructions()].find((value) => value.name === name);
const names = (items) => [...items].map(({ name }) => name).sort();

const twoFunctions = () =>
  parsed(`
function f(%x: int): int {
  %y: int = Intrinsic num.add %x, 1
  Return %y
}
function g(%x: int): int {
  %y: int = Call f %x
  Return %y
}`);

const touch = (cx, fn) => cx.rewrite(fn, 'touched', (edit) => edit.setType(named(fn, 'y'), cx.types.int));
const split = (cx, fn) => cx.rewrite(fn, 'split', (edit) => edit.splitBlock(named(fn, 'y')));
const redeclare = (cx) => cx.rewrite(cx.module, 'redeclared', (edit) => edit.redeclare(() => {}));

test.each([
  ['a function', { run: () => ({}) }, ['body of f', 'edges of f', 'declarations']],
  ['its edges', { dependsOn: 'edges', run: () => ({}) }, ['edges of f']],
  ['the module', { runOnModule: () => ({}) }, ['body of f', 'edges of f', 'body of g', 'declarations']],
  ['the declarations', { dependsOn: 'declarations', runOnModule: () => ({}) }, ['declarations']],
])('an analysis of %s is kept until that changes', (_, definition, expected) => {
  const analysis = ir.defineAnalysis({ name: 'fresh', ...definition });
  const outdating = asking(twoFunctions(), (cx, fn) => {
    const get = () => (definition.run ? cx.get(analysis, fn('f')) : cx.get(analysis));
    const changes = {
      nothing: () => {},
      'body of f': () => touch(cx, fn('f')),
      'edges of f': () => split(cx, fn('f')),
      'body of g': () => touch(cx, fn('g')),
      declarations: () => redeclare(cx),
    };
    return Object.keys(changes).filter((name) => {
      const before = get();
      changes[name]();
      return get() !== before;
    });
  });
  expect(outdating).toEqual(expected);
});

test('an analysis is outdated with those that it asked for', () => {
  const size = ir.defineAnalysis({
    name: 'size',
    run: (fn, cx) =>
      fn.instructions().reduce((sum, { data }) => sum + (data.function ? cx.get(size, data.function) : 1), 0),
  });
  const sizes = asking(twoFunctions(), (cx, fn) => {
    const before = cx.get(size, fn('g'));
    split(cx, fn('f'));
    return [before, cx.get(size, fn('g'))];
  });
  expect(sizes).toEqual([3, 4]);
});

test('passes share a result', () => {
  const results = new Set();
  const pass = ir.definePass({ name: 'ask', runOnModule: (_, cx) => void results.add(cx.get(ir.typeFlow)) });
  runPasses(lower('void main() { print(1); }').module, 'O2, O2, ask, gvn, ask', { passes: [pass] });
  expect(results.size).toBe(1);
});

test('an outdated result is updated after edits of bodies, and after the changes that allow it', () => {
  const history = ir.defineAnalysis({
    name: 'history',
    runOnModule: () => 'computed',
    update: (outdated, changed) => `${outdated}, then ${[...changed].map(({ name }) => name)}`,
  });
  const results = asking(twoFunctions(), (cx, fn) =>
    [
      () => {},
      () => touch(cx, fn('f')),
      () => {
        touch(cx, fn('g'));
        cx.rewrite(cx.module, 'test', (edit) => edit.prune(() => {}, { keepsUpdatable: [history] }));
      },
      () => redeclare(cx),
    ].map((change) => {
      change();
      return cx.getUpdated(history);
    }),
  );
  expect(results).toEqual(['computed', 'computed, then f', 'computed, then f, then g', 'computed']);
});

test('updated type flow carries a new value into functions that have not changed', () => {
  const module = parsed(`
function same(%x: Object): Object {
  Return %x
}
function main(): void {
  %result: Object = Call same 1
  Return null
}`);
  const classes = asking(module, (cx, fn) => {
    const [call] = fn('main').instructions();
    cx.get(ir.typeFlow);
    cx.rewrite(call, 'test', (edit) => edit.setInput(call, 0, cx.constants.true));
    return [cx.getUpdated(ir.typeFlow), cx.get(ir.typeFlow)].map((flow) =>
      [...flow.classesOf(call)].map(({ name }) => name),
    );
  });
  expect(classes).toEqual([['bool', 'int'], ['bool']]);
});

const circular = ir.defineAnalysis({ name: 'circular', run: (fn, cx) => cx.get(circular, fn) });

test.each([
  [(cx) => cx.get(undefined), 'the analysis is undefined'],
  [(cx) => cx.get(ir.loops), "'loops' is an analysis of one function, which is missing"],
  [(cx, fn) => cx.get(ir.callGraph, fn('f')), "'call-graph' is an analysis of the module"],
  [(cx) => cx.get(ir.loops, 'f'), 'the function is the string "f"'],
  [(cx, fn) => cx.get(circular, fn('f')), "the analysis 'circular' needs its own result for f"],
])('a wrong question is named: %#', (ask, message) => {
  expect(asking(twoFunctions(), ask)).toContain(`cx.get: ${message}`);
});

const branches = () =>
  parsed(`
function f(%x: Object?, %n: int): Object? {
b0:
  %isInt = Is %x, type(int)
  Branch %isInt, b1, b4
b1:
  %masked = Intrinsic int.and %n, 255
  %isSmall = Intrinsic num.less %masked, 10
  Branch %isSmall, b2, b3
b2:
  Jump b4
b3:
  Jump b4
b4:
  %before = Is %x, type(String)
  %checked = NullCheck %x
  Return %checked
}`);

test('branch facts hold where their branch or check dominates', () => {
  const found = asking(branches(), (cx, fn) => {
    const f = fn('f');
    const facts = cx.get(ir.branchFacts, f);
    const [entry, , small, , join] = f.blocks();
    const [x] = f.parameters;
    const brief = (list) => list.map(({ relation, holds }) => `${relation} ${holds}`);
    return {
      below: brief(facts.about(x, small)),
      atJoin: brief(facts.about(x, named(f, 'before'))),
      afterCheck: brief(facts.about(x, join.terminator)),
      onEdge: brief(facts.onEdge(x, entry, join)),
      condition: facts.outcomeIn(facts.about(named(f, 'isInt'), small)),
      isNum: ir.decideIs(cx, x, cx.constants.type(cx.types.num), facts.about(x, small)),
    };
  });
  expect(found).toEqual({
    below: ['is true'],
    atJoin: [],
    afterCheck: ['identical false'],
    onEdge: ['is false'],
    condition: true,
    isNum: true,
  });
});

test('a range narrows in each arm of a comparison', () => {
  const found = asking(branches(), (cx, fn) =>
    fn('f')
      .blocks()
      .slice(1, 4)
      .map((block) => cx.get(ir.ranges, fn('f')).at(named(fn('f'), 'masked'), block)),
  );
  expect(found).toMatchObject([
    { min: 0, max: 255 },
    { min: 0, max: 9 },
    { min: 10, max: 255 },
  ]);
});

test('a store clobbers only the loads of its own field, in an object that may be the same', () => {
  const module = lower(`
class P { int x = 0, y = 0; }
int f(P p, P q) { final own = P(); own.x = 1; q.y = 2; q.x = 3; return p.x; }`).module;
  runPasses(module, 'inline, simplify');
  const found = asking(module, (cx, fn) => {
    const [load] = fn('f').instructionsOf(ir.FieldGet);
    return [...fn('f').instructionsOf(ir.FieldSet)].map((store) =>
      cx.get(ir.aliasing, fn('f')).mayClobber(store, load),
    );
  });
  expect(found).toEqual([false, false, true]);
});

const shapes = () =>
  lower(`
abstract class Shape { int area(); }
class Square implements Shape { int area() => 4; }
class Circle implements Shape { int area() => 3; }
class Box<T> { final T item; Box(this.item); }
int measure(Shape shape, Box<Object> box) => shape.area();
bool isEven(int n) => n == 0 || isOdd(n - 1);
bool isOdd(int n) => n != 0 && isEven(n - 1);
void unused() {}
void main() { print(Circle()); measure(Square(), Box<int>(1)); measure(Square(), Box<String>('a')); isEven(2); }`)
    .module;

test('type flow knows more than the class hierarchy', () => {
  const found = asking(shapes(), (cx, fn) => {
    const flow = cx.get(ir.typeFlow);
    const [call] = fn('measure').instructionsOf(ir.CallMethod);
    const [shape, box] = fn('measure').parameters;
    return [
      names(cx.hierarchy.targetsOf(call)),
      names(flow.targetsOf(call)),
      names(flow.classesOf(shape)),
      [...flow.typesOf(box)].map(ir.formatType).sort(),
    ];
  });
  expect(found).toEqual([
    ['Circle.area', 'Square.area'],
    ['Square.area'],
    ['Square'],
    ['Box<String>', 'Box<int>'],
  ]);
});

test('the call graph, the class graph and reachability', () => {
  const found = asking(shapes(), (cx, fn) => {
    const calls = cx.get(ir.callGraph);
    const { hierarchy } = cx;
    return {
      callees: calls.graph
        .mapOutNeighbors(calls.nodeOf(fn('measure')), (_, node) => node.function.name)
        .sort(),
      callers: names(calls.callersOf(fn('isEven'))),
      recursive: ['isOdd', 'measure'].map((name) => calls.isRecursive(fn(name))),
      subtypes: hierarchy.graph
        .mapOutNeighbors(hierarchy.nodeOf(cx.module.classes.get('Shape')), (_, node) => node.class.name)
        .sort(),
      reached: ['isOdd', 'unused'].map((name) => cx.get(ir.reachability).functions.has(fn(name))),
    };
  });
  expect(found).toEqual({
    callees: ['Circle.area', 'Square.area'],
    callers: ['isOdd', 'main'],
    recursive: [true, false],
    subtypes: ['Circle', 'Square'],
    reached: [true, false],
  });
});

test('a function is recursive exactly if its callees lead back to it', () => {
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 });
  const agrees = fc.property(graphs, (callees) => {
    const functions = callees.map(
      (each, n) => `function f${n}(): void {\n${each.map((m) => `  Call f${m}\n`).join('')}  Return null\n}`,
    );
    asking(parseIr(`rir 1 complete\n${functions.join('\n')}`).module, (cx, fn) => {
      for (const [n, direct] of callees.entries()) {
        const reached = new Set(direct);
        for (const m of reached) for (const next of callees[m]) reached.add(next);
        expect(cx.get(ir.callGraph).isRecursive(fn(`f${n}`))).toBe(reached.has(n));
      }
    });
  });
  fc.assert(agrees, { seed: 1, numRuns: 40 });
});
