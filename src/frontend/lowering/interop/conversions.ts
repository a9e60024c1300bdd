/** Between the program's values and foreign ones, each in the cheapest way that its type allows. */
import type { Value } from '../../../ir/instruction.ts';
import { intrinsics } from '../../../ir/intrinsics/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { unrefined } from '../../../ir/values.ts';
import type { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { cast } from '../expressions/expression.ts';

/** The value that the program holds for `foreign`, checked to have the type. */
export function adopt(b: Body, foreign: Value, written: Type): Value {
  const { types } = b;
  const type = b.program.declarations.reified(written);
  if (type === types.void) return b.constant(null);
  const inner = withoutQuestionMark(type);
  const helper = adopterFor(b, inner);
  const convert = (name: string, target: Type): Value => {
    const value = callHelper(b, name, [foreign]);
    return types.isSubtype(value.type, target) ? value : cast(b, value, target);
  };
  let value: Value;
  if (!helper) value = convert('_adopt', type);
  else if (inner === type) value = convert(helper, type);
  else {
    const isNullish = b.intrinsic(intrinsics['foreign.isNullish'], [foreign]);
    value = b.choose(
      isNullish,
      type,
      () => b.constant(null),
      () => convert(helper, inner),
    );
  }
  if (value.kind !== 'constant') b.foreignOrigins.set(unrefined(value), foreign);
  return value;
}

function adopterFor(b: Body, type: Type): string | undefined {
  const { types } = b;
  if (type.kind !== 'Interface') return undefined;
  if (type === types.string) return '_adoptString';
  if (type === types.bool) return '_adoptBool';
  if (types.isSubtype(type, types.num)) return '_adoptNumber';
  return types.isSubtype(type, boxType(b)) ? '_adoptObject' : undefined;
}

/** The foreign value that stands for `value`. One that this function got from JavaScript goes back as it came. */
export function release(b: Body, value: Value): Value {
  const origin = b.foreignOrigins.get(unrefined(value));
  if (origin) return origin;
  const { types } = b;
  const isOf = (type: Type): boolean => types.isSubtype(value.type, types.nullable(type));
  const asItIs = (primitive: Value): Value => b.intrinsic(intrinsics['foreign.of'], [primitive]);
  if ([types.string, types.num, types.bool].some(isOf)) return asItIs(value);
  const box = boxType(b);
  if (!isOf(box)) return callHelper(b, '_release', [value]);
  const unbox = (): Value => callHelper(b, '_unbox', [b.refine(value, box)]);
  if (types.isSubtype(value.type, box)) return unbox();
  return b.choose(b.isNull(value), types.object, () => asItIs(b.constant(null)), unbox);
}

/** Whether a value is JavaScript's `undefined`, or else its `null`. Only its foreign origin can tell. */
export function isNullish(b: Body, value: Value, wanted: 'isNull' | 'isUndefined'): Value {
  if (value.kind === 'constant') return wanted === 'isNull' ? b.isNull(value) : b.constant(false);
  const origin = b.foreignOrigins.get(unrefined(value));
  if (!origin) return callHelper(b, '_isUnknownNull', [value]);
  const other =
    wanted === 'isNull' ? release(b, b.constant(null)) : b.intrinsic(intrinsics['foreign.undefined'], []);
  return b.intrinsic(intrinsics['foreign.strictEquals'], [origin, other]);
}

function boxType(b: Body): Type {
  return b.program.declarations.platformClass('_JSObject').thisType;
}
