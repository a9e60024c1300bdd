/**
 * Dead-code elimination: removes whatever nothing observable depends on.
 *
 *   c = Allocate Counter 0        // goes, with its store, if nothing reads it or passes it on
 *   FieldSet Counter.count c 1
 *   i = Phi [entry: 0] [loop: j]  // goes with j, if only they use each other
 *   j = Intrinsic num.add i 1
 *
 * Calls, checks and the control flow stay. `simplify` removes the branches that this leaves empty.
 */

import type { Instruction } from 'reifold/passes';
import { Catch, definePass, FieldSet, isAllocation, isObservable, State, unrefined } from 'reifold/passes';

export default definePass({
  name: 'dce',
  summary: 'removes unused instructions, and objects that are only stored into',
  isIdempotent: true,
  run(fn, cx) {
    const instructions = fn.instructions();
    const live = findLive(instructions);
    if (live.size === instructions.length) return;
    // Users first, so that most rewrites remove a single instruction.
    for (const instruction of instructions.reverse()) {
      if (live.has(instruction) || !instruction.block) continue;
      cx.rewrite(instruction, 'nothing observable depends on it', (edit) => {
        for (const dead of withDependents(instruction)) edit.remove(dead);
      });
    }
  },
});

function findLive(instructions: readonly Instruction[]): Set<Instruction> {
  const live = new Set<Instruction>();
  const storesInto = new Map<Instruction, Instruction[]>();
  for (const instruction of instructions) {
    const object = allocationStoredInto(instruction);
    if (object) {
      const stores = storesInto.get(object) ?? [];
      stores.push(instruction);
      storesInto.set(object, stores);
    } else if (instruction.op.isTerminator || instruction.op === Catch || isObservable(instruction.effects)) {
      live.add(instruction);
    }
  }
  for (const instruction of live) {
    for (const input of instruction.inputs) if (input.kind === 'instruction') live.add(input);
    if (instruction.effects.allocates) for (const store of storesInto.get(instruction) ?? []) live.add(store);
  }
  return live;
}

/** What must go in one rewrite: the users, and with a store its whole object, whose loads rely on it. */
function withDependents(dead: Instruction): Set<Instruction> {
  const group = new Set([dead]);
  for (const member of group) {
    for (const user of member.usedBy) group.add(user);
    const object = allocationStoredInto(member);
    if (object) group.add(object);
  }
  return group;
}

function allocationStoredInto(instruction: Instruction): Instruction | undefined {
  if (instruction.effects.changes === State.none) return undefined;
  const isStore = instruction.is(FieldSet) || instruction.data.intrinsic?.mutates !== undefined;
  const object = isStore ? unrefined(instruction.input(0)) : undefined;
  return object && isAllocation(object) ? object : undefined;
}
