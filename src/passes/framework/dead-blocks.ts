import type { Block } from '../../ir/block.ts';
import type { IrFunction } from '../../ir/function.ts';

/**
 * Deletes the blocks that an edit has cut off, in time that depends on them and not on the size of the
 * function. A deleted block is left empty, without edges.
 */
export class DeadBlockRemover {
  /**
   * Reverse postorder when it was first needed. Dropping, shortening and merging edges keep it an order in
   * which only back edges lead up. It is made again when a newer block is met.
   */
  #order = new Map<Block, number>();
  #ordered: IrFunction | undefined;
  #firstNewId = 0;

  /** Returns the blocks that were suspected, or that followed a deleted one, and remain. */
  removeIfCutOff(suspects: readonly Block[]): Block[] {
    const pending = [...suspects];
    const examined = new Set<Block>();
    for (let suspect = pending.pop(); suspect !== undefined; suspect = pending.pop()) {
      if (suspect.first === undefined) continue;
      examined.add(suspect);
      for (const block of this.#cutOffWith(suspect)) {
        while (block.last) block.remove(block.last);
        for (const successor of [...block.successors]) {
          block.removeSuccessor(successor);
          pending.push(successor);
        }
      }
    }
    return [...examined].filter(({ first }) => first !== undefined);
  }

  /** `block` and all that leads to it, if the entry is not among them. */
  #cutOffWith(block: Block): Iterable<Block> {
    if (block.predecessors.length > 0 && this.#isEnteredFromAbove(block)) return [];
    const found = new Set([block]);
    const pending = [block];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (next === next.function.entry) return [];
      for (const predecessor of next.predecessors) {
        if (!found.has(predecessor)) pending.push(predecessor);
        found.add(predecessor);
      }
    }
    return found;
  }

  /** If that predecessor is dead too, deleting it brings this block up again. */
  #isEnteredFromAbove(block: Block): boolean {
    const isNew = ({ id }: Block): boolean => id >= this.#firstNewId;
    if (this.#ordered !== block.function || isNew(block) || block.predecessors.some(isNew)) {
      this.#firstNewId = block.function.blockIdLimit;
      this.#ordered = block.function;
      this.#order = new Map(block.function.blocks().map((each, position) => [each, position]));
    }
    const position = this.#order.get(block) ?? -1;
    return block.predecessors.some((predecessor) => (this.#order.get(predecessor) ?? Infinity) < position);
  }
}
