import type { Module } from '../ir/module.ts';
import { printFunction, printModule, StableNames } from '../ir/text/index.ts';
import { verifyModule } from '../ir/verifier/index.ts';
import type { Remark } from '../passes/context.ts';
import { PassFailure, type Pipeline, type PipelineObserver, runPipeline } from '../passes/manager.ts';
import { differenceBetween, observe, stepLimitAfter } from './behaviour.ts';

export interface Culprit {
  /** Its number among all the rewrites of the pipeline, from 1. */
  readonly number: number;
  readonly rewrite: Remark;
  /** The function that it changed, or the module. */
  readonly before: string;
  readonly after: string;
}

export interface Bisection {
  readonly rewriteCount: number;
  /** What the culprit, or else the pipeline, does to the program. Absent if the behaviour is that of `-O0`. */
  readonly difference: string | undefined;
  /** Absent if the behaviour changes even when every rewrite is refused. */
  readonly culprit: Culprit | undefined;
}

/** Ends a pipeline at the first rewrite too many. A module is whole between any two rewrites. */
class Enough extends Error {}

/**
 * Finds a rewrite such that the program is right with those before it and wrong with it too. `load` gives
 * a fresh, unoptimized module each time. Programs run in the interpreter, which can count their steps.
 */
export function bisect(load: () => Module, pipeline: Pipeline, progress: (text: string) => void): Bisection {
  progress('running the program without passes');
  const expected = observe(load());
  let made = 0;

  const attempt = (limit: number, observerFor: (module: Module) => PipelineObserver = () => ({})): Module => {
    const module = load();
    const observer = observerFor(module);
    made = 0;
    const permit = (rewrite: Remark): boolean => {
      if (made === limit) throw new Enough();
      made++;
      return observer.permit?.(rewrite) ?? true;
    };
    try {
      runPipeline(module, pipeline, { ...observer, permit });
    } catch (error) {
      if (!(error instanceof PassFailure && error.cause instanceof Enough)) throw error;
    }
    return module;
  };

  const differenceAt = (limit: number): string | undefined => {
    let module: Module;
    try {
      module = attempt(limit);
    } catch (error) {
      // A later pass may trip over the broken IR that the culprit left.
      if (error instanceof PassFailure) return error.message;
      throw error;
    }
    const [problem] = verifyModule(module);
    if (problem) return `the IR is broken ${problem.message}`;
    return differenceBetween(expected, observe(module, stepLimitAfter(expected)));
  };

  progress('running the program with every rewrite');
  let difference = differenceAt(Infinity);
  const rewriteCount = made;
  if (difference === undefined) return { rewriteCount, difference, culprit: undefined };

  let [good, bad] = [-1, rewriteCount];
  while (bad - good > 1) {
    progress(`${bad - good} rewrites are still suspect`);
    const middle = (good + bad) >> 1;
    const found = differenceAt(middle);
    if (found === undefined) good = middle;
    else [bad, difference] = [middle, found];
  }

  let culprit: Culprit | undefined;
  attempt(bad, (module) => {
    const names = new StableNames();
    const print = ({ function: fn }: Remark): string =>
      fn ? printFunction(module, fn, names) : printModule(module);
    let before = '';
    return {
      permit(rewrite) {
        if (made === bad) before = print(rewrite);
        return true;
      },
      rewritten(rewrite) {
        if (made === bad) culprit = { number: bad, rewrite, before, after: print(rewrite) };
      },
    };
  });
  return { rewriteCount, difference, culprit };
}
