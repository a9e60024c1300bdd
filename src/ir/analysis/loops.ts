import type { Block } from '../block.ts';
import type { IrFunction } from '../function.ts';
import type { DominatorTree } from './dominators.ts';

export interface Loop {
  readonly header: Block;
  /** The blocks that jump back to the header. */
  readonly latches: readonly Block[];
  /** In reverse postorder, those of inner loops included. */
  readonly blocks: Block[];
  parent: Loop | undefined;
}

/** The natural loops of a reducible graph. */
export class LoopForest {
  /** Inner loops come before the loops around them. */
  readonly loops: Loop[] = [];
  readonly #innermost = new Map<Block, Loop>();

  /** A function without loops needs no `dominators`. @internal */
  constructor(dominators: DominatorTree | undefined) {
    if (!dominators) return;
    for (const header of dominators.blocks.toReversed()) {
      const latches = header.predecessors.filter((from) => dominators.dominates(header, from));
      if (latches.length > 0) this.#claimBody({ header, latches, blocks: [], parent: undefined });
    }
    for (const block of dominators.blocks) {
      for (let loop = this.loopOf(block); loop; loop = loop.parent) loop.blocks.push(block);
    }
  }

  /** The innermost loop that holds the block. */
  loopOf(block: Block): Loop | undefined {
    return this.#innermost.get(block);
  }

  contains(loop: Loop, block: Block): boolean {
    let inner = this.loopOf(block);
    while (inner && inner !== loop) inner = inner.parent;
    return inner === loop;
  }

  #claimBody(loop: Loop): void {
    this.loops.push(loop);
    this.#innermost.set(loop.header, loop);
    const pending = [...loop.latches];
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      let owner = this.loopOf(block);
      while (owner?.parent) owner = owner.parent;
      if (owner === loop) continue;
      if (owner) owner.parent = loop;
      else this.#innermost.set(block, loop);
      for (const predecessor of (owner?.header ?? block).predecessors) pending.push(predecessor);
    }
  }
}

/** The targets of back edges. It is cheaper than a `LoopForest`, since it needs no dominators. */
export function loopHeaders(fn: IrFunction): Set<Block> {
  const headers = new Set<Block>();
  if (fn.entry.successors.length === 0) return headers;
  const isPassed = new Array<boolean>(fn.blockIdLimit);
  for (const block of fn.blocks()) {
    isPassed[block.id] = true;
    const { successors } = block;
    for (let edge = 0, to = successors[0]; to; to = successors[++edge]) if (isPassed[to.id]) headers.add(to);
  }
  return headers;
}
