import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { type Block, blockOf } from '../block.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction, Value } from '../instruction.ts';
import { tableOfOps } from '../ops/index.ts';
import { isGuarded } from '../values.ts';
import { type Code, type Slots, Step, type Transfer } from './code.ts';
import type { Machine } from './machine.ts';
import { wrong } from './objects.ts';
import { callSemantics } from './semantics/calls.ts';
import { controlSemantics } from './semantics/control.ts';
import { intrinsicSemantics } from './semantics/intrinsics.ts';
import { objectSemantics } from './semantics/objects.ts';
import type { Decoding } from './semantics/semantics.ts';
import { typeInfoSemantics } from './semantics/type-info.ts';

const SEMANTICS = tableOfOps([
  ...callSemantics,
  ...controlSemantics,
  ...intrinsicSemantics,
  ...objectSemantics,
  ...typeInfoSemantics,
]);

/** Watches a run, which it slows. */
export interface Observer {
  /** Called for every instruction that runs, with the values of its inputs. A phi gets none. */
  before?(instruction: Instruction, inputs: readonly unknown[]): void;
  /** Called once an instruction has given its result. */
  after?(instruction: Instruction, result: unknown): void;
}

/** Gives each value a slot and each instruction a step, so that running it looks nothing up. */
export function decode(machine: Machine, fn: IrFunction, observers: readonly Observer[]): Code {
  return new Decoder(machine, fn, observers).decode();
}

class Decoder implements Decoding {
  readonly machine: Machine;
  readonly #function: IrFunction;
  readonly #observers: readonly Observer[];
  readonly #slots = new Map<Value, number>();
  readonly #initialSlots: Slots = [];
  readonly #starts = new Map<Block, Step>();

  constructor(machine: Machine, fn: IrFunction, observers: readonly Observer[]) {
    this.machine = machine;
    this.#function = fn;
    this.#observers = observers;
  }

  decode(): Code {
    const fn = this.#function;
    for (const parameter of fn.parameters) this.slot(parameter);
    const steps = fn.blocks().flatMap((block) => this.#stepsOf(block));
    for (const step of steps) {
      const { instruction } = step;
      const semantics = SEMANTICS.get(instruction.op) ?? wrong(`${instruction.op.name} cannot be run`);
      semantics.prepare(step, this);
      if (isGuarded(instruction)) step.handler = this.edge(instruction, 1);
    }
    return { function: fn, entry: this.#startOf(fn.entry), steps, initialSlots: this.#initialSlots };
  }

  slot(value: Value): number {
    return memoized(this.#slots, value, () => {
      const constant = value.kind === 'constant' ? value : value.kind === 'parameter' && value.defaultValue;
      return this.#initialSlots.push(constant ? this.machine.heap.constant(constant) : null) - 1;
    });
  }

  edge(from: Instruction, index: number): Transfer {
    const source = blockOf(from);
    const target = source.successor(index);
    const start = this.#startOf(target);
    const phis = target.phis();
    if (phis.length === 0) return () => start;
    const position = target.predecessors.indexOf(source);
    const moves = phis.map((phi) => ({ to: this.slot(phi), from: this.slot(phi.input(position)) }));
    const written = new Map(moves.map(({ to }, order) => [to, order]));
    if (moves.every((move, order) => (written.get(move.from) ?? order) >= order)) {
      return (slots) => {
        for (const move of moves) slots[move.to] = slots[move.from];
        return start;
      };
    }
    // Phis take their inputs all at once, and here one reads what another has written.
    return (slots) => {
      const values = moves.map((move) => slots[move.from]);
      for (const [order, move] of moves.entries()) slots[move.to] = values[order];
      return start;
    };
  }

  #startOf(block: Block): Step {
    return this.#starts.get(block) ?? wrong('an edge leads out of the function');
  }

  /** Chains the steps of a block, and gives those that are not an observer's. */
  #stepsOf(block: Block): Step[] {
    const chain: Step[] = [];
    const own: Step[] = [];
    for (const instruction of block.instructions()) {
      for (const observer of this.#observers) {
        if (!observer.before) continue;
        const inputs = instruction.op.isPhi ? [] : instruction.inputs.map((input) => this.slot(input));
        const read = (slots: Slots): unknown[] => inputs.map((slot) => slots[slot]);
        chain.push(this.#probe(instruction, (_, slots) => observer.before?.(instruction, read(slots))));
      }
      if (!instruction.op.isPhi) {
        const step = new Step(instruction, this.#resultSlot(instruction));
        step.counted = own.length === 0 ? [...block.phis(), instruction] : [instruction];
        chain.push(step);
        own.push(step);
      }
      for (const observer of instruction.op.hasResult ? this.#observers : []) {
        if (observer.after)
          chain.push(this.#probe(instruction, (result) => observer.after?.(instruction, result)));
      }
    }
    if (!block.last?.op.isTerminator) wrong(`a block of ${this.#function.name} has no end`);
    for (const [index, step] of chain.entries()) step.next = chain[index + 1];
    this.#starts.set(block, at(chain, 0));
    return own;
  }

  /** The instructions that give nothing share one slot. */
  #resultSlot(instruction: Instruction): number {
    return this.slot(instruction.op.hasResult ? instruction : this.#function.entry.terminator);
  }

  #probe(instruction: Instruction, notify: (result: unknown, slots: Slots) => void): Step {
    const step = new Step(instruction, this.#resultSlot(instruction));
    step.transfer = (slots) => {
      notify(slots[step.result], slots);
      return step.next;
    };
    return step;
  }
}
