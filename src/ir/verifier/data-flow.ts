import { at } from '../../support/fault.ts';
import { DominatorTree } from '../analysis/dominators.ts';
import { type Block, blockOf } from '../block.ts';
import type { Instruction, Parameter } from '../instruction.ts';
import { isGuarded } from '../values.ts';
import type { Mistake } from './mistake.ts';
import type { FunctionCheck } from './verification.ts';

interface Defined {
  /** Among the function's instructions. */
  readonly position: number;
  readonly users: Instruction[];
}

/** Checks reducibility, that each definition dominates its uses, and the lists of users. */
export function checkDataFlow(check: FunctionCheck, instructions: readonly Instruction[]): void {
  const dominators = new DominatorTree(check.function);
  checkReducibility(check, dominators);
  const defined = new Map<Instruction | Parameter, Defined>();
  for (const parameter of check.function.parameters) defined.set(parameter, { position: -1, users: [] });
  for (const [position, instruction] of instructions.entries())
    defined.set(instruction, { position, users: [] });

  for (const [position, user] of instructions.entries()) {
    for (const [index, input] of user.inputs.entries()) {
      if (input.kind === 'constant') continue;
      const definition = defined.get(input);
      definition?.users.push(user);
      if (!definition) check.report(`input ${index + 1} was removed, or belongs to another function`, user);
      else if (input.kind === 'instruction') {
        const mistake = useMistake(dominators, input, user, index, definition.position < position);
        if (mistake) check.report(`${check.printer.value(input)} ${mistake}`, user);
      }
    }
  }
  for (const [value, { users }] of defined) {
    if (haveSameItems(users, value.usedBy)) continue;
    const message = `the list of users of ${check.printer.value(value)} is out of date`;
    check.report(message, value.kind === 'instruction' ? value : undefined);
  }
}

function checkReducibility(check: FunctionCheck, dominators: DominatorTree): void {
  for (const [position, block] of dominators.blocks.entries()) {
    for (const target of block.successors) {
      if (dominators.position(target) > position || dominators.dominates(target, block)) continue;
      const message = `the graph is not reducible: the loop at ${check.printer.label(target)} has another way in`;
      check.report(message, block.terminator);
    }
  }
}

function useMistake(
  dominators: DominatorTree,
  definition: Instruction,
  user: Instruction,
  index: number,
  isDefinedEarlier: boolean,
): Mistake {
  if (!definition.op.hasResult) return `is a ${definition.op.name}, which gives no value`;
  const home = blockOf(definition);
  // A phi uses its input on the edge, at the end of the predecessor.
  const place: Block = user.op.isPhi ? at(blockOf(user).predecessors, index) : blockOf(user);
  const dominates = place === home ? user.op.isPhi || isDefinedEarlier : dominators.dominates(home, place);
  if (!dominates) return 'is not defined on every path to this use';
  if (!definition.effects.canThrow || !isGuarded(definition)) return undefined;
  const isOnNormalPath = dominators.dominates(home.successor(0), place === home ? blockOf(user) : place);
  return isOnNormalPath ? undefined : 'does not exist where its instruction has thrown';
}

function haveSameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false;
  if (a.every((item, index) => item === b[index])) return true;
  const counts = new Map<T, number>();
  for (const item of a) counts.set(item, (counts.get(item) ?? 0) + 1);
  for (const item of b) counts.set(item, (counts.get(item) ?? 0) - 1);
  return [...counts.values()].every((count) => count === 0);
}
