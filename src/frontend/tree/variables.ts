import type { Type } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type { ConstantValue } from './values.ts';

/** A variable, parameter, local function or temporary. Its flags are final once the body is checked. */
export class LocalVariable {
  /** Empty for a temporary. */
  readonly name: string;
  readonly span: Span;
  type: Type;
  isFinal = false;
  /** Reads check that it is set. If it is also final, writes check that it is not. */
  isLate = false;
  /** For `late x = e`: holds the closure `() => e`, which a read calls if it finds no value. */
  lateInitializer: LocalVariable | undefined = undefined;
  /** A function nested in the one that declares it mentions it. */
  isCaptured = false;
  /** It gets a value after its declaration: by a `LocalSet`, or by being late. */
  isReassigned = false;

  constructor(name: string, type: Type, span: Span) {
    this.name = name;
    this.type = type;
    this.span = span;
  }
}

export interface Parameter {
  readonly variable: LocalVariable;
  readonly kind: 'required' | 'optional' | 'named' | 'requiredNamed';
  /** Absent where none is written; an optional parameter then starts as null. */
  readonly defaultValue: ConstantValue | undefined;
}
