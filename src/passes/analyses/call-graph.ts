import { DirectedGraph } from 'graphology';
import { Reachability } from '../../ir/analysis/reachability.ts';
import { blockOf } from '../../ir/block.ts';
import { IrFunction } from '../../ir/function.ts';
import { CallMethod } from '../../ir/ops/index.ts';
import { nativeClasses, rootsOf } from '../../ir/roots.ts';
import { memoized } from '../../support/memoized.ts';
import type { AnalysisContext, ModuleAnalysis } from '../framework/analysis.ts';
import { defineAnalysis } from '../framework/analysis.ts';

/** A function, or the targets of a call that has several. Such a set is one node, which keeps the graph linear. */
type Node = IrFunction | ReadonlySet<IrFunction>;

/**
 * Which functions refer to which. A function refers to those that it calls, with the targets of a `CallMethod` taken
 * from the class hierarchy, and to those that it makes closures of. Only type flow knows what a `CallClosure` runs.
 */
export class CallGraph {
  /** Every function, after those that it calls, as far as recursion allows. */
  readonly calleesFirst: IrFunction[] = [];
  readonly #callees = new Map<Node, Node[]>();
  readonly #constantClosures = new Map<Node, IrFunction[]>();
  readonly #referenceCounts = new Map<IrFunction, number>();
  readonly #repeated = new Set<Node>();
  #onCycles: ReadonlySet<Node> | undefined;
  #graph: DirectedGraph<{ readonly function: IrFunction }> | undefined;

  /** @internal */
  constructor(cx: AnalysisContext) {
    const functions = [...cx.module.functions.values()];
    for (const fn of functions) this.#scan(fn, cx);
    for (const root of rootsOf(cx.module)) if (root !== cx.module.main) this.#repeated.add(root);
    // A constant closure is no instruction's callee, so closures go first.
    this.#order([...functions.filter(({ kind }) => kind !== 'plain'), ...functions]);
    for (const caller of this.#repeated)
      for (const callee of this.#callees.get(caller) ?? []) this.#repeated.add(callee);
  }

  /** For graphology's algorithms. An edge leads from each function to each of its callees. */
  get graph(): DirectedGraph<{ readonly function: IrFunction }> {
    if (this.#graph) return this.#graph;
    this.#graph = new DirectedGraph();
    for (const fn of this.calleesFirst) this.#graph.addNode(this.nodeOf(fn), { function: fn });
    for (const fn of this.calleesFirst) {
      for (const callee of this.calleesOf(fn)) this.#graph.addEdge(this.nodeOf(fn), this.nodeOf(callee));
    }
    return this.#graph;
  }

  /** The key of a function in `graph`. graphology keeps keys in plain objects, where a bare `__proto__` would go astray. */
  nodeOf(fn: IrFunction): string {
    return `function ${fn.name}`;
  }

  calleesOf(fn: IrFunction): Set<IrFunction> {
    const nodes = new Set(this.#callees.get(fn));
    const callees = [...nodes].flatMap((node) => (node instanceof IrFunction ? node : [...node]));
    return new Set([...callees, ...(this.#constantClosures.get(fn) ?? [])]);
  }

  callersOf(fn: IrFunction): Set<IrFunction> {
    return new Set(this.graph.mapInNeighbors(this.nodeOf(fn), (_, caller) => caller.function));
  }

  /** Whether a chain of references leads from the function back to it. */
  isRecursive(fn: IrFunction): boolean {
    this.#onCycles ??= nodesOnCycles<Node>(this.calleesFirst, (node) => [
      ...(this.#callees.get(node) ?? []),
      ...(this.#constantClosures.get(node) ?? []),
    ]);
    return this.#onCycles.has(fn);
  }

  /** Whether one instruction is all that keeps the function in the module. */
  isReferredToOnce(fn: IrFunction): boolean {
    return !fn.isRoot && this.#referenceCounts.get(fn) === 1;
  }

  /** If not, it runs no more often than the program's text says, and its speed does not matter. */
  mayRepeat(fn: IrFunction): boolean {
    return this.#repeated.has(fn);
  }

  #scan(fn: IrFunction, cx: AnalysisContext): void {
    const callees: Node[] = [];
    const loops = cx.loops(fn);
    for (const instruction of fn.instructions()) {
      for (const input of instruction.inputs) {
        if (input.kind !== 'constant' || input.info.kind !== 'closure') continue;
        memoized(this.#constantClosures, fn, () => []).push(this.#count(input.info.function));
      }
      const { function: named } = instruction.data;
      const callee = instruction.is(CallMethod)
        ? this.#nodeFor(cx.hierarchy.targetsOf(instruction))
        : named && this.#count(named);
      if (!callee) continue;
      callees.push(callee);
      if (loops.loopOf(blockOf(instruction))) this.#repeated.add(callee);
    }
    this.#callees.set(fn, callees);
    if (fn.kind !== 'plain') this.#repeated.add(fn);
  }

  #nodeFor(targets: ReadonlySet<IrFunction>): Node | undefined {
    const [only, other] = targets;
    if (!other) return only && this.#count(only);
    if (!this.#callees.has(targets)) {
      this.#callees.set(targets, [...targets]);
      // Each stays for this call, whatever becomes of its other references.
      for (const target of targets) this.#referenceCounts.set(target, Infinity);
    }
    return targets;
  }

  #count(fn: IrFunction): IrFunction {
    this.#referenceCounts.set(fn, (this.#referenceCounts.get(fn) ?? 0) + 1);
    return fn;
  }

  #order(starts: readonly IrFunction[]): void {
    const waiting = new Map<Node, Node[]>();
    const finished = new Set<Node>();
    for (const start of starts) {
      const path: Node[] = waiting.has(start) ? [] : [start];
      for (let caller = path.at(-1); caller !== undefined; caller = path.at(-1)) {
        const callees = this.#callees.get(caller) ?? [];
        const callee = memoized(waiting, caller, () => callees.toReversed()).pop();
        if (callee === undefined) {
          finished.add(caller);
          path.pop();
          if (caller instanceof IrFunction) this.calleesFirst.push(caller);
        } else if (!waiting.has(callee)) path.push(callee);
        else if (!finished.has(callee)) this.#repeated.add(callee);
      }
    }
  }
}

/** By Gabow's path-based search for strongly connected components. graphology's own recurses. */
function nodesOnCycles<T>(starts: readonly T[], successorsOf: (node: T) => T[]): Set<T> {
  const onCycles = new Set<T>();
  /** The nodes whose component is not complete, and where in that list each component starts. */
  const open: T[] = [];
  const boundaries: number[] = [];
  /** Each visited node's place in `open`, or infinity once its component is complete. */
  const places = new Map<T, number>();
  const path: { readonly node?: T; readonly unvisited: T[] }[] = [{ unvisited: [...starts] }];
  for (let step = path.at(-1); step; step = path.at(-1)) {
    const next = step.unvisited.pop();
    if (next === undefined) {
      path.pop();
      if (step.node === undefined || boundaries.at(-1) !== places.get(step.node)) continue;
      const component = open.splice(boundaries.pop() ?? 0);
      for (const node of component) {
        places.set(node, Infinity);
        if (component.length > 1) onCycles.add(node);
      }
      continue;
    }
    if (next === step.node) onCycles.add(next);
    const place = places.get(next);
    if (place === undefined) {
      places.set(next, open.length);
      boundaries.push(open.length);
      open.push(next);
      path.push({ node: next, unvisited: successorsOf(next) });
    } else while ((boundaries.at(-1) ?? 0) > place) boundaries.pop();
  }
  return onCycles;
}

export const callGraph: ModuleAnalysis<CallGraph> = defineAnalysis({
  name: 'call-graph',
  runOnModule: (_module, cx) => new CallGraph(cx),
});

/** What the roots can reach. Native classes always count as instantiated, since a later rewrite may make their values. */
export const reachability: ModuleAnalysis<Reachability> = defineAnalysis({
  name: 'reachability',
  runOnModule: (module, cx) => new Reachability(module, cx.hierarchy, nativeClasses(module)),
});
