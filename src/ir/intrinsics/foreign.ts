/**
 * The intrinsics that work on foreign values. A foreign value is any value of JavaScript's, `null` and `undefined`
 * included. Its static type is `Object`, but only these rows may look at it: it is never tested, compared or called
 * by an instruction, and never put in a list or a `late` variable. No object of the program is ever a foreign value.
 */
import { ALLOCATES, ANYTHING, type Effects, MAY_OVERFLOW, PINNED, PURE } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { type Intrinsic, intrinsic, type OperandKind } from './intrinsic.ts';

/** In a signature. */
export const FOREIGN = 'Object';

/** A call with more arguments than this takes them in an array. */
export const MOST_FOREIGN_ARGUMENTS = 4;

interface ForeignRow extends Pick<Intrinsic, 'js' | 'callsBack' | 'helpers'> {
  readonly summary: string;
  /** By default anything, since a getter or a proxy can run any code, and that can call back. */
  readonly effects?: Effects;
}

export function foreign<Name extends string>(
  name: Name,
  inputs: readonly OperandKind[],
  result: 'Object' | 'bool' | 'num' | 'String' | 'void',
  row: ForeignRow,
): Intrinsic<Name> {
  const stated = { effects: ANYTHING, stores: [], isForeign: true, ...row };
  return result === FOREIGN
    ? intrinsic(name, inputs, result, { ...stated, gives: ['host object'] })
    : intrinsic(name, inputs, result, stated);
}

const ONE = [FOREIGN] as const;
const TWO = [FOREIGN, FOREIGN] as const;
const THREE = [FOREIGN, FOREIGN, FOREIGN] as const;

const conversions = [
  foreign('foreign.global', [], FOREIGN, { summary: '`globalThis`.', effects: PURE, js: 'globalThis' }),
  foreign('foreign.undefined', [], FOREIGN, { summary: '`undefined`.', effects: PURE, js: 'undefined' }),
  foreign('foreign.boxes', [], FOREIGN, {
    summary: 'The `NativeWeakMap` in which the library keeps the box of each foreign object.',
    effects: PURE,
    js: 'boxes',
  }),
  foreign('foreign.of', ['dynamic'], FOREIGN, {
    summary: 'Null, a bool, a number, a string or a `Native` value, as a foreign value.',
    effects: PURE,
    js: '$0',
  }),
  foreign('foreign.asBool', ONE, 'bool', { summary: 'A foreign boolean.', effects: PINNED, js: '$0' }),
  foreign('foreign.asNum', ONE, 'num', { summary: 'A foreign number.', effects: PINNED, js: '$0' }),
  foreign('foreign.asString', ONE, 'String', { summary: 'A foreign string.', effects: PINNED, js: '$0' }),
  foreign('foreign.toString', ONE, 'String', { summary: '`String(value)`.', js: 'String($0)' }),
];

const tests = [
  foreign('foreign.typeOf', ONE, 'String', { summary: '`typeof value`.', effects: PURE, js: 'typeof $0' }),
  foreign('foreign.isNullish', ONE, 'bool', {
    summary: 'Whether it is `null` or `undefined`.',
    effects: PURE,
    js: '($0 ?? null) === null',
  }),
  foreign('foreign.isObject', ONE, 'bool', {
    summary: 'Whether it is an object or a function.',
    effects: PURE,
    js: 'isForeignObject($0)',
  }),
  foreign('foreign.isArray', ONE, 'bool', {
    summary: '`Array.isArray(value)`.',
    effects: PURE,
    js: 'Array.isArray($0)',
  }),
  foreign('foreign.binaryKind', ONE, 'String', {
    summary:
      'The name of its class if it is a typed array, a `DataView` or a buffer, or else the empty string.',
    effects: MAY_OVERFLOW,
    js: 'binaryKind($0)',
  }),
  foreign('foreign.operate', ['String', ...TWO], FOREIGN, {
    summary: 'Applies an arithmetic, relational or logical operator of two operands, given as its text.',
    js: 'operate($0, $1, $2)',
  }),
  foreign('foreign.strictEquals', TWO, 'bool', { summary: '`a === b`.', effects: PURE, js: '$0 === $1' }),
  foreign('foreign.instanceOf', TWO, 'bool', { summary: '`value instanceof type`.', js: '$0 instanceof $1' }),
];

const properties = [
  foreign('foreign.get', TWO, FOREIGN, { summary: '`object[key]`.', js: '$0[$1]' }),
  foreign('foreign.set', THREE, 'void', {
    summary: '`object[key] = value`, which throws if the object refuses.',
    js: '$0[$1] = $2',
  }),
  foreign('foreign.define', THREE, 'void', {
    summary:
      'Gives an object a property of its own, as a literal does. It runs no setter, even of `__proto__`.',
    js: 'defineForeign($0, $1, $2)',
  }),
  foreign('foreign.has', TWO, 'bool', { summary: '`key in object`.', js: 'Reflect.has($0, $1)' }),
  foreign('foreign.delete', TWO, 'bool', {
    summary: 'Deletes a property, and gives false if the object refuses.',
    js: 'Reflect.deleteProperty($0, $1)',
  }),
  foreign('foreign.newObject', [], FOREIGN, { summary: '`{}`.', effects: ALLOCATES, js: '{}' }),
  foreign('foreign.newArray', [], FOREIGN, { summary: '`[]`.', effects: ALLOCATES, js: '[]' }),
];

const callsByCount = ([0, 1, 2, 3, MOST_FOREIGN_ARGUMENTS] as const).flatMap((count) => {
  const given = Array.from({ length: count }, (): OperandKind => FOREIGN);
  const from = (first: number): string => given.map((_, index) => `$${first + index}`).join(', ');
  return [
    foreign(`foreign.invoke${count}`, [...TWO, ...given], FOREIGN, {
      summary: '`object[key](...)`, with the other inputs as arguments.',
      js: `$0[$1](${from(2)})`,
    }),
    foreign(`foreign.new${count}`, [...ONE, ...given], FOREIGN, {
      summary: '`new type(...)`, with the other inputs as arguments.',
      js: `new $0(${from(1)})`,
    }),
  ];
});

const calls = [
  ...callsByCount,
  foreign('foreign.apply', THREE, FOREIGN, {
    summary: 'Calls a function, with a value for `this` and a foreign array of arguments.',
    js: 'Reflect.apply($0, $1, $2)',
  }),
  foreign('foreign.construct', TWO, FOREIGN, {
    summary: '`new type(...arguments)`, given a foreign array.',
    js: 'Reflect.construct($0, $1)',
  }),
  foreign('foreign.function', ['Object'], FOREIGN, {
    summary:
      'A foreign function that calls a closure with `this` and a foreign array of its arguments. The closure gives a foreign value. What it throws leaves as an `Error`, and is itself again if that comes back.',
    effects: ALLOCATES,
    callsBack: 0,
    helpers: [Helper.describeUncaught],
    js: 'foreignFunction($0)',
  }),
  foreign('foreign.import', ONE, FOREIGN, { summary: '`import(name)`.', js: 'importForeign($0)' }),
  foreign('foreign.throw', ONE, 'void', {
    summary: 'Throws a foreign value, as JavaScript would. It never returns.',
    js: 'throwForeign($0)',
  }),
  foreign('exception.foreign', ['Object'], FOREIGN, {
    summary: 'What JavaScript threw, for an exception that has no value.',
    effects: PINNED,
    js: '$0.foreign',
  }),
];

/**
 * The library does the work, in a closure. As rows, they can be merged, dropped, and cancelled against each other,
 * so that `a.b.c` makes no box for `b`.
 */
export const boxIntrinsics = {
  box: intrinsic('foreign.box', TWO, 'Object', {
    summary:
      'The one box of a foreign object. The second input is a closure that finds or makes it, and does nothing else that can be seen.',
    effects: PINNED,
    isForeign: true,
    gives: [],
    stores: [],
    delegatesTo: 1,
    js: '$1($0)',
  }),
  unbox: intrinsic('foreign.unbox', TWO, FOREIGN, {
    summary: 'The foreign object in a box, as the second input, a closure, reads it.',
    isForeign: true,
    gives: [],
    stores: [],
    delegatesTo: 1,
    js: '$1($0)',
  }),
} as const;

export const foreignIntrinsics = [
  ...Object.values(boxIntrinsics),
  ...conversions,
  ...tests,
  ...properties,
  ...calls,
];
