import type { Block } from '../../ir/block.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Parameter, Value } from '../../ir/instruction.ts';
import type { Type } from '../../ir/types/type.ts';
import { memoized } from '../../support/memoized.ts';
import type { ValueEvent } from './model.ts';

export type Cause = Omit<ValueEvent, 'kind'>;

interface Sighting {
  readonly inputs: readonly Value[];
  readonly type: Type;
  block: Block | undefined;
  round: number;
}

const NO_INPUTS: readonly Value[] = [];

/** Learns what happens to the values of a function by comparing them, unprinted, with its last look. */
export class Tracker {
  readonly #function: IrFunction;
  readonly #sightings = new Map<Instruction | Parameter, Sighting>();
  readonly #histories = new Map<Instruction | Parameter, ValueEvent[]>();
  #round = 0;

  constructor(fn: IrFunction) {
    this.#function = fn;
  }

  /** The number of values at the last look, which is what the next one costs. */
  get size(): number {
    return this.#sightings.size;
  }

  /** It grows as the passes go on. */
  historyOf(value: Instruction | Parameter): ValueEvent[] {
    return memoized(this.#histories, value, () => []);
  }

  /**
   * Blames every difference on `cause`, and tells whether there was one. Only `subject` can count as
   * moved, for the others change blocks whenever two blocks merge.
   */
  look(cause: Cause, subject?: Instruction): boolean {
    const round = ++this.#round;
    let differs = false;
    const note = (value: Instruction | Parameter, kind: ValueEvent['kind']): void => {
      this.historyOf(value).push({ kind, ...cause });
      differs = true;
    };
    const see = (value: Instruction | Parameter, inputs: readonly Value[], block?: Block): void => {
      const last = this.#sightings.get(value);
      if (last && last.type === value.type && areSame(last.inputs, inputs)) {
        if (value === subject && last.block !== block) note(value, 'moved');
        last.block = block;
        last.round = round;
        return;
      }
      note(value, last ? 'changed' : 'made');
      this.#sightings.set(value, { inputs: [...inputs], type: value.type, block, round });
    };
    for (const parameter of this.#function.parameters) see(parameter, NO_INPUTS);
    for (const each of this.#function.instructions()) see(each, each.inputs, each.block);
    for (const [value, sighting] of this.#sightings) {
      if (sighting.round === round) continue;
      note(value, 'removed');
      this.#sightings.delete(value);
    }
    return differs;
  }

  /** What can be told without a look: whether the subject of a rewrite is gone. */
  glance(cause: Cause, subject: Instruction): void {
    if (!subject.block && this.#sightings.delete(subject)) {
      this.historyOf(subject).push({ kind: 'removed', ...cause });
    }
  }
}

function areSame(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}
