import { effects, State } from '../effects.ts';
import { TAKES_TASK } from './event-loop.ts';
import { type Intrinsic, intrinsic, type OperandKind } from './intrinsic.ts';

/**
 * What `dart:io` asks of its host. The runtime has these functions for Node, and the interpreter has a sandbox.
 * None throws: after each, `lastErrorCode` tells whether it failed.
 */
export interface System {
  lastErrorCode(): string;
  lastErrorNumber(): number;
  lastErrorText(): string;
  openFile(path: string, flags: string): number;
  closeFile(descriptor: number): void;
  syncFile(descriptor: number): void;
  readBytes(descriptor: number, bytes: Uint8Array, position: number): number;
  writeBytes(descriptor: number, bytes: Uint8Array): void;
  fileStatus(path: string, part: 'mode' | 'size' | 'mtimeMs'): number;
  removeFile(path: string, isRecursive: boolean): void;
  renameFile(path: string, newPath: string): void;
  copyFile(path: string, newPath: string): void;
  makeFolders(path: string): void;
  environmentBlock(): string;
  terminalProperty(descriptor: number, name: 'isTTY' | 'columns' | 'rows'): number;
}

const TOUCHED = State.world | State.listElements;
const ASKS_SYSTEM = effects({ changes: TOUCHED, dependsOn: TOUCHED });

/** A row whose JavaScript calls the runtime's function of the same name. */
function call<Name extends string>(
  name: Name,
  inputs: readonly Extract<OperandKind, 'String' | 'int' | 'bool' | 'NativeArray'>[],
  result: 'String' | 'int' | 'num' | 'void',
  summary: string,
): Intrinsic<`system.${Name}`> {
  const js = `${name}(${inputs.map((_, index) => `$${index}`).join(', ')})`;
  return intrinsic(`system.${name}`, inputs, result, { summary, effects: ASKS_SYSTEM, js });
}

/** The rows that are plain calls of a `System`. */
export const systemCalls = {
  lastErrorCode: call(
    'lastErrorCode',
    [],
    'String',
    'How the latest `system` call on a file failed, such as `ENOENT`. It is empty after one that did not.',
  ),
  lastErrorNumber: call('lastErrorNumber', [], 'int', 'The `errno` of that failure.'),
  lastErrorText: call('lastErrorText', [], 'String', 'That failure in words, in lower case.'),
  openFile: call(
    'openFile',
    ['String', 'String'],
    'int',
    'Opens a path with the flags `r`, `w`, `wx` or `a`, and gives the descriptor.',
  ),
  closeFile: call('closeFile', ['int'], 'void', 'Closes a descriptor.'),
  syncFile: call('syncFile', ['int'], 'void', 'Waits until what was written is on the disk.'),
  readBytes: call(
    'readBytes',
    ['int', 'NativeArray', 'int'],
    'int',
    'Reads from a position, or with -1 from the current one. It waits for a byte, and gives the count: zero at the end.',
  ),
  writeBytes: call(
    'writeBytes',
    ['int', 'NativeArray'],
    'void',
    'Writes all the bytes. If standard output has lost its reader, the program ends.',
  ),
  fileStatus: call('fileStatus', ['String', 'String'], 'num', 'The `mode`, `size` or `mtimeMs` of a path.'),
  removeFile: call(
    'removeFile',
    ['String', 'bool'],
    'void',
    'Deletes a file, or with true, a folder and all in it too.',
  ),
  renameFile: call('renameFile', ['String', 'String'], 'void', 'Moves a file.'),
  copyFile: call('copyFile', ['String', 'String'], 'void', 'Copies a file.'),
  makeFolders: call('makeFolders', ['String'], 'void', 'Makes a folder, and those that lead to it.'),
  environmentBlock: call(
    'environmentBlock',
    [],
    'String',
    'The environment variables, each as `name=value` and a null character.',
  ),
  terminalProperty: call(
    'terminalProperty',
    ['int', 'String'],
    'int',
    'The `isTTY`, `columns` or `rows` of a standard descriptor. Without a terminal it is zero.',
  ),
} as const satisfies Record<keyof System, Intrinsic>;

/** The intrinsics of `dart:io`. A module that has one of them runs only on Node, or in the interpreter. */
export const systemIntrinsics = {
  ...systemCalls,
  setExitStatus: call('setExitStatus', ['int'], 'void', 'Sets the status with which the program will end.'),
  exitProcess: call('exitProcess', ['int'], 'void', 'Ends the program with a status. It never returns.'),
  nextTurn: intrinsic('system.nextTurn', ['Object'], 'void', {
    summary: 'Has a closure called with no arguments, after the microtasks, in a turn of its own.',
    ...TAKES_TASK,
    callsLater: 0,
    js: 'setImmediate(runTask, $0)',
  }),
  awaitInput: intrinsic('system.awaitInput', ['Object'], 'Object', {
    summary:
      'Has a closure called once standard input has bytes or has ended. It gives a timer, by which to cancel that.',
    ...TAKES_TASK,
    callsLater: 0,
    gives: ['host object'],
    js: 'awaitInput($0)',
  }),
  takeInput: call(
    'takeInput',
    ['NativeArray'],
    'int',
    'Reads what `system.awaitInput` has waited for, and gives the count: zero at the end.',
  ),
} as const satisfies Record<string, Intrinsic>;

const ROWS: ReadonlySet<Intrinsic> = new Set(Object.values(systemIntrinsics));

export function isSystemIntrinsic(row: Intrinsic): boolean {
  return ROWS.has(row);
}
