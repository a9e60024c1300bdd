import { formatDiagnostic, interpret, lower, parseIr, printIr, runPasses } from 'reifold';
import * as ir from 'reifold/passes';
import { expect, test } from 'vitest';

/** Makes one rewrite, and gives the diagnostic if it fails. */
function rewrite(module, change) {
  const pass = ir.definePass({
    name: 'edit',
    runOnModule: (_, cx) =>
      void cx.rewrite(module, 'a test', (edit) => change(edit, module.functions.get('f'), cx)),
  });
  return runPasses(module, 'edit', { passes: [pass] })
    .diagnostics.map(formatDiagnostic)
    .join();
}

function edited(text, change) {
  const { module } = parseIr(`rir 1\n${text}`);
  return rewrite(module, change) || `\n${printIr(module, module.functions.get('f')).trim()}`;
}

const named = (fn, name) => fn.instructions().find((each) => each.name === name);

const diamond = `
function f(%c: bool, %x: int): int {
b0:
  Branch %c, b1, b2
b1:
  Jump b3
b2:
  Jump b3
b3:
  %n: int = Phi b1: 1, b2: %x
  %sum: int = Intrinsic num.add %n, 2
  Jump b4
b4:
  Return %sum
}`;

test('a use of a copied value gets a phi of the original and the copy', () => {
  const after = edited(diamond, (edit, f) => {
    const [, first, , join] = f.blocks();
    const copy = edit.cloneRegion([join]);
    edit.redirectEdge(first, join, copy.blockOf(join));
  });
  expect(after).toMatch(/(%\S+): int = Phi b\d: %sum\S*, b\d: %sum\S*\n {2}Return \1\n/);
});

test('replacing an original leaves the uses that its copy reaches alone', () => {
  const after = edited(diamond, (edit, f, cx) => {
    const [, first, second, join] = f.blocks();
    const copy = edit.cloneRegion([join]);
    edit.replace(named(f, 'sum'), cx.constants.primitive(3));
    edit.redirectEdge(second, join, copy.blockOf(join));
    expect(join.predecessors).toEqual([first]);
  });
  expect(after).toMatch(/Phi b\d: 3, b\d: %sum\S*\n {2}Return/);
});

test('a copy can take the place of its original', () => {
  const after = edited(diamond, (edit, f) => {
    const [, first, second, join] = f.blocks();
    const copy = edit.cloneRegion([join]).blockOf(join);
    for (const from of [first, second]) edit.redirectEdge(from, join, copy);
  });
  expect(after).toBe(diamond);
});

test('blocks that nothing reaches are gone when the rewrite ends', () => {
  const after = edited(diamond, (edit, f) => {
    const [, x] = f.parameters;
    edit.insert(edit.newBlock(f).terminator, ir.Intrinsic, { intrinsic: ir.intrinsics['num.negate'] }, [x]);
    edit.setReturn(f.entry, x);
  });
  expect(after).toBe('\nfunction f(%c: bool, %x: int): int {\n  Return %x\n}');
});

test('a variable becomes a phi where its writes meet', () => {
  const after = edited(diamond, (edit, f, { types, constants }) => {
    const [entry, first] = f.blocks();
    const writes = new Map(
      [entry, first].map(({ terminator }, index) => [terminator, constants.primitive(10 + index)]),
    );
    const sum = named(f, 'sum');
    edit.setInput(sum, 1, edit.ssaVariable('v', types.int, writes).valueAt(sum));
  });
  expect(after).toContain('%v: int = Phi b1: 11, b2: 10\n  %sum: int = Intrinsic num.add %n, %v');
});

const stores = `
global g: int = 0
function f(%x: int): int {
b0:
  GlobalSet g 1
  %first = GlobalGet g
  GlobalSet g 20
  %again = GlobalGet g
  GlobalSet g 300
  Jump b1
b1:
  %last = GlobalGet g
  %part: int = Intrinsic num.add %first, %again
  %sum: int = Intrinsic num.add %part, %last
  Return %sum
}`;

test.each([
  ['its writes are removed on the way', (edit, each) => edit.remove(each), () => {}],
  ['blocks are split at its writes', (edit, each) => edit.splitBlock(each), () => {}],
  ['blocks are split at its reads', () => {}, (edit, each) => edit.splitBlock(each)],
])('a variable stays right if %s', (_, atWrite, atRead) => {
  for (const inOrder of [(all) => all, (all) => all.toReversed()]) {
    const after = edited(stores, (edit, f, { types }) => {
      const writes = new Map([...f.instructionsOf(ir.GlobalSet)].map((store) => [store, store.input(0)]));
      const variable = edit.ssaVariable('g', types.int, writes);
      for (const each of inOrder(f.instructions())) {
        if (each.is(ir.GlobalSet)) atWrite(edit, each);
        if (!each.is(ir.GlobalGet)) continue;
        atRead(edit, each);
        edit.replace(each, variable.valueAt(each));
      }
    });
    expect(after).toContain('num.add 1, 20\n  %sum: int = Intrinsic num.add %part, 300');
  }
});

test('a handler does not see the write of the instruction that threw', () => {
  const guarded = `
function f(%x: int?): int {
b0:
  %start = Intrinsic num.negate 1
  %checked: int = NullCheck %x
  Guard b1, b2
b1:
  Return 0
b2:
  %exception = Catch
  Return 0
}`;
  const after = edited(guarded, (edit, f, { types, constants }) => {
    const writes = new Map(
      ['start', 'checked'].map((name, i) => [named(f, name), constants.primitive(7 + i)]),
    );
    const variable = edit.ssaVariable('v', types.int, writes);
    for (const end of f.instructionsOf(ir.Return)) edit.setInput(end, 0, variable.valueAt(end));
  });
  expect(after).toMatch(/Return 8\n.*Catch\n {2}Return 7/s);
});

test('a rewrite inside another leaves the new blocks of that one alone', () => {
  const after = edited(diamond, (edit, f, cx) => {
    const [, first, , join] = f.blocks();
    const exit = edit.newBlock(f);
    edit.setReturn(exit, cx.constants.primitive(9));
    cx.replace(named(f, 'sum'), cx.constants.primitive(3), 'a test');
    edit.redirectEdge(first, join, exit);
  });
  expect(after).toMatch(/Return 9.*Return 3/s);
});

test('a copy of a generic function can fix its type argument', () => {
  const { module } = lower('bool f<T>(Object x) => x is T; void main() { print(f<int>(1)); }');
  const failure = rewrite(module, (edit, f, { types }) => {
    const copy = edit.cloneFunction(f, 'f', { types: new Map([[f.parameters[0].variable, types.int]]) });
    const [call] = module.main.instructionsOf(ir.Call);
    edit.replaceWith(call, ir.Call, { function: copy.function }, call.inputs);
  });
  expect(failure).toBe('');
  expect(printIr(module, module.functions.get('f#2'))).toContain('Is %x, type(int)');
  expect(interpret(module).output).toBe('true\n');
});

test('a pass declares a class, a global and a function as a frontend does', () => {
  const { module } = lower('void main() { print(0); }');
  const failure = rewrite(module, (edit, _, { types, constants }) => {
    const report = edit.declare((m) => {
      const cls = m.addClass('Counter');
      const count = cls.addField('count', types.int, false);
      const start = m.addGlobal('start', types.int, constants.primitive(42));
      return m.addFunction({ name: 'report', resultType: types.void }, (b) => {
        const counter = b.emit(ir.Allocate, { class: cls }, [b.emit(ir.GlobalGet, { global: start }, [])]);
        b.call(m.libraryFunction('print'), [b.emit(ir.FieldGet, { field: count }, [counter])], types.void);
      });
    });
    edit.build(module.main.entry.first, (b) => b.call(report, [], types.void));
  });
  expect(failure).toBe('');
  expect(interpret(runPasses(module, 'O2', { verify: true }).module).output).toBe('42\n0\n');
});

test('a signature changes in every method of its selector, and in their calls', () => {
  const { module } = lower(`
class A { int m(int a, int b) => a - b; int other(int a) => 0; }
class B extends A { int m(int a, int b) => a * 10 + b; }
void main() { for (final x in [A(), B()]) print(x.m(5, 3)); }`);
  const failure = rewrite(module, (edit) => {
    const method = module.functions.get('A.m');
    const [receiver, a, b] = method.parameters;
    edit.changeSignature(method, [receiver, b, a]);
  });
  expect(failure).toBe('');
  expect(printIr(module, module.functions.get('B.m'))).toMatch(/%b: int, %a: int\)/);
  expect(interpret(module).output).toBe('2\n53\n');
});

const add = { intrinsic: ir.intrinsics['num.add'] };
const sum = (f) => named(f, 'sum');

test.each([
  [
    (edit, f) => edit.replace(sum(f), 5),
    'edit.replace: the new value is the number 5, not a value of the IR; cx.constants.primitive(5) makes one',
  ],
  [
    (edit, f) => edit.insert(sum(f), ir.Intrinsic, add, [sum(f), 'a']),
    'edit.insert: input 2 is the string "a"',
  ],
  [
    (edit, f) => edit.insert(sum(f), ir.Intrinsic, { intrinsic: ir.intrinsics['num.ad'] }, []),
    "Intrinsic needs 'intrinsic' in its data, but that is undefined",
  ],
  [
    (edit, f) => edit.replaceWith(sum(f), ir.Intrinsic, add, []),
    'edit.replaceWith: num.add takes 2 inputs, not 0',
  ],
  [(edit, f) => edit.insert(sum(f), 'Is', {}, []), 'the op is the string "Is"'],
  [(edit, f) => edit.insert(f.entry, ir.Intrinsic, add, []), 'the position is a block, not an instruction'],
  [
    (edit, f) => edit.setInput(sum(f), 2, sum(f)),
    'the index is the number 2, but this Intrinsic has 2 inputs',
  ],
  [(edit, f) => edit.setType(sum(f), 'int'), 'the type is the string "int"'],
  [(edit, f) => edit.splitEdge(f.entry, f.blocks()[3]), 'edit.splitEdge: there is no edge from b0 to b3'],
  [(edit, f) => edit.setJump(f.blocks()[4], f.entry), 'no edge may lead to the entry'],
  [
    (edit, f) => edit.setJump(f.blocks()[4], f.blocks()[3]),
    'the target has 1 phi, so the edge needs as many inputs, not none',
  ],
  [(edit, f) => edit.splitBlock(named(f, 'n')), 'a Phi must stay at the start of its block'],
  [(edit, f) => edit.inline(sum(f)), 'edit.inline: the target of this Intrinsic is not known'],
  [(edit, f) => edit.expand(sum(f), (b) => b.intrinsic(add.intrinsic, [1, 2])), 'input 1 is the number 1'],
  [(edit, f) => edit.expand(sum(f), () => {}), 'the callback must return a value'],
  [(edit, f) => edit.changeSignature(f, []), 'edit.changeSignature: f'],
  [(_, f) => ir.applies(sum(f), ir.intrinsics.add), 'applies: the intrinsic is undefined'],
  [(edit, f) => edit.cloneRegion(f.entry), 'edit.cloneRegion: the region is a block, not a list of blocks'],
  [(edit, f) => edit.cloneFunction(f, 'g', new Map()), 'the options are a Map'],
  [(edit, f) => edit.cloneFunction(f, 'g', { values: {} }), "'values' is an object, not a Map"],
  [
    (edit, f) => edit.cloneFunction(f, 'g', { values: new Map([[0, sum(f)]]) }),
    "a key of 'values' is the number 0",
  ],
  [
    (edit, f, { types }) => edit.cloneFunction(f, 'g', { types: new Map([['T', types.int]]) }),
    `a key of 'types' is the string "T", not a type variable`,
  ],
  [(edit, _, { types }) => edit.ssaVariable('v', types.int, []), "'writes' is an array, not a Map"],
  [(edit, f) => edit.splitPredecessors(f.blocks()[1], f.entry), 'the predecessors are a block, not an array'],
  [(edit, f) => edit.build(sum(f)), 'edit.build: the body is undefined, not a callback'],
  [(edit) => edit.declare({}), 'edit.declare: the argument is an object, not a callback'],
  [(edit) => edit.changeSignature('f', []), 'the function is the string "f"'],
  [(edit, f) => edit.changeSignature(f), 'the parameters are undefined, not an array'],
  [(edit, f) => edit.insert(sum(f), ir.Call, { function: f.entry }, []), 'the function is a block'],
  [(_, f) => [...f.instructionsOf('Call')], 'instructionsOf: it takes an op'],
  [(_, __, { constants }) => constants.primitive(undefined), 'a number or a string, not undefined'],
  [(_, f) => ir.foldIntrinsic(f.module, 'num.add', []), "take the intrinsic from 'intrinsics'"],
])('a wrong argument is named: %#', (change, message) => {
  expect(edited(diamond, change)).toContain(message);
});
