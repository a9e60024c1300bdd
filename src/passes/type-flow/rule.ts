import type { InstructionOf } from '../../ir/instruction.ts';
import type { Op } from '../../ir/ops/op.ts';
import type { Atoms } from './atoms.ts';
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
