/**
 * Loop unswitching: a branch whose condition is the same in every round moves in front of the loop, and chooses
 * between two copies of it.
 *
 *   while (more) {                         if (c) {
 *     if (c) a(); else b();     becomes      while (more) a();
 *   }                                      } else {
 *                                            while (more) b();
 *                                          }
 *
 * The condition must be computed outside the loop. Each rewrite doubles a loop, so a function has a `budget`.
 */
import {
  type Block,
  Branch,
  blockOf,
  definePass,
  type Editor,
  type Loop,
  sizeOf,
  type Value,
} from 'reifold/passes';

export default definePass({
  name: 'unswitch',
  summary: 'moves invariant branches out of loops, by copying the loops',
  bestAfter: { licm: 'it moves invariant conditions out of loops' },
  options: { budget: { default: 120, summary: 'how many instructions a function may gain' } },
  run(fn, cx) {
    let budget = cx.option('budget');
    // The list grows while it is walked, by the copies of the branches.
    const branches = [...fn.instructionsOf(Branch)].map(blockOf);
    for (const block of branches) {
      // An earlier rewrite may have deleted the block.
      const branch = block.last;
      if (!branch?.is(Branch)) continue;

      // Each rewrite changes the loops, so they are asked for anew.
      let loop = cx.loops(fn).loopOf(block);
      const condition = branch.input(0);
      if (!loop || !isInvariant(condition, loop)) continue;
      while (loop.parent && isInvariant(condition, loop.parent) && sizeOfLoop(loop.parent) <= budget)
        loop = loop.parent;

      const outermost = loop;
      const size = sizeOfLoop(outermost);
      if (size > budget) cx.missed(branch, `a copy of the loop would add ${Math.ceil(size)} instructions`);
      else {
        cx.rewrite(branch, 'its condition does not change in the loop', (edit) => {
          branches.push(...unswitch(outermost, block, edit));
          budget -= size;
        });
      }
    }
  },
});

function isInvariant(value: Value, loop: Loop): boolean {
  return (
    value.kind === 'parameter' || (value.kind === 'instruction' && !loop.blocks.includes(blockOf(value)))
  );
}

function sizeOfLoop({ blocks }: Loop): number {
  return blocks.flatMap((block) => block.instructions()).reduce((sum, each) => sum + sizeOf(each), 0);
}

/** Gives the new blocks. The editor adds phis where code after the loop uses a value that now has two definitions. */
function unswitch({ header, latches, blocks }: Loop, block: Block, edit: Editor): Block[] {
  const entries = header.predecessors.filter((from) => !latches.includes(from));
  const preheader = edit.splitPredecessors(header, entries);
  const copy = edit.cloneRegion(blocks);
  edit.setBranch(preheader, block.terminator.input(0), header, copy.blockOf(header));

  const twin = copy.blockOf(block);
  edit.keepOnlyEdge(block, block.successor(0));
  edit.keepOnlyEdge(twin, twin.successor(1));
  return blocks.map((each) => copy.blockOf(each));
}
