import type { Expression, RelationalOperator } from './expressions.ts';
import type { Identifier, Node } from './node.ts';
import type { NamedType, TypeAnnotation } from './types.ts';

export type Pattern =
  | LogicalPattern
  | RelationalPattern
  | CastPattern
  | NullCheckPattern
  | NullAssertPattern
  | ConstantPattern
  | VariablePattern
  | AssignedVariablePattern
  | WildcardPattern
  | ParenthesizedPattern
  | ListPattern
  | MapPattern
  | RecordPattern
  | ObjectPattern;

/** `pattern when guard`. */
export interface GuardedPattern {
  readonly pattern: Pattern;
  readonly guard: Expression | undefined;
}

/** `a || b || c` or `a && b && c`, with two operands or more. */
export interface LogicalPattern extends Node<'LogicalPattern'> {
  readonly operator: '||' | '&&';
  readonly operands: readonly Pattern[];
}

export interface RelationalPattern extends Node<'RelationalPattern'> {
  readonly operator: RelationalOperator | '==' | '!=';
  readonly operand: Expression;
}

export interface CastPattern extends Node<'CastPattern'> {
  readonly pattern: Pattern;
  readonly type: TypeAnnotation;
}

export interface NullCheckPattern extends Node<'NullCheckPattern'> {
  readonly pattern: Pattern;
}

export interface NullAssertPattern extends Node<'NullAssertPattern'> {
  readonly pattern: Pattern;
}

/** A literal, a named constant or a `const` expression. `const (e)` gives a `Parenthesized`. */
export interface ConstantPattern extends Node<'ConstantPattern'> {
  readonly expression: Expression;
}

/** Declares a variable: `var x`, `final T x`, `T x`, or a bare name in a pattern declaration. */
export interface VariablePattern extends Node<'VariablePattern'> {
  /** Written here, or on the enclosing declaration. */
  readonly isFinal: boolean;
  readonly type: TypeAnnotation | undefined;
  readonly name: Identifier;
}

/** A name in a pattern assignment. */
export interface AssignedVariablePattern extends Node<'AssignedVariablePattern'> {
  readonly name: Identifier;
}

/** `_`, `var _` or `T _`. */
export interface WildcardPattern extends Node<'WildcardPattern'> {
  readonly type: TypeAnnotation | undefined;
}

export interface ParenthesizedPattern extends Node<'ParenthesizedPattern'> {
  readonly pattern: Pattern;
}

export interface ListPattern extends Node<'ListPattern'> {
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  /** At most one is a rest. */
  readonly elements: readonly (Pattern | RestPattern)[];
}

export interface RestPattern extends Node<'RestPattern'> {
  readonly pattern: Pattern | undefined;
}

export interface MapPattern extends Node<'MapPattern'> {
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  readonly entries: readonly MapPatternEntry[];
}

export interface MapPatternEntry extends Node<'MapPatternEntry'> {
  readonly key: Expression;
  readonly value: Pattern;
}

export interface RecordPattern extends Node<'RecordPattern'> {
  readonly fields: readonly PatternField[];
}

export interface ObjectPattern extends Node<'ObjectPattern'> {
  readonly type: NamedType;
  readonly fields: readonly (PatternField & { readonly name: Identifier })[];
}

export interface PatternField extends Node<'PatternField'> {
  /** For `:var x`, the variable's name. Missing in a positional field. */
  readonly name: Identifier | undefined;
  readonly pattern: Pattern;
}
