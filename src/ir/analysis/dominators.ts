import { at } from '../../support/fault.ts';
import type { Block } from '../block.ts';
import type { IrFunction } from '../function.ts';

/**
 * The dominator tree of a function's reachable blocks, by the iteration of Cooper, Harvey and
 * Kennedy. It describes the graph as it was when the tree was made.
 */
export class DominatorTree {
  /** In reverse postorder. */
  readonly blocks: readonly Block[];
  /** Each block before its subtree, siblings in reverse postorder. */
  readonly preorder: readonly Block[];
  /** By block id. The remaining tables are by position. */
  readonly #positions: number[];
  readonly #parents: number[];
  readonly #children: Block[][];
  readonly #entered: number[];
  readonly #subtreeSizes: number[];

  constructor(fn: IrFunction) {
    const blocks = fn.blocks();
    this.blocks = blocks;
    this.#positions = new Array<number>(fn.blockIdLimit).fill(-1);
    for (const [position, block] of blocks.entries()) this.#positions[block.id] = position;
    this.#parents = new Array<number>(blocks.length).fill(-1);
    this.#findParents();

    this.#children = blocks.map(() => []);
    for (const block of blocks.slice(1)) at(this.#children, this.#parent(this.position(block))).push(block);
    this.#subtreeSizes = new Array<number>(blocks.length).fill(1);
    for (let position = blocks.length - 1; position > 0; position--) {
      const parent = this.#parent(position);
      this.#subtreeSizes[parent] = this.#subtreeSize(parent) + this.#subtreeSize(position);
    }

    const preorder: Block[] = [];
    this.#entered = new Array<number>(blocks.length);
    const pending = [fn.entry];
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      this.#entered[this.position(block)] = preorder.push(block) - 1;
      for (const child of this.childrenOf(block).toReversed()) pending.push(child);
    }
    this.preorder = preorder;
  }

  /** The block's index in `blocks`, or -1 if it is not reachable. */
  position(block: Block): number {
    return this.#positions[block.id] ?? -1;
  }

  /** The immediate dominator; the entry has none. */
  parentOf(block: Block): Block | undefined {
    const position = this.position(block);
    return position > 0 ? this.blocks[this.#parent(position)] : undefined;
  }

  /** In reverse postorder. */
  childrenOf(block: Block): readonly Block[] {
    return this.#children[this.position(block)] ?? [];
  }

  /** A block dominates itself. */
  dominates(above: Block, below: Block): boolean {
    const position = this.position(above);
    const offset = (this.#entered[this.position(below)] ?? -1) - (this.#entered[position] ?? 0);
    return offset >= 0 && offset < this.#subtreeSize(position);
  }

  #parent(position: number): number {
    return this.#parents[position] ?? -1;
  }

  #subtreeSize(position: number): number {
    return this.#subtreeSizes[position] ?? 0;
  }

  #findParents(): void {
    this.#parents[0] = 0;
    for (let changed = true; changed; ) {
      changed = false;
      for (let position = 1; position < this.blocks.length; position++) {
        const parent = this.#meetOfPredecessors(at(this.blocks, position));
        changed ||= parent !== this.#parent(position);
        this.#parents[position] = parent;
      }
    }
  }

  #meetOfPredecessors(block: Block): number {
    const known = block.predecessors.map((from) => this.position(from)).filter((p) => this.#parent(p) >= 0);
    // Deepest first, so that the thousands of arms of an `else if` ladder climb the tree once in all.
    if (known.length > 2) known.sort((a, b) => b - a);
    return known.reduce((first, second) => {
      let [a, b] = [first, second];
      while (a !== b) {
        if (a > b) a = this.#parent(a);
        else b = this.#parent(b);
      }
      return a;
    });
  }
}
