/**
 * Folds what is known at compile time: constants, branches, phis, run-time types and type tests.
 *
 *   t = TypeInfoExpression INSTANCE Box<$0> int
 *   b = Allocate Box t 1
 *   c = Is b Box<num>                  // becomes true
 *   Branch c yes no                    // becomes Jump yes, and `no` goes
 *
 * Each round applies the rules of `rules.ts` from a worklist, then tidies the blocks and threads jumps.
 * When that finds nothing, it uses what dominating tests have shown. It reads no mutable state and knows no ranges of
 * numbers. Allocations and cycles that it leaves unused are for `dce`.
 */

import type { Block, PassContext } from 'reifold/passes';
import { As, definePass, Is, TypeInfoReadVariable } from 'reifold/passes';
import { mergeBlocks, skipEmptyBlocks } from './simplify/control-flow.ts';
import { useDominatingFacts } from './simplify/dominating-facts.ts';
import { applyRules } from './simplify/rules.ts';
import { Simplifier } from './simplify/simplifier.ts';
import { threadPastTests, threadThroughPhis } from './simplify/threading.ts';
import { whyReadStays } from './simplify/type-reads.ts';
import { whyTestStays } from './simplify/type-tests.ts';

/** Programs settle in a few rounds. The limit keeps a contrived one from taking quadratic time. */
const MOST_ROUNDS = 24;

export default definePass({
  name: 'simplify',
  summary: 'folds constants, branches, phis, run-time types and type tests',
  bestAfter: { inline: 'inlining brings constants and allocations to the code that examines them' },
  isIdempotent: true,
  run(fn, cx) {
    const simplifier = new Simplifier(fn, cx, applyRules);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      simplifier.sweep();
      const before = simplifier.rewriteCount;
      if (fn.entry.successors.length > 0) {
        for (const step of [mergeBlocks, skipEmptyBlocks, threadThroughPhis, threadPastTests])
          step(fn, simplifier);
      }
      if (simplifier.rewriteCount === before) useDominatingFacts(fn, simplifier);
      if (simplifier.rewriteCount === before && !simplifier.needsWholeSweep) break;
    }
    if (cx.wantsRemarks) for (const block of fn.blocks()) explainWhatStays(block, cx);
  },
});

function explainWhatStays(block: Block, cx: PassContext): void {
  for (let instruction = block.first; instruction; instruction = instruction.next) {
    if (instruction.is(Is) || instruction.is(As)) cx.missed(instruction, whyTestStays(instruction));
    else if (instruction.is(TypeInfoReadVariable)) cx.missed(instruction, whyReadStays(instruction));
  }
}
