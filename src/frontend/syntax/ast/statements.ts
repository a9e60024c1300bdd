import type { Annotation, FunctionDeclaration, VariableDeclaration } from './declarations.ts';
import type { Expression } from './expressions.ts';
import type { Identifier, Node } from './node.ts';
import type { GuardedPattern, Pattern } from './patterns.ts';
import type { TypeAnnotation } from './types.ts';

export type Statement =
  | Block
  | EmptyStatement
  | ExpressionStatement
  | VariableDeclaration
  | PatternDeclaration
  | FunctionDeclaration
  | If
  | For
  | While
  | DoWhile
  | Switch
  | Try
  | Labeled
  | Break
  | Continue
  | Return
  | Rethrow
  | Yield
  | Assert;

export interface Block extends Node<'Block'> {
  readonly statements: readonly Statement[];
}

export type EmptyStatement = Node<'EmptyStatement'>;

export interface ExpressionStatement extends Node<'ExpressionStatement'> {
  readonly expression: Expression;
}

/** `var (a, b) = value`. */
export interface PatternDeclaration extends Node<'PatternDeclaration'> {
  readonly annotations: readonly Annotation[];
  readonly pattern: Pattern;
  readonly value: Expression;
}

export interface If extends Node<'If'> {
  /** With a `caseClause`, the value that is matched. */
  readonly condition: Expression;
  readonly caseClause: GuardedPattern | undefined;
  readonly thenStatement: Statement;
  readonly elseStatement: Statement | undefined;
}

export interface For extends Node<'For'> {
  readonly header: ForHeader;
  readonly body: Statement;
}

export type ForHeader = ForLoopHeader | ForInHeader;

export interface ForLoopHeader extends Node<'ForLoopHeader'> {
  readonly initializer: VariableDeclaration | PatternDeclaration | ExpressionStatement | undefined;
  readonly condition: Expression | undefined;
  readonly updates: readonly Expression[];
}

export interface ForInHeader extends Node<'ForInHeader'> {
  /** `await for`. */
  readonly isAwait: boolean;
  /** An `Identifier` names a variable that exists already. */
  readonly variable: ForInVariable | ForInPattern | Identifier;
  readonly iterable: Expression;
}

export interface ForInVariable extends Node<'ForInVariable'> {
  readonly annotations: readonly Annotation[];
  readonly isFinal: boolean;
  readonly type: TypeAnnotation | undefined;
  readonly name: Identifier;
}

export interface ForInPattern extends Node<'ForInPattern'> {
  readonly annotations: readonly Annotation[];
  readonly pattern: Pattern;
}

export interface While extends Node<'While'> {
  readonly condition: Expression;
  readonly body: Statement;
}

export interface DoWhile extends Node<'DoWhile'> {
  readonly body: Statement;
  readonly condition: Expression;
}

export interface Switch extends Node<'Switch'> {
  readonly subject: Expression;
  readonly groups: readonly SwitchGroup[];
}

/** The cases that share one body. Only the last group can have no statements, or a `default`. */
export interface SwitchGroup extends Node<'SwitchGroup'> {
  readonly labels: readonly Identifier[];
  readonly cases: readonly SwitchCase[];
  readonly hasDefault: boolean;
  readonly statements: readonly Statement[];
}

export interface SwitchCase extends Node<'SwitchCase'>, GuardedPattern {}

export interface Try extends Node<'Try'> {
  readonly body: Block;
  readonly catches: readonly CatchClause[];
  readonly finallyBlock: Block | undefined;
}

export interface CatchClause extends Node<'CatchClause'> {
  readonly type: TypeAnnotation | undefined;
  readonly exception: Identifier | undefined;
  readonly stackTrace: Identifier | undefined;
  readonly body: Block;
}

/** `a: b: statement`; the statement is never `Labeled` itself. */
export interface Labeled extends Node<'Labeled'> {
  readonly labels: readonly Identifier[];
  readonly statement: Statement;
}

export interface Break extends Node<'Break'> {
  readonly label: Identifier | undefined;
}

export interface Continue extends Node<'Continue'> {
  readonly label: Identifier | undefined;
}

export interface Return extends Node<'Return'> {
  readonly value: Expression | undefined;
}

export type Rethrow = Node<'Rethrow'>;

/** The parser allows it only in a generator. */
export interface Yield extends Node<'Yield'> {
  /** `yield*`. */
  readonly isEach: boolean;
  readonly value: Expression;
}

/** A statement, or an entry of an initializer list. */
export interface Assert extends Node<'Assert'> {
  readonly condition: Expression;
  readonly message: Expression | undefined;
}
