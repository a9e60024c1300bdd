/** Runs JavaScript in a context of its own, for the commands that compare behaviours. */

import { createContext, runInContext } from 'node:vm';
import { type Behaviour, UNCAUGHT } from '../lab/behaviour.ts';
import { repeatableWorld } from '../lab/repeatable-world.ts';
import { processWith, virtualHost } from '../lab/running/virtual-host.ts';

const TIME_LIMIT_MS = 20_000;
const CALLER_TIME_LIMIT_MS = 5000;
const CALLER_TURNS = 30;

/** A program that prints without end must not fill the memory before its time is up. */
const MOST_LINES = 5_000_000;

/** Runs a module that the backend wrote. It goes in a function, because the globals of a context are slow. */
export function runEmitted(code: string, timeLimitMs?: number, args?: readonly string[]): Behaviour {
  return runScript(`(() => { 'use strict'; ${code.replace(/^export .*$/gm, '')}\n})()`, timeLimitMs, args);
}

export function runScript(code: string, timeout = TIME_LIMIT_MS, args: readonly string[] = []): Behaviour {
  return runInTurns([`${code}\n;$finish();`], timeout, args);
}

/** For a script with promises of its own, whose jobs take turns with the timers and microtasks of compiled code. */
export function runCaller(code: string): Behaviour {
  return runInTurns([code, ...Array<string>(CALLER_TURNS).fill('$finish();')], CALLER_TIME_LIMIT_MS, []);
}

function runInTurns(scripts: readonly string[], timeout: number, args: readonly string[]): Behaviour {
  const output: string[] = [];
  let ending = 'ends normally';
  const console = {
    log: (text: string) => output.length < MOST_LINES && output.push(...`${text}`.split('\n')),
    warn(): void {},
    error(): void {
      ending = UNCAUGHT;
    },
  };
  const process = processWith(args);
  const { globals, finish } = virtualHost(repeatableWorld());
  try {
    const context = createContext(
      { ...globals, console, process, $finish: finish },
      { microtaskMode: 'afterEvaluate' },
    );
    for (const script of scripts) runInContext(script, context, { timeout });
  } catch (error) {
    ending = /Script execution timed out/.test(`${error}`) ? 'never ends' : UNCAUGHT;
  }
  return { output, ending };
}
