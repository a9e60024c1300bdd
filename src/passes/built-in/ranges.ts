import type { Instruction, IntrinsicRow, PassContext, Range, Ranges, Value } from 'reifold/passes';
import {
  applies,
  BoundsCheck,
  blockOf,
  comparisonIn,
  definePass,
  INT32,
  Intrinsic,
  intrinsics,
  isWithin,
  primitiveOf,
  Refine,
  ranges,
} from 'reifold/passes';

/**
 * Works out the range of each number, and removes the bounds checks and the tests of sign that cannot
 * fail. Those tests are what sets Dart's `%`, `~/` and `>>` apart from JavaScript's operators.
 *
 *   b1: %i = Phi 0, %next                          // %i is at least 0
 *       %more = Intrinsic num.less %i, %length
 *       Branch %more, b2, b3
 *   b2: %index = BoundsCheck %i, %length     =>    %index = Refine int %i
 *
 * A wide product of which only the low 32 bits are used becomes an `int.multiply32`, if no step on the way rounds.
 * The remainder of a number that may be wide, by a large constant, becomes a `num.wideRemainder`.
 *
 * It knows nothing of parameters, fields and results but their types, and relates two values only
 * where a branch compares them directly.
 */
export default definePass({
  name: 'ranges',
  summary: 'removes the bounds checks and sign tests that the ranges of numbers decide',
  bestAfter: { gvn: 'a test and a bounds check must name the same length' },
  isIdempotent: true,
  run(fn, cx) {
    const candidates = fn
      .instructions()
      .filter(
        (each) =>
          each.is(BoundsCheck) ||
          comparisonIn(each) ||
          identityOperand(each) ||
          isTruncatedProduct(each) ||
          hasLargeModulus(each),
      );
    if (candidates.length === 0) return;
    const analysis = cx.get(ranges, fn);
    // Everything is decided first, since the analysis knows values by the instructions that give them.
    const decisions = candidates.flatMap((instruction) => decide(instruction, analysis, cx) ?? []);
    for (const rewrite of decisions) rewrite();
  },
});

function decide(instruction: Instruction, analysis: Ranges, cx: PassContext): (() => void) | undefined {
  const block = blockOf(instruction);
  if (instruction.is(BoundsCheck)) {
    const [index, length] = instruction.inputs;
    if (
      analysis.at(index, block).min >= 0 &&
      analysis.decide({ left: index, relation: '<', right: length }, block)
    ) {
      return () =>
        cx.rewrite(instruction, 'the index is within the bounds', (edit) =>
          edit.replaceWith(instruction, Refine, { type: instruction.type }, [instruction.input(0)]),
        );
    }
    cx.missed(instruction, 'the index is not known to be within the bounds');
    return undefined;
  }
  if (applies(instruction, intrinsics['num.multiply'])) {
    if (!canNarrow(instruction, analysis, cx)) return undefined;
    return () =>
      cx.rewrite(instruction, 'only the low 32 bits of the product are used', (edit) =>
        edit.replaceWith(
          instruction,
          Intrinsic,
          { intrinsic: intrinsics['int.multiply32'] },
          instruction.inputs,
        ),
      );
  }
  if (hasLargeModulus(instruction)) {
    if (analysis.at(instruction.input(0), block).max <= INT32.max) return undefined;
    const data = { intrinsic: intrinsics['num.wideRemainder'] };
    return () =>
      cx.rewrite(instruction, 'the dividend may have more than 31 bits', (edit) =>
        edit.replaceWith(instruction, Intrinsic, data, instruction.inputs),
      );
  }
  const comparison = comparisonIn(instruction);
  if (comparison) {
    const answer = analysis.decide(comparison, block);
    if (answer === undefined) return undefined;
    return () => cx.replace(instruction, cx.constants.primitive(answer), 'the ranges of the operands decide');
  }
  const identity = identityOperand(instruction);
  if (!identity?.holdsFor(analysis.at(identity.operand, block))) return undefined;
  return () =>
    cx.replace(
      instruction,
      identity.isTest ? cx.constants.true : instruction.input(0),
      'it changes no number in this range',
    );
}

/** The integers that a double holds exactly, with room to spare. */
const EXACT: Range = {
  min: -(2 ** 52),
  max: 2 ** 52,
  isWhole: true,
  mayBeNaN: false,
  mayBeNegativeZero: true,
};

/** Whether the product and its sums are wide, and round neither as they are nor when products are cut to 32 bits. */
function canNarrow(product: Instruction, analysis: Ranges, { types }: PassContext): boolean {
  const isWholeInt = (factor: Value): boolean =>
    types.isSubtype(factor.type, types.int) && isWithin(analysis.at(factor, blockOf(product)), EXACT);
  const isWideAndExact = (value: Instruction): boolean => {
    const block = blockOf(value);
    // A term may no longer cancel another once it is cut, so their sizes are added up.
    const sizeOf = (term: Value, depth: number): number => {
      if (depth < LONGEST_SUM && isSum(term))
        return sizeOf(term.input(0), depth + 1) + sizeOf(term.input(1), depth + 1);
      const { min, max } = analysis.at(term, block);
      return Math.max(-min, max, -INT32.min);
    };
    const range = analysis.at(value, block);
    const isWide = !isWithin(range, { ...INT32, mayBeNegativeZero: true });
    return isWide && isWithin(range, EXACT) && sizeOf(value, 0) <= Number.MAX_SAFE_INTEGER;
  };
  return product.inputs.every(isWholeInt) && sumsUpToTruncation(product)?.every(isWideAndExact) === true;
}

function isSum(value: Value): value is Instruction {
  return applies(value, intrinsics['num.add']) || applies(value, intrinsics['num.subtract']);
}

/** These read their inputs modulo 2^32. */
const TRUNCATES: ReadonlySet<IntrinsicRow | undefined> = new Set([
  intrinsics['int.and'],
  intrinsics['int.or'],
  intrinsics['int.xor'],
  intrinsics['int.shiftLeft'],
  intrinsics['int.shiftRightUnsigned'],
  intrinsics['int.multiply32'],
  intrinsics['num.toInt32'],
]);

/** A longer sum is left alone, so that a chain of products takes linear time. */
const LONGEST_SUM = 8;

function isTruncatedProduct(instruction: Instruction): boolean {
  return applies(instruction, intrinsics['num.multiply']) && sumsUpToTruncation(instruction) !== undefined;
}

/** The value and the sums that it goes into, if nothing but the low 32 bits of any of them is used. */
function sumsUpToTruncation(value: Instruction): Instruction[] | undefined {
  const sums = [value];
  for (const { usedBy } of sums) {
    for (const user of usedBy) {
      if (TRUNCATES.has(user.data.intrinsic)) continue;
      if (!isSum(user) || sums.push(user) > LONGEST_SUM) return undefined;
    }
  }
  return sums;
}

/** A smaller divisor seldom has a wide dividend, and then `%` is quick and short. */
const LEAST_LARGE_MODULUS = 2 ** 16;

function hasLargeModulus(instruction: Instruction): boolean {
  if (!applies(instruction, intrinsics['num.remainder'])) return false;
  const divisor = primitiveOf(instruction.input(1));
  return typeof divisor === 'number' && Number.isSafeInteger(divisor) && divisor >= LEAST_LARGE_MODULUS;
}

interface Identity {
  readonly operand: Value;
  /** The instruction asks whether the operand is unchanged. */
  readonly isTest?: boolean;
  holdsFor(range: Range): boolean;
}

/** Operations that leave some numbers as they are. */
function identityOperand({
  data: { intrinsic },
  inputs: [operand, other],
}: Instruction): Identity | undefined {
  if (!operand) return undefined;
  if (intrinsic === intrinsics['num.toInt32'])
    return { operand, holdsFor: (range) => isWithin(range, INT32) };
  if (intrinsic === intrinsics['num.abs'])
    return { operand, holdsFor: (range) => range.min >= 0 && !range.mayBeNegativeZero };
  if (intrinsic === intrinsics['num.add'] && other && Object.is(primitiveOf(other), 0)) {
    return { operand, holdsFor: (range) => !range.mayBeNegativeZero };
  }
  if (intrinsic === intrinsics.identical && operand === other) {
    return { operand, isTest: true, holdsFor: (range) => !range.mayBeNaN };
  }
  if (intrinsic === intrinsics.identical && operand.kind === 'instruction' && other) {
    const isRoundTrip = operand.data.intrinsic === intrinsics['num.toInt32'] && operand.input(0) === other;
    if (isRoundTrip) return { operand: other, isTest: true, holdsFor: (range) => isWithin(range, INT32) };
  }
  return undefined;
}
