import type { Annotation } from './declarations.ts';
import type { Expression } from './expressions.ts';
import type { Identifier, Node } from './node.ts';
import type { Block } from './statements.ts';
import type { TypeAnnotation, TypeParameter } from './types.ts';

export interface Parameter extends Node<'Parameter'> {
  readonly annotations: readonly Annotation[];
  /** `optional` is inside `[]`, `named` inside `{}`. */
  readonly position: 'positional' | 'optional' | 'named';
  /** True of every `positional` parameter, and of a `named` one marked `required`. */
  readonly isRequired: boolean;
  readonly isCovariant: boolean;
  readonly isFinal: boolean;
  /** `this.x` or `super.x`. The parser allows them in generative constructors only. */
  readonly receiver: 'this' | 'super' | undefined;
  /** For `int f(int x)`, the function type that it spells. */
  readonly type: TypeAnnotation | undefined;
  readonly name: Identifier;
  /** What callers write. It differs from `name` in `{this._x}` alone, where it is `x`. */
  readonly publicName: string;
  readonly defaultValue: Expression | undefined;
}

/** What declared functions, methods and closures have in common. */
export interface FunctionParts {
  readonly typeParameters: readonly TypeParameter[];
  /** Empty for a getter. */
  readonly parameters: readonly Parameter[];
  readonly body: FunctionBody;
}

export type FunctionBody = BlockBody | ExpressionBody | EmptyBody;

export interface BlockBody extends Node<'BlockBody'> {
  /** `async` or `async*`. */
  readonly isAsync: boolean;
  /** `sync*` or `async*`. */
  readonly isGenerator: boolean;
  /** In the core library, parsed on first access. */
  readonly block: Block;
}

export interface ExpressionBody extends Node<'ExpressionBody'> {
  readonly isAsync: boolean;
  /** In the core library, parsed on first access. */
  readonly expression: Expression;
}

/** `;`: the member is abstract or external, or a constructor with nothing to do. */
export type EmptyBody = Node<'EmptyBody'>;
