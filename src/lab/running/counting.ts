/** Gives the interpreter's counts at the speed of JavaScript. */
import { COUNTS, emitJavaScript, POLL } from '../../backend/index.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { Counts } from '../../ir/interpreter/counts.ts';
import type { SandboxInputs } from '../../ir/interpreter/sandbox.ts';
import type { Module } from '../../ir/module.ts';
import { at } from '../../support/fault.ts';
import { coarse, type Observed, observe, usesSystem } from '../behaviour.ts';
import { runRepeatably } from './script.ts';
import { stackWriter, writeStacksWith } from './stacks.ts';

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

/** Runs `main` as JavaScript that counts. The ending is `coarse`. */
export function countRun(module: Module, options: CountOptions = {}): Observed {
  if (usesSystem(module)) return countInterpreted(module, options);
  const { maxSteps = Number.POSITIVE_INFINITY } = options;
  const segments: Instruction[][] = [];
  const { code } = emitJavaScript(module, { segments });
  const counters = new Float64Array(segments.length + 1);
  const steps = (): number =>
    segments.reduce((sum, { length }, index) => sum + length * at(counters, index + 1), 0);
  // The program may catch the exception, but then meets it again at each call and in each loop.
  let stop: Error | undefined;
  const poll = (): void => {
    stop ??= steps() > maxSteps ? new Error('out of steps') : undefined;
    if (stop) throw stop;
    counters[0] = POLL_INTERVAL;
  };

  const writeStack = stackWriter(module, { segments: [] });
  const restoreStacks = writeStacksWith((sites) =>
    stop ? '' : writeStack(sites.map((site) => site && [site[0] - 1, site[1]])),
  );
  try {
    const run = runRepeatably(code, options.arguments, { [COUNTS]: counters, [POLL]: poll });
    // Passes change how much of the stack a program takes. The interpreter has ten times as much.
    if (run.hasOverflowed && !stop) return countInterpreted(module, options);
    const counts = new Counts(segments.map((counted, index) => ({ counted, runs: at(counters, index + 1) })));
    return { output: run.output, ending: counts.total > maxSteps ? 'never ends' : run.ending, counts };
  } finally {
    restoreStacks();
  }
}

function countInterpreted(module: Module, options: CountOptions): Observed {
  const run = observe(module, options);
  return { ...run, ...coarse(run) };
}
