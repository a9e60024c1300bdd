/**
 * The intrinsics of a library's adapters, besides those on foreign values in general. An instance goes out inside a
 * wrapper, a foreign object that holds it where JavaScript cannot look.
 */
import { ALLOCATES, ANYTHING, effects, PINNED, PURE, State } from '../effects.ts';
import { FOREIGN, foreign } from './foreign.ts';
import { intrinsic } from './intrinsic.ts';

const ONE = [FOREIGN] as const;
const READS = effects({ dependsOn: State.native });
const WRITES = effects({ changes: State.native, dependsOn: State.native });

const checks = [
  foreign('boundary.isInteger', ONE, 'bool', {
    summary: 'Whether it is a whole number.',
    effects: PURE,
    js: 'Number.isInteger($0)',
  }),
  intrinsic('boundary.asInt', ONE, 'int', {
    summary: 'A foreign whole number.',
    isForeign: true,
    effects: PINNED,
    js: '$0',
  }),
  foreign('boundary.isPlainObject', ONE, 'bool', {
    summary: 'Whether it is an object of no class.',
    js: 'isPlainObject($0)',
  }),
  foreign('boundary.isTypedArray', ONE, 'bool', {
    summary: 'Whether it is a typed array.',
    js: 'ArrayBuffer.isView($0) && $0.BYTES_PER_ELEMENT > 0',
  }),
  foreign('boundary.isThenable', ONE, 'bool', {
    summary: 'Whether it has a method `then`.',
    js: 'typeof Object($0).then === "function"',
  }),
  foreign('boundary.isBuiltIn', [FOREIGN, 'String'], 'bool', {
    summary: "Whether it has the class of JavaScript's with this name, in any realm.",
    js: 'isBuiltIn($0, $1)',
  }),
  intrinsic('boundary.length', ONE, 'int', {
    summary: 'The length of a foreign array.',
    isForeign: true,
    effects: ANYTHING,
    js: '$0.length >>> 0',
  }),
  foreign('boundary.checkKeys', [FOREIGN, 'String', 'List', 'List'], FOREIGN, {
    summary:
      'An object, or an empty one for `undefined`. It throws a `TypeError` for the place unless each key is in the first list, and each of the second is there.',
    js: 'checkKeys($0, $1, $2, $3)',
  }),
  foreign('boundary.own', [FOREIGN, 'String'], FOREIGN, {
    summary: "An object's own property, or `undefined`.",
    js: 'Object.hasOwn($0, $1) ? $0[$1] : undefined',
  }),
  foreign('boundary.refuse', [FOREIGN, 'String', 'String'], 'void', {
    summary: "Throws JavaScript's `TypeError` for a value, its place, and what it must be. It never returns.",
    js: 'refuse($0, $1, $2)',
  }),
];

const collections = [
  foreign('boundary.freeze', ONE, 'void', {
    summary: 'Makes an array or a plain object read-only.',
    js: 'Object.freeze($0)',
  }),
  foreign('boundary.freezeCollection', ONE, 'void', {
    summary: 'The same for a `Set` or a `Map` too.',
    js: 'freezeCollection($0)',
  }),
  foreign('boundary.refill', [FOREIGN, FOREIGN, FOREIGN, FOREIGN], 'bool', {
    summary:
      'Gives an array, a plain object, a `Set` or a `Map` the contents of another. The last inputs map the copies inside each to their collections, so that those keep their identity too. Tells whether it holds no collection or date.',
    js: 'refill($0, $1, $2, $3)',
  }),
  foreign('boundary.haveSameContents', [FOREIGN, FOREIGN, 'bool'], 'bool', {
    summary:
      'Whether two such collections hold the same, to any depth. Unless the last input holds, the promises, iterables and bytes that each copy has of its own count as the same.',
    js: 'haveSameContents($0, $1, $2)',
  }),
  foreign('boundary.isWatched', ['Object'], 'bool', {
    summary: 'Whether an object that is no bool, number or string bears the mark of `boundary.setWatched`.',
    effects: { ...READS, pinned: true },
    js: '$0.$isWatched === true',
  }),
  foreign('boundary.setWatched', ['Object', 'bool'], 'void', {
    summary: 'Sets or clears a mark, which tells a write barrier that JavaScript holds a copy of the object.',
    effects: WRITES,
    js: '$0.$isWatched = $1',
  }),
  foreign('boundary.objectAsMap', ONE, FOREIGN, {
    summary: "An object with the methods of a `Map`, which work on a plain object's properties.",
    effects: ALLOCATES,
    js: 'new ObjectAsMap($0)',
  }),
  foreign('boundary.copyBytes', ONE, FOREIGN, {
    summary: 'A copy of a typed array or a `DataView`.',
    js: 'copyBytes($0)',
  }),
  foreign('boundary.symbol', ['String'], FOREIGN, {
    summary: 'The well-known symbol of this name.',
    effects: PURE,
    js: 'Symbol[$0]',
  }),
];

const wrappers = [
  intrinsic('boundary.wrap', [FOREIGN, 'Object'], FOREIGN, {
    summary: 'A new wrapper with this prototype, which is the wrapper of the object from now on.',
    isForeign: true,
    effects: WRITES,
    gives: ['host object'],
    stores: [1],
    js: '$1.$wrapper = new Wrapper($0, $1)',
  }),
  intrinsic('boundary.unwrap', ONE, 'dynamic', {
    summary: 'The object in a wrapper, or null for any other foreign value.',
    isForeign: true,
    gives: ['contents', 'null'],
    js: 'Wrapper.open($0)',
  }),
  foreign('boundary.wrapperOf', ['Object'], FOREIGN, {
    summary: 'The wrapper of an object that is no bool, number or string, or `undefined`.',
    effects: { ...READS, pinned: true },
    js: '$0.$wrapper',
  }),
  foreign('boundary.function', ['Object', 'String'], FOREIGN, {
    summary:
      'A foreign function of this name, which calls a closure as `foreign.function` does. The closure must throw only foreign values.',
    effects: ALLOCATES,
    callsBack: 0,
    js: 'namedFunction($0, $1)',
  }),
  foreign('boundary.standFor', ['Object', FOREIGN], 'void', {
    summary:
      'Makes a new closure equal to the others that stand for this foreign function, which it goes out as.',
    effects: WRITES,
    js: 'standFor($0, $1)',
  }),
  intrinsic('boundary.sendClosure', [FOREIGN, 'Object', 'String'], FOREIGN, {
    summary:
      'The foreign function for a closure: the one that it stands for, or went out as under this key, or else the first input.',
    isForeign: true,
    effects: WRITES,
    gives: ['host object'],
    stores: [1],
    js: 'sendClosure($0, $1, $2)',
  }),
  intrinsic('boundary.closureOf', ONE, 'dynamic', {
    summary: 'The closure that went out as this function, or null.',
    isForeign: true,
    effects: READS,
    gives: ['contents', 'null'],
    js: 'sentClosures.get($0) ?? null',
  }),
  intrinsic('boundary.error', [FOREIGN, 'Object', 'String', 'String', 'bool'], FOREIGN, {
    summary:
      'An `Error` with a cause, for a thrown value with its text and frames. It is a `TypeError` if the last input holds.',
    isForeign: true,
    effects: WRITES,
    gives: ['host object'],
    stores: [1],
    js: 'errorFor($0, $1, $2, $3, $4)',
  }),
  foreign('exception.isForeign', ['Object'], 'bool', {
    summary: 'Whether JavaScript threw it, so that `exception.foreign` has the thrown value.',
    effects: PINNED,
    js: 'Object.hasOwn($0, "foreign")',
  }),
];

const classes = [
  foreign('boundary.class', ['String', FOREIGN, FOREIGN], FOREIGN, {
    summary:
      'A class that cannot be extended, from its name, the prototype above it, and the function that `new` calls or `undefined`.',
    effects: ALLOCATES,
    js: 'defineClass($0, $1, $2)',
  }),
  foreign('boundary.implement', [FOREIGN, FOREIGN], 'void', {
    summary: 'Makes the objects with a prototype `instanceof` one more class.',
    js: 'implementClass($0, $1)',
  }),
  foreign('boundary.defineMethod', [FOREIGN, 'String', FOREIGN], 'void', {
    summary: 'Gives a class or a prototype a method.',
    js: 'defineMethod($0, $1, $2)',
  }),
  foreign('boundary.defineIterator', [FOREIGN, 'String', FOREIGN], 'void', {
    summary:
      'Gives a prototype a method under a well-known symbol, which asks the result of a function for the same.',
    js: 'defineIterator($0, Symbol[$1], $2)',
  }),
  foreign('boundary.defineProperty', [FOREIGN, 'String', FOREIGN, FOREIGN], 'void', {
    summary: 'Gives a class or a prototype a getter and a setter, of which either may be `undefined`.',
    js: 'defineAccessors($0, $1, $2, $3)',
  }),
];

export const boundaryIntrinsics = [...checks, ...collections, ...wrappers, ...classes];
