import type { InstructionOf } from '../../../ir/instruction.ts';
import type { Op } from '../../../ir/ops/op.ts';
import { at } from '../../../support/fault.ts';
import { type Atoms, without } from './atoms.ts';
import type { Task } from './cell.ts';
import type { Flow } from './flow.ts';

/** What one op does to sets of values. It runs once every input has some, and gives its results. */
export interface Rule<O extends Op> {
  readonly op: O;
  apply(task: Task, inputs: readonly Atoms[], flow: Flow): Atoms | undefined;
}

export function rule<O extends Op>(
  op: O,
  apply: (
    instruction: InstructionOf<O>,
    inputs: readonly Atoms[],
    flow: Flow,
    task: Task,
  ) => Atoms | undefined,
): Rule<O> {
  return {
    op,
    apply: (task, inputs, flow) =>
      task.instruction.is(op) ? apply(task.instruction, inputs, flow, task) : undefined,
  };
}

/**
 * The atoms of the first input that the task has not yet taken with its present other inputs. For a rule
 * that treats each of them alone and reads no cell: it need not do again what it did.
 */
export function newReceivers(task: Task, inputs: readonly Atoms[]): Atoms {
  const { seen } = task;
  task.seen = inputs;
  const isRestSame = seen?.every((atoms, index) => index === 0 || atoms === inputs[index]);
  return seen && isRestSame ? without(at(inputs, 0), at(seen, 0)) : at(inputs, 0);
}
