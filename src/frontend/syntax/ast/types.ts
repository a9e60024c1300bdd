import type { Annotation } from './declarations.ts';
import type { Parameter } from './functions.ts';
import type { Identifier, Node } from './node.ts';

export type TypeAnnotation = NamedType | FunctionType | RecordType;

/** `prefix.Name<Arguments>?`. `void`, `dynamic` and a bare `Function` are named types too. */
export interface NamedType extends Node<'NamedType'> {
  readonly prefix: Identifier | undefined;
  readonly name: Identifier;
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  readonly isNullable: boolean;
}

/** `R Function<T>(A, [B b])?`, and the type of a parameter written as `R f(A a)`. */
export interface FunctionType extends Node<'FunctionType'> {
  readonly returnType: TypeAnnotation | undefined;
  readonly typeParameters: readonly TypeParameter[];
  readonly parameters: readonly FunctionTypeParameter[];
  readonly isNullable: boolean;
}

export interface FunctionTypeParameter extends Node<'FunctionTypeParameter'> {
  readonly annotations: readonly Annotation[];
  readonly position: Parameter['position'];
  readonly isRequired: boolean;
  /** Missing only in the older forms, `void f(x)` and `typedef F(x)`, where it means `dynamic`. */
  readonly type: TypeAnnotation | undefined;
  readonly name: Identifier | undefined;
}

/** `(A, B b, {C c})?`. */
export interface RecordType extends Node<'RecordType'> {
  readonly positional: readonly RecordTypeField[];
  readonly named: readonly (RecordTypeField & { readonly name: Identifier })[];
  readonly isNullable: boolean;
}

export interface RecordTypeField extends Node<'RecordTypeField'> {
  readonly annotations: readonly Annotation[];
  readonly type: TypeAnnotation;
  readonly name: Identifier | undefined;
}

export interface TypeParameter extends Node<'TypeParameter'> {
  readonly annotations: readonly Annotation[];
  readonly name: Identifier;
  readonly bound: TypeAnnotation | undefined;
}

/**
 * `prefix.Class<Arguments>.name`, after `new` or `const` or in a redirecting factory.
 * A bare `a.b` is read as the type `a.b` with no name: if `a` is no import prefix, it is class `a`'s
 * constructor `b`. The name may be `new`.
 */
export interface ConstructorName extends Node<'ConstructorName'> {
  readonly type: NamedType;
  readonly name: Identifier | undefined;
}
