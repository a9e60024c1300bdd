import type { Instruction } from '../../../ir/instruction.ts';
import type { Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { ValueSet } from './abstract-values.ts';
import { NOTHING, union } from './abstract-values.ts';
import type { CallingContext } from './calling-context.ts';
import type { PartialTypes } from './partial-types.ts';

/** One instruction in one context, and the values that it has given so far. */
export interface Task {
  readonly context: CallingContext;
  readonly instruction: Instruction;
  /** The instruction's static type, as it is in this context. */
  readonly type: Type;
  values: ValueSet;
  /** Its inputs when it last ran, if its transfer function asks for `newReceivers`. */
  seen: readonly ValueSet[] | undefined;
  /** What a call has run. */
  callees: Set<CallingContext> | undefined;
  isQueued: boolean;
}

/** A place that values flow to: a field, the elements of a list, a parameter, a result. */
export class Cell {
  values: ValueSet;
  /** The tasks that give whatever it holds. */
  outlets: Set<Task> | undefined = undefined;
  /** The tasks to run again when it grows. */
  readers: Set<Task> | undefined = undefined;

  constructor(values: ValueSet = NOTHING) {
    this.values = values;
  }
}

/** Runs tasks, first come first served, until nothing grows or the budget is spent. */
export class Worklist {
  readonly #partial: PartialTypes;
  /** Cells pass on what they have gained only when the queue is empty, and so pass on much at once. */
  readonly #grown = new Set<Cell>();
  #queue: Task[] = [];
  #current: Task | undefined = undefined;
  #budget: number;

  constructor(partial: PartialTypes, budget: number) {
    this.#partial = partial;
    this.#budget = budget;
  }

  add(task: Task): void {
    if (task.isQueued) return;
    task.isQueued = true;
    this.#queue.push(task);
  }

  wake(context: CallingContext, instructions: readonly Instruction[]): void {
    this.#budget -= instructions.length;
    for (let index = 0, next = instructions[0]; next; next = instructions[++index]) {
      const task = context.tasks.get(next);
      if (task) this.add(task);
    }
  }

  spend(work: number): void {
    this.#budget -= work;
  }

  /** Adds to what an instruction gives, as far as its static type allows. */
  give(task: Task, values: ValueSet): void {
    if (values === task.values) return;
    const grown = union(task.values, this.#partial.filter(values, task.type));
    this.#budget -= grown.length + values.length;
    if (grown === task.values) return;
    task.values = grown;
    this.wake(task.context, task.instruction.usedBy);
  }

  /** The running task gives whatever the cell holds, now and later. */
  forward(cell: Cell): undefined {
    const task = this.#current;
    if (!task || cell.outlets?.has(task)) return;
    cell.outlets ??= new Set();
    cell.outlets.add(task);
    this.give(task, cell.values);
  }

  /** The running task is a call of this context, and gives whatever that returns. */
  returnFrom(callee: CallingContext): void {
    if (!this.#current) return;
    this.#current.callees ??= new Set();
    this.#current.callees.add(callee);
    this.forward(callee.result);
  }

  /** The running task will run again if the cell grows. */
  read(cell: Cell): ValueSet {
    cell.readers ??= new Set();
    cell.readers.add(this.#current ?? fault('a cell is read outside any task'));
    this.#budget -= cell.values.length;
    return cell.values;
  }

  /** Tells whether the cell grew. */
  write(cell: Cell, values: ValueSet): boolean {
    const grown = union(cell.values, values);
    this.#budget -= grown.length;
    if (grown === cell.values) return false;
    cell.values = grown;
    if (cell.outlets || cell.readers) this.#grown.add(cell);
    return true;
  }

  /** Runs a task for its effects alone: what it would give goes nowhere. */
  discardingResults(action: () => void): void {
    const task = this.#current;
    this.#current = undefined;
    action();
    this.#current = task;
  }

  /** Tells whether the fixed point was reached. */
  drain(run: (task: Task) => void): boolean {
    while (this.#queue.length > 0) {
      const batch = this.#queue;
      this.#queue = [];
      for (let index = 0, task = batch[0]; task; task = batch[++index]) {
        if (this.#budget-- < 0) return false;
        task.isQueued = false;
        this.#current = task;
        run(task);
      }
      this.#current = undefined;
      if (this.#queue.length === 0) this.#passOnGrowth();
    }
    return true;
  }

  #passOnGrowth(): void {
    for (const cell of this.#grown) {
      cell.outlets?.forEach((task) => void this.give(task, cell.values));
      cell.readers?.forEach((task) => void this.add(task));
    }
    this.#grown.clear();
  }
}
