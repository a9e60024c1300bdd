import type { DominatorTree } from '../../ir/analysis/dominators.ts';
import { type Block, blockOf } from '../../ir/block.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import { BoundsCheck, Phi } from '../../ir/ops/index.ts';
import type { Range } from '../../ir/range.ts';
import { ANY_INT, ANY_NUMBER, above, below, isWithin, join, just, wholes, widen } from '../../ir/range.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import { primitiveOf, unrefined } from '../../ir/values.ts';
import { at } from '../../support/fault.ts';
import type { FunctionAnalysis } from '../framework/analysis.ts';
import { defineAnalysis } from '../framework/analysis.ts';
import type { BranchFacts, Comparison } from './branch-facts.ts';
import { branchFacts } from './branch-facts.ts';

/** A value lies below `bound`, or above it. */
interface Bound {
  readonly bound: Value;
  readonly isBelow: boolean;
  readonly isStrict: boolean;
  /** If the opposite test failed instead, this holds only where neither is NaN. */
  readonly isProved: boolean;
}

/** The range of each number in a function. What it says of a value that is no number means nothing. */
export class Ranges {
  readonly #types: TypeStore;
  readonly #facts: BranchFacts;
  readonly #ranges = new Map<Value, Range>();

  /** @internal */
  constructor(dominators: DominatorTree, facts: BranchFacts, types: TypeStore) {
    this.#types = types;
    this.#facts = facts;
    const computed = dominators.blocks
      .flatMap((block) => block.instructions())
      .filter(
        (each) => (each.is(Phi) && types.isSubtype(each.type, types.num)) || each.data.intrinsic?.range,
      );
    const waiting = new Set<Value>(computed);
    // Only phis are widened, and only they start a further round.
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const instruction of computed) {
        const [old, next] = [this.#ranges.get(instruction), this.#compute(instruction, waiting)];
        waiting.delete(instruction);
        if (!instruction.is(Phi)) this.#ranges.set(instruction, next);
        else if (!old || !isWithin(next, old)) {
          const isHeader = blockOf(instruction).predecessors.some((p) =>
            dominators.dominates(blockOf(instruction), p),
          );
          this.#ranges.set(instruction, old && isHeader ? widen(old, next) : next);
          hasGrown ||= isHeader;
        }
      }
    }
    // One round of narrowing takes back what widening gave away, as for a hash that is masked in each iteration.
    if (computed.some((each) => each.is(Phi) && this.#ranges.get(each)?.max === Infinity))
      for (const instruction of computed) this.#ranges.set(instruction, this.#compute(instruction, waiting));
  }

  /** The range of a value in a block, given the branches that lead there. */
  at(value: Value, block: Block): Range {
    let range = this.#everywhere(value);
    for (const { bound, isBelow, isStrict, isProved } of this.#boundsOn(value, block)) {
      const other = this.#everywhere(bound);
      if (!isProved && other.mayBeNaN) continue;
      range = (isBelow ? below : above)(range, other, isStrict);
      if (isProved) range = { ...range, mayBeNaN: false };
    }
    return range;
  }

  /** The answer of a comparison in a block, if it is always the same. */
  decide({ left, relation, right }: Comparison, block: Block): boolean | undefined {
    const [low, high] = relation === '<' || relation === '<=' ? [left, right] : [right, left];
    const isStrict = relation === '<' || relation === '>';
    const [a, b] = [this.at(low, block), this.at(high, block)];
    if (isStrict ? a.min >= b.max : a.min > b.max) return false;
    if (a.mayBeNaN || b.mayBeNaN) return undefined;
    const isShown = this.#boundsOn(low, block).some(
      (known) => known.isBelow && known.bound === unrefined(high) && (known.isStrict || !isStrict),
    );
    return isShown || (isStrict ? a.max < b.min : a.max <= b.min) ? true : undefined;
  }

  /** Farthest first. */
  #boundsOn(value: Value, block: Block): Bound[] {
    const bounds: Bound[] = [];
    for (const { relation, operand, holds } of this.#facts.about(value, block)) {
      if (relation === 'is' || relation === 'identical') continue;
      const isBelow = (relation === '<' || relation === '<=') === holds;
      bounds.unshift({
        bound: operand,
        isBelow,
        isStrict: (relation === '<' || relation === '>') === holds,
        isProved: holds,
      });
    }
    return bounds;
  }

  #everywhere(value: Value): Range {
    const origin = unrefined(value);
    const constant = primitiveOf(origin);
    if (typeof constant === 'number') return just(constant);
    const isInt = this.#types.isSubtype(value.type, this.#types.int);
    const range = this.#ranges.get(origin) ?? (isInt ? ANY_INT : ANY_NUMBER);
    return value.is(BoundsCheck) ? { ...above(range, wholes(0, 0), false), mayBeNaN: false } : range;
  }

  #compute(instruction: Instruction, waiting: ReadonlySet<Value>): Range {
    const block = blockOf(instruction);
    const row = instruction.data.intrinsic;
    if (row?.range) return row.range(...instruction.inputs.map((input) => this.at(input, block)));
    return instruction.inputs
      .flatMap((input, edge) =>
        waiting.has(unrefined(input)) ? [] : this.at(input, at(block.predecessors, edge)),
      )
      .reduce(join);
  }
}

export const ranges: FunctionAnalysis<Ranges> = defineAnalysis({
  name: 'ranges',
  run: (fn, cx) => new Ranges(cx.dominators(fn), cx.get(branchFacts, fn), cx.types),
});
