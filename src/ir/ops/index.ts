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
