/** Members that no one wrote: the copies in a mixin application, and the forwarders to `noSuchMethod`. */
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { freshVariables, instantiate, substituteArguments } from '../../../ir/types/substitution.ts';
import type { InterfaceType, SignatureType, Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import { once } from '../../../support/once.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type {
  Access,
  ClassElement,
  FunctionElement,
  Library,
  MemberElement,
  MemberSignature,
  ParameterElement,
  Pragma,
  VariableElement,
} from '../elements.ts';
import { parameterTypeIn, writtenParameter } from '../parameters.ts';
import type { Scope } from '../scope.ts';
import { accessorSyntax } from '../synthetic-syntax.ts';

/** `member` of a mixin, as `application` has it. */
export function copyMember(
  context: Context,
  application: ClassElement,
  member: MemberElement,
  mixin: InterfaceType,
): MemberElement {
  const put = (type: Type): Type => substituteArguments(context.types, type, mixin);
  return member.kind === 'variable'
    ? new CopiedField(context, application, member, put)
    : new DerivedFunction(context, application, member, member.ast, () => put(member.type), undefined);
}

/** What `cls` gets in place of an implementation of `wanted`. */
export function createForwarder(
  context: Context,
  cls: ClassElement,
  wanted: MemberSignature,
  access: Access,
  forwarder: 'noSuchMethod' | 'throw',
): FunctionElement {
  const { types } = context;
  const { element, type } = wanted;
  const syntax: ast.FunctionDeclaration =
    element.kind === 'variable'
      ? accessorSyntax(access === 'read' ? 'getter' : 'setter', element)
      : { ...element.ast, annotations: [], body: { kind: 'EmptyBody', span: element.span } };
  const [positional, result] = access === 'read' ? [[], type] : [[type], types.void];
  const signature =
    element.kind === 'function'
      ? type
      : types.signature({ bounds: [], positional, requiredCount: positional.length, named: [], result });
  return new DerivedFunction(context, cls, element, syntax, () => signature, forwarder);
}

abstract class DerivedMember<Model extends MemberElement> {
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly owner: ClassElement;
  readonly extension = undefined;
  readonly isStatic = false;
  readonly selectorName: string;
  protected readonly context: Context;
  protected readonly model: Model;

  constructor(context: Context, owner: ClassElement, model: Model) {
    this.name = model.name;
    this.span = model.span;
    this.library = model.library;
    this.owner = owner;
    this.selectorName = model.selectorName;
    this.context = context;
    this.model = model;
  }

  get isPromotable(): boolean {
    return this.model.isPromotable;
  }

  get scope(): Scope {
    return this.model.scope;
  }
}

class DerivedFunction extends DerivedMember<MemberElement> implements FunctionElement {
  readonly kind: FunctionElement['kind'];
  readonly ast: ast.FunctionDeclaration;
  readonly origin: FunctionElement | undefined;
  readonly forwarder: FunctionElement['forwarder'];
  readonly isAbstract: boolean;
  readonly isExternal: boolean;
  readonly #type: () => Type;
  readonly #signature = once(() => this.#openSignature());

  constructor(
    context: Context,
    owner: ClassElement,
    model: MemberElement,
    syntax: ast.FunctionDeclaration,
    type: () => Type,
    forwarder: FunctionElement['forwarder'],
  ) {
    super(context, owner, model);
    this.kind = syntax.form === 'operator' ? 'function' : syntax.form;
    this.ast = syntax;
    this.origin = forwarder || model.kind === 'variable' ? undefined : model;
    this.forwarder = forwarder;
    this.isAbstract = !forwarder && model.isAbstract;
    this.isExternal = !forwarder && model.isExternal;
    this.#type = once(type);
  }

  get irName(): string {
    const name = this.context.irNames.of(this.name, this.library, this.owner);
    return `${name}${this.kind === 'setter' ? '=' : ''}${this.forwarder ? '#forward' : ''}`;
  }

  get pragmas(): readonly Pragma[] {
    return this.origin?.pragmas ?? [];
  }

  get type(): SignatureType {
    const type = this.#type();
    return type.kind === 'Signature' ? type : fault(`${this.irName} has no function type`);
  }

  get typeParameters(): readonly TypeVariable[] {
    return this.#signature().typeParameters;
  }

  get parameters(): readonly ParameterElement[] {
    return this.#signature().parameters;
  }

  get returnType(): Type {
    return this.#signature().returnType;
  }

  #openSignature(): Pick<FunctionElement, 'typeParameters' | 'parameters' | 'returnType'> {
    const { types, errorType } = this.context;
    const { ast, type } = this;
    const typeParameters = freshVariables(types, type, (index) => at(ast.typeParameters, index).name.name);
    const typeArguments = typeParameters.map((variable) => variable.type);
    const parts = typeArguments.length > 0 ? instantiate(types, type, typeArguments) : type;
    const parameters = ast.parameters.map((parameter, index) => ({
      ...writtenParameter(parameter),
      type:
        parameterTypeIn(parts, parameter.position === 'named' ? parameter.publicName : index) ?? errorType,
    }));
    return { typeParameters, parameters, returnType: parts.result };
  }
}

class CopiedField extends DerivedMember<VariableElement> implements VariableElement {
  readonly kind = 'variable';
  readonly ast: ast.VariableDeclaration;
  readonly origin: VariableElement;
  readonly enumIndex = undefined;
  readonly initializer: ast.Expression | undefined;
  readonly isAbstract: boolean;
  readonly isExternal: boolean;
  readonly isFinal: boolean;
  readonly isConst = false;
  readonly isLate: boolean;
  readonly hasSetter: boolean;
  readonly #put: (type: Type) => Type;

  constructor(context: Context, owner: ClassElement, origin: VariableElement, put: (type: Type) => Type) {
    super(context, owner, origin);
    this.ast = origin.ast;
    this.origin = origin;
    this.initializer = origin.initializer;
    this.isAbstract = origin.isAbstract;
    this.isExternal = origin.isExternal;
    this.isFinal = origin.isFinal;
    this.isLate = origin.isLate;
    this.hasSetter = origin.hasSetter;
    this.#put = put;
  }

  get irName(): string {
    return this.context.irNames.of(this.name, this.library, this.owner);
  }

  get pragmas(): readonly Pragma[] {
    return this.origin.pragmas;
  }

  get declaredType(): Type | undefined {
    const type = this.origin.declaredType;
    return type && this.#put(type);
  }

  get type(): Type {
    return this.#put(this.origin.type);
  }
}
