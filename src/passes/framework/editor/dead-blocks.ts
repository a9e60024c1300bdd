import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';

/**
 * Deletes the blocks that an edit has cut off, in time that depends on them and not on the size of the
 * function. A deleted block is left empty, without edges.
 */
export class DeadBlockRemover {
  /**
   * A numbering in which the entry reaches each live block by a path whose numbers never fall. It starts as
   * reverse postorder, and is made again when a block turns out to live without such a path.
   */
  #order = new Map<Block, number>();
  #ordered: IrFunction | undefined;

  /** A block that was split from another can share its number. */
  noteSplit(original: Block, part: Block): void {
    const position = this.#order.get(original);
    if (position !== undefined) this.#order.set(part, position);
  }

  /** Returns the blocks that were suspected, or that followed a deleted one, and remain. */
  removeIfCutOff(suspects: Iterable<Block>): Block[] {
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
    for (const next of found) {
      if (next === next.function.entry) {
        this.#ordered = undefined;
        return [];
      }
      for (const predecessor of next.predecessors) found.add(predecessor);
    }
    return found;
  }

  /** If that predecessor is dead too, deleting it brings this block up again. */
  #isEnteredFromAbove(block: Block): boolean {
    if (this.#ordered !== block.function) {
      this.#ordered = block.function;
      this.#order = new Map(block.function.blocks().map((each, position) => [each, position]));
    }
    const position = this.#order.get(block) ?? -1;
    return block.predecessors.some((predecessor) => (this.#order.get(predecessor) ?? Infinity) < position);
  }
}
