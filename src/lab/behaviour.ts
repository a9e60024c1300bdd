import {
  type InterpretOptions,
  type InterpretResult,
  interpret,
  needsJavaScript,
} from '../ir/interpreter/index.ts';
import type { Intrinsic as Row } from '../ir/intrinsics/intrinsic.ts';
import { isSystemIntrinsic } from '../ir/intrinsics/system.ts';
import type { Module } from '../ir/module.ts';
import { Intrinsic } from '../ir/ops/index.ts';
import { repeatableWorld } from './repeatable-world.ts';

/** What a program does, as far as an optimization must keep it: its output, and how it ends. */
export interface Behaviour {
  readonly output: readonly string[];
  readonly ending: string;
}

export interface Observed extends Behaviour {
  readonly counts: InterpretResult['counts'];
}

/** Interprets the module. It does the same on every run. */
export function observe(module: Module, options: Omit<InterpretOptions, 'print' | 'world'> = {}): Observed {
  const output: string[] = [];
  const result = interpret(module, {
    ...options,
    world: repeatableWorld(),
    print: (text) => output.push(...text.split('\n')),
  });
  return { output, ending: describeEnding(result), counts: result.counts };
}

/** Whether it uses `dart:io`. The laboratory never runs the JavaScript of such a module, which would reach real files. */
export function usesSystem(module: Module): boolean {
  return hasIntrinsic(module, isSystemIntrinsic);
}

export function callsJavaScript(module: Module): boolean {
  return hasIntrinsic(module, ({ isForeign }) => isForeign === true);
}

function hasIntrinsic(module: Module, isWanted: (row: Row) => boolean): boolean {
  return [...module.functions.values()].some((fn) =>
    [...fn.instructionsOf(Intrinsic)].some(({ data }) => isWanted(data.intrinsic)),
  );
}

/** The run was cut short, so it says nothing of what the program does. */
export const CALLS_JAVASCRIPT = 'calls JavaScript, which the interpreter cannot do';

export const UNCAUGHT = 'ends with an uncaught exception';

/** Outside the interpreter, the class of an uncaught exception is not known. */
export function coarse({ output, ending }: Behaviour): Behaviour {
  return { output, ending: ending.startsWith('ends with an uncaught') ? UNCAUGHT : ending };
}

/** Steps enough for any right variant of a program that took `steps`. One that needs more never ends. */
export function stepLimitAfter({ counts }: Observed): number {
  return counts.total * 4 + 1_000_000;
}

/** The first difference, in words. */
export function differenceBetween(expected: Behaviour, actual: Behaviour): string | undefined {
  const line = expected.output.findIndex(
    (text, index) => index < actual.output.length && text !== actual.output[index],
  );
  if (line >= 0) {
    return `line ${line + 1} of the output is ${JSON.stringify(actual.output[line])}, not ${JSON.stringify(expected.output[line])}`;
  }
  if (expected.ending !== actual.ending)
    return `the program ${actual.ending}; expected: it ${expected.ending}`;
  if (expected.output.length === actual.output.length) return undefined;
  return `the output has ${actual.output.length} lines, not ${expected.output.length}`;
}

function describeEnding(result: InterpretResult): string {
  switch (result.kind) {
    case 'finished':
      return result.status === undefined ? 'ends normally' : `ends with the status ${result.status}`;
    case 'uncaught':
      return `ends with an uncaught ${result.className}`;
    case 'out-of-steps':
      return 'never ends';
    case 'fault':
      return needsJavaScript(result) ? CALLS_JAVASCRIPT : `goes wrong ${result.message}`;
  }
}
