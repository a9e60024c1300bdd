import { ALLOCATES, ANYTHING, effects, PINNED, State } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const READS_EXCEPTION = effects({ dependsOn: State.native });
const ASKS_WORLD = effects({ changes: State.world, dependsOn: State.world });

/**
 * The intrinsics that work on a running program's own types, closures, generators and exceptions, or on its host.
 * An "exception" is the result of `Catch`: one throw of a value, or an error of JavaScript's own.
 */
export const runtimeIntrinsics = {
  typeToString: intrinsic('type.toString', ['Type'], 'String', {
    summary: 'The type as a program prints it.',
    js: 'typeToString($0)',
  }),
  typeHash: intrinsic('type.hash', ['Type'], 'int', {
    summary: 'A hash code of the type.',
    js: '$0.id',
  }),
  identityHash: intrinsic('object.identityHash', ['Object'], 'int', {
    summary:
      'A hash code of an instance, a list, a function or a type; never of null, a bool, a number or a string.',
    js: 'identityHash($0)',
  }),
  functionEquals: intrinsic('function.equals', ['Object', 'dynamic'], 'bool', {
    summary: "Dart's `==` on a function and any value.",
    stores: [],
    js: 'functionEquals($0, $1)',
  }),
  functionHash: intrinsic('function.hash', ['Object'], 'int', {
    summary: 'A hash code that agrees with `function.equals`.',
    js: 'functionHash($0)',
  }),

  exceptionValue: intrinsic('exception.value', ['Object'], 'dynamic', {
    summary: "The value that was thrown, or null for an error of JavaScript's own.",
    gives: ['contents', 'null'],
    js: 'thrownValue($0)',
  }),
  isStackOverflow: intrinsic('exception.isStackOverflow', ['Object'], 'bool', {
    summary: "Whether it is the host's stack overflow.",
    js: 'isStackOverflow($0)',
  }),
  exceptionMessage: intrinsic('exception.message', ['Object'], 'String', {
    summary: "What an error of JavaScript's own says.",
    js: '$0.message',
  }),
  exceptionStack: intrinsic('exception.stack', ['Object'], 'String', {
    summary: 'The frames at the throw, a line each.',
    js: 'placedFrames($0)',
  }),
  exceptionHere: intrinsic('exception.here', [], 'Object', {
    summary: 'An exception that is never thrown, for the frames at this point.',
    effects: ALLOCATES,
    gives: ['host object'],
    js: 'new Error()',
  }),
  firstThrowOf: intrinsic('exception.firstThrowOf', ['Object'], 'dynamic', {
    summary: 'The exception with which an instance was first thrown, or null.',
    // Any throw may change the answer.
    effects: effects({ changes: State.world, dependsOn: State.all }),
    gives: ['host object', 'null'],
    js: 'firstThrowOf($0)',
  }),
  exceptionTrace: intrinsic('exception.trace', ['Object'], 'dynamic', {
    summary: 'The stack trace object that was attached to the exception, or null.',
    effects: READS_EXCEPTION,
    gives: ['contents', 'null'],
    js: 'attachedTrace($0)',
  }),
  setExceptionTrace: intrinsic('exception.setTrace', ['Object', 'Object'], 'void', {
    summary: 'Attaches any object to the exception, as its stack trace.',
    effects: effects({ changes: State.native }),
    stores: [1],
    js: '$0.trace = $1',
  }),
  throwWithTrace: intrinsic('exception.throwWithTrace', ['Object', 'Object'], 'void', {
    summary: 'Throws a value with a stack trace object attached. It never returns.',
    effects: ANYTHING,
    // Both inputs go into the exception that it makes, and neither into the other.
    stores: [],
    js: 'throwWithTrace($0, $1)',
    helpers: [Helper.describeUncaught],
  }),
  throwWithFrames: intrinsic('exception.throwWithFrames', ['Object', 'String'], 'void', {
    summary: 'Throws a value, with a text in the place of the frames at this point. It never returns.',
    effects: ANYTHING,
    js: 'throwWithFrames($0, $1)',
    helpers: [Helper.describeUncaught],
  }),

  argumentCount: intrinsic('io.argumentCount', [], 'int', {
    summary: 'How many command-line arguments the program has. Outside Node it has none.',
    js: 'typeof process === "object" ? process.argv.slice(2).length : 0',
  }),
  argument: intrinsic('io.argument', ['int'], 'String', {
    summary: 'The command-line argument at an index in range.',
    effects: PINNED,
    js: 'process.argv[$0 + 2]',
  }),
  workingDirectory: intrinsic('io.workingDirectory', [], 'String', {
    summary: 'The path of the working directory. Outside Node it is empty.',
    effects: effects({ dependsOn: State.world, canThrow: true }),
    js: 'typeof process === "object" ? process.cwd() : ""',
  }),
  pageAddress: intrinsic('io.pageAddress', [], 'String', {
    summary: 'The address of the page or the worker. Outside a browser it is empty.',
    effects: effects({ dependsOn: State.world }),
    js: 'typeof location === "object" ? location.href : ""',
  }),
  isWindows: intrinsic('io.isWindows', [], 'bool', {
    summary: 'Whether the host is Node on Windows.',
    js: 'typeof process === "object" && process.platform === "win32"',
  }),
  breakpoint: intrinsic('io.breakpoint', [], 'void', {
    summary: "Stops in JavaScript's debugger, if one is attached. The interpreter goes on.",
    effects: ASKS_WORLD,
    js: 'breakpoint()',
  }),
  print: intrinsic('io.print', ['String'], 'void', {
    summary: 'Writes a line to standard output.',
    effects: effects({ changes: State.world }),
    js: 'console.log($0)',
    jsWithSystem: 'writeLine(1, $0)',
  }),
  log: intrinsic('io.log', ['String'], 'void', {
    summary: 'Writes a line to standard error. The tools that compare what programs do leave it out.',
    effects: effects({ changes: State.world }),
    js: 'console.warn($0)',
    jsWithSystem: 'writeLine(2, $0)',
  }),

  resume: intrinsic('generator.resume', ['Object'], 'bool', {
    summary: 'Runs a generator until it suspends, which gives true, or ends.',
    effects: ANYTHING,
    js: '!$0.next().done',
  }),
  send: intrinsic('generator.send', ['Object', 'dynamic'], 'dynamic', {
    summary:
      'Runs a generator, with a result for the `Await` at which it stands, if any. It gives the input of its next `Await`, or null if it yields or ends.',
    effects: ANYTHING,
    gives: ['contents', 'null'],
    stores: [1],
    js: 'pendingAfter($0.next($1))',
  }),
  throwIn: intrinsic('generator.throw', ['Object', 'Object', 'Object'], 'dynamic', {
    summary:
      'The same for a generator that stands at an `Await`, which throws a value with a stack trace object attached.',
    effects: ANYTHING,
    gives: ['contents', 'null'],
    stores: [1, 2],
    js: 'pendingAfter($0.throw(thrownWithoutCapture($1, $2)))',
    helpers: [Helper.describeUncaught],
  }),
  now: intrinsic('clock.now', [], 'num', {
    summary: 'Milliseconds, with a fraction, on a clock that never goes back.',
    effects: ASKS_WORLD,
    js: 'performance.now()',
  }),
  fraction: intrinsic('random.fraction', [], 'num', {
    summary: 'A number from zero up to one.',
    effects: ASKS_WORLD,
    js: 'Math.random()',
  }),
  secureWord: intrinsic('random.secureWord', [], 'int', {
    summary: 'Thirty-two bits that are fit for cryptography, unsigned.',
    effects: ASKS_WORLD,
    js: 'crypto.getRandomValues(new Uint32Array(1))[0]',
  }),
} as const satisfies Record<string, Intrinsic>;
