import { describe, expect, test } from 'vitest';
import type { Module } from '../../src/ir/module.ts';
import { verifyFunction, verifyModule } from '../../src/ir/verifier/index.ts';
import { formatLocation } from '../../src/support/source.ts';
import { compile } from '../support/compile.ts';
import { parse } from './helpers.ts';

const AROUND = `
class Box<T> { final item: T }
class Other<T> implements Box<T> {}
abstract class Shape {}
class Half<A, B> erased B {}
global total: int = 0
function id(type %T: T, %x: T): T {
  Return %x
}
closure function add(captured %base: int, %x: int): int {
  Return %x
}`;

const moduleWith = (body: string) =>
  parse(
    `function f(%c: bool, %box: Box<int>, %maybe: Box<int>?): void {\n${body.replaceAll('; ', '\n')}\n}${AROUND}`,
  );
const messages = (module: Module) => verifyModule(module).map(({ message }) => message);
const only = (cause: string) => [expect.stringContaining(cause)];

test('a problem names the function and the instruction, at its place', () => {
  const module = moduleWith('%x = FieldGet Box.item %maybe; Return %x');
  const [problem] = verifyFunction(module, module.functions.get('f'));
  expect(problem.message).toBe(
    'in f, at `%x = FieldGet Box.item %maybe`: %maybe must be an object that is not null, but has the type Box<int>?',
  );
  expect(formatLocation(problem.span)).toBe('test.rir:3:1');
});

test.each([
  '%d = TypeInfoExpression INSTANCE Half type(int), null; Allocate Half %d; NewList null; Call id null, 1; Return 1',
  '%never = Refine Never %c; FieldGet Box.item %never; NewList %never; Branch %never, a, b; a:; Return 1; b:; Return 2',
  '%x = Call id type(int), 1; Intrinsic num.add %x, 1.5; Return null',
  '%x = Call id type(int), 1; Guard a, b; a:; %y = Phi b0: %x; Return %x; b:; Catch; Return null',
  '%x = Is 1, type(int); Guard a, b; a:; Return %x; b:; Catch; Return %x',
])('accepts %s', (body) => {
  expect(messages(moduleWith(body))).toEqual([]);
});

describe('control and data flow', () => {
  test.each([
    ['Jump b0', 'no edge may lead to it'],
    ['Branch %c, a, b; a:; Jump b; b:; Jump a', 'not reducible'],
    ['Jump a; a:; Is 1, type(int); %x = Phi b0: 1; Return %x', 'phis must come first'],
    ['%x = Refine int %x; Return %x', 'not defined on every path'],
    ['Branch %c, a, b; a:; %x = GlobalGet total; Jump b; b:; Return %x', 'not defined on every path'],
    [
      'Branch %c, a, b; a:; %x = GlobalGet total; Jump b; b:; %y = Phi b0: %x, a: 1; Return %y',
      'not defined on every',
    ],
    [
      '%x = Call id type(int), 1; Guard a, b; a:; Return 1; b:; Catch; Return %x',
      'where its instruction has thrown',
    ],
    ['%x = Call id type(int), 1; Guard a, b; a:; Return 1; b:; Phi b0: %x; Catch; Return 2', 'has thrown'],
    [
      'Call id type(int), 1; Call id type(int), 2; Guard a, b; a:; Return 1; b:; Catch; Return 2',
      'may throw too',
    ],
    ['Guard a, b; a:; Return 1; b:; Return 2', 'must open with a Catch'],
    ['Guard a, b; a:; Return 1; b:; Catch; Jump a', 'no other predecessor'],
    ['Catch; Return 1', 'only the second edges'],
    ['Branch 1, a, b; a:; Return 1; b:; Return 2', '1 must be a bool'],
  ])('%s', (body, cause) => {
    expect(messages(moduleWith(body))).toEqual(only(cause));
  });
});

describe('instructions', () => {
  test.each([
    ['Call id 1', 'it needs 2 arguments, not 1'],
    ['Call id 1, 1', '1 must be a run-time type'],
    ['Call id type(int), descriptor(Box<int>)', 'must be an ordinary value'],
    ['Call add 1, 2', 'through Closure'],
    ['CallMethod Shape.area %box', 'must be an instance of Shape'],
    ['Allocate Box null, 1', 'must be a descriptor<Box>'],
    ['TypeInfoExpression INSTANCE Half null, null', 'null must be a run-time type'],
    ['%x = Allocate Half descriptor(Half<int, int>); TypeInfoReadVariable Half.B %x', 'has been erased'],
    ['CallMethod Box.put(1) %box', 'it needs 1 argument, not 0'],
    ['CallClosure () 1', 'must be a function'],
    ['CallClosure (b, a) %box, 1, 2', 'distinct and sorted'],
    ['Closure add null', 'it needs 2 inputs, not 1'],
    ['Closure add type(int Function()), 1', 'do not fit the signature'],
    ['Closure id null', 'is a plain function'],
    ['Intrinsic num.add "1", 2', 'must be of the type num'],
    ['%x: String = Intrinsic num.add 1, 2', 'cannot have the type String'],
    ['Allocate Shape', 'abstract class Shape cannot be allocated'],
    ['Allocate int', 'native class int cannot be allocated'],
    ['Allocate Box 1', 'a descriptor and each field'],
    ['Allocate Box descriptor(Other<int>), 1', 'must be a descriptor<Box>'],
    ['%raw = TypeInfoReadRaw %box; Allocate Box %raw, 1', 'must be a descriptor<Box>'],
    ['%x: Box<int> = Allocate Other descriptor(Other<int>)', 'its type must be of the class Other'],
    ['FieldSet Box.item %box, 1', 'not mutable'],
    ['TypeInfoReadVariable Other.T %box', 'must be an instance of Other'],
    ['TypeInfoExpression COMPLETE ($1, $0) type(int), type(int)', 'numbered from $0'],
    ['TypeInfoExpression COMPLETE ($0, $0) type(int), type(int)', 'it needs 1 input, not 2'],
    ['TypeInfoExpression INSTANCE Box<int>', "a class's this-type"],
    ['Refine Box.T 1', 'mentions T, which is not in scope'],
    ['Is 1, type($0)', 'not in scope'],
    ['Refine List<descriptor> 1', 'cannot stand where'],
    ['Refine Object instance<Box<int>>[]', 'needs 1 field'],
    ['Refine Object closure(add, int Function(int))', 'has captures'],
    ['NullCheck %maybe', 'needs the helper _throwTypeError'],
  ])('%s', (body, cause) => {
    expect(messages(moduleWith(`${body}; Return null`))).toEqual(only(cause));
  });
});

describe('declarations', () => {
  const fn = (header: string) => `${header}: void {\nReturn null\n}\n`;
  test.each([
    [fn('function main(%x: int)'), 'takes 0 values'],
    [fn('function _throwIndexError(%x: int)'), 'takes 2 values'],
    [fn('function f(%x: int, type %T: T)'), 'the order must be'],
    [fn('function f(%x: int = 1)'), 'no captures, labels or defaults'],
    [fn('closure function f(named b %b: int, named a %a: int)'), 'distinct and sorted'],
    [fn('function f(receiver %this: List<int>)'), 'over its own type parameters'],
    [`${fn('function f(receiver %this: A)')}class A { method m(1) -> f }`, 'must take 0 types and 1 value'],
    [`${fn('function f(receiver %this: int)')}class A { method m -> f }`, 'a receiver of the class int'],
    ['class A extends List<int> {}', 'cannot extend the native class'],
    ['class A implements num {}', 'no class can be a subtype of num'],
  ])('%j', (text, cause) => {
    expect(messages(parse(text))).toEqual(only(cause));
  });
});

describe('damage that only a pass can do', () => {
  const body = '%x = GlobalGet total; Jump a; a:; %y = Phi b0: %x; Call id type(Shape), %y; Return null';
  test.each([
    ['a removed input', ({ f }) => f.entry.remove(f.entry.first), 'was removed'],
    ['a lost user', ({ f }) => f.entry.first.usedBy.pop(), 'out of date'],
    ['a missing terminator', ({ f }) => f.entry.remove(f.entry.last), 'does not end in a terminator'],
    ['a dead predecessor', ({ f }) => f.newBlock().addSuccessor(f.entry.successor(0)), 'is unreachable'],
    ['a forgotten predecessor', ({ f }) => f.entry.successor(0).predecessors.pop(), 'must list each block'],
    ['a short phi', ({ f }) => f.entry.successor(0).first.removeInput(0), 'has 1 predecessor'],
    ['a removed function', ({ module }) => module.functions.delete('id'), 'id is not in the module'],
    ['a removed class', ({ module }) => module.classes.delete('Shape'), 'Shape is not in the module'],
    ['a removed global', ({ module }) => module.globals.clear(), 'the global is not in the module'],
  ])('%s', (_, damage, cause) => {
    const module = moduleWith(body);
    expect(messages(module)).toEqual([]);
    damage({ module, f: module.functions.get('f') });
    expect(messages(module)).toEqual(only(cause));
  });
});

describe('linked IR', () => {
  const open = (text) => () =>
    compile(`rir 1\n${text.replaceAll('; ', '\n')}`, { path: 'main.rir', passes: 'O0' });
  const catching = (use, more = '') =>
    open(
      `function main(): void {; b0:; Throw "boom"; Guard b1, b2; b1:; Unreachable; b2:; %e = Catch; ${use}; }; ${more}`,
    );
  const misused = 'can use an exception';

  test.each([
    ['Call print %e; Return null', misused],
    ['%is = Is %e, type(String); Return null', misused],
    ['%r = Refine String %e; Intrinsic io.print %r; Return null', misused],
    ['%text = CallMethod Object.toString() %e; Return null', misused],
    ['Throw %e; Unreachable', misused],
    [
      '%c = Intrinsic identical %e, 1; Branch %c, b3, b4; b3:; Jump b4; b4:; %p = Phi b2: 1, b3: %e; Call print %p; Return null',
      misused,
    ],
    ['Rethrow "boom"; Unreachable', 'must be an exception'],
    ['%v = Intrinsic exception.value %e; Rethrow %v; Unreachable', 'must be an exception'],
  ])('an exception is no value: %s', (use, cause) => {
    expect(catching(use)).toThrow(cause);
  });

  test('an exception may be passed on, and a dead exit of a finally may name it', () => {
    const again = 'function again(%e: Object): void {; Rethrow %e; Unreachable; }';
    const exits = '%c = Intrinsic identical 1, 0; Branch %c, b3, b4; b3:; Call print %e; Return null';
    expect(catching(`${exits}; b4:; Call again %e; Return null`, again)).not.toThrow();
  });

  const testing = (made, tested) =>
    open(`class Box<T> erased T {}; class Base<T> {}; class Sub<A, B> extends Base<B> erased B {}
      erased class Plain implements Comparable<int> {}
      erased closure function f(): void {; Return null; }
      function test(type %T: T, %o: Object): void {; %r = ${tested}; Return null; }
      function main(): void {; %a = ${made}; Call test type(Box<int>), %a; Return null; }`);

  test.each([
    ['Allocate Box null', 'Is %o, type(Box<int>)', 'Box.T'],
    ['Allocate Box null', 'As %o, type(Box<int>?)', 'Box.T'],
    ['Allocate Box null', 'Is %o, %T', 'Box.T'],
    ['Allocate Sub descriptor(Sub<int, int>)', 'Is %o, type(Base<int>)', 'Sub.B'],
    [
      'Allocate Sub descriptor(Sub<int, int>)',
      'Refine Base<Object?> %o; %t = TypeInfoReadVariable Base.T %r',
      'Sub.B',
    ],
    ['Allocate Plain', 'Is %o, type(Comparable<int>)', 'the type of a Plain'],
    ['NewList null', 'Is %o, type(Iterable<int>)', 'the element type of a list'],
    ['Closure f null', 'Is %o, type(void Function())', 'the signature of f'],
  ])('a test needs what is erased: %s, %s', (made, tested, what) => {
    expect(testing(made, tested)).toThrow(`it needs ${what}, which has been erased`);
  });

  test.each(['Is %o, type(Box<dynamic>)', 'Is %o, type(Sub<int, Object?>)'])(
    '%s needs nothing erased',
    (tested) => {
      expect(testing('Allocate Sub descriptor(Sub<int, int>)', tested)).not.toThrow();
    },
  );
});
