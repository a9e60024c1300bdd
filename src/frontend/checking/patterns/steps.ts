import type * as tree from '../../tree/index.ts';
import type { ConstantValue } from '../../tree/values.ts';

/**
 * One thing that a match does. Within a switch, steps with the same `id` do the same to the same value,
 * so one can stand for all. An id spells the way from the subject: `it.left.value is 7`.
 */
export type Step = Read | Test | Check | Either | Bind;

/** Calls a member, which the language allows only once in a match. */
export interface Read {
  readonly kind: 'read';
  readonly id: string;
  readonly variable: tree.LocalVariable;
  readonly value: tree.Expression;
  /** Whether nobody could tell if it were called again. */
  readonly isRepeatable: () => boolean;
}

/** The match fails unless `condition` holds. Only a guard has effects, and it has no id. */
export interface Test {
  readonly kind: 'test';
  readonly id: string | undefined;
  readonly condition: tree.Expression;
}

/** Such as a cast or a null assertion: it throws, or has no effect. */
export interface Check {
  readonly kind: 'check';
  readonly id: string;
  readonly expression: tree.Expression;
}

export interface Either {
  readonly kind: 'either';
  readonly id?: undefined;
  readonly alternatives: readonly (readonly Step[])[];
}

export interface Bind {
  readonly kind: 'bind';
  readonly id?: undefined;
  readonly variable: tree.LocalVariable;
  readonly value: tree.Expression;
  /** Other alternatives bind the same variable. */
  readonly isJoined: boolean;
}

/** The same for identical constants, and for no others. */
export function idOfConstant(constant: ConstantValue): string {
  if (constant.kind !== 'primitive') return `#${constant.id}`;
  return typeof constant.value === 'string' ? JSON.stringify(constant.value) : `${constant.value}`;
}
