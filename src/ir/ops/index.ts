import * as calls from './calls.ts';
import * as control from './control.ts';
import * as objects from './objects.ts';
import type { Op } from './op.ts';
import * as typeInfo from './type-info.ts';

export * from './calls.ts';
export * from './control.ts';
export * from './objects.ts';
export * from './type-info.ts';

export const opsByName: ReadonlyMap<string, Op> = new Map<string, Op>(
  Object.entries({ ...calls, ...control, ...objects, ...typeInfo }),
);

/** A phi takes its value on an edge, so whatever runs or writes instructions treats it apart. */
type OpName = Exclude<keyof (typeof calls & typeof control & typeof objects & typeof typeInfo), 'Phi'>;

type Complete<Names> = [OpName] extends [Names] ? unknown : { readonly lacksRowFor: Exclude<OpName, Names> };

/** A table that must know every op. If one lacks a row, the call does not compile, and the error names it. */
export function tableOfOps<Row extends { readonly op: Op }>(
  rows: readonly Row[] & Complete<Row['op']['name']>,
): ReadonlyMap<Op, Row> {
  return new Map(rows.map((row) => [row.op, row]));
}
