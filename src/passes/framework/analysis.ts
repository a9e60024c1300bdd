/** Analyses as values: how one is defined, asked for, and kept until an edit outdates it. */

import { ClassHierarchy } from '../../ir/analysis/class-hierarchy.ts';
import { DominatorTree, PostDominatorTree } from '../../ir/analysis/dominators.ts';
import { LoopForest, loopHeaders } from '../../ir/analysis/loops.ts';
import { checkFunction, describe, refuse } from '../../ir/argument-checks.ts';
import type { ConstantTable } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import type { TypeStore } from '../../ir/types/store.ts';

/** A question about one function. It learns of other functions only through `cx.get`. */
export interface FunctionAnalysis<Result> {
  readonly name: string;
  /** By default any edit of the function or of a declaration outdates it. With `edges`, only a change of control flow does. */
  readonly dependsOn?: 'edges';
  run(fn: IrFunction, cx: AnalysisContext): Result;
}

/** A question about the whole module. */
export interface ModuleAnalysis<Result> {
  readonly name: string;
  /** By default any edit outdates it. With `declarations`, the edits of bodies do not. */
  readonly dependsOn?: 'declarations';
  runOnModule(module: Module, cx: AnalysisContext): Result;
  /** For `cx.getUpdated`: makes an outdated result hold again, after edits of these bodies. It may change that result. */
  update?(outdated: Result, changed: ReadonlySet<IrFunction>, cx: AnalysisContext): Result;
}

export type Analysis<Result> = FunctionAnalysis<Result> | ModuleAnalysis<Result>;

const ANALYSIS_MARK = Symbol('analysis');

export function defineAnalysis<Result>(analysis: FunctionAnalysis<Result>): FunctionAnalysis<Result>;
export function defineAnalysis<Result>(analysis: ModuleAnalysis<Result>): ModuleAnalysis<Result>;
export function defineAnalysis<Result>(analysis: Analysis<Result>): Analysis<Result> {
  Reflect.defineProperty(analysis, ANALYSIS_MARK, { value: true });
  return analysis;
}

/** An analysis has the shape of a pass, and a file may export both. @internal */
export function isAnalysis(value: object): boolean {
  return ANALYSIS_MARK in value;
}

export const dominators: FunctionAnalysis<DominatorTree> = defineAnalysis({
  name: 'dominators',
  dependsOn: 'edges',
  run: (fn) => new DominatorTree(fn),
});

export const postDominators: FunctionAnalysis<PostDominatorTree> = defineAnalysis({
  name: 'post-dominators',
  dependsOn: 'edges',
  run: (fn) => new PostDominatorTree(fn),
});

export const loops: FunctionAnalysis<LoopForest> = defineAnalysis({
  name: 'loops',
  dependsOn: 'edges',
  run: (fn, cx) => new LoopForest(loopHeaders(fn).size > 0 ? cx.dominators(fn) : undefined),
});

export const classHierarchy: ModuleAnalysis<ClassHierarchy> = defineAnalysis({
  name: 'class-hierarchy',
  dependsOn: 'declarations',
  runOnModule: (module) => new ClassHierarchy(module),
});

/** What an analysis, or a pass, can ask. */
export class AnalysisContext {
  readonly module: Module;
  readonly types: TypeStore;
  readonly constants: ConstantTable;
  readonly #cache: AnalysisCache;

  /** @internal */
  constructor(module: Module, cache: AnalysisCache) {
    this.module = module;
    this.types = module.types;
    this.constants = module.constants;
    this.#cache = cache;
  }

  /**
   * The result of an analysis, computed now unless a valid one is kept. It describes the module as it is at this
   * moment, and does not follow later edits: ask again after them.
   */
  get<Result>(analysis: FunctionAnalysis<Result>, fn: IrFunction): Result;
  get<Result>(analysis: ModuleAnalysis<Result>): Result;
  get<Result>(analysis: Analysis<Result>, fn?: IrFunction): Result {
    return this.#cache.get(analysis, fn);
  }

  /**
   * `get`, but an outdated result is updated if the analysis can do that, which is quicker. Such a result is true of the
   * module, but may be less precise than a new one, and may still mention what has been removed.
   */
  getUpdated<Result>(analysis: ModuleAnalysis<Result>): Result {
    return this.#cache.getUpdated(analysis);
  }

  /** Short for `get(classHierarchy)`. */
  get hierarchy(): ClassHierarchy {
    return this.get(classHierarchy);
  }

  /** Short for `get(dominators, fn)`. */
  dominators(fn: IrFunction): DominatorTree {
    return this.get(dominators, fn);
  }

  /** Short for `get(loops, fn)`. */
  loops(fn: IrFunction): LoopForest {
    return this.get(loops, fn);
  }
}

/** The results that one kind of change outdates. */
type Dependents = Set<Entry<unknown>>;

interface Entry<Result> {
  readonly analysis: Analysis<Result>;
  readonly table: Results;
  /** The sets that hold this entry. */
  readonly sources: Dependents[];
  /** The results that were computed from this one. */
  readonly dependents: Dependents;
  /** Absent while it is being computed. */
  computed: { readonly result: Result } | undefined;
}

interface Results extends Map<Analysis<unknown>, Entry<unknown>> {
  get<Result>(analysis: Analysis<Result>): Entry<Result> | undefined;
}

interface Updatable<Result> {
  readonly result: Result;
  readonly validAt: number;
}

interface Updatables extends Map<Analysis<unknown>, Updatable<unknown>> {
  get<Result>(analysis: Analysis<Result>): Updatable<Result> | undefined;
}

interface FunctionState {
  readonly results: Results;
  readonly onEdges: Dependents;
  readonly onBody: Dependents;
  changedAt: number;
}

/** Keeps the results for all the passes of a pipeline. The editor tells it of each change. @internal */
export class AnalysisCache {
  readonly context: AnalysisContext;
  readonly #functions = new Map<IrFunction, FunctionState>();
  readonly #results: Results = new Map();
  readonly #updatables: Updatables = new Map();
  readonly #onDeclarations: Dependents = new Set();
  readonly #onAnyEdit: Dependents = new Set();
  #computing: Entry<unknown> | undefined;
  #redeclaredAt = 0;
  #clock = 0;

  constructor(module: Module) {
    this.context = new AnalysisContext(module, this);
  }

  /** Counts changes. */
  get clock(): number {
    return this.#clock;
  }

  get<Result>(analysis: Analysis<Result>, fn: IrFunction | undefined): Result {
    const table = fn === undefined ? this.#results : this.#stateOf(fn).results;
    const entry = table.get(analysis) ?? this.#compute(analysis, fn, table);
    if (!entry.computed)
      refuse('cx.get', `the analysis '${analysis.name}' needs its own result${fn ? ` for ${fn.name}` : ''}`);
    if (this.#computing) subscribe(this.#computing, entry.dependents);
    return entry.computed.result;
  }

  getUpdated<Result>(analysis: ModuleAnalysis<Result>): Result {
    const last = this.#updatables.get(analysis);
    if (!last || !analysis.update || this.#results.has(analysis)) return this.get(analysis, undefined);
    const changed = new Set<IrFunction>();
    for (const [fn, { changedAt }] of this.#functions) if (changedAt > last.validAt) changed.add(fn);
    if (this.#computing) subscribe(this.#computing, this.#onAnyEdit);
    const result = analysis.update(last.result, changed, this.context);
    this.#updatables.set(analysis, { result, validAt: this.#clock });
    return result;
  }

  /** No result from before this moment may be updated, but those of the `kept` analyses. */
  forbidUpdates(kept: readonly Analysis<unknown>[] = []): void {
    for (const analysis of this.#updatables.keys())
      if (!kept.includes(analysis)) this.#updatables.delete(analysis);
  }

  /** When a function last changed in a way that may give a pass something new to do. */
  changedAt(fn: IrFunction): number {
    return Math.max(this.#functions.get(fn)?.changedAt ?? 0, this.#redeclaredAt);
  }

  bodyChanged(fn: IrFunction): void {
    const state = this.#stateOf(fn);
    state.changedAt = ++this.#clock;
    outdate(state.onBody);
    outdate(this.#onAnyEdit);
  }

  edgesChanged(fn: IrFunction): void {
    this.bodyChanged(fn);
    outdate(this.#stateOf(fn).onEdges);
  }

  /** With `concernsBodies`, the change may let a pass do more in a function that has not changed itself. */
  declarationsChanged(concernsBodies: boolean, updatable?: readonly Analysis<unknown>[]): void {
    this.forbidUpdates(updatable);
    this.#clock++;
    if (concernsBodies) this.#redeclaredAt = this.#clock;
    outdate(this.#onDeclarations);
    outdate(this.#onAnyEdit);
  }

  #stateOf(fn: IrFunction): FunctionState {
    let state = this.#functions.get(fn);
    if (!state) {
      checkFunction('cx.get', fn);
      state = { results: new Map(), onEdges: new Set(), onBody: new Set(), changedAt: 0 };
      this.#functions.set(fn, state);
    }
    return state;
  }

  #compute<Result>(analysis: Analysis<Result>, fn: IrFunction | undefined, table: Results): Entry<Result> {
    const entry: Entry<Result> = { analysis, table, sources: [], dependents: new Set(), computed: undefined };
    const outer = this.#computing;
    table.set(analysis, entry);
    this.#computing = entry;
    try {
      entry.computed = { result: this.#run(entry, fn) };
    } finally {
      this.#computing = outer;
      if (!entry.computed) table.delete(analysis);
    }
    return entry;
  }

  #run<Result>(entry: Entry<Result>, fn: IrFunction | undefined): Result {
    const { analysis } = entry;
    if (typeof analysis !== 'object' || !(analysis && ('run' in analysis || 'runOnModule' in analysis))) {
      refuse('cx.get', `the analysis is ${describe(analysis)}, not one that defineAnalysis made`);
    }
    if (!('run' in analysis)) {
      if (fn) refuse('cx.get', `'${analysis.name}' is an analysis of the module, so it takes no function`);
      subscribe(entry, analysis.dependsOn === 'declarations' ? this.#onDeclarations : this.#onAnyEdit);
      const result = analysis.runOnModule(this.context.module, this.context);
      if (analysis.update) this.#updatables.set(analysis, { result, validAt: this.#clock });
      return result;
    }
    if (!fn) refuse('cx.get', `'${analysis.name}' is an analysis of one function, which is missing`);
    const { onEdges, onBody } = this.#stateOf(fn);
    for (const source of analysis.dependsOn === 'edges' ? [onEdges] : [onBody, this.#onDeclarations])
      subscribe(entry, source);
    return analysis.run(fn, this.context);
  }
}

function subscribe(entry: Entry<unknown>, source: Dependents): void {
  if (source.has(entry)) return;
  source.add(entry);
  entry.sources.push(source);
}

function outdate(dependents: Dependents): void {
  if (dependents.size === 0) return;
  const outdated = new Set(dependents);
  for (const entry of outdated) {
    entry.table.delete(entry.analysis);
    for (const source of entry.sources) source.delete(entry);
    for (const dependent of entry.dependents) outdated.add(dependent);
  }
}
