import type { ClassDef, Field, TypeVariable } from '../../ir/types/declarations.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { InterfaceType, SignatureType, Type } from '../../ir/types/type.ts';
import type { SourceFile, Span } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type {
  Access,
  ClassElement,
  Covariance,
  ExtensionCandidate,
  ExtensionElement,
  FunctionElement,
  Library,
  MemberElement,
  MemberSignature,
  TopLevelElement,
  TypedefElement,
  TypeParameterElement,
  UnusableElement,
  VariableElement,
} from './elements.ts';
import type { ReadingOptions } from './libraries/reading.ts';
import type { LibrarySources } from './libraries/sources.ts';
import type { TypeScope } from './scope.ts';

export interface DeclarationsInput extends ReadingOptions {
  /** Absent when only the platform is wanted. */
  readonly file: SourceFile | undefined;
  readonly library: LibrarySources;
  readonly types: TypeStore;
  readonly environment?: ReadonlyMap<string, string> | undefined;
  /**
   * The type of a variable with an initializer and no `declaredType`. It is asked once, and never
   * during loading. A cycle is reported, and the inner read of the type gives the error type.
   */
  inferInitializer(variable: VariableElement): Type;
}

export interface DeclaredTypeParameters {
  readonly variables: readonly TypeVariable[];
  readonly elements: readonly TypeParameterElement[];
  /** The given scope, with these in sight. */
  readonly scope: TypeScope;
}

/** A program's declarations, and the questions that checking and lowering ask about them. */
export interface Declarations {
  readonly types: TypeStore;
  /** Stands for a type after an error. It is a subtype and a supertype of everything. */
  readonly errorType: Type;
  /** The library of the input file. */
  readonly entry: Library | undefined;
  /** The `main` that `entry` declares or exports. */
  readonly main: FunctionElement | undefined;
  /** What `fromEnvironment` reads. */
  readonly environment: ReadonlyMap<string, string>;
  /** Each after those that it imports, but for cycles. */
  readonly userLibraries: readonly Library[];
  /** Asking one for its `units` or `elements` parses all of it. */
  readonly platformLibraries: readonly Library[];

  /**
   * Becomes the declarations of the program as it is now, and gives the libraries that it had to load for that. The
   * module that was lowered last is unusable afterwards. `unreadable` follows a syntax error, or a directive that leads
   * nowhere, and another reload may follow it. `renamed` says that a kept declaration would have another name in the IR now.
   */
  reload(
    file: SourceFile,
    options: ReadingOptions,
    isCurrent: (file: SourceFile) => boolean,
  ): readonly Library[] | 'unreadable' | 'renamed';
  /** For lowering. A reload takes the field away again. */
  addField(cls: ClassDef, name: string, type: Type, isMutable: boolean): Field;

  /**
   * Reports every mistake in a library outside its expressions and statements. That includes which
   * fields each constructor initializes, and optional parameters that lack a default.
   */
  validate(library: Library): void;
  /** Reports what `validate` leaves out in a skimmed library: the wrong overrides that an instance of this class would have. */
  validateInstantiated(cls: ClassDef): void;

  classOf(def: ClassDef): ClassElement;
  /** A declaration of the platform, private or not, whatever the user's code hides. */
  platformElement(name: string): TopLevelElement | undefined;
  /** The same, for a class that must exist. */
  platformClass(name: string): ClassElement;
  platformFile(path: string): SourceFile;
  /** The platform's top-level names that the user's code declares too. In the IR, the platform's then end in `@core`. */
  displacedNames(): ReadonlySet<string>;

  /** Resolves a written type and checks that it is well-bounded. A raw type is instantiated to bounds. */
  resolveType(annotation: ast.TypeAnnotation, scope: TypeScope): Type;
  /** For local functions and closures: makes the variables, and resolves and checks their bounds. */
  declareTypeParameters(parameters: readonly ast.TypeParameter[], scope: TypeScope): DeclaredTypeParameters;
  /** For local functions and closures: reports repeated names, and named parameters that are private. */
  checkParameterNames(parameters: readonly ast.Parameter[], version: LanguageVersion): void;
  /**
   * `element<typeArguments>`, or its instantiation to bounds. It reports a wrong count or a broken
   * bound at `span`. A type that is constructed must be `regular`; elsewhere it may be super-bounded.
   */
  applyType(
    element: ClassElement | TypedefElement,
    typeArguments: readonly Type[] | undefined,
    span: Span,
    boundedness: 'regular' | 'well',
  ): Type;
  /** The arguments that stand in where none are written or can be inferred. */
  instantiateToBounds(variables: readonly TypeVariable[]): Type[];

  /** `type` as it is at run time: with its representation type in place of each extension type. */
  reified(type: SignatureType): SignatureType;
  reified(type: Type): Type;
  /** Whether it is a subtype at run time. */
  isReifiedSubtype(sub: Type, sup: Type): boolean;
  /** Reifies the supertypes and the bounds of all classes, in place. Nothing can be checked afterwards. */
  reifyClasses(): void;

  /** The member of a class's interface, with `type`'s arguments put in. `name` is a `selectorName`. */
  lookupMember(type: InterfaceType, name: string, access: Access): MemberSignature | undefined;
  /** The member that runs on an instance of exactly `type`. For `super.x`, pass the superclass's type. */
  lookupConcrete(type: InterfaceType, name: string, access: Access): MemberSignature | undefined;
  /** What `super.name` means inside `cls`: the superclass's concrete member, or in a mixin that of its `on` types. */
  lookupSuper(cls: ClassElement, name: string, access: Access): MemberSignature | undefined;
  /** A static member that `container` itself declares. `name` is a `selectorName`. */
  lookupStatic(
    container: ClassElement | ExtensionElement,
    name: string,
    access: Access,
  ): MemberElement | undefined;
  /**
   * The extensions in sight of `library` that have an instance member called `name`, as it is written there.
   * For `[]` and `[]=` alike, `read` is the operator `[]` and `write` is `[]=`.
   */
  extensionCandidates(library: Library, name: string): readonly ExtensionCandidate[];
  /** The classes, mixins and enums that name a sealed class among their supertypes, in source order. */
  directSubtypesOf(sealed: ClassElement): readonly ClassElement[];
  /** Every instance member that `cls` or a supertype declares. */
  instanceMembers(cls: ClassElement): readonly MemberElement[];
  /** Of the method (`read`) or setter (`write`) called `name`, over `cls` and all its supertypes. */
  covarianceOf(cls: ClassElement, name: string, access: Access): Covariance;

  /** Says why a name that was found cannot be used. */
  reportUnusable(element: UnusableElement, span: Span): void;
  /**
   * Call it when `cls` has no member, static member or constructor of this name, before saying so.
   * It gives true if no more need be said: it has reported a member that Dart has and Reifold lacks, or
   * a supertype of `cls` is in error.
   */
  reportMissingMember(cls: ClassElement, name: string, where: 'instance' | 'static', span: Span): boolean;
}
