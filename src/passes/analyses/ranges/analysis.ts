import type { DominatorTree } from '../../../ir/analysis/dominators.ts';
import { type Block, blockOf } from '../../../ir/block.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { BoundsCheck, Phi } from '../../../ir/ops/index.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { primitiveOf, unrefined } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { type Comparison, Facts } from './comparisons.ts';
import type { Range } from './range.ts';
import * as ranges from './range.ts';

const { UINT32, wholes } = ranges;
const LENGTH = wholes(0, 2 ** 32 - 1);

const isUnsigned = (range: Range): boolean => ranges.isWithin(range, { ...UINT32, mayBeNegativeZero: true });
const maxIfUnsigned = (range: Range): number => (isUnsigned(range) ? range.max : UINT32.max);

function shiftedRight(value: Range, count: Range): Range {
  const least = ranges.isWithin(count, wholes(0, 31)) ? count.min : 0;
  return wholes(0, Math.floor(maxIfUnsigned(value) / 2 ** least));
}

const transfer: Readonly<Record<string, (a: Range, b: Range) => Range>> = {
  'num.add': ranges.add,
  'num.subtract': (a, b) => ranges.add(a, ranges.negate(b)),
  'num.multiply': ranges.multiply,
  'num.remainder': ranges.remainder,
  'num.negate': ranges.negate,
  'num.abs': (a) => ({ ...a, min: 0, max: Math.max(-a.min, a.max), mayBeNegativeZero: false }),
  'num.toInt32': (a) => (ranges.isWithin(a, ranges.INT32) ? a : ranges.INT32),
  'int.and': (a, b) => wholes(0, Math.min(maxIfUnsigned(a), maxIfUnsigned(b))),
  'int.or': () => UINT32,
  'int.xor': () => UINT32,
  'int.not': () => UINT32,
  'int.shiftLeft': () => UINT32,
  'int.shiftRight': () => UINT32,
  'int.shiftRightUnsigned': shiftedRight,
  'list.length': () => LENGTH,
  'string.length': () => LENGTH,
  'map.size': () => LENGTH,
  'string.codeUnitAt': () => wholes(0, 0xffff),
};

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
      .filter((each) => (each.is(Phi) && types.isSubtype(each.type, types.num)) || transferOf(each));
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
    return value.is(BoundsCheck) ? { ...ranges.above(range, wholes(0, 0), false), mayBeNaN: false } : range;
  }

  #compute(instruction: Instruction, waiting: ReadonlySet<Value>): Range {
    const block = blockOf(instruction);
    const rule = transferOf(instruction);
    if (rule) {
      const [a = ranges.ANY_NUMBER, b = a] = instruction.inputs.map((input) => this.at(input, block));
      return rule(a, b);
    }
    return instruction.inputs
      .flatMap((input, edge) =>
        waiting.has(unrefined(input)) ? [] : this.at(input, at(block.predecessors, edge)),
      )
      .reduce(ranges.join);
  }
}

function transferOf({ data: { intrinsic } }: Instruction): ((a: Range, b: Range) => Range) | undefined {
  return intrinsic && transfer[intrinsic.name];
}
