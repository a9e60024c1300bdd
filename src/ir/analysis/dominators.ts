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
  readonly #entered: number[];
  readonly #subtreeSizes: number[];

  /** @internal */
  constructor(fn: IrFunction) {
    const blocks = fn.blocks();
    const count = blocks.length;
    const positions = new Array<number>(fn.blockIdLimit).fill(-1);
    blocks.forEach((block, position) => {
      positions[block.id] = position;
    });
    const parents = findParents(blocks, positions);

    const sizes = new Array<number>(count).fill(1);
    for (let position = count - 1; position > 0; position--) {
      const parent = parents[position] ?? 0;
      sizes[parent] = (sizes[parent] ?? 0) + (sizes[position] ?? 0);
    }

    // A parent comes before its children, each of which takes the next free stretch of its subtree.
    const entered = new Array<number>(count).fill(0);
    const nextFree = new Array<number>(count).fill(1);
    const preorder = blocks.slice();
    for (let position = 1; position < count; position++) {
      const parent = parents[position] ?? 0;
      const place = nextFree[parent] ?? 0;
      nextFree[parent] = place + (sizes[position] ?? 0);
      entered[position] = place;
      nextFree[position] = place + 1;
      preorder[place] = at(blocks, position);
    }

    this.blocks = blocks;
    this.preorder = preorder;
    this.#positions = positions;
    this.#parents = parents;
    this.#entered = entered;
    this.#subtreeSizes = sizes;
  }

  /** The block's index in `blocks`, or -1 if it is not reachable. @internal */
  position(block: Block): number {
    return this.#positions[block.id] ?? -1;
  }

  /** The immediate dominator; the entry has none. */
  parentOf(block: Block): Block | undefined {
    const position = this.position(block);
    return position > 0 ? this.blocks[this.#parents[position] ?? 0] : undefined;
  }

  /** In reverse postorder. */
  childrenOf(block: Block): readonly Block[] {
    const position = this.position(block);
    const children: Block[] = [];
    const start = this.#entered[position] ?? 0;
    for (let place = start + 1; place < start + (this.#subtreeSizes[position] ?? 0); ) {
      const child = at(this.preorder, place);
      children.push(child);
      place += this.#subtreeSizes[this.position(child)] ?? 1;
    }
    return children;
  }

  /** A block dominates itself. */
  dominates(above: Block, below: Block): boolean {
    const position = this.#positions[above.id] ?? -1;
    const offset = (this.#entered[this.#positions[below.id] ?? -1] ?? -1) - (this.#entered[position] ?? 0);
    return offset >= 0 && offset < (this.#subtreeSizes[position] ?? 0);
  }
}

/** The position of each block's immediate dominator. Without a back edge, one round finds them all. */
function findParents(blocks: readonly Block[], positions: readonly number[]): number[] {
  const parents = new Array<number>(blocks.length).fill(-1);
  parents[0] = 0;
  const positionOf = ({ id }: Block): number => positions[id] ?? -1;
  const meet = (first: number, second: number): number => {
    let a = first;
    let b = second;
    while (a !== b) {
      if (a > b) a = parents[a] ?? 0;
      else b = parents[b] ?? 0;
    }
    return a;
  };
  for (let isSettled = false; !isSettled; ) {
    let hasBackEdge = false;
    let hasChanged = false;
    for (let position = 1; position < blocks.length; position++) {
      const sources = at(blocks, position).predecessors.map(positionOf);
      // Deepest first, so that the thousands of arms of an `else if` ladder climb the tree once in all.
      if (sources.length > 2) sources.sort((a, b) => b - a);
      let parent = -1;
      for (const source of sources) {
        hasBackEdge ||= source >= position;
        if (source >= 0 && parents[source] !== -1) parent = parent < 0 ? source : meet(parent, source);
      }
      hasChanged ||= parent !== parents[position];
      parents[position] = parent;
    }
    isSettled = !hasBackEdge || !hasChanged;
  }
  return parents;
}
