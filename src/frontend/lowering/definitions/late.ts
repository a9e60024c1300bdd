/** The protocol that `late` locals and fields share with lazy statics: storage starts as `unset`. */
import type { Value } from '../../../ir/instruction.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';

export interface LateVariable {
  /** Opens an error message: `Field 'owner'`. */
  readonly description: string;
  readonly type: Type;
  readonly isFinal: boolean;
  load(): Value;
  store(value: Value): void;
}

/** `initialize` runs if there is no value yet, and gives one. Without it, that is an error. */
export function readLate(b: Body, variable: LateVariable, initialize: (() => Value) | undefined): Value {
  const stored = variable.load();
  return b.choose(
    isUnset(b, stored),
    variable.type,
    initialize ?? (() => fail(b, variable, 'has not been initialized')),
    () => b.refine(stored, variable.type),
  );
}

export function writeLate(b: Body, variable: LateVariable, value: Value): void {
  store(b, variable, value, 'has already been initialized');
}

/** Stores what the initializer gave. It may have read the variable, and so have run itself, meanwhile. */
export function initializeLate(b: Body, variable: LateVariable, value: Value): Value {
  store(b, variable, value, 'has been assigned during initialization');
  return value;
}

function store(b: Body, variable: LateVariable, value: Value, complaint: string): void {
  if (variable.isFinal) b.unless(isUnset(b, variable.load()), () => fail(b, variable, complaint));
  variable.store(value);
}

function isUnset(b: Body, value: Value): Value {
  return b.identical(value, b.module.constants.unset);
}

function fail(b: Body, { description }: LateVariable, complaint: string): Value {
  return callHelper(b, '_throwLateError', [b.constant(`${description} ${complaint}.`)]);
}
