import { ClassHierarchy } from '../../ir/analysis/class-hierarchy.ts';
import { DominatorTree } from '../../ir/analysis/dominators.ts';
import { LoopForest } from '../../ir/analysis/loops.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import { memoized } from '../../support/memoized.ts';

/** Computes analyses when they are asked for, and keeps them until an edit outdates them. */
export class Analyses {
  readonly #module: Module;
  readonly #dominators = new Map<IrFunction, DominatorTree>();
  readonly #loops = new Map<IrFunction, LoopForest>();
  readonly #bodyChangedAt = new Map<IrFunction, number>();
  #hierarchy: ClassHierarchy | undefined;
  #declarationsChangedAt = 0;
  #clock = 0;

  constructor(module: Module) {
    this.#module = module;
  }

  /** Counts changes. */
  get clock(): number {
    return this.#clock;
  }

  get hierarchy(): ClassHierarchy {
    this.#hierarchy ??= new ClassHierarchy(this.#module);
    return this.#hierarchy;
  }

  dominators(fn: IrFunction): DominatorTree {
    return memoized(this.#dominators, fn, () => new DominatorTree(fn));
  }

  loops(fn: IrFunction): LoopForest {
    return memoized(this.#loops, fn, () => new LoopForest(this.dominators(fn)));
  }

  /** When the function, or something that it may depend on, last changed. */
  changedAt(fn: IrFunction): number {
    return Math.max(this.#bodyChangedAt.get(fn) ?? 0, this.#declarationsChangedAt);
  }

  bodyChanged(fn: IrFunction): void {
    this.#bodyChangedAt.set(fn, ++this.#clock);
  }

  graphChanged(fn: IrFunction): void {
    this.bodyChanged(fn);
    this.#dominators.delete(fn);
    this.#loops.delete(fn);
  }

  declarationsPruned(): void {
    this.#clock++;
    this.#hierarchy = undefined;
  }

  declarationsChanged(): void {
    this.#declarationsChangedAt = ++this.#clock;
    this.#hierarchy = undefined;
  }
}
