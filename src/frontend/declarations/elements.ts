/**
 * What a program declares, with its types resolved. Elements are compared by identity. Most of their
 * properties are worked out on first access, so the parts of the platform that a program never
 * mentions cost nothing.
 */

import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { InterfaceType, SignatureType, Type } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type { Namespace, Scope, Sides } from './scope.ts';

export interface Library {
  /** A `dart:`, `package:` or `file:` URI. */
  readonly uri: string;
  readonly isPlatform: boolean;
  /** Of another package than the entry's, whose bodies and initializers are checked only if they are reached. */
  readonly isSkimmed: boolean;
  /** What follows the `@` in the key of a private name. The platform's libraries share `core`. */
  readonly privateKey: string;
  readonly version: LanguageVersion;
  readonly units: readonly ast.CompilationUnit[];
  /** In source order, over all its parts. Anonymous mixin applications are not among them. */
  readonly elements: readonly TopLevelElement[];
  /** Its own declarations, then its imports. */
  readonly scope: Scope;
  /** What an import of it brings into sight. */
  readonly exports: Namespace;
}

interface Declared<Kind extends string> {
  readonly kind: Kind;
  /** As written. A setter's has no `=`; an operator's is its symbol, or `unary-`. */
  readonly name: string;
  /** Of the name. */
  readonly span: Span;
  readonly library: Library;
}

interface Compiled {
  /** Unique in the program: `main`, `Foo`, `Foo.make`, `Foo.size=`, `Foo.new`, `Error@core.toString`. */
  readonly irName: string;
}

/** `@pragma('name')` or `@pragma('name', 'option')`. */
export interface Pragma {
  readonly name: string;
  readonly option: string | undefined;
}

interface Generic {
  readonly typeParameters: readonly TypeVariable[];
  /** Whether its raw name may stand in a bound: no bound of its own leads back to its parameters. */
  readonly hasSimpleBounds: boolean;
  /** For resolving a raw type, which cannot wait for the bounds. False if they wait for that type. */
  resolveBounds(): boolean;
}

/** What a class shares with an extension. */
interface MemberContainer {
  /** Its fields, accessors and methods, static ones too, in source order. */
  readonly members: readonly MemberElement[];
  /** The same members, by selector name. */
  readonly declared: ReadonlyMap<string, Sides<MemberElement>>;
  /** Its own members, then its type parameters, then the library. Inherited members are not in it. */
  readonly scope: Scope;
  /** The same for static members, where the type parameters are out of reach. */
  readonly staticScope: Scope;
}

export type ClassSyntax =
  ast.ClassDeclaration | ast.MixinDeclaration | ast.EnumDeclaration | ast.ExtensionTypeDeclaration;

/**
 * A class, a mixin, an enum, an extension type or a mixin application. `class C extends S with M, N {}` is three of them:
 * `C` extends the anonymous `C&N`, which extends the anonymous `C&M`, which extends `S`.
 */
export interface ClassElement extends Declared<'class'>, Compiled, Generic, MemberContainer {
  /** For an anonymous application, the declaration whose `with` clause it comes from. */
  readonly ast: ClassSyntax;
  readonly form: 'class' | 'mixin' | 'enum' | 'extension type';
  readonly modifier: ast.ClassDeclaration['modifier'];
  /** An application that no program can name. It is abstract, and never the static type of an expression. */
  readonly isAnonymous: boolean;
  /**
   * Set on an application: the mixin, in terms of this class's type parameters. The class implements it,
   * its members are copies of the mixin's instance members, and its constructors forward to the superclass's.
   */
  readonly mixin: InterfaceType | undefined;
  /** A mixin's `on` types, or else `Object`; empty for any other. `def` has them among its interfaces. */
  readonly onTypes: readonly InterfaceType[];
  /** An enum's values. They are static constants among its `members`, as `values` is. */
  readonly enumValues: readonly VariableElement[];
  /** The one field of an extension type, which reads as the value itself. */
  readonly representation: VariableElement | undefined;
  /** With its bounds and supertypes in place. Its fields are left for lowering to add. */
  readonly def: ClassDef;
  readonly thisType: InterfaceType;
  /** Absent on `Object`, and on an extension type. */
  readonly superclass: ClassElement | undefined;
  /** True of a mixin and of a sealed class too. */
  readonly isAbstract: boolean;
  /** The instance fields that have storage, in source order. */
  readonly fields: readonly VariableElement[];
  /** By name, the unnamed one under `new`. It includes the default constructor, if there is one. */
  readonly constructors: ReadonlyMap<string, ConstructorElement>;
}

/** An unnamed extension has the `name` `<unnamed>`, and is in no scope. */
export interface ExtensionElement extends Declared<'extension'>, Compiled, MemberContainer {
  readonly ast: ast.ExtensionDeclaration;
  readonly typeParameters: readonly TypeVariable[];
  /** In terms of `typeParameters`. */
  readonly onType: Type;
}

export interface TypedefElement extends Declared<'typedef'>, Compiled, Generic {
  readonly ast: ast.TypedefDeclaration;
  /** In terms of `typeParameters`. */
  readonly aliased: Type;
  /** Its type parameters, then the library. */
  readonly scope: Scope;
}

interface Member extends Compiled {
  /** Absent at the top level, and in an extension or an extension type. */
  readonly owner: ClassElement | undefined;
  /** The extension or extension type that declares it. An instance member is a static function of that one's type arguments and receiver. */
  readonly extension: ExtensionElement | ClassElement | undefined;
  /** True at the top level too. */
  readonly isStatic: boolean;
  readonly isAbstract: boolean;
  readonly isExternal: boolean;
  /** The name in a selector: a private one carries its library after an `@`. It never ends in a setter's `=`. */
  readonly selectorName: string;
  /** A private final field, or a private abstract getter, that flow analysis may promote. */
  readonly isPromotable: boolean;
  readonly pragmas: readonly Pragma[];
}

/** A top-level function, a method, an operator or an accessor. */
export interface FunctionElement extends Declared<'function' | 'getter' | 'setter'>, Member {
  readonly ast: ast.FunctionDeclaration;
  /**
   * In a mixin application, the mixin's member that this copies, whose checked body it runs. The copy has
   * type parameters of its own, and its types are in terms of those and of the application's.
   */
  readonly origin: FunctionElement | undefined;
  /**
   * Set on a member that a concrete class gets for want of an implementation, which `lookupConcrete` alone
   * finds. It has no body: it calls `noSuchMethod`, or throws if its name is private to another library.
   */
  readonly forwarder: 'noSuchMethod' | 'throw' | undefined;
  readonly typeParameters: readonly TypeVariable[];
  /** In source order. */
  readonly parameters: readonly ParameterElement[];
  /** Written, or inferred from what it overrides, or else `dynamic` (`void` for a setter and `[]=`). */
  readonly returnType: Type;
  /** A getter's takes nothing, and a setter's its value. */
  readonly type: SignatureType;
  /** For its body and its defaults: its type parameters, then what encloses it. Parameters are not in it. */
  readonly scope: Scope;
}

/** A field, or a static or top-level variable. It serves as its own getter and setter. */
export interface VariableElement extends Declared<'variable'>, Member {
  readonly ast: ast.VariableDeclaration;
  /** In a mixin application, the mixin's field that this copies, whose checked initializer it runs. */
  readonly origin: VariableElement | undefined;
  /** Set on a value of an enum. Its initializer is the one place that may call a generative constructor. */
  readonly enumIndex: number | undefined;
  readonly initializer: ast.Expression | undefined;
  /** True of a constant too. */
  readonly isFinal: boolean;
  readonly isConst: boolean;
  readonly isLate: boolean;
  /** It is not final, or it is `late final` with no initializer. */
  readonly hasSetter: boolean;
  /** Written, or inferred from what it overrides. If absent, the initializer decides. */
  readonly declaredType: Type | undefined;
  /** `declaredType`, or else what `inferInitializer` says, or else `dynamic`. */
  readonly type: Type;
  /** For its initializer. */
  readonly scope: Scope;
}

export interface ConstructorElement extends Declared<'constructor'>, Compiled {
  /** Absent for a default constructor, and for an application's, whose parameters are all `super.x`. */
  readonly ast: ast.ConstructorDeclaration | undefined;
  readonly owner: ClassElement;
  readonly isConst: boolean;
  readonly isFactory: boolean;
  readonly isExternal: boolean;
  /** In source order. */
  readonly parameters: readonly ParameterElement[];
  /** Not generic: it mentions the class's type parameters, and gives the class's `thisType`. */
  readonly type: SignatureType;
  /** The target of `: this(...)`, or of a factory's `= D.name`. Absent after an error, so never cyclic. */
  readonly redirectTarget: ConstructorElement | undefined;
  /** What `super(...)` calls, written or not. Absent in `Object`, an enum, a redirection, a factory, or after an error. */
  readonly superTarget: ConstructorElement | undefined;
  readonly pragmas: readonly Pragma[];
  /** That of its class. Parameters are not in it. */
  readonly scope: Scope;
}

export interface ParameterElement {
  readonly ast: ast.Parameter;
  /** What callers write; the variable is called `ast.name`. */
  readonly name: string;
  readonly span: Span;
  readonly isNamed: boolean;
  readonly isRequired: boolean;
  readonly type: Type;
  /** The field that `this.x` initializes. */
  readonly field: VariableElement | undefined;
  /** The parameter of the super constructor that `super.x` is passed to. */
  readonly superParameter: ParameterElement | undefined;
  /**
   * As written. An optional `super.x` without one takes the default of `superParameter`, if that
   * value is of this parameter's type.
   */
  readonly defaultValue: ast.Expression | undefined;
}

export interface TypeParameterElement extends Declared<'typeParameter'> {
  readonly variable: TypeVariable;
  /** It belongs to a class, and is seen from a static member: any use is an error. */
  readonly isOutOfReach: boolean;
}

/** `dynamic` and `Never`. */
export interface BuiltInTypeElement {
  readonly kind: 'builtInType';
  readonly name: string;
  readonly type: Type;
}

/** The `p` of `import ... as p`. */
export interface PrefixElement extends Declared<'prefix'> {
  /** Its names can be used only in expressions that are not constant, once `p.loadLibrary()` has completed. */
  readonly isDeferred: boolean;
  /** The names that may follow `p.`. */
  readonly scope: Scope;
}

/** A name that Dart has and Reifold lacks, or that two imports both give. Pass each use to `reportUnusable`. */
export interface UnusableElement {
  readonly kind: 'unusable';
  readonly name: string;
  readonly reason: 'unsupported' | 'ambiguous';
}

export type MemberElement = FunctionElement | VariableElement;
export type TopLevelElement = ClassElement | TypedefElement | ExtensionElement | MemberElement;
export type TypeElement = ClassElement | TypedefElement | TypeParameterElement | BuiltInTypeElement;

/** All that a name in a `Scope` can stand for. */
export type Element = TypeElement | ExtensionElement | MemberElement | PrefixElement | UnusableElement;

/** `read` finds a method, a getter or a field; `write` finds a setter or a field that has one. */
export type Access = 'read' | 'write';

/** An instance member as some class type sees it. */
export interface MemberSignature {
  /** Where several inherited declarations combine, the most specific one. */
  readonly element: MemberElement;
  /** A method's function type, or the type of the value that is read or written. */
  readonly type: Type;
}

/** An extension that has a member of some name. Either side may be absent, and it applies all the same. */
export interface ExtensionCandidate extends Sides<FunctionElement> {
  readonly extension: ExtensionElement;
}

/** A positional parameter's index, or a named parameter's name. A setter's value is 0. */
export type ParameterKey = number | string;

/** What a call through a wider static type may get wrong, so that the callee must check it. */
export interface Covariance {
  /** Marked `covariant`, here or in a supertype. */
  readonly byDeclaration: ReadonlySet<ParameterKey>;
  /** Their type has a covariant occurrence of a class's type parameter, here or in a supertype. */
  readonly byClass: ReadonlySet<ParameterKey>;
  /** The indices of the type parameters whose bounds mention a class's, here or in a supertype. */
  readonly bounds: ReadonlySet<number>;
}
