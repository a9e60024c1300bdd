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
import { differenceBetween, type Observed, observe, stepLimitAfter } from './behaviour.ts';
import { combine } from './observers.ts';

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
}

/** A moment at which the module is whole: just after a rewrite, or at the end of a pass. */
interface Stop {
  readonly pass: Pass;
  readonly isRewrite: boolean;
}

class Stopped extends Error {}

/**
 * Finds a rewrite such that the program is right with those before it and wrong with it too. `load` gives
 * a fresh, unoptimized module each time. Programs run in the interpreter, which can count their steps.
 * Throws the `PassFailure` of a pass that fails on a module that is still right.
 */
export function bisect(load: () => Module, pipeline: Pipeline, progress: (text: string) => void): Bisection {
  progress('running the program without passes');
  const expected = observe(load());

  progress('running the program with every rewrite');
  const optimized = load();
  const { stops, failure } = runToStop(optimized, pipeline, Number.POSITIVE_INFINITY);
  const rewritesIn = (some: readonly Stop[]): number => some.filter(({ isRewrite }) => isRewrite).length;
  const rewriteCount = rewritesIn(stops);

  const differenceAt = (count: number): string | undefined => {
    const module = load();
    runToStop(module, pipeline, count);
    return differenceFrom(expected, module);
  };
  // A pass that throws may have tripped over what an earlier one left.
  let difference = failure ? differenceAt(stops.length) : differenceFrom(expected, optimized);
  if (difference === undefined) {
    if (failure) throw failure;
    return { rewriteCount, culprit: undefined };
  }

  let [good, bad] = [0, stops.length];
  while (bad - good > 1) {
    progress(`${rewritesIn(stops.slice(good, bad))} rewrites are still suspect`);
    const middle = (good + bad) >> 1;
    const found = differenceAt(middle);
    if (found === undefined) good = middle;
    else [bad, difference] = [middle, found];
  }

  const stop = stops[bad - 1];
  const number = rewritesIn(stops.slice(0, bad));
  const rewrite = stop?.isRewrite ? replay(load(), pipeline, bad, number) : undefined;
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

function differenceFrom(expected: Observed, module: Module): string | undefined {
  const [problem] = verifyModule(module);
  if (problem) return `the IR is broken ${problem.message}`;
  return differenceBetween(expected, observe(module, stepLimitAfter(expected)));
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
