import type { Instruction } from '../../../ir/instruction.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { Activation } from './activation.ts';
import { type Atoms, NOTHING } from './atoms.ts';

/** One instruction in one activation, and the values that it has given so far. */
export interface Task {
  readonly activation: Activation;
  readonly instruction: Instruction;
  /** The instruction's static type, as it is in this activation. */
  readonly type: Type;
  atoms: Atoms;
  /** Its inputs when it last ran, if its rule asks for `newReceivers`. */
  seen: readonly Atoms[] | undefined;
  /** What a call has run. */
  callees: Set<Activation> | undefined;
  isQueued: boolean;
}

/** A place that values flow to: a field, the elements of a list, a parameter, a result. */
export class Cell {
  atoms: Atoms;
  /** The tasks that give whatever it holds. */
  outlets: Set<Task> | undefined = undefined;
  /** The tasks to run again when it grows. */
  readers: Set<Task> | undefined = undefined;

  constructor(atoms: Atoms = NOTHING) {
    this.atoms = atoms;
  }
}
