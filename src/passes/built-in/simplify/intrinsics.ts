/** Evaluates intrinsics on constants, and applies the identities that hold for every JavaScript value. */

import type { Instruction, InstructionOf, IntrinsicRow, Primitive } from 'reifold/passes';
import { applies, foldIntrinsic, Intrinsic, intrinsics, primitiveOf, unrefined } from 'reifold/passes';
import { foldIsNativeList } from './objects.ts';
import type { Rule, Simplifier } from './simplifier.ts';
import { foldRuntimeType } from './type-reads.ts';
import { foldIdentical, foldSubtypeTest } from './type-tests.ts';

const RULES: ReadonlyMap<IntrinsicRow, Rule> = new Map<IntrinsicRow, Rule>([
  [intrinsics.identical, foldIdentical],
  [intrinsics['type.isSubtype'], foldSubtypeTest],
  [intrinsics['type.of'], foldRuntimeType],
  [intrinsics['bool.not'], undoesItself(intrinsics['bool.not'])],
  [intrinsics['string.concat'], either(hasNeutral({ left: '', right: '' }), joinConstantEnds)],
  [intrinsics['list.isNative'], foldIsNativeList],
  // `-0 + 0` is `0`, so only negative zero is neutral in a sum.
  [intrinsics['num.add'], hasNeutral({ left: -0, right: -0 })],
  [intrinsics['num.subtract'], hasNeutral({ right: 0 })],
  [intrinsics['num.multiply'], hasNeutral({ left: 1, right: 1 })],
  [intrinsics['num.divide'], hasNeutral({ right: 1 })],
  [intrinsics['num.negate'], undoesItself(intrinsics['num.negate'])],
  [intrinsics['foreign.unbox'], cancelBox],
]);

export function simplifyIntrinsic(instruction: InstructionOf<typeof Intrinsic>, s: Simplifier): boolean {
  const row = instruction.data.intrinsic;
  const { inputs } = instruction;
  const mayFold = inputs[0] !== undefined && unrefined(inputs[0]).kind === 'constant';
  const result = mayFold && foldIntrinsic(s.module, row, inputs.map(unrefined));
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

function undoesItself(row: IntrinsicRow): Rule {
  return (instruction, s) => {
    const inner = instruction.input(0);
    return applies(inner, row) && s.replace(instruction, inner.input(0), 'two negations cancel');
  };
}

function cancelBox(unbox: Instruction, s: Simplifier): boolean {
  const box = unrefined(unbox.input(0));
  return (
    applies(box, intrinsics['foreign.box']) && s.replace(unbox, box.input(0), 'it was just put in the box')
  );
}

/** `(x + 'a') + 'b'` is `x + 'ab'`. */
function joinConstantEnds(outer: Instruction, s: Simplifier): boolean {
  const inner = outer.input(0);
  if (!applies(inner, intrinsics['string.concat']) || inner.usedBy.length > 1) return false;
  const end = foldIntrinsic(
    s.cx.module,
    intrinsics['string.concat'],
    [inner.input(1), outer.input(1)].map(unrefined),
  );
  if (!end) return false;
  return s.rewrite(outer, 'two constant parts are adjacent', (edit) =>
    edit.replaceWith(outer, Intrinsic, { intrinsic: intrinsics['string.concat'] }, [inner.input(0), end]),
  );
}
