/**
 * Loop-invariant code motion: computes before a loop what is the same in every iteration.
 *
 *   loop: t = TypeInfoReadVariable Box.T b      // moves before the loop, if b is defined there
 *         n = FieldGet Box.count b              // too, if the loop has no call and no store to Box.count
 *
 * A `Refine` or any other pinned instruction stays, and so holds its users. What may throw moves only from
 * the start of the header, where it would have run first anyway. Allocations stay, and so does work on
 * types that only some iterations reach.
 */

import type {
  Block,
  DominatorTree,
  Editor,
  Instruction,
  Loop,
  LoopChanges,
  LoopForest,
  PassContext,
  TypeStore,
  Value,
} from 'reifold/passes';
import {
  aliasing,
  blockOf,
  definePass,
  Intrinsic,
  Is,
  isGuarded,
  isObservable,
  isTypeInstruction,
  Jump,
  placeRead,
  State,
} from 'reifold/passes';

export default definePass({
  name: 'licm',
  summary: 'moves work that is the same in every iteration out of loops',
  bestAfter: { inline: 'a call in a loop may change anything' },
  isIdempotent: true,
  run(fn, cx) {
    const forest = cx.loops(fn);
    if (forest.loops.length === 0) return;
    const hoister = new Hoister(cx, forest, cx.dominators(fn));
    const memory = cx.get(aliasing, fn);
    for (const loop of forest.loops) hoister.hoistFrom(loop, memory.changesIn(loop.header));
  },
});

/** How sure an instruction is to run, once its loop is entered. */
type Certainty = 'first' | 'every iteration' | 'conditional';

/** Works from the analyses of the graph as it was, for it only adds blocks before headers. */
class Hoister {
  readonly #cx: PassContext;
  readonly #forest: LoopForest;
  readonly #dominators: DominatorTree;
  /** The blocks that were added, by the header that each leads to. */
  readonly #added = new Map<Block, Block>();

  constructor(cx: PassContext, forest: LoopForest, dominators: DominatorTree) {
    this.#cx = cx;
    this.#forest = forest;
    this.#dominators = dominators;
  }

  hoistFrom(loop: Loop, changes: LoopChanges): void {
    const certainties = new Map<Block, Certainty>();
    for (const block of loop.blocks) {
      const certainty = this.#certaintyOf(block, loop);
      certainties.set(this.#added.get(block) ?? block, certainty).set(block, certainty);
    }
    const inside = new Set(certainties.keys());
    const isInvariant = (value: Value): boolean =>
      value.kind !== 'instruction' || !inside.has(blockOf(value));
    let preheader: Block | undefined;
    for (const [block, atStart] of certainties) {
      // What could leave an inner loop has left it.
      if ((this.#forest.loopOf(block) ?? loop) !== loop) continue;
      let certainty = atStart;
      for (const instruction of block.instructions()) {
        const isMoved =
          instruction.inputs.every(isInvariant) &&
          this.#canMove(instruction, certainty, changes) &&
          this.#cx.rewrite(instruction, 'it is the same in every iteration', (edit) => {
            preheader ??= this.#preheaderOf(loop, inside, edit);
            edit.move(instruction, preheader.terminator);
          });
        if (!isMoved && certainty === 'first' && isObservable(instruction.effects))
          certainty = 'every iteration';
      }
    }
  }

  #certaintyOf(block: Block, { header, latches }: Loop): Certainty {
    if (block === header) return 'first';
    const isOnEveryPath = latches.every((latch) => this.#dominators.dominates(block, latch));
    return isOnEveryPath ? 'every iteration' : 'conditional';
  }

  #canMove(instruction: Instruction, certainty: Certainty, changes: LoopChanges): boolean {
    const { effects } = instruction;
    if (effects.pinned || effects.allocates || effects.changes !== State.none) return false;
    if (isGuarded(instruction) || (effects.canThrow && certainty !== 'first')) {
      this.#cx.missed(instruction, 'it may throw, so it cannot move above the rest of the loop');
      return false;
    }
    if (changes.affects(effects.dependsOn, placeRead(instruction)?.variable)) {
      this.#cx.missed(instruction, 'a store or a call in the loop may change what it reads');
      return false;
    }
    if (certainty === 'first' || canRunEarly(this.#cx.types, instruction, certainty)) return true;
    if (certainty === 'conditional') this.#cx.missed(instruction, 'the loop may never reach it');
    return false;
  }

  /** A block that only leads to the header, and is the only way into the loop. */
  #preheaderOf({ header }: Loop, inside: ReadonlySet<Block>, edit: Editor): Block {
    const entries = header.predecessors.filter((from) => !inside.has(from));
    const [first, other] = entries;
    if (first?.last?.op === Jump && !other) return first;
    const preheader = edit.splitPredecessors(header, entries);
    this.#added.set(header, preheader);
    return preheader;
  }
}

/** Whether it is safe, and cheap enough, to run an instruction that the loop might never have reached. */
function canRunEarly(types: TypeStore, instruction: Instruction, certainty: Certainty): boolean {
  if (isTypeInstruction(instruction) || instruction.op === Is) return certainty === 'every iteration';
  if (!instruction.is(Intrinsic)) return true;
  const { speculation, result } = instruction.data.intrinsic;
  if (speculation !== 'cheap') return speculation === 'costly' && certainty === 'every iteration';
  // A narrower type than the intrinsic's own may rest on a test in the loop.
  if (instruction.type === types.int && result === 'num') {
    return instruction.inputs.every(({ type }) => type === types.int);
  }
  return true;
}
