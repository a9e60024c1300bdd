import type { Instruction } from '../../../ir/instruction.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { fault } from '../../../support/fault.ts';
import type { AbstractValue, ValueSet } from './abstract-values.ts';
import { expanded, hasMixture, includesAll, union } from './abstract-values.ts';
import type { CallingContext } from './calling-context.ts';
import type { Cell, Task } from './cells.ts';
import type { TypeFlowLimits } from './limits.ts';
import type { Feed } from './mixtures.ts';
import { Saturation } from './mixtures.ts';
import type { PartialTypes } from './partial-types.ts';

/** Runs tasks, first come first served, and moves values between cells, until nothing grows. */
export class Worklist {
  readonly saturation: Saturation;
  readonly #partial: PartialTypes;
  readonly #mostValues: number;
  // Cells and feeds pass on what they have gained only when the queue is empty, and so pass on much at once.
  readonly #grown = new Set<Cell>();
  readonly #announced = new Set<Feed>();
  #queue: Task[] = [];
  #current: Task | undefined = undefined;

  constructor(types: TypeStore, partial: PartialTypes, limits: TypeFlowLimits) {
    this.saturation = new Saturation(types, partial, this, limits);
    this.#partial = partial;
    this.#mostValues = limits.values;
  }

  get running(): Instruction | undefined {
    return this.#current?.instruction;
  }

  add(task: Task): void {
    if (task.isQueued) return;
    task.isQueued = true;
    this.#queue.push(task);
  }

  /** Runs a new task, once its inputs have values, and whenever one grows. */
  start(task: Task): void {
    const { inputs } = task;
    let isReady = true;
    for (let index = 0, input = inputs[0]; input; input = inputs[++index]) {
      if (input.users) input.users.push(task);
      else input.users = [task];
      isReady &&= input.values.length > 0;
    }
    if (isReady) this.add(task);
  }

  /** Takes a retired task back into service. It runs again only if it may do something new. */
  resume(task: Task, inputs: readonly Cell[]): void {
    const hasMissedRun = task.isQueued;
    task.isRetired = task.isQueued = false;
    if (inputs.length !== task.inputs.length || inputs.some((input, index) => input !== task.inputs[index])) {
      task.inputs = inputs;
      task.seen = undefined;
      this.start(task);
    } else if (hasMissedRun || task.instruction.op.isTerminator) this.add(task);
  }

  write(cell: Cell, values: ValueSet): void {
    const held = cell.values;
    if (held === values || (held.length > 0 && includesAll(held, values))) return;
    const fitting = cell.isFiltered ? this.#partial.filter(values, cell.type) : values;
    if (fitting.length === 0) return;
    let grown = held.length > 0 ? union(held, fitting) : fitting;
    if (grown === held) return;
    if (grown.length > this.#mostValues || hasMixture(grown)) grown = this.saturation.join(cell, fitting);
    if (grown === cell.values) return;
    cell.values = grown;
    const { users } = cell;
    if (users) for (let index = 0, user = users[0]; user; user = users[++index]) this.add(user);
    if (cell.outlets || cell.readers) this.#grown.add(cell);
  }

  /** `to` gets whatever `from` holds, now and later. */
  connect(from: Cell, to: Cell): void {
    if (from.outlets?.has(to)) return;
    from.outlets ??= new Set();
    from.outlets.add(to);
    this.write(to, from.values);
  }

  /** The running task gives whatever the cell holds, now and later. */
  forward(cell: Cell): undefined {
    if (this.#current) this.connect(cell, this.#current.consumer);
  }

  /** The running task is a call of this context. */
  noteCall(callee: CallingContext): void {
    const call = this.#current?.consumer;
    if (!call || call.callees?.has(callee)) return;
    call.callees ??= new Set();
    call.callees.add(callee);
    callee.calls.push(call);
  }

  /** The running task will run again if the cell grows. */
  read(cell: Cell): ValueSet {
    cell.readers ??= new Set();
    cell.readers.add(this.#current ?? fault('a cell is read outside any task'));
    return cell.values;
  }

  /** The values one by one, for a rare instruction. The running task will run again whenever a mixture among them grows. */
  expand(values: ValueSet): readonly AbstractValue[] {
    for (const value of values) {
      if (value.kind === 'mixed')
        value.readers.add(this.#current ?? fault('a mixture is read outside any task'));
    }
    return expanded(values);
  }

  /** The feed has something to tell. */
  announce(feed: Feed): void {
    this.#announced.add(feed);
  }

  drain(run: (task: Task) => void): void {
    while (this.#queue.length > 0) {
      const batch = this.#queue;
      this.#queue = [];
      for (let index = 0, task = batch[0]; task; task = batch[++index]) {
        if (task.isRetired) continue;
        task.isQueued = false;
        this.#current = task;
        run(task);
      }
      this.#current = undefined;
      if (this.#queue.length === 0) this.#passOnGrowth();
    }
  }

  #passOnGrowth(): void {
    while (this.#grown.size + this.#announced.size > 0) {
      for (const cell of this.#grown) {
        this.#grown.delete(cell);
        cell.outlets?.forEach((outlet) => void this.write(outlet, cell.values));
        cell.readers?.forEach((task) => void this.add(task));
      }
      for (const feed of this.#announced) {
        this.#announced.delete(feed);
        feed.tellWatchers();
      }
    }
  }
}
