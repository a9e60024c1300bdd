import { foldIntrinsic } from '../../../ir/fold.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { Intrinsic } from '../../../ir/ops/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import { primitiveOf, unrefined } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import type { PassContext } from '../../framework/context.ts';
import { areDistinctObjects, refinementsOf } from '../../shared/matching.ts';
import { areDisjoint, populationOf } from './populations.ts';
import type { Simplifier } from './simplifier.ts';
import { SymbolicTypes } from './symbolic-types.ts';

export function foldIdentical(test: Instruction, s: Simplifier): boolean {
  const [a, b] = [test.input(0), test.input(1)];
  const holds = decideIdentical(s.cx, a, b);
  if (holds !== undefined)
    return s.fold(test, holds, `the two values are ${holds ? 'always' : 'never'} identical`);

  const [condition, constant] = a.kind === 'constant' ? [b, primitiveOf(a)] : [a, primitiveOf(b)];
  if (typeof constant !== 'boolean' || condition.type !== s.types.bool) return false;
  if (constant) return s.replace(test, condition, 'comparing a bool with true changes nothing');
  return s.rewrite(test, 'comparing a bool with false negates it', (edit) =>
    edit.replaceWith(test, Intrinsic, { intrinsic: languageIntrinsics.not }, [condition]),
  );
}

export function decideIdentical(cx: PassContext, a: Value, b: Value): boolean | undefined {
  const { types, constants } = cx;
  const [first, second] = [unrefined(a), unrefined(b)];
  const folded = foldIntrinsic(cx.module, languageIntrinsics.identical, [first, second]);
  if (folded) return folded === constants.true;
  if (areDistinctObjects(first, second)) return false;
  if (first === constants.unset || second === constants.unset) {
    const other = first === constants.unset ? b : a;
    return refinementsOf(other).every(({ type }) => types.isTop(type)) ? undefined : false;
  }
  if (a.type === types.type && b.type === types.type) return decideSameType(cx, a, b);

  const [left, right] = [populationOf(cx, a), populationOf(cx, b)];
  // NaN is not identical to itself, and even an `int` may be NaN.
  if (first === second) return left.classes.has(types.core.double) ? undefined : true;
  if (left.hasNull && right.hasNull) return undefined;
  return areDisjoint(left.classes, right.classes) ? false : undefined;
}

export function foldSubtypeTest(test: Instruction, s: Simplifier): boolean {
  const symbolic = new SymbolicTypes(s.module);
  const [sub, sup] = [symbolic.denotedBy(test.input(0)), symbolic.denotedBy(test.input(1))];
  if (s.types.isSubtype(sub, sup)) return s.fold(test, true, 'the first type is always a subtype');
  return symbolic.isNeverSubtype(sub, sup) && s.fold(test, false, 'the first type is never a subtype');
}

/** Run-time types are interned, so `identical` is their equality. */
function decideSameType(cx: PassContext, a: Value, b: Value): boolean | undefined {
  const symbolic = new SymbolicTypes(cx.module);
  const [first, second] = [symbolic.denotedBy(a), symbolic.denotedBy(b)];
  if (first === second) return true;
  const differ =
    symbolic.isNeverSubtype(first, second) || symbolic.isNeverSubtype(second, first) || clash(first, second);
  return differ ? false : undefined;
}

/** Whether two types differ in a closed part, even if only as `dynamic` and `Object?` do. */
function clash(a: Type, b: Type): boolean {
  if (a.kind !== 'Interface' || b.kind !== 'Interface') return a !== b && !a.hasVariables && !b.hasVariables;
  if (a.class !== b.class) return true;
  return a.arguments.some((part, index) => {
    const other = at(b.arguments, index);
    return part !== other && !part.hasVariables && !other.hasVariables;
  });
}
