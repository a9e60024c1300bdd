import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import { messageOf } from '../../support/fault.ts';
import { AnalysisCache } from './analysis.ts';
import { PassContext, type RewriteObserver } from './context.ts';
import type { FunctionPass, Pass } from './pass.ts';

export type Step =
  | { readonly pass: Pass; readonly options?: Readonly<Record<string, number>> }
  /** Runs the steps again while they change something, at most `limit` times in all. */
  | { readonly repeat: Pipeline; readonly limit: number };

export type Pipeline = readonly Step[];

export interface PipelineObserver extends RewriteObserver {
  beforePass?(pass: Pass): void;
  afterPass?(pass: Pass, changed: boolean): void;
}

/** A pass threw. `cause` is what it threw. */
export class PassFailure extends Error {
  readonly pass: Pass;
  readonly function: IrFunction | undefined;

  constructor(pass: Pass, fn: IrFunction | undefined, cause: unknown) {
    super(`the pass '${pass.name}' failed${fn ? ` in ${fn.name}` : ''}: ${messageOf(cause)}`, { cause });
    this.pass = pass;
    this.function = fn;
  }
}

export function runPipeline(module: Module, pipeline: Pipeline, observer: PipelineObserver = {}): void {
  new PassManager(module, observer).run(pipeline);
}

class PassManager {
  readonly #module: Module;
  readonly #observer: PipelineObserver;
  readonly #cache: AnalysisCache;
  /** When each idempotent pass last left each function. */
  readonly #finishedAt = new Map<Pass, Map<IrFunction, number>>();

  constructor(module: Module, observer: PipelineObserver) {
    this.#module = module;
    this.#observer = observer;
    this.#cache = new AnalysisCache(module);
  }

  /** Tells whether anything changed. */
  run(pipeline: Pipeline): boolean {
    const start = this.#cache.clock;
    for (const step of pipeline) {
      if ('pass' in step) this.#runPass(step.pass, step.options ?? {});
      else for (let round = 0; round < step.limit && this.run(step.repeat); round++);
    }
    return this.#cache.clock !== start;
  }

  #runPass(pass: Pass, options: Readonly<Record<string, number>>): void {
    const start = this.#cache.clock;
    const cx = new PassContext(this.#module, pass, options, this.#cache, this.#observer);
    this.#observer.beforePass?.(pass);
    if ('run' in pass) this.#runOnFunctions(pass, cx);
    else blaming(pass, undefined, () => pass.runOnModule(this.#module, cx));
    this.#observer.afterPass?.(pass, this.#cache.clock !== start);
  }

  #runOnFunctions(pass: FunctionPass, cx: PassContext): void {
    const finishedAt = this.#finishedAt.get(pass) ?? new Map<IrFunction, number>();
    if (pass.isIdempotent) this.#finishedAt.set(pass, finishedAt);
    for (const fn of [...this.#module.functions.values()]) {
      if ((finishedAt.get(fn) ?? -1) >= this.#cache.changedAt(fn)) continue;
      blaming(pass, fn, () => pass.run(fn, cx));
      finishedAt.set(fn, this.#cache.clock);
    }
  }
}

function blaming(pass: Pass, fn: IrFunction | undefined, action: () => void): void {
  try {
    action();
  } catch (cause) {
    throw new PassFailure(pass, fn, cause);
  }
}
