import { describe, expect, test } from 'vitest';
import { type InterpretOptions, interpret } from '../../src/ir/interpreter/index.ts';
import { intrinsicsByName } from '../../src/ir/intrinsics/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { parse } from './helpers.ts';

/** A library just large enough: errors are strings, and `show` prints strings, numbers, bools and types. */
const LIBRARY = `
class Box<T> { var item: T }
class Boxes<T> extends Box<List<T>> {}
class Half<A, B> erased B {}
extend String { method show() -> showString }
extend num { method show() -> showNumber }
extend bool { method show() -> showBool }
extend Type { method show() -> showType }
function showString(receiver %s: String): void {; Intrinsic io.print %s; Return null; }
function showNumber(receiver %n: num): void {; %s = Intrinsic num.toString %n; Call showString %s; Return null; }
function showType(receiver %t: Type): void {; %s = Intrinsic type.toString %t; Call showString %s; Return null; }
function showBool(receiver %b: bool): void {
  Branch %b, a, b; a:; Intrinsic io.print "true"; Return null; b:; Intrinsic io.print "false"; Return null
}
function show(%x: Object?): void {; CallMethod Object.show() %x; Return null; }
function _throwTypeError(%message: String): Never {; Throw "TypeError"; Unreachable; }
function _throwNoSuchMethod(%message: String): Never {; Throw "NoSuchMethodError"; Unreachable; }
function _throwIndexError(%index: int, %length: int): Never {; Throw "RangeError"; Unreachable; }
function _describeUncaught(%thrown: Object): String {; Return %thrown; }
function forever(): void {; Call forever; Return null; }
tearOff function pick(captured %c: int, type %T: T extends num, %x: T, named a %a: int = 7, named b %b: int = 8): void {
  Call show %T; Call show %c; Call show %x; Call show %a; Call show %b; Return null
}`;
const PICK = 'Closure pick type(void Function<T extends num>(T, {int a, int b})), type(num), 1';

function run(body: string, options: Partial<InterpretOptions> = {}) {
  const module = parse(`function main(): void {; ${body}; }${LIBRARY}`.replaceAll('; ', '\n'));
  expect(verifyModule(module)).toEqual([]);
  const output: string[] = [];
  return { ...interpret(module, { print: (line) => output.push(line), ...options }), output };
}

const SWAPPING_LOOP = `Jump loop; loop:
  %a = Phi b0: 1, loop: %b; %b = Phi b0: 2, loop: %a; %i = Phi b0: 0, loop: %next
  %next = Intrinsic num.add %i, 1; %more = Intrinsic num.less %next, 4; Branch %more, loop, done; done:`;

describe('output', () => {
  test.each([
    ['phis take their inputs at once', `${SWAPPING_LOOP}; Call show %a; Call show %b`, '2 1'],
    [
      'a variable is read through a supertype',
      '%d = TypeInfoExpression INSTANCE Boxes type(int); %b = Allocate Boxes %d, null; %T = TypeInfoReadVariable Box.T %b; Call show %T',
      'List<int>',
    ],
    [
      'a whole number is a double',
      '%a = Is 1, type(double); %b = Is 1.5, type(int); Call show %a; Call show %b',
      'true false',
    ],
    [
      'an erased argument is lost',
      '%h: Half<int, int> = Allocate Half descriptor(Half<int, int>); %t = Intrinsic type.of %h; Call show %t; %l = NewList null; %u = Intrinsic type.of %l; Call show %u',
      'Half List',
    ],
    ['defaults fill in', `%f = ${PICK}; CallClosure <1>(1, b) %f, type(int), 2, 3`, 'int 1 2 7 3'],
    ['a checked call fills in type arguments', `%f = ${PICK}; CallChecked (1) %f, 2.5`, 'num 1 2.5 7 8'],
    [
      'instantiations of equal tear-offs are equal',
      `%f = ${PICK}; %g = ${PICK}; %a = Instantiate %f, type(int); %b = Instantiate %g, type(int)
       %same = Intrinsic function.equals %a, %b; Call show %same; CallClosure (1, a) %a, 2, 3`,
      'true int 1 2 3 8',
    ],
    [
      'a handler in an outer frame catches',
      'Call _throwTypeError ""; Guard a, b; a:; Unreachable; b:; %e = Catch; %v = Intrinsic exception.value %e; Call show %v',
      'TypeError',
    ],
    [
      'a stack overflow is caught',
      'Call forever; Guard a, b; a:; Unreachable; b:; %e = Catch; %v = Intrinsic exception.isStackOverflow %e; Call show %v',
      'true',
    ],
    [
      "the host's limits are caught",
      'Intrinsic string.repeat "a", 1e12; Guard a, b; a:; Unreachable; b:; Catch; Call show "caught"',
      'caught',
    ],
  ])('%s', (_, body, expected) => {
    const { kind, output } = run(`${body}; Return null`, { checkTypes: true });
    expect([kind, output.join(' ')]).toEqual(['finished', expected]);
  });

  test.each([
    [
      'void Function<T extends num, U extends List<T>>(T, [U?])',
      '<T1 extends num, T2 extends List<T1>>(T1, [T2?]) => void',
    ],
    ['T Function<T extends Object>(T, {required int x})', '<T1 extends Object>(T1, {required int x}) => T1'],
    ['T Function<U>(U) Function<T>()', '<T1>() => <T2>(T2) => T1'],
    ['int Function()?', '(() => int)?'],
    ['((int,), {String a})?', '((int), {String a})?'],
  ])('the name of %s', (type, name) => {
    expect(run(`Call show type(${type}); Return null`).output).toEqual([name]);
  });
});

describe('endings', () => {
  test.each([
    ['As "a", type(int)', 'TypeError'],
    ['NullCheck null', 'TypeError'],
    ['BoundsCheck 3, 3', 'RangeError'],
    [`%f = ${PICK}; CallChecked (2) %f, 1, 2`, 'NoSuchMethodError'],
    [`%f = ${PICK}; CallChecked <1>(1) %f, type(String), "a"`, 'TypeError'],
    [`%f = ${PICK}; CallChecked (1, b) %f, 1, "a"`, 'TypeError'],
  ])('%s is uncaught', (body, text) => {
    expect(run(`${body}; Return null`)).toMatchObject({ kind: 'uncaught', className: 'String', text });
  });

  test('endless recursion overflows the stack', () => {
    expect(run('Call forever; Return null')).toMatchObject({
      kind: 'uncaught',
      className: 'StackOverflowError',
    });
  });

  test('an endless loop runs out of steps', () => {
    expect(run('Jump a; a:; Jump a', { maxSteps: 100 })).toMatchObject({
      kind: 'out-of-steps',
      counts: { total: 100 },
    });
  });

  test.each([
    [
      '%b = Refine Box<int> 1; %x = FieldGet Box.item %b',
      'in main, at `%x = FieldGet Box.item %b`: 1 has no field Box.item',
    ],
    ['%f = Refine Function "f"; CallClosure () %f', '"f" is not a closure'],
    [`%f = ${PICK}; CallClosure <1>(1, c) %f, type(int), 1, 2`, 'an argument that it does not take'],
    ['%n = Refine int "1"; Intrinsic num.add %n, 1', 'num.add needs a num, not "1"'],
    ['Call show null', 'null has no method show()'],
    ['Jump a; a:; Branch true, b, c; b:; Unreachable; c:', 'never should'],
  ])('%s is a fault', (body, message) => {
    expect(run(`${body}; Return null`)).toMatchObject({
      kind: 'fault',
      message: expect.stringContaining(message),
    });
  });

  test('a false claim of a type is a fault when types are checked', () => {
    const body = 'Refine int "1"; Return null';
    expect(run(body).kind).toBe('finished');
    expect(run(body, { checkTypes: true })).toMatchObject({
      message: expect.stringContaining('String, not int'),
    });
  });
});

test('counts are exact, and an observer sees each instruction', () => {
  let seen = 0;
  const { counts } = run(`${SWAPPING_LOOP}; Return null`, { observer: { before: () => seen++ } });
  const byName = (table) => Object.fromEntries([...table].map(([{ name }, count]) => [name, count]));
  expect(byName(counts.byOp)).toEqual({ Jump: 1, Phi: 12, Intrinsic: 8, Branch: 4, Return: 1 });
  expect([byName(counts.byFunction), counts.total, seen]).toEqual([{ main: 26 }, 26, 26]);
});

test('every intrinsic can be run', () => {
  const uses = [...intrinsicsByName.values()].map(
    ({ name, inputs }) => `Intrinsic ${name} ${inputs.map(() => 'null')}`,
  );
  expect(run(`Branch false, a, b; a:; ${uses.join('; ')}; Jump b; b:; Return null`).kind).toBe('finished');
});
