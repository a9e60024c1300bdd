import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DominatorTree, PostDominatorTree } from '../../src/ir/analysis/dominators.ts';
import { LoopForest } from '../../src/ir/analysis/loops.ts';
import type { Block } from '../../src/ir/block.ts';
import { IrFunction } from '../../src/ir/function.ts';
import { Module } from '../../src/ir/module.ts';
import { QUICK } from './arbitraries.ts';

const module = new Module();

const graphs = fc
  .array(fc.uniqueArray(fc.integer({ min: 1, max: 7 }), { minLength: 1, maxLength: 2 }), {
    minLength: 8,
    maxLength: 8,
  })
  .map((targets) => {
    const fn = new IrFunction(module, 'f', 'plain', module.types.void);
    const blocks = targets.map((_, index) => (index === 0 ? fn.entry : fn.newBlock()));
    const reached = new Set([0]);
    for (const from of reached) {
      for (const to of targets[from]) {
        blocks[from].addSuccessor(blocks[to]);
        reached.add(to);
      }
    }
    return fn;
  });

function reachable(
  starts: readonly Block[],
  edges: 'successors' | 'predecessors',
  avoided: Block,
): Set<Block> {
  const reached = new Set(starts.filter((block) => block !== avoided));
  for (const block of reached) for (const next of block[edges]) if (next !== avoided) reached.add(next);
  return reached;
}

const ids = (blocks: Iterable<Block>) => [...blocks].map(({ id }) => id).sort();

test('a block dominates those that cannot be reached without it', () => {
  const property = fc.property(graphs, (fn) => {
    const tree = new DominatorTree(fn);
    for (const above of tree.blocks) {
      const around = reachable([fn.entry], 'successors', above);
      const dominated = tree.blocks.filter((below) => tree.dominates(above, below));
      expect(ids(dominated)).toEqual(ids(tree.blocks.filter((below) => !around.has(below))));
    }
  });
  fc.assert(property, QUICK);
});

test('a loop holds the blocks that reach a latch without passing its header', () => {
  const property = fc.property(graphs, (fn) => {
    const tree = new DominatorTree(fn);
    const forest = new LoopForest(tree);
    const latchesOf = (header: Block) => header.predecessors.filter((from) => tree.dominates(header, from));
    const headers = tree.blocks.filter((block) => latchesOf(block).length > 0);
    expect(ids(forest.loops.map(({ header }) => header))).toEqual(ids(headers));
    for (const loop of forest.loops) {
      const body = ids([loop.header, ...reachable(latchesOf(loop.header), 'predecessors', loop.header)]);
      expect(ids(loop.blocks)).toEqual(body);
      expect(ids(tree.blocks.filter((block) => forest.contains(loop, block)))).toEqual(body);
    }
  });
  fc.assert(property, QUICK);
});

test('a block post-dominates those that cannot reach an end without it', () => {
  const property = fc.property(graphs, fc.nat(), (fn, choice) => {
    const cut = fn.blocks()[choice % fn.blocks().length];
    for (const successor of [...cut.successors]) cut.removeSuccessor(successor);
    const blocks = fn.blocks();
    for (const block of blocks)
      for (const from of [...block.predecessors]) if (!blocks.includes(from)) from.removeSuccessor(block);
    const tree = new PostDominatorTree(fn);
    // A loop with no way out gets an end of its own, which this definition does not know.
    fc.pre(reachable([cut], 'predecessors', undefined).size === blocks.length);
    for (const later of blocks) {
      const around = reachable([cut], 'predecessors', later);
      expect(ids(blocks.filter((earlier) => tree.postDominates(later, earlier)))).toEqual(
        ids(blocks.filter((earlier) => !around.has(earlier))),
      );
    }
  });
  fc.assert(property, QUICK);
});
