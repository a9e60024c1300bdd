import type { DominatorTree } from '../../../ir/analysis/dominators.ts';
import { type Block, blockOf } from '../../../ir/block.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { BoundsCheck, Phi } from '../../../ir/ops/index.ts';
import type { Range } from '../../../ir/range.ts';
import * as ranges from '../../../ir/range.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { primitiveOf, unrefined } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { type Comparison, Facts } from './comparisons.ts';

/** The range of each number in a function. What it says of a value that is no number means nothing. */
export class RangeAnalysis {
  readonly #types: TypeStore;
  readonly #facts: Facts;
  readonly #ranges = new Map<Value, Range>();

  constructor(dominators: DominatorTree, types: TypeStore) {
    this.#types = types;
    this.#facts = new Facts(dominators);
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
        else if (!old || !ranges.isWithin(next, old)) {
          const isHeader = blockOf(instruction).predecessors.some((p) =>
            dominators.dominates(blockOf(instruction), p),
          );
          this.#ranges.set(instruction, old && isHeader ? ranges.widen(old, next) : next);
          hasGrown ||= isHeader;
        }
      }
    }
  }

  /** The range of a value in a block, given the branches that lead there. */
  at(value: Value, block: Block): Range {
    const origin = unrefined(value);
    let range = this.#everywhere(value);
    for (const { low, high, isStrict, isProved } of this.#facts.about(origin, block)) {
      const other = this.#everywhere(low === origin ? high : low);
      if (!isProved && other.mayBeNaN) continue;
      range = (low === origin ? ranges.below : ranges.above)(range, other, isStrict);
      if (isProved) range = { ...range, mayBeNaN: false };
    }
    return range;
  }

  /** The answer of a comparison in a block, if it is always the same. */
  decide({ low, high, isStrict }: Comparison, block: Block): boolean | undefined {
    const [a, b] = [this.at(low, block), this.at(high, block)];
    if (isStrict ? a.min >= b.max : a.min > b.max) return false;
    if (a.mayBeNaN || b.mayBeNaN) return undefined;
    const isShown = this.#facts
      .about(unrefined(low), block)
      .some(
        (fact) =>
          fact.low === unrefined(low) && fact.high === unrefined(high) && (fact.isStrict || !isStrict),
      );
    return isShown || (isStrict ? a.max < b.min : a.max <= b.min) ? true : undefined;
  }

  #everywhere(value: Value): Range {
    const origin = unrefined(value);
    const constant = primitiveOf(origin);
    if (typeof constant === 'number') return ranges.just(constant);
    const isInt = this.#types.isSubtype(value.type, this.#types.int);
    const range = this.#ranges.get(origin) ?? (isInt ? ranges.ANY_INT : ranges.ANY_NUMBER);
    return value.is(BoundsCheck)
      ? { ...ranges.above(range, ranges.wholes(0, 0), false), mayBeNaN: false }
      : range;
  }

  #compute(instruction: Instruction, waiting: ReadonlySet<Value>): Range {
    const block = blockOf(instruction);
    const row = instruction.data.intrinsic;
    if (row?.range) return row.range(...instruction.inputs.map((input) => this.at(input, block)));
    return instruction.inputs
      .flatMap((input, edge) =>
        waiting.has(unrefined(input)) ? [] : this.at(input, at(block.predecessors, edge)),
      )
      .reduce(ranges.join);
  }
}
