/**
 * Unswitches a loop that builds the same run-time type in each iteration, behind a test that does not change.
 *
 *   while (more) {                        if (o is Foo) { t = Box<Foo.T of o>; while (more) use(t); }
 *     if (o is Foo)                 =>    else while (more) {}
 *       use(Box<Foo.T of o>);
 *   }
 *
 * `licm` cannot move such a type, which may not even exist unless the test passes. The condition must be computed
 * outside the loop, and every iteration must come to the branch. Each loop is copied once at most.
 */
import type { Block, Editor, Instruction, Loop, PassContext, Value } from 'reifold/passes';
import {
  at,
  Branch,
  blockOf,
  constantTypeOf,
  definePass,
  Is,
  isGuarded,
  postDominators,
  Refine,
  rebuildType,
  sizeOf,
  sourcesOfType,
  TypeInfoExpression,
  unrefined,
} from 'reifold/passes';

export default definePass({
  name: 'unswitch-types',
  summary: 'copies a loop to move a run-time type out from behind an invariant test',
  bestAfter: { licm: 'it moves invariant conditions out of loops' },
  options: { budget: { default: 80, summary: 'the size of the largest loop to copy' } },
  run(fn, cx) {
    const done = new Set<Block>();
    for (const build of [...fn.instructionsOf(TypeInfoExpression)]) {
      const loop = build.block && cx.loops(fn).loopOf(build.block);
      const side = loop && !done.has(loop.header) && invariantSideOf(build, loop, cx);
      if (!side) continue;
      done.add(loop.header);
      const instructions = loop.blocks.flatMap((block) => block.instructions());
      const size = instructions.reduce((sum, each) => sum + sizeOf(each), 0);
      if (size > cx.option('budget')) {
        cx.missed(build, `a copy of the loop would add ${Math.ceil(size)} instructions`);
        continue;
      }
      const builds = instructions.filter(
        (each) => each.is(TypeInfoExpression) && invariantSideOf(each, loop, cx) === side,
      );
      cx.rewrite(build, 'the test before it does not change in the loop', (edit) =>
        unswitch(loop, side, builds, edit, cx),
      );
    }
  },
});

/** The successor of an invariant branch, if taking it is all that the build needs in order to run before the loop. */
function invariantSideOf(build: Instruction, loop: Loop, cx: PassContext): Block | undefined {
  const home = blockOf(build);
  const fn = home.function;
  const [dominators, forest] = [cx.dominators(fn), cx.loops(fn)];
  if (isGuarded(build) || forest.loopOf(home) !== loop) return undefined;
  const isInvariant = (value: Value): boolean =>
    value.kind !== 'instruction' || !forest.contains(loop, blockOf(value));

  let side = home;
  for (
    let above = dominators.parentOf(side);
    above && side !== loop.header;
    above = dominators.parentOf(side)
  ) {
    if (!cx.get(postDominators, fn).postDominates(home, above)) break;
    side = above;
  }
  const [fork, other] = side.predecessors;
  if (!fork?.terminator.is(Branch) || other || forest.loopOf(fork) !== loop) return undefined;
  const condition = fork.terminator.input(0);
  if (!isInvariant(condition) || !loop.latches.every((latch) => dominators.dominates(fork, latch)))
    return undefined;

  const isPromotedByTest = (value: Value): boolean => {
    if (!value.is(Refine) || !condition.is(Is) || side !== fork.successor(0)) return false;
    const tested = constantTypeOf(condition.input(1));
    const isOfTested = unrefined(value) === unrefined(condition.input(0));
    return isOfTested && tested !== undefined && cx.types.isSubtype(tested, value.type);
  };
  const canLeave = [...sourcesOfType(build)].every(
    (source) => isInvariant(source) || isPromotedByTest(source),
  );
  return canLeave ? side : undefined;
}

/** The loop itself keeps `side`, and its copy the other one. */
function unswitch(
  loop: Loop,
  side: Block,
  builds: readonly Instruction[],
  edit: Editor,
  cx: PassContext,
): void {
  const { header, latches, blocks } = loop;
  const fork = at(side.predecessors, 0);
  const isTrueSide = side === fork.successor(0);
  const choice = edit.splitPredecessors(
    header,
    header.predecessors.filter((from) => !latches.includes(from)),
  );
  const copy = edit.cloneRegion(blocks);
  const [ifTrue, ifFalse] = isTrueSide ? [header, copy.blockOf(header)] : [copy.blockOf(header), header];
  edit.setBranch(choice, fork.terminator.input(0), ifTrue, ifFalse);
  const twin = copy.blockOf(fork);
  edit.keepOnlyEdge(twin, twin.successor(isTrueSide ? 1 : 0));
  edit.keepOnlyEdge(fork, side);

  const { terminator } = edit.splitEdge(choice, header);
  const beforeLoop = (source: Value): Value =>
    source.kind === 'instruction' && blocks.includes(blockOf(source)) ? unrefined(source) : source;
  // Outer types come first, so that each is rebuilt from parts that are still in place.
  for (const build of builds.toReversed()) {
    if (build.usedBy.length > 0)
      edit.replaceUses(build, rebuildType(edit, cx.types, build, terminator, beforeLoop));
    edit.remove(build);
  }
}
