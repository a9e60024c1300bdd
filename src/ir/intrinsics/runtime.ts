import { ALLOCATES, ANYTHING, effects, PINNED, State } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const READS_EXCEPTION = effects({ dependsOn: State.native });

/**
 * The intrinsics that work on a running program's own types, closures and exceptions, or on its host.
 * An "exception" is the result of `Catch`: one throw of a value, or an error of JavaScript's own.
 */
export const runtimeIntrinsics = {
  typeToString: intrinsic('type.toString', ['Type'], 'String', { js: 'typeToString($0)' }),
  typeHash: intrinsic('type.hash', ['Type'], 'int', { js: '$0.id' }),
  /** Of an instance, a list, a function or a type; never of null, a bool, a number or a string. */
  identityHash: intrinsic('object.identityHash', ['Object'], 'int', { js: 'identityHash($0)' }),
  /** The first operand is a function, the second anything. */
  functionEquals: intrinsic('function.equals', ['Object', 'dynamic'], 'bool', {
    stores: [],
    js: 'functionEquals($0, $1)',
  }),
  functionHash: intrinsic('function.hash', ['Object'], 'int', { js: 'functionHash($0)' }),

  /** The value that was thrown, or null for an error of JavaScript's own. */
  exceptionValue: intrinsic('exception.value', ['Object'], 'dynamic', {
    gives: ['contents', 'null'],
    js: 'thrownValue($0)',
  }),
  isStackOverflow: intrinsic('exception.isStackOverflow', ['Object'], 'bool', { js: 'isStackOverflow($0)' }),
  /** What an error of JavaScript's own says. */
  exceptionMessage: intrinsic('exception.message', ['Object'], 'String', { js: '$0.message' }),
  /** The frames at the throw, a line each. */
  exceptionStack: intrinsic('exception.stack', ['Object'], 'String', { js: 'stackText($0)' }),
  /** An exception that is never thrown, for the frames at this point. */
  exceptionHere: intrinsic('exception.here', [], 'Object', {
    effects: ALLOCATES,
    gives: ['host object'],
    js: 'new Error()',
  }),
  /** The exception with which an instance was first thrown, or null. Any throw may change the answer. */
  firstThrowOf: intrinsic('exception.firstThrowOf', ['Object'], 'dynamic', {
    effects: effects({ changes: State.world, dependsOn: State.all }),
    gives: ['host object', 'null'],
    js: 'firstThrowOf($0)',
  }),
  /** The stack trace object that was attached to an exception, or null. */
  exceptionTrace: intrinsic('exception.trace', ['Object'], 'dynamic', {
    effects: READS_EXCEPTION,
    gives: ['contents', 'null'],
    js: 'attachedTrace($0)',
  }),
  setExceptionTrace: intrinsic('exception.setTrace', ['Object', 'Object'], 'void', {
    effects: effects({ changes: State.native }),
    stores: [1],
    js: '$0.trace = $1',
  }),
  /** Throws a value with a stack trace object attached. It never returns. */
  throwWithTrace: intrinsic('exception.throwWithTrace', ['Object', 'Object'], 'void', {
    effects: ANYTHING,
    // Both inputs go into the exception that it makes, and neither into the other.
    stores: [],
    js: 'throwWithTrace($0, $1)',
    helpers: [Helper.describeUncaught],
  }),

  /** How many command-line arguments the program has. Outside Node it has none. */
  argumentCount: intrinsic('io.argumentCount', [], 'int', {
    js: 'typeof process === "object" ? process.argv.slice(2).length : 0',
  }),
  argument: intrinsic('io.argument', ['int'], 'String', { effects: PINNED, js: 'process.argv[$0 + 2]' }),
  /** Writes a line to standard output. */
  print: intrinsic('io.print', ['String'], 'void', {
    effects: effects({ changes: State.world }),
    js: 'console.log($0)',
  }),
} as const satisfies Record<string, Intrinsic>;
