import type { InterfaceType, Type } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type { Arm, Expression } from './expressions.ts';
import type { LocalVariable } from './variables.ts';

export interface Located<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

/** A place to jump to, compared by identity. One that no jump names may be ignored. */
export interface Label {
  readonly name: string | undefined;
  isUsed: boolean;
}

export interface Block extends Located<'Block'> {
  readonly statements: readonly Statement[];
}

export interface Evaluate extends Located<'Evaluate'> {
  readonly expression: Expression;
}

/**
 * Makes a fresh variable, each time it runs. With no `value`, a late one starts unset and any other
 * starts as null, which is never read unless its type allows it.
 */
export interface Declare extends Located<'Declare'> {
  readonly variable: LocalVariable;
  readonly value: Expression | undefined;
}

/** An `else if` ladder. */
export interface If extends Located<'If'> {
  readonly arms: readonly Arm<Statement>[];
  readonly otherwise: Statement | undefined;
}

/** `while` and `for`: the condition, the body, the updates, and round again. */
export interface Loop extends Located<'Loop'> {
  /** Declared before the loop. Each gets a fresh copy just before the updates, which closures can tell. */
  readonly variables: readonly LocalVariable[];
  readonly condition: Expression | undefined;
  readonly body: Statement;
  readonly updates: readonly Expression[];
  readonly breakLabel: Label;
  readonly continueLabel: Label;
}

export interface DoWhile extends Located<'DoWhile'> {
  readonly body: Statement;
  readonly condition: Expression;
  readonly breakLabel: Label;
  readonly continueLabel: Label;
}

/**
 * Kept whole, so that a native list can be walked by index. The general way is
 * `final it = iterable.iterator; while (it.moveNext()) { final variable = it.current; body }`.
 */
export interface ForIn extends Located<'ForIn'> {
  readonly iterable: Expression;
  /** The class type of `iterable`, which implements `Iterable`. */
  readonly iterableType: InterfaceType;
  /** Fresh in each iteration. The element fits it without a check. */
  readonly variable: LocalVariable;
  readonly body: Statement;
  readonly breakLabel: Label;
  readonly continueLabel: Label;
}

export interface SwitchCase {
  /** Absent on the default, which comes last. */
  readonly condition: Expression | undefined;
  /** Where `continue` goes. */
  readonly label: Label;
  readonly body: Statement;
}

/** Runs the first case whose condition holds, then leaves. The subject is a temporary declared before. */
export interface Switch extends Located<'Switch'> {
  readonly cases: readonly SwitchCase[];
  readonly breakLabel: Label;
}

export interface Labeled extends Located<'Labeled'> {
  readonly body: Statement;
  readonly breakLabel: Label;
}

/** `break` and `continue`, to a label of an enclosing statement of the same function. */
export interface Jump extends Located<'Jump'> {
  readonly target: Label;
}

/**
 * With no value, or by reaching its end, a function returns null. In a generator it has no value.
 * In an `async` function the value is a `FutureOr` of the `valueType`.
 */
export interface Return extends Located<'Return'> {
  readonly value: Expression | undefined;
}

/** `yield value`, or `yield* value`. The value, or each of its elements, fits the function's `valueType`. */
export interface Yield extends Located<'Yield'> {
  readonly isEach: boolean;
  readonly value: Expression;
}

export interface CatchClause {
  /** `Object` for a clause without `on`. */
  readonly tested: Type;
  readonly exception: LocalVariable | undefined;
  readonly stackTrace: LocalVariable | undefined;
  readonly body: Statement;
  readonly span: Span;
}

export interface TryCatch extends Located<'TryCatch'> {
  readonly body: Statement;
  readonly catches: readonly CatchClause[];
}

export interface TryFinally extends Located<'TryFinally'> {
  readonly body: Statement;
  readonly finalizer: Statement;
}

/** Sends on the exception of the innermost enclosing catch clause, which is in the same function. */
export type Rethrow = Located<'Rethrow'>;

/** Runs only when asserts are enabled. */
export interface Assert extends Located<'Assert'> {
  readonly condition: Expression;
  readonly message: Expression | undefined;
}

export type Statement =
  | Block
  | Evaluate
  | Declare
  | If
  | Loop
  | DoWhile
  | ForIn
  | Switch
  | Labeled
  | Jump
  | Return
  | Yield
  | TryCatch
  | TryFinally
  | Rethrow
  | Assert;
