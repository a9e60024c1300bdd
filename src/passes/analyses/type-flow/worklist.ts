import type { Instruction } from '../../../ir/instruction.ts';
import { fault } from '../../../support/fault.ts';
import type { Activation } from './activation.ts';
import { type Atoms, union } from './atoms.ts';
import type { Cell, Task } from './cell.ts';
import type { PartialTypes } from './partial-types.ts';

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

  wake(activation: Activation, instructions: readonly Instruction[]): void {
    this.#budget -= instructions.length;
    for (let index = 0, next = instructions[0]; next; next = instructions[++index]) {
      const task = activation.tasks.get(next);
      if (task) this.add(task);
    }
  }

  spend(work: number): void {
    this.#budget -= work;
  }

  /** Adds to what an instruction gives, as far as its static type allows. */
  give(task: Task, atoms: Atoms): void {
    if (atoms === task.atoms) return;
    const grown = union(task.atoms, this.#partial.filter(atoms, task.type));
    this.#budget -= grown.length + atoms.length;
    if (grown === task.atoms) return;
    task.atoms = grown;
    this.wake(task.activation, task.instruction.usedBy);
  }

  /** The running task gives whatever the cell holds, now and later. */
  forward(cell: Cell): undefined {
    const task = this.#current;
    if (!task || cell.outlets?.has(task)) return;
    cell.outlets ??= new Set();
    cell.outlets.add(task);
    this.give(task, cell.atoms);
  }

  /** The running task is a call of this activation, and gives whatever that returns. */
  returnFrom(callee: Activation): void {
    if (!this.#current) return;
    this.#current.callees ??= new Set();
    this.#current.callees.add(callee);
    this.forward(callee.result);
  }

  /** The running task will run again if the cell grows. */
  read(cell: Cell): Atoms {
    cell.readers ??= new Set();
    cell.readers.add(this.#current ?? fault('a cell is read outside any task'));
    this.#budget -= cell.atoms.length;
    return cell.atoms;
  }

  /** Tells whether the cell grew. */
  write(cell: Cell, atoms: Atoms): boolean {
    const grown = union(cell.atoms, atoms);
    this.#budget -= grown.length;
    if (grown === cell.atoms) return false;
    cell.atoms = grown;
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
      cell.outlets?.forEach((task) => void this.give(task, cell.atoms));
      cell.readers?.forEach((task) => void this.add(task));
    }
    this.#grown.clear();
  }
}
