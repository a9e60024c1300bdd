/** Evaluates intrinsics on constants, and applies the identities that hold for every JavaScript value. */

import type { Primitive } from '../../../ir/constants.ts';
import { foldIntrinsic } from '../../../ir/fold.ts';
import type { Instruction, InstructionOf } from '../../../ir/instruction.ts';
import type { Intrinsic as Row } from '../../../ir/intrinsics/intrinsic.ts';
import { languageIntrinsics as language } from '../../../ir/intrinsics/language.ts';
import { listIntrinsics as lists } from '../../../ir/intrinsics/lists.ts';
import { numberIntrinsics as numbers } from '../../../ir/intrinsics/numbers.ts';
import { Intrinsic } from '../../../ir/ops/index.ts';
import { primitiveOf, unrefined } from '../../../ir/values.ts';
import { applies } from '../../shared/matching.ts';
import { foldIdentical, foldSubtypeTest } from './identical.ts';
import { foldIsNativeList } from './objects.ts';
import type { Rule, Simplifier } from './simplifier.ts';
import { foldRuntimeType } from './type-reads.ts';

const RULES: ReadonlyMap<Row, Rule> = new Map<Row, Rule>([
  [language.identical, foldIdentical],
  [language.isSubtype, foldSubtypeTest],
  [language.runtimeType, foldRuntimeType],
  [language.not, undoesItself(language.not)],
  [language.concat, either(hasNeutral({ left: '', right: '' }), joinConstantEnds)],
  [lists.isNative, foldIsNativeList],
  // `-0 + 0` is `0`, so only negative zero is neutral in a sum.
  [numbers.add, hasNeutral({ left: -0, right: -0 })],
  [numbers.subtract, hasNeutral({ right: 0 })],
  [numbers.multiply, hasNeutral({ left: 1, right: 1 })],
  [numbers.divide, hasNeutral({ right: 1 })],
  [numbers.negate, undoesItself(numbers.negate)],
]);

export function simplifyIntrinsic(instruction: InstructionOf<typeof Intrinsic>, s: Simplifier): boolean {
  const row = instruction.data.intrinsic;
  const result = foldIntrinsic(s.cx.module, row, instruction.inputs.map(unrefined));
  if (result) return s.replace(instruction, result, 'its inputs are constants');
  return RULES.get(row)?.(instruction, s) ?? false;
}

function either(first: Rule, second: Rule): Rule {
  return (instruction, s) => first(instruction, s) || second(instruction, s);
}

function hasNeutral(neutral: { readonly left?: Primitive; readonly right: Primitive }): Rule {
  return (instruction, s) => {
    const [left, right] = [instruction.input(0), instruction.input(1)];
    const reason = 'the constant changes nothing';
    if (Object.is(primitiveOf(right), neutral.right)) return s.replace(instruction, left, reason);
    const isLeftNeutral = neutral.left !== undefined && Object.is(primitiveOf(left), neutral.left);
    return isLeftNeutral && s.replace(instruction, right, reason);
  };
}

function undoesItself(row: Row): Rule {
  return (instruction, s) => {
    const inner = instruction.input(0);
    return applies(inner, row) && s.replace(instruction, inner.input(0), 'two negations cancel');
  };
}

/** `(x + 'a') + 'b'` is `x + 'ab'`. */
function joinConstantEnds(outer: Instruction, s: Simplifier): boolean {
  const inner = outer.input(0);
  if (!applies(inner, language.concat) || inner.usedBy.length > 1) return false;
  const end = foldIntrinsic(s.cx.module, language.concat, [inner.input(1), outer.input(1)].map(unrefined));
  if (!end) return false;
  return s.rewrite(outer, 'two constant parts are adjacent', (edit) =>
    edit.replaceWith(outer, Intrinsic, { intrinsic: language.concat }, [inner.input(0), end]),
  );
}
