/** Runs emitted JavaScript in this process, so that it does the same on every run. */

import { type Behaviour, UNCAUGHT } from '../behaviour.ts';
import { repeatableWorld } from '../repeatable-world.ts';
import { PROGRAM_URL } from './stacks.ts';
import { processWith, virtualHost } from './virtual-host.ts';

/** A program that prints without end must not fill the memory before it is stopped. */
const MOST_LINES = 5_000_000;

export interface ScriptRun extends Behaviour {
  readonly hasOverflowed: boolean;
}

/**
 * The program's random numbers are seeded, and its clock gains a millisecond each time that it is read. No timer
 * is waited for. `bindings` are further names that it may use. It starts on the second line of its script.
 */
export function runRepeatably(
  code: string,
  args: readonly string[] = [],
  bindings: Readonly<Record<string, unknown>> = {},
): ScriptRun {
  const output: string[] = [];
  let failure: string | undefined;
  const host = virtualHost(repeatableWorld());
  const globals = {
    ...host.globals,
    console: {
      log(text: string): void {
        for (const line of output.length < MOST_LINES ? `${text}`.split('\n') : []) output.push(line);
      },
      warn(): void {},
      error(text: string): void {
        failure = text;
      },
    },
    process: processWith(args),
    ...bindings,
  };
  // An engine shares what it has learnt between scripts of one text, which would make no two runs alike.
  const body = `${code.replace(/^export .*$/gm, '')}\n// ${Math.random()}`;
  const script = `(({ ${Object.keys(globals)} }) => {\n${body}\n})\n//# sourceURL=${PROGRAM_URL}`;
  // biome-ignore lint/security/noGlobalEval: it runs the user's program, and unlike `Function` it adds no lines
  const program = globalThis.eval(`'use strict'; ${script}`);
  try {
    program(globals);
    host.finish();
  } catch (error) {
    failure = `${error}`;
  }
  return {
    output,
    ending: failure === undefined ? 'ends normally' : UNCAUGHT,
    hasOverflowed: /^(Unhandled exception:\nStack Overflow\n|.*(call stack|too much recursion))/.test(
      failure ?? '',
    ),
  };
}
