/**
 * Puts the blocks in the order in which they are written: every forward edge points down, a loop's
 * blocks stay together, and a handler follows the code that it guards. Of two arms, a large one goes
 * last, where it needs no nesting.
 */
import type { DominatorTree } from '../../ir/analysis/dominators.ts';
import type { Loop, LoopForest } from '../../ir/analysis/loops.ts';
import type { Block } from '../../ir/block.ts';
import { Unreachable } from '../../ir/ops/index.ts';
import { at, fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { canThrow, handlerOf, isHandler } from './edges.ts';

/** In blocks dominated. */
const LARGE = 48;

export interface BlockOrder {
  readonly blocks: readonly Block[];
  /** For each loop header, the index just past its loop's statement, which may hold exits as well. */
  readonly loopEnds: ReadonlyMap<Block, number>;
}

/** The body of the function, or of a loop's statement. */
interface Region {
  readonly header: Block | undefined;
  readonly ready: Node[];
  readonly arrivals: Node[];
  readyHandlers: number;
}

interface Node {
  readonly block: Block;
  readonly position: number;
  readonly isHandler: boolean;
  /** Forward edges from blocks that have no place yet. */
  edgesLeft: number;
  /** These three cover all that it dominates. */
  size: number;
  canThrow: boolean;
  /** The first position of a block that dominates one of their handlers. */
  firstTry: number;
  region: Region;
  /** The region of its successors: a new one if it heads a loop. */
  inner: Region;
}

export function orderBlocks(dominators: DominatorTree, loops: LoopForest): BlockOrder {
  const top = newRegion(undefined);
  const nodes = describeBlocks(dominators, top);
  const nodeOf = (block: Block): Node => at(nodes, dominators.position(block));
  assignRegions(nodes, nodeOf, dominators, loops);

  const blocks: Block[] = [];
  const loopEnds = new Map<Block, number>();
  const open = [top];
  top.arrivals.push(at(nodes, 0));
  for (let region = open.at(-1); region !== undefined; region = open.at(-1)) {
    const node = takeNext(region);
    if (!node) {
      if (region.header) loopEnds.set(region.header, blocks.length);
      open.pop();
      continue;
    }
    blocks.push(node.block);
    if (node.inner !== region) open.push(node.inner);
    for (const successor of node.block.successors.map(nodeOf)) {
      if (successor.position > node.position && --successor.edgesLeft === 0)
        successor.region.arrivals.push(successor);
    }
  }
  return blocks.length === nodes.length ? { blocks, loopEnds } : fault('the control flow is not reducible');
}

function newRegion(header: Block | undefined): Region {
  return { header, ready: [], arrivals: [], readyHandlers: 0 };
}

function describeBlocks(dominators: DominatorTree, top: Region): Node[] {
  const nodes = dominators.blocks.map((block, position): Node => {
    const forward = block.predecessors
      .map((from) => dominators.position(from))
      .filter((p) => p >= 0 && p < position);
    const edgesLeft = forward.length;
    const handler = handlerOf(block);
    const firstTry = dominators.position((handler && dominators.parentOf(handler)) ?? block);
    return {
      block,
      position,
      isHandler: isHandler(block),
      edgesLeft,
      size: 1,
      canThrow: canThrow(block),
      firstTry,
      region: top,
      inner: top,
    };
  });
  for (const node of nodes.toReversed()) {
    const above = dominators.parentOf(node.block);
    if (!above) continue;
    const parent = at(nodes, dominators.position(above));
    parent.size += node.size;
    parent.canThrow ||= node.canThrow;
    parent.firstTry = Math.min(parent.firstTry, node.firstTry);
  }
  return nodes;
}

function assignRegions(
  nodes: readonly Node[],
  nodeOf: (block: Block) => Node,
  dominators: DominatorTree,
  loops: LoopForest,
): void {
  const exits = new Map<Loop, Node[]>();
  for (const node of nodes) {
    const parent = dominators.parentOf(node.block);
    let left: Loop | undefined;
    for (
      let loop = parent && loops.loopOf(parent);
      loop && !loops.contains(loop, node.block);
      loop = loop.parent
    ) {
      left = loop;
    }
    if (left) memoized(exits, left, () => []).push(node);
  }
  const follows = new Map<Node, Block>();
  for (const [{ header }, all] of exits)
    for (const node of exitsAfter(header, all)) follows.set(node, header);
  for (const node of nodes) {
    const header = follows.get(node);
    const parent = dominators.parentOf(node.block);
    if (header) node.region = nodeOf(header).region;
    else if (parent) node.region = nodeOf(parent).inner;
    node.inner = loops.loopOf(node.block)?.header === node.block ? newRegion(node.block) : node.region;
  }
}

/** The exits that are written after the loop. The others stay where they branch off, as `if (found) return`. */
function exitsAfter(header: Block, exits: readonly Node[]): Node[] {
  const normal = exits.filter((node) => !node.isHandler);
  const main =
    normal.find(({ block }) => header.successors.includes(block)) ??
    normal.find(({ edgesLeft }) => edgesLeft > 1) ??
    normal.toSorted((a, b) => b.size - a.size)[0];
  return exits.filter((node) => node === main || node.isHandler || node.edgesLeft > 1 || node.size > LARGE);
}

function takeNext(region: Region): Node | undefined {
  const { ready } = region;
  for (const node of region.arrivals
    .splice(0)
    .sort((a, b) => delayOf(b) - delayOf(a) || b.position - a.position)) {
    ready.push(node);
    if (node.isHandler) region.readyHandlers++;
  }
  const [node] = ready.splice(chooseNext(region), 1);
  if (node?.isHandler) region.readyHandlers--;
  return node;
}

/** The last to arrive, unless it can throw and would then lie inside a `try` that is not its own. */
function chooseNext({ ready, readyHandlers }: Region): number {
  const next = ready.at(-1);
  if (!next || (!next.canThrow && next.size <= LARGE)) return -1;
  if (readyHandlers > 0) return ready.findLastIndex((each) => each.isHandler);
  const continuesTry = ({ firstTry, position }: Node): boolean => firstTry < position;
  const other = ready.at(-2);
  return other && other.size <= LARGE && continuesTry(other) && !continuesTry(next) ? -2 : -1;
}

function delayOf({ block, isHandler, size }: Node): number {
  if (isHandler) return Number.MAX_SAFE_INTEGER;
  if (block.terminator.op === Unreachable) return -1;
  return size > LARGE ? size : 0;
}
