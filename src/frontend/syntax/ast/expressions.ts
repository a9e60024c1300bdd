import type { Span } from '../../../support/source.ts';
import type { FunctionParts } from './functions.ts';
import type { Identifier, Node } from './node.ts';
import type { GuardedPattern, Pattern } from './patterns.ts';
import type { ForHeader } from './statements.ts';
import type { ConstructorName, TypeAnnotation } from './types.ts';

export type Expression =
  | Identifier
  | NullLiteral
  | BooleanLiteral
  | IntegerLiteral
  | DoubleLiteral
  | StringLiteral
  | StringInterpolation
  | SymbolLiteral
  | ListLiteral
  | SetOrMapLiteral
  | RecordLiteral
  | FunctionExpression
  | This
  | Super
  | Parenthesized
  | PropertyAccess
  | Index
  | Call
  | Instantiation
  | NullAssert
  | InstanceCreation
  | DotShorthand
  | Cascade
  | CascadeReceiver
  | Await
  | Unary
  | Update
  | Binary
  | Is
  | As
  | Conditional
  | Assignment
  | PatternAssignment
  | SwitchExpression
  | Throw;

export type NullLiteral = Node<'NullLiteral'>;

export interface BooleanLiteral extends Node<'BooleanLiteral'> {
  readonly value: boolean;
}

/** Never negative: `-1` is a `Unary`. Whether the value fits depends on its type, so the checker decides. */
export interface IntegerLiteral extends Node<'IntegerLiteral'> {
  /** The nearest double. */
  readonly value: number;
  /** The value as written, where it is above `Number.MAX_SAFE_INTEGER`. */
  readonly exactValue: bigint | undefined;
  readonly isHex: boolean;
}

export interface DoubleLiteral extends Node<'DoubleLiteral'> {
  readonly value: number;
}

/** One or more adjacent strings with no interpolation, escapes decoded. */
export interface StringLiteral extends Node<'StringLiteral'> {
  readonly value: string;
}

/** One or more adjacent strings with some interpolation. Text parts are never empty, nor neighbours. */
export interface StringInterpolation extends Node<'StringInterpolation'> {
  readonly parts: readonly (string | Expression)[];
}

/** `#a.b`, `#+`, `#[]=`. */
export interface SymbolLiteral extends Node<'SymbolLiteral'> {
  readonly name: string;
}

export interface ListLiteral extends Node<'ListLiteral'> {
  readonly isConst: boolean;
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  readonly elements: readonly CollectionElement[];
}

export interface SetOrMapLiteral extends Node<'SetOrMapLiteral'> {
  readonly isConst: boolean;
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  readonly elements: readonly CollectionElement[];
}

export type CollectionElement =
  Expression | MapEntry | NullAwareElement | SpreadElement | IfElement | ForElement;

/** `key: value`, either side of which may start with `?`. */
export interface MapEntry extends Node<'MapEntry'> {
  readonly key: Expression;
  readonly value: Expression;
  readonly isKeyNullAware: boolean;
  readonly isValueNullAware: boolean;
}

/** `?expression`. */
export interface NullAwareElement extends Node<'NullAwareElement'> {
  readonly expression: Expression;
}

export interface SpreadElement extends Node<'SpreadElement'> {
  readonly expression: Expression;
  readonly isNullAware: boolean;
}

export interface IfElement extends Node<'IfElement'> {
  /** With a `caseClause`, the value that is matched. */
  readonly condition: Expression;
  readonly caseClause: GuardedPattern | undefined;
  readonly thenElement: CollectionElement;
  readonly elseElement: CollectionElement | undefined;
}

export interface ForElement extends Node<'ForElement'> {
  readonly header: ForHeader;
  readonly body: CollectionElement;
}

export interface RecordLiteral extends Node<'RecordLiteral'> {
  readonly isConst: boolean;
  readonly fields: readonly Argument[];
}

export interface FunctionExpression extends Node<'FunctionExpression'>, FunctionParts {}

export type This = Node<'This'>;

/**
 * The parser allows it only as the target of `.`, `[]` or a call, as the operand of `-` or `~`, and on the
 * left of a binary operator that a class can declare (or `!=`).
 */
export type Super = Node<'Super'>;

export interface Parenthesized extends Node<'Parenthesized'> {
  readonly expression: Expression;
}

/** `target.name` or `target?.name`. The name may be `new`. */
export interface PropertyAccess extends Node<'PropertyAccess'> {
  readonly target: Expression;
  readonly name: Identifier;
  readonly isNullAware: boolean;
}

export interface Index extends Node<'Index'> {
  readonly target: Expression;
  readonly index: Expression;
  readonly isNullAware: boolean;
}

/**
 * Every `callee<T>(arguments)`. A method call has a `PropertyAccess` for its callee, and so has
 * `List<int>.filled(...)`, whose target is an `Instantiation`.
 */
export interface Call extends Node<'Call'> {
  readonly callee: Expression;
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  readonly arguments: ArgumentList;
}

export interface ArgumentList extends Node<'ArgumentList'> {
  /** In source order: named ones may come anywhere. */
  readonly items: readonly Argument[];
}

export interface Argument extends Node<'Argument'> {
  readonly name: Identifier | undefined;
  readonly value: Expression;
}

/** `target<T>` with no arguments after it: a generic function, or a type. */
export interface Instantiation extends Node<'Instantiation'> {
  readonly target: Expression;
  readonly typeArguments: readonly TypeAnnotation[];
}

/** `operand!`. */
export interface NullAssert extends Node<'NullAssert'> {
  readonly operand: Expression;
}

/** `new C()` or `const C()`. With neither word, it is a `Call`. */
export interface InstanceCreation extends Node<'InstanceCreation'> {
  readonly isConst: boolean;
  readonly constructorName: ConstructorName;
  readonly arguments: ArgumentList;
}

/** `.name` or `.new`, at the head of a selector chain. With `const`, it is the callee of a `Call`. */
export interface DotShorthand extends Node<'DotShorthand'> {
  readonly isConst: boolean;
  readonly name: Identifier;
}

/** `target..a()..b = c`. Each section has a `CascadeReceiver` as its leftmost part. */
export interface Cascade extends Node<'Cascade'> {
  readonly target: Expression;
  /** The first section starts with `?..`. */
  readonly isNullAware: boolean;
  readonly sections: readonly Expression[];
}

/** The target of the nearest enclosing cascade; its span is the `..`. */
export type CascadeReceiver = Node<'CascadeReceiver'>;

/** The parser allows it only in an asynchronous function. */
export interface Await extends Node<'Await'> {
  readonly operand: Expression;
}

export interface Unary extends Node<'Unary'> {
  readonly operator: '-' | '!' | '~';
  readonly operand: Expression;
}

export type AssignableExpression = Identifier | PropertyAccess | Index;

/** `++x`, `x--` and the like. */
export interface Update extends Node<'Update'> {
  readonly operator: '++' | '--';
  readonly isPrefix: boolean;
  readonly target: AssignableExpression;
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '~/' | '%' | '&' | '|' | '^' | '<<' | '>>' | '>>>';
export type RelationalOperator = '<' | '<=' | '>' | '>=';
export type BinaryOperator = ArithmeticOperator | RelationalOperator | '==' | '!=' | '&&' | '||' | '??';

export interface Binary extends Node<'Binary'> {
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Is extends Node<'Is'> {
  readonly operand: Expression;
  readonly isNegated: boolean;
  readonly type: TypeAnnotation;
}

export interface As extends Node<'As'> {
  readonly operand: Expression;
  readonly type: TypeAnnotation;
}

export interface Conditional extends Node<'Conditional'> {
  readonly condition: Expression;
  readonly thenExpression: Expression;
  readonly elseExpression: Expression;
}

export interface Assignment extends Node<'Assignment'> {
  /** What stands before the `=`: `+` for `+=`, nothing for a plain assignment. */
  readonly operator: ArithmeticOperator | '??' | undefined;
  readonly operatorSpan: Span;
  readonly target: AssignableExpression;
  readonly value: Expression;
}

/** `(a, b) = value`. */
export interface PatternAssignment extends Node<'PatternAssignment'> {
  readonly pattern: Pattern;
  readonly value: Expression;
}

export interface SwitchExpression extends Node<'SwitchExpression'> {
  readonly subject: Expression;
  readonly cases: readonly SwitchExpressionCase[];
}

export interface SwitchExpressionCase extends Node<'SwitchExpressionCase'>, GuardedPattern {
  readonly body: Expression;
}

export interface Throw extends Node<'Throw'> {
  readonly value: Expression;
}
