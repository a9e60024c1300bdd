import type { DominatorTree } from '../../ir/analysis/dominators.ts';
import { type Block, blockOf } from '../../ir/block.ts';
import { needsGuard, State } from '../../ir/effects.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { Catch, Guard } from '../../ir/ops/index.ts';
import type { Assign, Expression, Variable } from '../js/ast.ts';
import { isName, name } from '../js/build.ts';

export function isHandler(block: Block): boolean {
  return block.firstAfterPhis?.op === Catch;
}

/** Where a throw from this block goes, within the function. */
export function handlerOf(block: Block): Block | undefined {
  return block.terminator.op === Guard ? block.successor(1) : undefined;
}

/**
 * The first of the instructions that the block's `Guard` covers, or else its terminator. They are the guarded
 * one, and any just above that can overflow, such as those that a pass has put there to compute its inputs.
 */
export function firstGuarded(dominators: DominatorTree, block: Block): Instruction {
  const { terminator } = block;
  let first = terminator;
  if (terminator.op !== Guard) return first;
  for (
    let above = terminator.previous;
    above && !above.op.isPhi && above.op !== Catch;
    above = above.previous
  ) {
    const changesState = above.next !== terminator && above.effects.changes !== State.none;
    if (changesState || isUsedAfterThrow(dominators, above, block)) break;
    if (needsGuard(above.effects)) first = above;
  }
  return first;
}

function isUsedAfterThrow(dominators: DominatorTree, value: Instruction, block: Block): boolean {
  const normal = block.successor(0);
  const isNormal = (place: Block): boolean => dominators.dominates(normal, place);
  return value.usedBy.some((user) => {
    const place = blockOf(user);
    if (!user.op.isPhi) return place !== block && !isNormal(place);
    return (
      place !== normal && place.predecessors.some((from, i) => user.input(i) === value && !isNormal(from))
    );
  });
}

/** Whether anything above `end` can throw or overflow. */
export function canThrow(block: Block, end: Instruction = block.terminator): boolean {
  for (let next = block.first; next && next !== end; next = next.next)
    if (needsGuard(next.effects)) return true;
  return false;
}

/** The handlers whose phis can be assigned before the guarded instruction: all but those that head a loop. */
export function findEarlyHandlers(dominators: DominatorTree): Set<Block> {
  const headsLoop = (block: Block): boolean =>
    block.predecessors.some((from) => dominators.dominates(block, from));
  return new Set(dominators.blocks.filter((block) => isHandler(block) && !headsLoop(block)));
}

/** Assignments with the effect of making all the moves at once. Each source is a name or a literal. */
export function sequenceMoves(
  moves: ReadonlyMap<Variable, Expression>,
  newVariable: (hint: string) => Variable,
): Assign[] {
  const waiting = new Map([...moves].filter(([target, source]) => !isName(source, target)));
  const readers = new Map<Variable, number>();
  for (const source of waiting.values()) {
    if (source.kind === 'name') readers.set(source.variable, (readers.get(source.variable) ?? 0) + 1);
  }
  const statements: Assign[] = [];
  const saved = new Map<Variable, Expression>();
  /** Makes a move, then the one that was waiting for it, and so on. */
  const makeChain = (first: Variable): void => {
    for (let variable = first, source = waiting.get(first); source; source = waiting.get(variable)) {
      waiting.delete(variable);
      const value = (source.kind === 'name' && saved.get(source.variable)) || source;
      statements.push({ kind: 'assign', variable, value });
      if (source.kind !== 'name') return;
      variable = source.variable;
      const left = (readers.get(variable) ?? 0) - 1;
      readers.set(variable, left);
      if (left > 0) return;
    }
  };
  for (const target of waiting.keys()) if (!readers.get(target)) makeChain(target);
  // Only cycles are left.
  for (const target of waiting.keys()) {
    const variable = newVariable(target.hint);
    statements.push({ kind: 'assign', variable, value: name(target) });
    saved.set(target, name(variable));
    makeChain(target);
  }
  return statements;
}
