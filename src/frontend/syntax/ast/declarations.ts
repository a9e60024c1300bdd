import type { SourceFile } from '../../../support/source.ts';
import type { LanguageVersion } from '../language-version.ts';
import type { ArgumentList, Expression, StringLiteral } from './expressions.ts';
import type { FunctionBody, FunctionParts, Parameter } from './functions.ts';
import type { Identifier, Node } from './node.ts';
import type { Assert } from './statements.ts';
import type { ConstructorName, NamedType, TypeAnnotation, TypeParameter } from './types.ts';

export interface CompilationUnit extends Node<'CompilationUnit'> {
  readonly file: SourceFile;
  readonly version: LanguageVersion;
  readonly directives: readonly Directive[];
  readonly declarations: readonly Declaration[];
}

/** `@name`, `@a.b.c` or `@C<T>.name(arguments)`, as the expression that it spells. */
export interface Annotation extends Node<'Annotation'> {
  /** An `Identifier`, a `PropertyAccess` or a `Call`, to be checked in a constant context. */
  readonly expression: Expression;
}

interface Annotated<Kind extends string> extends Node<Kind> {
  /** They lie before the node's span. */
  readonly annotations: readonly Annotation[];
}

export type Directive =
  LibraryDirective | ImportDirective | ExportDirective | PartDirective | PartOfDirective;

export interface LibraryDirective extends Annotated<'LibraryDirective'> {
  /** With its dots: `a.b`. */
  readonly name: string | undefined;
}

/** `if (name == 'value') 'uri'`. The first one that holds takes the place of its directive's own URI. */
export interface Configuration extends Node<'Configuration'> {
  /** With its dots: `dart.library.io`. */
  readonly name: string;
  /** `true` where none is written. */
  readonly value: string;
  readonly uri: StringLiteral;
}

export interface ImportDirective extends Annotated<'ImportDirective'> {
  readonly uri: StringLiteral;
  readonly configurations: readonly Configuration[];
  /** A deferred import has a prefix. */
  readonly isDeferred: boolean;
  readonly prefix: Identifier | undefined;
  readonly combinators: readonly Combinator[];
}

export interface ExportDirective extends Annotated<'ExportDirective'> {
  readonly uri: StringLiteral;
  readonly configurations: readonly Configuration[];
  readonly combinators: readonly Combinator[];
}

export interface Combinator extends Node<'Show' | 'Hide'> {
  readonly names: readonly Identifier[];
}

export interface PartDirective extends Annotated<'PartDirective'> {
  readonly uri: StringLiteral;
}

/** It has either a `uri` or a `libraryName`. */
export interface PartOfDirective extends Annotated<'PartOfDirective'> {
  readonly uri: StringLiteral | undefined;
  readonly libraryName: string | undefined;
}

export type Declaration =
  | ClassDeclaration
  | MixinDeclaration
  | EnumDeclaration
  | ExtensionDeclaration
  | ExtensionTypeDeclaration
  | TypedefDeclaration
  | FunctionDeclaration
  | VariableDeclaration;

export type Member = FunctionDeclaration | VariableDeclaration | ConstructorDeclaration;

interface MemberContainer<Kind extends string> extends Annotated<Kind> {
  readonly typeParameters: readonly TypeParameter[];
  /** In the core library, parsed on first access. */
  readonly members: readonly Member[];
}

export interface ClassDeclaration extends MemberContainer<'ClassDeclaration'> {
  readonly name: Identifier;
  /** The word `abstract`; a sealed class is abstract without it. */
  readonly isAbstract: boolean;
  readonly modifier: 'sealed' | 'final' | 'base' | 'interface' | undefined;
  readonly isMixinClass: boolean;
  /** `class A = B with M;`, which has no members. */
  readonly isMixinApplication: boolean;
  readonly superclass: NamedType | undefined;
  readonly mixins: readonly NamedType[];
  readonly interfaces: readonly NamedType[];
}

export interface MixinDeclaration extends MemberContainer<'MixinDeclaration'> {
  readonly name: Identifier;
  readonly isBase: boolean;
  readonly onTypes: readonly NamedType[];
  readonly interfaces: readonly NamedType[];
}

export interface EnumDeclaration extends MemberContainer<'EnumDeclaration'> {
  readonly name: Identifier;
  readonly mixins: readonly NamedType[];
  readonly interfaces: readonly NamedType[];
  readonly values: readonly EnumValue[];
}

/** `name<T>.constructorName(arguments)`. */
export interface EnumValue extends Annotated<'EnumValue'> {
  readonly name: Identifier;
  readonly typeArguments: readonly TypeAnnotation[] | undefined;
  readonly constructorName: Identifier | undefined;
  readonly arguments: ArgumentList | undefined;
}

export interface ExtensionDeclaration extends MemberContainer<'ExtensionDeclaration'> {
  readonly name: Identifier | undefined;
  readonly onType: TypeAnnotation;
}

/** The header `E.name(int id)` declares the field `final int id` and the constructor `E.name(this.id)`. */
export interface ExtensionTypeDeclaration extends MemberContainer<'ExtensionTypeDeclaration'> {
  readonly name: Identifier;
  /** Neither of these two is among the `members`. */
  readonly representation: VariableDeclaration & { readonly type: TypeAnnotation };
  readonly primaryConstructor: ConstructorDeclaration;
  readonly interfaces: readonly NamedType[];
}

/** `typedef F<T> = type;`. The older `typedef R F<T>(A a);` gives the same node. */
export interface TypedefDeclaration extends Annotated<'TypedefDeclaration'> {
  readonly name: Identifier;
  readonly typeParameters: readonly TypeParameter[];
  readonly type: TypeAnnotation;
}

/** A top-level or local function, or a method. The parser has checked the parameter counts of its form. */
export interface FunctionDeclaration extends Annotated<'FunctionDeclaration'>, FunctionParts {
  readonly form: 'function' | 'getter' | 'setter' | 'operator';
  readonly isStatic: boolean;
  readonly isExternal: boolean;
  readonly returnType: TypeAnnotation | undefined;
  /** A setter's has no `=`. An operator's is its symbol (`+`, `[]=`), or `unary-`. */
  readonly name: Identifier;
}

/** Top-level or local variables, or fields. The parser has checked that each `const` has an initializer. */
export interface VariableDeclaration extends Annotated<'VariableDeclaration'> {
  readonly isStatic: boolean;
  readonly isAbstract: boolean;
  readonly isExternal: boolean;
  readonly isCovariant: boolean;
  readonly isLate: boolean;
  /** The word `final`; a constant is final without it. */
  readonly isFinal: boolean;
  readonly isConst: boolean;
  readonly type: TypeAnnotation | undefined;
  readonly variables: readonly VariableDeclarator[];
}

export interface VariableDeclarator extends Node<'VariableDeclarator'> {
  readonly name: Identifier;
  readonly initializer: Expression | undefined;
}

export interface ConstructorDeclaration extends Annotated<'ConstructorDeclaration'> {
  readonly isConst: boolean;
  readonly isFactory: boolean;
  readonly isExternal: boolean;
  readonly className: Identifier;
  /** Missing for `C()` and for `C.new()`. */
  readonly name: Identifier | undefined;
  readonly parameters: readonly Parameter[];
  /** The parser has checked that a `super` call comes last, and that a `this` call stands alone. */
  readonly initializers: readonly ConstructorInitializer[];
  /** `factory C() = D;`. */
  readonly redirectsTo: ConstructorName | undefined;
  readonly body: FunctionBody;
}

export type ConstructorInitializer = FieldInitializer | SuperInitializer | RedirectingInitializer | Assert;

export interface FieldInitializer extends Node<'FieldInitializer'> {
  readonly name: Identifier;
  readonly value: Expression;
}

export interface SuperInitializer extends Node<'SuperInitializer'> {
  /** Missing for `super()` and for `super.new()`. */
  readonly name: Identifier | undefined;
  readonly arguments: ArgumentList;
}

export interface RedirectingInitializer extends Node<'RedirectingInitializer'> {
  /** Missing for `this()` and for `this.new()`. */
  readonly name: Identifier | undefined;
  readonly arguments: ArgumentList;
}
