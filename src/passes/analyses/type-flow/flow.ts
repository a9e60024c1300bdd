import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import type { Global, Module } from '../../../ir/module.ts';
import type { Selector } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import { Activation } from './activation.ts';
import { AtomTable, keyOf } from './atom-table.ts';
import { type Atoms, NOTHING } from './atoms.ts';
import { Cell } from './cell.ts';
import { PartialTypes } from './partial-types.ts';
import { Worklist } from './worklist.ts';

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
    this.partial = new PartialTypes(module.types);
    this.work = new Worklist(this.partial, budget);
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
      (value.kind === 'parameter'
        ? activation.parameters[activation.function.parameters.indexOf(value)]
        : activation.tasks.get(value)
      )?.atoms ?? NOTHING
    );
  }

  global(global: Global): Cell {
    return memoized(this.#globals, global, () => new Cell(this.atoms.ofConstant(global.initial)));
  }

  /** Runs a function with a set for each parameter. The running task gives what it returns. */
  call(fn: IrFunction, bound: readonly Type[], given: readonly Atoms[]): void {
    const activation = this.#activate(fn, bound);
    fn.parameters.forEach((parameter, index) => {
      const cell = at(activation.parameters, index);
      const atoms = at(given, index);
      if (atoms === cell.atoms) return;
      const fitting =
        parameter.role === 'type' ? atoms : this.partial.filter(atoms, activation.concrete(parameter.type));
      if (this.work.write(cell, fitting)) this.work.wake(activation, parameter.usedBy);
    });
    // The body of a generator counts as run once it is called.
    if (fn.isGenerator) this.work.write(activation.result, [this.atoms.host]);
    this.work.returnFrom(activation);
  }

  takeEdge(activation: Activation, from: Block, edge: number): void {
    const to = from.successor(edge);
    if (activation.takes(from, to)) return;
    activation.take(from, edge);
    if (activation.tasks.has(to.terminator)) this.work.wake(activation, to.phis());
    else this.#enter(activation, to);
  }

  #activate(fn: IrFunction, bound: readonly Type[]): Activation {
    const known = memoized(this.#activations, fn, () => new Map());
    const own = bound.length === 0 ? '' : keyOf(bound);
    const existing = known.get(own);
    if (existing) return existing;
    // Past the limit, all further runs share one activation, which knows nothing of their types.
    const isShared = known.size >= this.#mostActivations;
    return memoized(known, isShared ? 'shared' : own, () => {
      const activation = new Activation(this.module.types, fn, isShared ? [] : bound, this.partial.unknown);
      this.#enter(activation, fn.entry);
      return activation;
    });
  }

  #enter(activation: Activation, block: Block): void {
    for (let instruction = block.first; instruction; instruction = instruction.next) {
      const type = activation.concrete(instruction.type);
      const task = {
        activation,
        instruction,
        type,
        atoms: NOTHING,
        seen: undefined,
        callees: undefined,
        isQueued: false,
      };
      activation.tasks.set(instruction, task);
      this.work.add(task);
    }
  }
}
