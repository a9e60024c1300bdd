/**
 * Code motion: a pure instruction moves down to the deepest block that dominates all its users, so
 * that the paths that do not need it do not pay for it.
 *
 *   b0: %t = TypeInfoExpression COMPLETE List<$0> %T          b0: Branch %c, b1, b2
 *       Branch %c, b1, b2                           becomes   b1: %t = TypeInfoExpression ...
 *   b1: %is = Is %x, %t                                           %is = Is %x, %t
 *
 * Nothing moves into a loop, and nothing that reads mutable state moves at all.
 * What may overflow keeps its handler, or its lack of one.
 */
import {
  type Block,
  blockOf,
  Catch,
  type DominatorTree,
  definePass,
  Guard,
  type Instruction,
  isGuarded,
  isObservable,
  type LoopForest,
  Phi,
  State,
} from 'reifold';

export default definePass({
  name: 'sink',
  summary: 'moves pure instructions down to the branch that uses them',
  bestAfter: { inline: 'it brings arguments next to the branches that use them' },
  run(fn, cx) {
    const dominators = cx.dominators(fn);
    const loops = cx.loops(fn);
    // Users first, so that a whole expression follows its root down.
    for (const instruction of fn.instructions().reverse()) {
      if (!isMovable(instruction) || isGuarded(instruction) || instruction.usedBy.length === 0) continue;
      const home = blockOf(instruction);
      const deepest = blocksThatUse(instruction).reduce((a, b) => commonDominator(dominators, a, b));
      let target = deepest;
      while (isInAnotherLoop(loops, target, home)) target = dominators.parentOf(target) ?? home;
      if (instruction.effects.canOverflow && target.terminator.is(Guard)) continue;

      if (target !== home) {
        cx.rewrite(instruction, 'only code further down uses it', (edit) =>
          edit.move(instruction, startOf(target)),
        );
      } else if (deepest !== home) cx.missed(instruction, 'its users are in a loop');
    }
  },
});

function isMovable({ effects }: Instruction): boolean {
  return !isObservable(effects) && effects.dependsOn === State.none && !effects.allocates && !effects.pinned;
}

/** A phi uses each input at the end of the predecessor that it comes from. */
function blocksThatUse(instruction: Instruction): Block[] {
  return instruction.usedBy.flatMap((user) => {
    const block = blockOf(user);
    return user.is(Phi) ? block.predecessors.filter((_, index) => user.input(index) === instruction) : block;
  });
}

function commonDominator(dominators: DominatorTree, a: Block, b: Block): Block {
  let above = a;
  while (!dominators.dominates(above, b)) above = dominators.parentOf(above) ?? above;
  return above;
}

function isInAnotherLoop(loops: LoopForest, block: Block, home: Block): boolean {
  const loop = loops.loopOf(block);
  return loop !== undefined && !loops.contains(loop, home);
}

/** Phis, and the `Catch` of a handler, must stay first. */
function startOf(block: Block): Instruction {
  const first = block.firstAfterPhis ?? block.terminator;
  return (first.op === Catch && first.next) || first;
}
