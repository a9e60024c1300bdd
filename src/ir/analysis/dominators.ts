import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import type { Block } from '../block.ts';
import type { IrFunction } from '../function.ts';

/** A dominator tree over numbered nodes, by the iteration of Cooper, Harvey and Kennedy. Node 0 is the root. */
class Tree {
  readonly parents: readonly number[];
  /** Each node's place in preorder. */
  readonly entered: readonly number[];
  readonly subtreeSizes: readonly number[];

  /** The nodes are in reverse postorder. `sourcesOf` gives the nodes with an edge to one, or -1 for one that is not reached. */
  constructor(count: number, sourcesOf: (node: number) => number[]) {
    const parents = findParents(count, sourcesOf);
    const sizes = new Array<number>(count).fill(1);
    for (let node = count - 1; node > 0; node--) {
      const parent = parents[node] ?? 0;
      sizes[parent] = (sizes[parent] ?? 0) + (sizes[node] ?? 0);
    }
    // A parent comes before its children, each of which takes the next free stretch of its subtree.
    const entered = new Array<number>(count).fill(0);
    const nextFree = new Array<number>(count).fill(1);
    for (let node = 1; node < count; node++) {
      const parent = parents[node] ?? 0;
      const place = nextFree[parent] ?? 0;
      nextFree[parent] = place + (sizes[node] ?? 0);
      entered[node] = place;
      nextFree[node] = place + 1;
    }
    this.parents = parents;
    this.entered = entered;
    this.subtreeSizes = sizes;
  }

  contains(above: number, below: number): boolean {
    const offset = (this.entered[below] ?? -1) - (this.entered[above] ?? 0);
    return offset >= 0 && offset < (this.subtreeSizes[above] ?? 0);
  }
}

/** The dominator tree of a function's reachable blocks. It describes the graph as it was when the tree was made. */
export class DominatorTree {
  /** In reverse postorder. */
  readonly blocks: readonly Block[];
  /** Each block before its subtree, siblings in reverse postorder. */
  readonly preorder: readonly Block[];
  /** By block id. */
  readonly #positions: number[];
  readonly #tree: Tree;

  /** @internal */
  constructor(fn: IrFunction) {
    const blocks = fn.blocks();
    const positions = new Array<number>(fn.blockIdLimit).fill(-1);
    blocks.forEach((block, position) => {
      positions[block.id] = position;
    });
    const positionOf = ({ id }: Block): number => positions[id] ?? -1;
    const tree = new Tree(blocks.length, (position) => at(blocks, position).predecessors.map(positionOf));
    const preorder = blocks.slice();
    blocks.forEach((block, position) => {
      preorder[tree.entered[position] ?? 0] = block;
    });
    this.blocks = blocks;
    this.preorder = preorder;
    this.#positions = positions;
    this.#tree = tree;
  }

  /** The block's index in `blocks`, or -1 if it is not reachable. */
  position(block: Block): number {
    return this.#positions[block.id] ?? -1;
  }

  /** The immediate dominator; the entry has none. */
  parentOf(block: Block): Block | undefined {
    const position = this.position(block);
    return position > 0 ? this.blocks[this.#tree.parents[position] ?? 0] : undefined;
  }

  /** In reverse postorder. */
  childrenOf(block: Block): readonly Block[] {
    const { entered, subtreeSizes } = this.#tree;
    const position = this.position(block);
    const children: Block[] = [];
    const start = entered[position] ?? 0;
    for (let place = start + 1; place < start + (subtreeSizes[position] ?? 0); ) {
      const child = at(this.preorder, place);
      children.push(child);
      place += subtreeSizes[this.position(child)] ?? 1;
    }
    return children;
  }

  /** A block dominates itself. */
  dominates(above: Block, below: Block): boolean {
    return this.#tree.contains(this.#positions[above.id] ?? -1, this.#positions[below.id] ?? -1);
  }
}

/**
 * Which blocks lie on every path from a block to the function's end. A path ends at a `Return` or an `Unreachable`,
 * or at the last block of a loop that has no way out. A throw that no `Guard` covers is no edge, and does not count.
 */
export class PostDominatorTree {
  /** In reverse postorder of the reversed graph. The root, which comes first, stands for the end. */
  readonly #nodes: readonly (Block | undefined)[];
  readonly #positions: ReadonlyMap<Block | undefined, number>;
  readonly #tree: Tree;

  /** @internal */
  constructor(fn: IrFunction) {
    const lastFirst = fn.blocks().toReversed();
    const ends = new Set<Block | undefined>();
    const postorder: Block[] = [];
    const unvisited = new Map<Block, Block[]>();
    for (const end of [...lastFirst.filter(({ successors }) => successors.length === 0), ...lastFirst]) {
      if (unvisited.has(end)) continue;
      ends.add(end);
      const path = [end];
      for (let block = path.at(-1); block !== undefined; block = path.at(-1)) {
        const { predecessors } = block;
        const next = memoized(unvisited, block, () => [...predecessors]).pop();
        if (next === undefined) postorder.push(...path.splice(-1));
        else if (!unvisited.has(next)) path.push(next);
      }
    }
    this.#nodes = [undefined, ...postorder.reverse()];
    this.#positions = new Map(this.#nodes.map((block, position) => [block, position]));
    this.#tree = new Tree(this.#nodes.length, (position) => {
      const block = this.#nodes[position];
      const sources = block?.successors.map((successor) => this.#position(successor)) ?? [];
      return ends.has(block) ? [...sources, 0] : sources;
    });
  }

  /** The immediate post-dominator. There is none if the paths from the block never meet again. */
  parentOf(block: Block): Block | undefined {
    return this.#nodes[this.#tree.parents[this.#position(block)] ?? 0];
  }

  /** A block post-dominates itself. */
  postDominates(later: Block, earlier: Block): boolean {
    return this.#tree.contains(this.#position(later), this.#position(earlier));
  }

  #position(block: Block): number {
    return this.#positions.get(block) ?? -1;
  }
}

/** Each node's immediate dominator. Without a back edge, one round finds them all. */
function findParents(count: number, sourcesOf: (node: number) => number[]): number[] {
  const parents = new Array<number>(count).fill(-1);
  parents[0] = 0;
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
    for (let position = 1; position < count; position++) {
      const sources = sourcesOf(position);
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
