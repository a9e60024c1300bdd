import type { DominatorTree } from '../../../ir/analysis/dominators.ts';
import type { Block } from '../../../ir/block.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { numberIntrinsics } from '../../../ir/intrinsics/numbers.ts';
import { Branch } from '../../../ir/ops/index.ts';
import { unrefined } from '../../../ir/values.ts';
import { memoized } from '../../../support/memoized.ts';

/** `low < high`, or `low <= high`. */
export interface Comparison {
  readonly low: Value;
  readonly high: Value;
  readonly isStrict: boolean;
}

/** What a branch has shown in the blocks that `from` dominates. */
export interface Fact extends Comparison {
  readonly from: Block;
  /** If the opposite test failed instead, the fact holds only of operands that are not NaN. */
  readonly isProved: boolean;
}

/** A value that is compared more often than this is known by its first few tests. */
const MOST_FACTS = 24;

export function comparisonIn({
  data: { intrinsic },
  inputs: [left, right],
}: Instruction): Comparison | undefined {
  const { less, lessOrEqual, greater, greaterOrEqual } = numberIntrinsics;
  if (!left || !right) return undefined;
  const isStrict = intrinsic === less || intrinsic === greater;
  if (intrinsic === less || intrinsic === lessOrEqual) return { low: left, high: right, isStrict };
  return intrinsic === greater || intrinsic === greaterOrEqual
    ? { low: right, high: left, isStrict }
    : undefined;
}

/** The comparisons that a function branches on, by the values compared, taken without refinements. */
export class Facts {
  readonly #dominators: DominatorTree;
  readonly #byValue = new Map<Value, Fact[]>();

  constructor(dominators: DominatorTree) {
    this.#dominators = dominators;
    for (const { terminator, successors } of dominators.blocks) {
      const condition = terminator.is(Branch) ? terminator.input(0) : undefined;
      const comparison = condition?.kind === 'instruction' && comparisonIn(condition);
      if (!comparison) continue;
      const [low, high, { isStrict }] = [unrefined(comparison.low), unrefined(comparison.high), comparison];
      const [yes, no] = successors;
      if (yes) this.#add({ low, high, isStrict, from: yes, isProved: true });
      if (no) this.#add({ low: high, high: low, isStrict: !isStrict, from: no, isProved: false });
    }
  }

  about(value: Value, block: Block): Fact[] {
    return this.#byValue.get(value)?.filter(({ from }) => this.#dominators.dominates(from, block)) ?? [];
  }

  #add(fact: Fact): void {
    if (fact.from.predecessors.length > 1) return;
    for (const value of [fact.low, fact.high]) {
      if (value.kind === 'constant') continue;
      const facts = memoized(this.#byValue, value, () => []);
      if (facts.length < MOST_FACTS) facts.push(fact);
    }
  }
}
