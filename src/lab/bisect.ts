import { copyModule } from '../ir/copy-module.ts';
import type { SandboxInputs } from '../ir/interpreter/sandbox.ts';
import type { Module } from '../ir/module.ts';
import { printFunction, printModule, StableNames } from '../ir/text/index.ts';
import { verifyModule } from '../ir/verifier/index.ts';
import type { Remark } from '../passes/framework/context.ts';
import {
  PassFailure,
  type Pipeline,
  type PipelineObserver,
  runPipeline,
} from '../passes/framework/manager.ts';
import type { Pass } from '../passes/framework/pass.ts';
import {
  CALLS_JAVASCRIPT,
  coarse,
  differenceBetween,
  type Observed,
  observe,
  stepLimitAfter,
  usesSystem,
} from './behaviour.ts';
import { combine } from './observers.ts';
import { countRun } from './running/counting.ts';

/** From here on, it is quicker to emit a program's JavaScript and run that than to interpret it. */
const LONG_RUN_STEPS = 5_000_000;

export interface Program {
  /** Before any pass. The passes run on copies of it. */
  readonly module: Module;
  readonly arguments: readonly string[];
  readonly sandboxInputs?: SandboxInputs | undefined;
}

export interface WrongRewrite extends Remark {
  /** Its number among all the rewrites of the pipeline, from 1. */
  readonly number: number;
  /** The function that it changed, or the module. */
  readonly before: string;
  readonly after: string;
  /** Its stack leads to the line of the pass that asked for the rewrite. */
  readonly origin: Error;
}

export interface Culprit {
  readonly pass: Pass;
  /** Absent if the pass changed the module outside any rewrite. */
  readonly rewrite: WrongRewrite | undefined;
  /** What it does to the program. */
  readonly difference: string;
}

export interface Bisection {
  readonly rewriteCount: number;
  /** Absent if the behaviour is that of `-O0`. */
  readonly culprit: Culprit | undefined;
  /** Why no search was made, if none was. */
  readonly refusal?: string;
}

/** A moment at which the module is whole: just after a rewrite, or at the end of a pass. */
interface Stop {
  readonly pass: Pass;
  readonly isRewrite: boolean;
}

class Stopped extends Error {}

/**
 * Finds a rewrite such that the program is right with those before it and wrong with it too. The
 * interpreter judges, because it knows more of how a run ends; for a long run, the JavaScript tells it where to look.
 * Throws the `PassFailure` of a pass that fails on a module that is still right.
 */
export function bisect(program: Program, pipeline: Pipeline, progress: (text: string) => void): Bisection {
  const { module: original, ...inputs } = program;
  progress('running the program without passes');
  const expected = observe(original, inputs);
  if (expected.ending === CALLS_JAVASCRIPT)
    return {
      rewriteCount: 0,
      culprit: undefined,
      refusal: `the program ${CALLS_JAVASCRIPT}, and 'bisect' goes by the interpreter`,
    };
  const differenceIn = (module: Module): string | undefined => {
    const [problem] = verifyModule(module);
    if (problem) return `the IR is broken ${problem.message}`;
    return differenceBetween(expected, observe(module, { ...inputs, maxSteps: stepLimitAfter(expected) }));
  };

  progress('running the program with every rewrite');
  const optimized = copyModule(original);
  const { stops, failure } = runToStop(optimized, pipeline, Number.POSITIVE_INFINITY);
  const rewritesIn = (some: readonly Stop[]): number => some.filter(({ isRewrite }) => isRewrite).length;
  const rewriteCount = rewritesIn(stops);

  const moduleAt = (count: number): Module => {
    const module = copyModule(original);
    runToStop(module, pipeline, count);
    return module;
  };
  // A pass that throws may have tripped over what an earlier one left.
  let difference = differenceIn(failure ? moduleAt(stops.length) : optimized);
  if (difference === undefined) {
    if (failure) throw failure;
    return { rewriteCount, culprit: undefined };
  }

  const firstWrong = (isWrong: (module: Module) => boolean, hints: readonly number[] = []): number => {
    let [good, bad] = [0, stops.length];
    while (bad - good > 1) {
      progress(`${rewritesIn(stops.slice(good, bad))} rewrites are still suspect`);
      const middle = hints.find((hint) => good < hint && hint < bad) ?? (good + bad) >> 1;
      if (isWrong(moduleAt(middle))) bad = middle;
      else good = middle;
    }
    return bad;
  };
  // Endless JavaScript can exhaust the memory.
  const isGuessWorthIt =
    expected.counts.total > LONG_RUN_STEPS && !usesSystem(original) && !difference.includes('never ends');
  const guess = isGuessWorthIt ? firstWrong((module) => looksWrong(module, program, expected)) : 0;
  const bad = firstWrong(
    (module) => {
      const found = differenceIn(module);
      difference = found ?? difference;
      return found !== undefined;
    },
    [guess, guess - 1],
  );

  const stop = stops[bad - 1];
  const number = rewritesIn(stops.slice(0, bad));
  const rewrite = stop?.isRewrite ? replay(copyModule(original), pipeline, bad, number) : undefined;
  return { rewriteCount, culprit: stop && { pass: stop.pass, rewrite, difference } };
}

/** Runs the pipeline until it has passed `limit` stops. */
function runToStop(
  module: Module,
  pipeline: Pipeline,
  limit: number,
  watcher: PipelineObserver = {},
): { stops: Stop[]; failure?: PassFailure } {
  const stops: Stop[] = [];
  let running: Pass | undefined;
  const reach = (isRewrite: boolean): void => {
    if (running) stops.push({ pass: running, isRewrite });
    if (stops.length >= limit) throw new Stopped();
  };
  const stopper: PipelineObserver = {
    beforePass(pass) {
      if (limit === 0) throw new Stopped();
      running = pass;
    },
    rewritten: () => reach(true),
    afterPass: () => reach(false),
  };
  try {
    runPipeline(module, pipeline, combine([watcher, stopper]));
  } catch (error) {
    if (error instanceof PassFailure && !(error.cause instanceof Stopped)) return { stops, failure: error };
    if (!(error instanceof PassFailure || error instanceof Stopped)) throw error;
  }
  return { stops };
}

function looksWrong(module: Module, program: Program, expected: Observed): boolean {
  if (verifyModule(module).length > 0) return true;
  const actual = countRun(module, { arguments: program.arguments, maxSteps: stepLimitAfter(expected) });
  return differenceBetween(coarse(expected), actual) !== undefined;
}

/** Makes the rewrites once more, to watch one of them. */
function replay(module: Module, pipeline: Pipeline, limit: number, number: number): WrongRewrite | undefined {
  const names = new StableNames();
  const print = ({ function: fn }: Remark): string =>
    fn ? printFunction(module, fn, names) : printModule(module);
  let [made, before] = [0, ''];
  let found: WrongRewrite | undefined;
  runToStop(module, pipeline, limit, {
    permit(rewrite) {
      if (made === number - 1) before = print(rewrite);
      return true;
    },
    rewritten(rewrite) {
      if (++made === number)
        found = { ...rewrite, number, before, after: print(rewrite), origin: new Error() };
    },
  });
  return found;
}
