import type { Module } from '../ir/module.ts';
import { type Problem, verifyModule } from '../ir/verifier/index.ts';
import { type Pipeline, type PipelineObserver, runPipeline } from '../passes/framework/manager.ts';
import type { Pass } from '../passes/framework/pass.ts';

/** The verifier found fault with a module that the compiler itself made or changed. */
export class BrokenIr extends Error {
  /** Absent if the module was broken before any pass ran. */
  readonly pass: Pass | undefined;
  readonly problems: readonly Problem[];

  constructor(pass: Pass | undefined, problems: readonly Problem[]) {
    const culprit = pass ? `the pass '${pass.name}' broke the IR` : 'lowering gave invalid IR';
    const shown = problems.slice(0, 5).map(({ message }) => `\n  ${message}`);
    super(`${culprit}:${shown.join('')}`);
    this.pass = pass;
    this.problems = problems;
  }
}

export interface OptimizeOptions {
  /** Verifies before the first pass, and after each one that changes something. */
  readonly verify?: boolean | undefined;
  /** These passes are verified in any case, even if they seem to change nothing. */
  readonly suspects?: ReadonlySet<Pass> | undefined;
  readonly observer?: PipelineObserver | undefined;
}

export function optimize(module: Module, pipeline: Pipeline, options: OptimizeOptions = {}): void {
  const { verify = false, suspects, observer = {} } = options;
  const check = (pass: Pass | undefined): void => {
    const problems = verifyModule(module);
    if (problems.length > 0) throw new BrokenIr(pass, problems);
  };
  if (verify) check(undefined);
  runPipeline(module, pipeline, {
    ...observer,
    afterPass(pass, changed) {
      observer.afterPass?.(pass, changed);
      if ((verify && changed) || suspects?.has(pass)) check(pass);
    },
  });
}
