import type { Type } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type { ConstructorElement, FunctionElement, VariableElement } from '../declarations/elements.ts';
import type { Arguments, Coroutine, Expression } from './expressions.ts';
import type { InteropFacts } from './interop.ts';
import type { Assert, Located, Statement } from './statements.ts';
import type { LocalVariable, Parameter } from './variables.ts';

/** A function, method, accessor or factory. It is generic in its element's type parameters, and its extension's. */
export interface FunctionBody {
  readonly kind: 'FunctionBody';
  /** In source order. Those of an extension's instance member start with its receiver, called `this`. */
  readonly parameters: readonly Parameter[];
  readonly coroutine?: Coroutine | undefined;
  /** Absent if it is abstract or external. */
  readonly body: Statement | undefined;
}

export interface FieldInitializer extends Located<'FieldInitializer'> {
  readonly field: VariableElement;
  readonly value: Expression;
}

/** The arguments of `super(...)` or `this(...)`. The type arguments are those of the target's class. */
export interface ConstructorCall extends Arguments {
  readonly target: ConstructorElement;
  readonly span: Span;
}

/**
 * Unless it redirects, it starts with the initializers of its class's field declarations, which
 * are not repeated here. Those of late fields wait for a read.
 */
export interface GenerativeConstructor {
  readonly kind: 'GenerativeConstructor';
  readonly parameters: readonly Parameter[];
  /** Those made for `this.x` parameters, then the written ones. */
  readonly initializers: readonly (FieldInitializer | Assert)[];
  /** Explicit, with `super.x` parameters passed on. Absent where there is no superclass. */
  readonly next: ConstructorCall | undefined;
  /** Whether `next` is of the same class. */
  readonly redirects: boolean;
  /** In an extension type: the `this` of the body. */
  readonly receiver: LocalVariable | undefined;
  /** It sees the same parameter variables as the initializers, whose closures may have captured them. */
  readonly body: Statement | undefined;
}

/** `factory C(...) = D<T>.name`. Callers' arguments pass on as they are: the defaults are the target's. */
export interface RedirectingFactory {
  readonly kind: 'RedirectingFactory';
  readonly target: ConstructorElement;
  readonly typeArguments: readonly Type[];
}

export type ConstructorBody = GenerativeConstructor | RedirectingFactory | FunctionBody;

/** Checks each declaration when it is first asked for, and keeps the tree. A mixin's copy gives its origin's. */
export interface CheckedBodies {
  readonly interop: InteropFacts;
  functionBody(element: FunctionElement): FunctionBody;
  constructorBody(element: ConstructorElement): ConstructorBody;
  /**
   * Of a field or a static or top-level variable, converted to its type; absent if none is written.
   * That of a `const` variable is a `Constant`, or `Invalid`.
   */
  initializer(element: VariableElement): Expression | undefined;
}
