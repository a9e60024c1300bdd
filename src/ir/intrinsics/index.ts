import { bigIntegerIntrinsics } from './big-integers.ts';
import { boundaryIntrinsics } from './boundary.ts';
import { dateIntrinsics } from './dates.ts';
import { eventLoopIntrinsics } from './event-loop.ts';
import { foreignIntrinsics } from './foreign.ts';
import type { Intrinsic } from './intrinsic.ts';
import { jsonIntrinsics } from './json.ts';
import { languageIntrinsics } from './language.ts';
import { listIntrinsics } from './lists.ts';
import { mapIntrinsics } from './maps.ts';
import { mathIntrinsics } from './math.ts';
import { numberIntrinsics } from './numbers.ts';
import { regularExpressionIntrinsics } from './regular-expressions.ts';
import { runtimeIntrinsics } from './runtime.ts';
import { stringIntrinsics } from './strings.ts';
import { systemIntrinsics } from './system.ts';
import { typedArrayIntrinsics } from './typed-arrays.ts';
import { weakIntrinsics } from './weak-references.ts';

/** Every intrinsic, under the name that the text IR gives it. docs/intrinsics.md lists them. */
export const intrinsics = byName([
  ...Object.values(languageIntrinsics),
  ...Object.values(numberIntrinsics),
  ...Object.values(mathIntrinsics),
  ...Object.values(stringIntrinsics),
  ...Object.values(listIntrinsics),
  ...Object.values(mapIntrinsics),
  ...Object.values(runtimeIntrinsics),
  ...Object.values(eventLoopIntrinsics),
  ...Object.values(bigIntegerIntrinsics),
  ...Object.values(regularExpressionIntrinsics),
  ...typedArrayIntrinsics,
  ...Object.values(jsonIntrinsics),
  ...Object.values(dateIntrinsics),
  ...Object.values(weakIntrinsics),
  ...foreignIntrinsics,
  ...boundaryIntrinsics,
  ...Object.values(systemIntrinsics),
]);

/** The same, for a name that comes from outside. */
export const intrinsicsByName: ReadonlyMap<string, Intrinsic> = new Map(Object.entries(intrinsics));

function byName<Row extends Intrinsic>(rows: readonly Row[]): { readonly [Name in Row['name']]: Intrinsic } {
  // `fromEntries` forgets which keys it was given.
  return Object.freeze(Object.fromEntries(rows.map((row) => [row.name, row]))) as Record<Row['name'], Row>;
}
