/** Runs emitted JavaScript in this process. */

import { type Behaviour, UNCAUGHT } from '../behaviour.ts';
import { repeatableWorld } from '../repeatable-world.ts';
import { PROGRAM_URL } from './stacks.ts';
import { type Globals, hostWithPromises, processWith, virtualHost } from './virtual-host.ts';

/** A program that prints without end must not fill the memory before it is stopped. */
const MOST_LINES = 5_000_000;

export interface ScriptRun extends Behaviour {
  readonly hasOverflowed: boolean;
}

/** Runs the module's top level, which calls `main`. It starts on the second line of its script. */
export function startScript(code: string, globals: Globals): void {
  // An engine shares what it has learnt between scripts of one text, which would make no two runs alike.
  const body = `${code.replace(/^export .*$/gm, '')}\n// ${Math.random()}`;
  const script = `(({ ${Object.keys(globals)} }) => {\n${body}\n})\n//# sourceURL=${PROGRAM_URL}`;
  // biome-ignore lint/security/noGlobalEval: it runs the user's program, and unlike `Function` it adds no lines
  globalThis.eval(`'use strict'; ${script}`)(globals);
}

/** Runs a program so that it does the same each time. `bindings` are further names that it may use. */
export function runRepeatably(code: string, args?: readonly string[], bindings?: Globals): ScriptRun {
  const [host, transcript] = [virtualHost(repeatableWorld()), new Transcript(args)];
  try {
    startScript(code, { ...host.globals, ...transcript.globals, ...bindings });
    host.finish();
  } catch (error) {
    transcript.fail(error);
  }
  return transcript.result();
}

/** The same for a program that calls JavaScript, and so may wait for a promise. */
export async function runWithPromises(
  code: string,
  args?: readonly string[],
  bindings?: Globals,
): Promise<ScriptRun> {
  const [host, transcript] = [hostWithPromises(repeatableWorld()), new Transcript(args)];
  try {
    startScript(code, { ...host.globals, ...transcript.globals, ...bindings });
    await host.finish();
  } catch (error) {
    transcript.fail(error);
  }
  return transcript.result();
}

/** Keeps what a program prints, and how it ends. */
class Transcript {
  readonly globals: Globals;
  readonly #output: string[] = [];
  #failure: string | undefined;

  constructor(args: readonly string[] = []) {
    const log = (text: string): void => {
      for (const line of this.#output.length < MOST_LINES ? `${text}`.split('\n') : [])
        this.#output.push(line);
    };
    const console = { log, warn(): void {}, error: (text: string) => this.fail(text) };
    this.globals = { console, process: processWith(args) };
  }

  fail(reason: unknown): void {
    this.#failure = `${reason}`;
  }

  result(): ScriptRun {
    return {
      output: [...this.#output],
      ending: this.#failure === undefined ? 'ends normally' : UNCAUGHT,
      hasOverflowed: /^(Unhandled exception:\nStack Overflow\n|.*(call stack|too much recursion))/.test(
        this.#failure ?? '',
      ),
    };
  }
}
