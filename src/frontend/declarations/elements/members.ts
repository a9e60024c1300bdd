/** Functions and variables, at the top level, in a class or in an extension. */

import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { functionType } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { once } from '../../../support/once.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type {
  ClassElement,
  ExtensionElement,
  FunctionElement,
  Library,
  MemberElement,
  ParameterElement,
  Pragma,
  VariableElement,
} from '../elements.ts';
import { inheritedFieldType, inheritedSignature } from '../inheritance/override-inference.ts';
import { parameterTypeIn, writtenParameter } from '../parameters.ts';
import { type Scope, selectorName } from '../scope.ts';
import { accessorsOfExternalField } from '../synthetic-syntax.ts';
import { declareTypeParameters, functionParts, resolveType } from '../types/resolution.ts';
import { pragmasOf } from './pragmas.ts';

type MemberDeclaration = ast.FunctionDeclaration | ast.VariableDeclaration;

type Container = ClassElement | ExtensionElement;

/** What a variable that an enum or an extension type declares has beyond its syntax. */
interface Implied {
  readonly enumIndex?: number;
  type(): Type | undefined;
}

export function createMembers(
  context: Context,
  declaration: MemberDeclaration,
  library: Library,
  container: Container | undefined,
  implied?: Implied,
): MemberElement[] {
  if (declaration.kind === 'FunctionDeclaration') {
    return [new DeclaredFunction(context, declaration, library, container)];
  }
  if (declaration.isExternal && (declaration.isStatic || !container || isExtending(container))) {
    return accessorsOfExternalField(declaration).map(
      (one) => new DeclaredFunction(context, one, library, container),
    );
  }
  return declaration.variables.map(
    (variable) => new DeclaredVariable(context, declaration, variable, library, container, implied),
  );
}

function isExtending(container: Container | undefined): boolean {
  return container?.kind === 'extension' || container?.form === 'extension type';
}

abstract class DeclaredMember<Declaration extends MemberDeclaration> {
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly ast: Declaration;
  readonly owner: ClassElement | undefined;
  readonly extension: Container | undefined;
  readonly origin = undefined;
  readonly isStatic: boolean;
  readonly isExternal: boolean;
  readonly selectorName: string;

  constructor(
    declaration: Declaration,
    name: ast.Identifier,
    library: Library,
    container: Container | undefined,
  ) {
    this.name = name.name;
    this.span = name.span;
    this.library = library;
    this.ast = declaration;
    this.owner = container?.kind === 'class' && !isExtending(container) ? container : undefined;
    this.extension = isExtending(container) ? container : undefined;
    this.isStatic = declaration.isStatic || !container;
    this.isExternal = declaration.isExternal;
    this.selectorName = selectorName(name.name, library);
  }

  get pragmas(): readonly Pragma[] {
    return pragmasOf(this.ast.annotations, this.enclosingScope);
  }

  protected get enclosingScope(): Scope {
    const container = this.owner ?? this.extension;
    if (!container) return this.library.scope;
    return this.isStatic ? container.staticScope : container.scope;
  }
}

interface Generics {
  readonly typeParameters: readonly TypeVariable[];
  readonly scope: Scope;
}

interface Signature {
  readonly parameters: readonly ParameterElement[];
  readonly returnType: Type;
  readonly type: SignatureType;
}

class DeclaredFunction extends DeclaredMember<ast.FunctionDeclaration> implements FunctionElement {
  readonly kind: FunctionElement['kind'];
  readonly forwarder = undefined;
  readonly isAbstract: boolean;
  readonly #context: Context;
  #knownGenerics: Generics | undefined;
  #knownSignature: Signature | undefined;

  constructor(
    context: Context,
    declaration: ast.FunctionDeclaration,
    library: Library,
    container: Container | undefined,
  ) {
    super(declaration, declaration.name, library, container);
    this.kind = declaration.form === 'operator' ? 'function' : declaration.form;
    this.isAbstract = declaration.body.kind === 'EmptyBody' && !declaration.isExternal;
    this.#context = context;
  }

  get irName(): string {
    const name = this.#context.irNames.of(this.name, this.library, this.owner ?? this.extension);
    return this.kind === 'setter' ? `${name}=` : name;
  }

  get isPromotable(): boolean {
    return this.#context.promotable.has(this);
  }

  get typeParameters(): readonly TypeVariable[] {
    return this.#generics.typeParameters;
  }

  get scope(): Scope {
    return this.#generics.scope;
  }

  get parameters(): readonly ParameterElement[] {
    return this.#signature.parameters;
  }

  get returnType(): Type {
    return this.#signature.returnType;
  }

  get type(): SignatureType {
    return this.#signature.type;
  }

  get #generics(): Generics {
    this.#knownGenerics ??= this.#declareGenerics();
    return this.#knownGenerics;
  }

  #declareGenerics(): Generics {
    const outer = this.enclosingScope;
    if (this.ast.typeParameters.length === 0) return { typeParameters: [], scope: outer };
    const list = declareTypeParameters(this.#context, this.ast.typeParameters, outer);
    return { typeParameters: list.variables, scope: outer.nested(list) };
  }

  get #signature(): Signature {
    this.#knownSignature ??= this.#resolveSignature();
    return this.#knownSignature;
  }

  #resolveSignature(): Signature {
    const context = this.#context;
    const { types } = context;
    const { scope, ast: declaration } = this;
    const inherited = once(() => inheritedSignature(context, this));
    const parameters = declaration.parameters.map((parameter, index): ParameterElement => {
      const key = parameter.position === 'named' ? parameter.publicName : index;
      const type = parameter.type
        ? resolveType(context, parameter.type, scope)
        : parameterTypeIn(inherited(), key);
      return { ...writtenParameter(parameter), type: type ?? types.dynamic };
    });
    const omittedResult = (): Type =>
      this.kind === 'setter' || this.name === '[]=' ? types.void : (inherited()?.result ?? types.dynamic);
    const returnType = declaration.returnType
      ? resolveType(context, declaration.returnType, scope)
      : omittedResult();
    const type = functionType(types, this.typeParameters, functionParts(parameters, returnType));
    return { parameters, returnType, type };
  }
}

class DeclaredVariable extends DeclaredMember<ast.VariableDeclaration> implements VariableElement {
  readonly kind = 'variable';
  readonly enumIndex: number | undefined;
  readonly isAbstract: boolean;
  readonly isFinal: boolean;
  readonly isConst: boolean;
  readonly isLate: boolean;
  readonly hasSetter: boolean;
  readonly #context: Context;
  readonly #implied: Implied | undefined;
  readonly #declarator: ast.VariableDeclarator;
  readonly #declaredType = once(() => this.#resolveDeclaredType());
  #type: Type | 'inferring' | undefined;

  constructor(
    context: Context,
    declaration: ast.VariableDeclaration,
    declarator: ast.VariableDeclarator,
    library: Library,
    container: Container | undefined,
    implied: Implied | undefined,
  ) {
    super(declaration, declarator.name, library, container);
    this.enumIndex = implied?.enumIndex;
    this.#implied = implied;
    this.isAbstract = declaration.isAbstract;
    this.isConst = declaration.isConst;
    this.isFinal = declaration.isFinal || declaration.isConst;
    this.isLate = declaration.isLate;
    this.hasSetter = !this.isFinal || (this.isLate && !declarator.initializer);
    this.#context = context;
    this.#declarator = declarator;
  }

  get irName(): string {
    return this.#context.irNames.of(this.name, this.library, this.owner ?? this.extension);
  }

  get initializer(): ast.Expression | undefined {
    return this.#declarator.initializer;
  }

  get isPromotable(): boolean {
    return this.#context.promotable.has(this);
  }

  get scope(): Scope {
    return this.enclosingScope;
  }

  get declaredType(): Type | undefined {
    return this.#declaredType();
  }

  get type(): Type {
    const context = this.#context;
    if (this.#type === 'inferring') {
      const message = `the type of '${this.name}' can't be inferred, because its initializer depends on it`;
      context.diagnostics.error('cyclic-inference', this.span, message, { help: 'write its type' });
      return context.errorType;
    }
    this.#type ??= this.declaredType ?? (this.initializer ? undefined : context.types.dynamic);
    if (this.#type) return this.#type;
    this.#type = 'inferring';
    this.#type = context.inferInitializer(this);
    return this.#type;
  }

  #resolveDeclaredType(): Type | undefined {
    if (this.#implied) return this.#implied.type();
    const { type } = this.ast;
    return type ? resolveType(this.#context, type, this.scope) : inheritedFieldType(this.#context, this);
  }
}
