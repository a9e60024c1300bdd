/** Gives the interpreter's counts at the speed of JavaScript. */
import { COUNTS, emitJavaScript, POLL } from '../../backend/index.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { Counts } from '../../ir/interpreter/counts.ts';
import type { SandboxInputs } from '../../ir/interpreter/sandbox.ts';
import type { Module } from '../../ir/module.ts';
import { at } from '../../support/fault.ts';
import { type Behaviour, callsJavaScript, coarse, type Observed, observe, usesSystem } from '../behaviour.ts';
import { runRepeatably, runWithPromises } from './script.ts';
import { stackWriter, writeStacksWith } from './stacks.ts';
import type { Globals } from './virtual-host.ts';

/** How many calls and turns of loops go by between two looks at the number of steps. */
const POLL_INTERVAL = 100_000;

export interface CountOptions {
  /** What `main` is called with. */
  readonly arguments?: readonly string[] | undefined;
  /** A run of more instructions is taken never to end. By default, there is no limit. */
  readonly maxSteps?: number | undefined;
  /** @internal */
  readonly sandboxInputs?: SandboxInputs | undefined;
}

/** Runs `main` as JavaScript that counts. The ending is `coarse`. It does not wait for a promise of JavaScript's. */
export function countRun(module: Module, options: CountOptions = {}): Observed {
  if (usesSystem(module)) return countInterpreted(module, options);
  const counter = startCounting(module, options);
  try {
    const run = runRepeatably(counter.code, options.arguments, counter.bindings);
    const observed = counter.observed(run);
    // Passes change how much of the stack a program takes. The interpreter has ten times as much.
    return run.hasOverflowed && observed.ending !== 'never ends'
      ? countInterpreted(module, options)
      : observed;
  } finally {
    counter.end();
  }
}

/** The same for any program, since it does wait. */
export async function countWholeRun(module: Module, options: CountOptions = {}): Promise<Observed> {
  if (!callsJavaScript(module) || usesSystem(module)) return countRun(module, options);
  const counter = startCounting(module, options);
  try {
    return counter.observed(await runWithPromises(counter.code, options.arguments, counter.bindings));
  } finally {
    counter.end();
  }
}

interface Counter {
  readonly code: string;
  /** What the code counts with. */
  readonly bindings: Globals;
  observed(run: Behaviour): Observed;
  end(): void;
}

function startCounting(module: Module, { maxSteps = Number.POSITIVE_INFINITY }: CountOptions): Counter {
  const segments: Instruction[][] = [];
  const { code } = emitJavaScript(module, { segments });
  const counters = new Float64Array(segments.length + 1);
  const steps = (): number =>
    segments.reduce((sum, { length }, index) => sum + length * at(counters, index + 1), 0);
  // The program may catch the exception, but then meets it again at each call and in each loop.
  let stop: Error | undefined;
  let limit = maxSteps;
  const poll = (): void => {
    stop ??= steps() > limit ? new Error('out of steps') : undefined;
    if (stop) throw stop;
    counters[0] = POLL_INTERVAL;
  };

  const writeStack = stackWriter(module, { segments: [] });
  const restoreStacks = writeStacksWith((sites) =>
    stop ? '' : writeStack(sites.map((site) => site && [site[0] - 1, site[1]])),
  );
  return {
    code,
    bindings: { [COUNTS]: counters, [POLL]: poll },
    observed({ output, ending }) {
      const counts = new Counts(
        segments.map((counted, index) => ({ counted, runs: at(counters, index + 1) })),
      );
      return { output, ending: counts.total > maxSteps ? 'never ends' : ending, counts };
    },
    end() {
      restoreStacks();
      // JavaScript may still call back, and nothing would catch the exception.
      [stop, limit] = [undefined, Number.POSITIVE_INFINITY];
    },
  };
}

function countInterpreted(module: Module, options: CountOptions): Observed {
  const run = observe(module, options);
  return { ...run, ...coarse(run) };
}
