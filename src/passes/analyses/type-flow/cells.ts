/** The nodes of the flow graph. */

import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import type { Global } from '../../../ir/module.ts';
import type { Field } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { ValueSet } from './abstract-values.ts';
import { NOTHING } from './abstract-values.ts';
import type { CallingContext } from './calling-context.ts';
import type { Mixture } from './mixtures.ts';

/** What holds values in the program. A function stands for its result, and a list type for the elements of those lists. */
export type Storage = Instruction | Parameter | Field | Global | IrFunction | InterfaceType;

/** A place that values flow to: an SSA value, a field, the elements of a list, a result. */
export class Cell {
  /** Absent for what the program does not name, such as the contents of a native map. */
  readonly storage: Storage | undefined;
  readonly type: Type;
  /** Whether it keeps out what does not fit `type`. The heap does not: a field may be `unset`, and a list have holes. */
  readonly isFiltered: boolean;
  values: ValueSet;
  /** Set once it is saturated. Every object that comes then joins this mixture. */
  mixture: Mixture | undefined = undefined;
  /** The cells that get whatever it holds. */
  outlets: Set<Cell> | undefined = undefined;
  /** The tasks that have it as an input. */
  users: Task[] | undefined = undefined;
  /** Other tasks to run again when it grows. */
  readers: Set<Task> | undefined = undefined;

  constructor(storage: Storage | undefined, type: Type, isFiltered: boolean, values: ValueSet = NOTHING) {
    this.storage = storage;
    this.type = type;
    this.isFiltered = isFiltered;
    this.values = values;
  }
}

/** One instruction in one context, and the values that it has given so far. */
export class Task extends Cell {
  readonly context: CallingContext;
  readonly instruction: Instruction;
  inputs: readonly Cell[];
  /** What gets its results: the task itself, or the summary for which it handles some receivers. */
  readonly consumer: Consumer;
  /** Its inputs when it last ran, if its transfer function asks for `newReceivers`. */
  seen: readonly ValueSet[] | undefined = undefined;
  /** What a call has run. */
  callees: Set<CallingContext> | undefined = undefined;
  /** Those that stand in for it, for the mixtures among its receivers. */
  summaries: Set<Summary> | undefined = undefined;
  isQueued = false;
  /** Its function has been edited, and control has not come to its instruction since. */
  isRetired = false;

  constructor(context: CallingContext, instruction: Instruction, inputs: readonly Cell[], summary?: Summary) {
    super(instruction, context.concrete(instruction.type), true);
    this.context = context;
    this.instruction = instruction;
    this.inputs = inputs;
    this.consumer = summary ?? this;
  }

  get clients(): readonly Task[] {
    return [this];
  }
}

/**
 * One operation on the members of one mixture, done once for all the instructions that ask for it. That is what keeps
 * the work linear: a thousand calls on a thousand classes are two thousand edges.
 */
export class Summary extends Cell {
  /** The inputs after the receiver, of all the clients together. */
  readonly arguments: readonly Cell[];
  readonly clients: Task[] = [];
  callees: Set<CallingContext> | undefined = undefined;

  constructor(instruction: Instruction, anything: Type) {
    super(instruction, anything, false);
    this.arguments = instruction.inputs.slice(1).map(() => new Cell(undefined, anything, false));
  }
}

export type Consumer = Task | Summary;
