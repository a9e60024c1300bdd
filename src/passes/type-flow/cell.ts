import type { Instruction } from '../../ir/instruction.ts';
import type { Activation } from './activation.ts';
import { type Atoms, NOTHING, union } from './atoms.ts';

/** One instruction in one activation, and the values that it has given so far. */
export interface Task {
  readonly activation: Activation;
  readonly instruction: Instruction;
  atoms: Atoms;
  isQueued: boolean;
}

/** A place that values flow to: a field, the elements of a list, a parameter, a result. */
export class Cell {
  atoms: Atoms;
  readers: Set<Task> | undefined = undefined;

  constructor(atoms: Atoms = NOTHING) {
    this.atoms = atoms;
  }
}

/** Runs tasks, first come first served, until nothing grows or the budget is spent. */
export class Worklist {
  #queue: Task[] = [];
  #current: Task | undefined = undefined;
  #budget: number;

  constructor(budget: number) {
    this.#budget = budget;
  }

  add(task: Task): void {
    if (task.isQueued) return;
    task.isQueued = true;
    this.#queue.push(task);
  }

  spend(work: number): void {
    this.#budget -= work;
  }

  /** The running task will run again if the cell grows. */
  read(cell: Cell): Atoms {
    if (this.#current) {
      cell.readers ??= new Set();
      cell.readers.add(this.#current);
    }
    this.#budget -= cell.atoms.length;
    return cell.atoms;
  }

  /** Tells whether the cell grew. */
  write(cell: Cell, atoms: Atoms): boolean {
    const grown = union(cell.atoms, atoms);
    this.#budget -= grown.length;
    if (grown === cell.atoms) return false;
    cell.atoms = grown;
    if (cell.readers) for (const reader of cell.readers) this.add(reader);
    return true;
  }

  /** Tells whether the fixed point was reached. */
  drain(run: (task: Task) => void): boolean {
    while (this.#queue.length > 0) {
      const batch = this.#queue;
      this.#queue = [];
      for (const task of batch) {
        if (this.#budget-- < 0) return false;
        task.isQueued = false;
        this.#current = task;
        run(task);
      }
    }
    this.#current = undefined;
    return true;
  }
}
