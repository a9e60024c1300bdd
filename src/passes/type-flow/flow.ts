import type { Block } from '../../ir/block.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { Global, Module } from '../../ir/module.ts';
import type { Selector } from '../../ir/selector.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import type { Type } from '../../ir/types/type.ts';
import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { Activation } from './activation.ts';
import { AtomTable, keyOf } from './atom-table.ts';
import { type Atoms, NOTHING, union } from './atoms.ts';
import { Cell, type Task, Worklist } from './cell.ts';
import { PartialTypes } from './partial-types.ts';

/** The state of the analysis and, at its fixed point, its answers. */
export class Flow {
  readonly module: Module;
  readonly work: Worklist;
  readonly partial: PartialTypes;
  readonly atoms: AtomTable;
  /** The functions that each call reaches. */
  readonly targets = new Map<Instruction, Set<IrFunction>>();
  /** The selectors that are sent to instances of exactly each class. */
  readonly sent = new Map<ClassDef, Set<Selector>>();
  readonly #mostActivations: number;
  readonly #activations = new Map<IrFunction, Map<string, Activation>>();
  readonly #globals = new Map<Global, Cell>();

  constructor(module: Module, mostActivations: number, budget: number) {
    this.module = module;
    this.work = new Worklist(budget);
    this.partial = new PartialTypes(module.types, this.work);
    this.atoms = new AtomTable(module, this.partial, this.work);
    this.#mostActivations = mostActivations;
  }

  /** None, if the function never runs. */
  activationsOf(fn: IrFunction): Activation[] {
    return [...(this.#activations.get(fn)?.values() ?? [])];
  }

  /** The activations in which an instruction can run. */
  running(instruction: Instruction, among: readonly Activation[]): Activation[] {
    return among.filter(
      (activation) =>
        activation.tasks.has(instruction) &&
        (instruction.op.isPhi ||
          instruction.inputs.every((input) => this.atomsOf(activation, input).length > 0)),
    );
  }

  atomsOf(activation: Activation, value: Value): Atoms {
    if (value.kind === 'constant') return this.atoms.ofConstant(value);
    return (
      (value.kind === 'parameter' ? activation.parameters.get(value) : activation.tasks.get(value))?.atoms ??
      NOTHING
    );
  }

  global(global: Global): Cell {
    return memoized(this.#globals, global, () => new Cell(this.atoms.ofConstant(global.initial)));
  }

  /** Runs a function with a set for each parameter, and gives what it has returned so far. */
  call(fn: IrFunction, bound: readonly Type[], given: readonly Atoms[]): Atoms {
    const activation = this.#activate(fn, bound);
    let index = 0;
    for (const [parameter, cell] of activation.parameters) {
      const atoms = at(given, index++);
      const fitting =
        parameter.role === 'type' ? atoms : this.partial.filter(atoms, activation.concrete(parameter.type));
      if (this.work.write(cell, fitting)) this.#wake(activation, parameter.usedBy);
    }
    // The body of a generator counts as run once it is called.
    return fn.isGenerator ? [this.atoms.host] : this.work.read(activation.result);
  }

  /** Adds to what an instruction gives. */
  give(task: Task, atoms: Atoms): void {
    const grown = union(task.atoms, atoms);
    this.work.spend(grown.length);
    if (grown === task.atoms) return;
    task.atoms = grown;
    this.#wake(task.activation, task.instruction.usedBy);
  }

  takeEdge(activation: Activation, from: Block, edge: number): void {
    const to = from.successor(edge);
    if (activation.takes(from, to)) return;
    activation.take(from, edge);
    if (activation.tasks.has(to.terminator)) this.#wake(activation, to.phis());
    else this.#enter(activation, to);
  }

  #activate(fn: IrFunction, bound: readonly Type[]): Activation {
    const known = memoized(this.#activations, fn, () => new Map());
    const own = keyOf(bound);
    // Past the limit, all further runs share one activation, which knows nothing of their types.
    const isShared = !known.has(own) && known.size >= this.#mostActivations;
    return memoized(known, isShared ? 'shared' : own, () => {
      const activation = new Activation(this.module.types, fn, isShared ? [] : bound, this.partial.unknown);
      this.#enter(activation, fn.entry);
      return activation;
    });
  }

  #enter(activation: Activation, block: Block): void {
    for (let instruction = block.first; instruction; instruction = instruction.next) {
      const task = { activation, instruction, atoms: NOTHING, isQueued: false };
      activation.tasks.set(instruction, task);
      this.work.add(task);
    }
  }

  #wake(activation: Activation, instructions: readonly Instruction[]): void {
    this.work.spend(instructions.length);
    for (const instruction of instructions) {
      const task = activation.tasks.get(instruction);
      if (task) this.work.add(task);
    }
  }
}
