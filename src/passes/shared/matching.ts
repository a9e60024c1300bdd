import type { InstructionOf, Value } from '../../ir/instruction.ts';
import type { Intrinsic as Row } from '../../ir/intrinsics/intrinsic.ts';
import { Allocate, Intrinsic, NewList } from '../../ir/ops/index.ts';
import { unrefined } from '../../ir/values.ts';

/** The mark keeps a failed `applies` from telling TypeScript that the value is no intrinsic at all. */
type Application = InstructionOf<typeof Intrinsic> & { readonly matched: true };

/** Whether the value is the result of this intrinsic. */
export function applies(value: Value, row: Row): value is Application {
  return value.kind === 'instruction' && value.op === Intrinsic && value.data.intrinsic === row;
}

export function isAllocation(value: Value): value is InstructionOf<typeof Allocate | typeof NewList> {
  return value.kind === 'instruction' && (value.op === Allocate || value.op === NewList);
}

/** Whether two unrefined values are never one object, because one is made here and the other is not it. */
export function areDistinctObjects(a: Value, b: Value): boolean {
  if (a === b) return false;
  if (isAllocation(a)) return b.kind !== 'instruction' || isAllocation(b);
  return isAllocation(b) && a.kind !== 'instruction';
}

/** The value, then the same value before each of its checks and refinements, back to its origin. */
export function refinementsOf(value: Value): Value[] {
  const origin = unrefined(value);
  const links = [value];
  for (let link = value; link !== origin && link.kind === 'instruction'; links.push(link))
    link = link.input(0);
  return links;
}
