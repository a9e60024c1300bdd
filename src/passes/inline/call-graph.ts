import type { ClassHierarchy } from '../../ir/analysis/class-hierarchy.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import { CallMethod } from '../../ir/ops/index.ts';

/** Who refers to whom, and how often. A call with several targets stands for any number of uses. */
export class CallGraph {
  readonly #hierarchy: ClassHierarchy;
  readonly #callees = new Map<IrFunction, IrFunction[]>();
  readonly #uses = new Map<IrFunction, number>();
  readonly #countedTargets = new Set<ReadonlySet<IrFunction>>();

  constructor(module: Module, hierarchy: ClassHierarchy) {
    this.#hierarchy = hierarchy;
    for (const fn of module.functions.values()) {
      this.#callees.set(
        fn,
        fn.instructions().flatMap((instruction) => this.count(instruction)),
      );
    }
  }

  /** Counts the references that an instruction makes, and gives the functions that it is known to mean. */
  count(instruction: Instruction): IrFunction[] {
    const known = instruction.data.function ? [instruction.data.function] : [];
    for (const input of instruction.inputs) {
      if (input.kind === 'constant' && input.info.kind === 'closure') known.push(input.info.function);
    }
    if (instruction.is(CallMethod)) {
      const targets = this.#hierarchy.targetsOf(instruction);
      if (targets.size === 1) known.push(...targets);
      else if (!this.#countedTargets.has(targets)) {
        this.#countedTargets.add(targets);
        for (const target of targets) this.#uses.set(target, Infinity);
      }
    }
    for (const fn of known) this.#uses.set(fn, (this.#uses.get(fn) ?? 0) + 1);
    return known;
  }

  isUsedOnce(fn: IrFunction): boolean {
    return !fn.isRoot && this.#uses.get(fn) === 1;
  }

  /** Every function, after those that it calls, as far as recursion allows. */
  calleesFirst(): IrFunction[] {
    const order: IrFunction[] = [];
    const waiting = new Map<IrFunction, IrFunction[]>();
    for (const start of this.#callees.keys()) {
      const path = waiting.has(start) ? [] : [start];
      for (let fn = path.at(-1); fn !== undefined; fn = path.at(-1)) {
        if (!waiting.has(fn)) waiting.set(fn, this.#callees.get(fn)?.toReversed() ?? []);
        const callee = waiting.get(fn)?.pop();
        if (callee === undefined) order.push(...path.splice(-1));
        else if (!waiting.has(callee)) path.push(callee);
      }
    }
    return order;
  }
}
