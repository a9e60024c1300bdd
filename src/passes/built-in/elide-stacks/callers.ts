/**
 * Which functions may run while a call is under way. Unlike the call graph, it counts closures where they are called.
 * It leaves out the helpers of failed checks, which only throw.
 */

import type { Instruction, IntrinsicRow, IrFunction, PassContext } from 'reifold/passes';
import {
  Call,
  CallChecked,
  CallClosure,
  CallMethod,
  CallSpread,
  intrinsics,
  knownClosure,
  memoized,
  State,
} from 'reifold/passes';

/** A function, or the targets of a call that has several. Such a set is one node, which keeps the graph linear. */
type Node = IrFunction | ReadonlySet<IrFunction>;

const RESUMES: ReadonlySet<IntrinsicRow> = new Set([
  intrinsics['generator.resume'],
  intrinsics['generator.send'],
  intrinsics['generator.throw'],
]);

const ONLY_THROWS: ReadonlySet<IntrinsicRow> = new Set([
  intrinsics['exception.throwWithTrace'],
  intrinsics['exception.throwWithFrames'],
]);

export class Callers {
  /** The functions that call the host, which may call back and look at what that throws. */
  readonly callingHost: IrFunction[] = [];
  readonly #cx: PassContext;
  readonly #closures: ReadonlySet<IrFunction>;
  readonly #generators: ReadonlySet<IrFunction>;
  readonly #roots: ReadonlySet<IrFunction>;
  readonly #callees = new Map<Node, Set<Node>>();
  readonly #callers = new Map<Node, Set<Node>>();

  constructor(cx: PassContext) {
    const functions = [...cx.module.functions.values()];
    this.#cx = cx;
    this.#closures = new Set(functions.filter(({ kind }) => kind !== 'plain'));
    this.#generators = new Set(functions.filter(({ isGenerator }) => isGenerator));
    this.#roots = new Set(functions.filter(({ isRoot }) => isRoot));
    for (const fn of functions) {
      const instructions = fn.instructions();
      if (instructions.some((each) => this.isHostCall(each))) this.callingHost.push(fn);
      for (const each of instructions) for (const callee of this.#targetsOf(each)) this.#link(fn, callee);
    }
  }

  isHostCall({ data: { intrinsic: row } }: Instruction): boolean {
    if (!row || RESUMES.has(row) || ONLY_THROWS.has(row)) return false;
    return row.isForeign === true || row.effects.changes === State.all;
  }

  /** These functions, and all that may be running when one of them is. */
  reaching(functions: readonly IrFunction[]): ReadonlySet<Node> {
    return closure(functions, this.#callers);
  }

  /** All that may run during these calls. */
  enteredBy(calls: readonly Instruction[]): ReadonlySet<Node> {
    return closure(
      calls.flatMap((call) => this.#targetsOf(call)),
      this.#callees,
    );
  }

  mayEnter(call: Instruction, reaching: ReadonlySet<Node>): boolean {
    return this.#targetsOf(call).some((target) => reaching.has(target));
  }

  #link(caller: Node, callee: Node): void {
    if (Symbol.iterator in callee && !this.#callers.has(callee))
      for (const target of callee) this.#link(callee, target);
    memoized(this.#callees, caller, () => new Set()).add(callee);
    memoized(this.#callers, callee, () => new Set()).add(caller);
  }

  #targetsOf(instruction: Instruction): Node[] {
    const { hierarchy } = this.#cx;
    if (instruction.is(Call)) return [instruction.data.function];
    if (instruction.is(CallMethod)) return [hierarchy.targetsOf(instruction)];
    const { op, data } = instruction;
    if (op === CallClosure) return [knownClosure(instruction.input(0))?.function ?? this.#closures];
    if (data.intrinsic && RESUMES.has(data.intrinsic)) return [this.#generators];
    if (this.isHostCall(instruction)) return [this.#closures, this.#roots];
    return op === CallChecked || op === CallSpread ? [this.#closures] : [];
  }
}

function closure(starts: readonly Node[], edges: ReadonlyMap<Node, ReadonlySet<Node>>): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) for (const next of edges.get(node) ?? []) reached.add(next);
  return reached;
}
