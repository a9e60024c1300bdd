import { functionType, substituteArguments } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { once } from '../../../support/once.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ClassElement, ConstructorElement, Library, ParameterElement, Pragma } from '../elements.ts';
import { ownField } from '../inheritance/member-lookup.ts';
import { writtenParameter } from '../parameters.ts';
import { type Scope, selectorName } from '../scope.ts';
import { parameterSyntax } from '../synthetic-syntax.ts';
import { functionParts, resolveType } from '../types/resolution.ts';
import { quoteMember } from '../wording.ts';
import { findRedirectTarget, findSuperTarget } from './constructor-targets.ts';
import { pragmasOf } from './pragmas.ts';

export class DeclaredConstructor implements ConstructorElement {
  readonly kind = 'constructor';
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly ast: ast.ConstructorDeclaration | undefined;
  readonly owner: ClassElement;
  readonly isConst: boolean;
  readonly isFactory: boolean;
  readonly isExternal: boolean;
  readonly #context: Context;
  readonly #parameterSyntax: readonly ast.Parameter[];
  readonly #superTarget: () => ConstructorElement | undefined;
  readonly #writtenRedirectTarget = once(() => findRedirectTarget(this.#context, this));
  #parameters: readonly ParameterElement[] | undefined;
  #type: SignatureType | undefined;
  /** Whether following its redirections comes back to it; absent until they have been followed. */
  #isCyclic: boolean | undefined;

  /** With no `declaration`, it is a default constructor, or an application's that calls `forwardsTo`. */
  constructor(
    context: Context,
    owner: ClassElement,
    declaration: ast.ConstructorDeclaration | undefined,
    forwardsTo?: ConstructorElement,
  ) {
    this.name = declaration?.name?.name ?? forwardsTo?.name ?? 'new';
    this.span = (declaration?.name ?? declaration?.className ?? owner).span;
    this.library = owner.library;
    this.ast = declaration;
    this.owner = owner;
    this.isConst =
      declaration?.isConst ??
      (forwardsTo ? forwardsTo.isConst && owner.fields.length === 0 : owner.form === 'enum');
    this.isFactory = declaration?.isFactory ?? false;
    this.isExternal = declaration?.isExternal ?? false;
    this.#context = context;
    this.#superTarget = once(() => forwardsTo ?? findSuperTarget(context, this));
    this.#parameterSyntax = declaration?.parameters ?? forwardsTo?.parameters.map(forwardingSyntax) ?? [];
  }

  get irName(): string {
    // An instance member may share a constructor's name.
    const { name, owner } = this;
    return owner.declared.has(selectorName(name, this.library))
      ? `${owner.irName}.new.${name}`
      : `${owner.irName}.${name}`;
  }

  get scope(): Scope {
    return this.owner.scope;
  }

  get pragmas(): readonly Pragma[] {
    return pragmasOf(this.ast?.annotations ?? [], this.scope);
  }

  get parameters(): readonly ParameterElement[] {
    this.#parameters ??= this.#parameterSyntax.map((parameter) => this.#declareParameter(parameter));
    return this.#parameters;
  }

  get type(): SignatureType {
    this.#type ??= functionType(this.#context.types, [], functionParts(this.parameters, this.owner.thisType));
    return this.#type;
  }

  get superTarget(): ConstructorElement | undefined {
    return this.#superTarget();
  }

  get redirectTarget(): ConstructorElement | undefined {
    if (this.#isCyclic === undefined) this.#followRedirections();
    return this.#isCyclic ? undefined : this.#writtenRedirectTarget();
  }

  #followRedirections(): void {
    const path: DeclaredConstructor[] = [];
    let next: ConstructorElement | undefined = this;
    while (next instanceof DeclaredConstructor && next.#isCyclic === undefined) {
      next.#isCyclic = false;
      path.push(next);
      next = next.#writtenRedirectTarget();
    }
    const closing = path.find((element) => element === next);
    if (!closing) return;
    closing.#isCyclic = true;
    const message = `the constructor ${quoteMember(closing)} redirects to itself`;
    this.#context.diagnostics.error('cyclic-redirection', closing.span, message);
  }

  #declareParameter(parameter: ast.Parameter): ParameterElement {
    const { receiver, name } = parameter;
    const field = receiver === 'this' ? ownField(this.owner, name.name) : undefined;
    const superParameter = receiver === 'super' ? this.#superParameterFor(parameter) : undefined;
    const context = this.#context;
    const type = once((): Type => {
      if (parameter.type) return resolveType(context, parameter.type, this.scope);
      if (field) return field.type;
      const { superclass } = this.owner.def;
      if (superParameter && superclass)
        return substituteArguments(context.types, superParameter.type, superclass);
      return receiver ? context.errorType : context.types.dynamic;
    });
    return {
      ...writtenParameter(parameter),
      field,
      superParameter,
      get type() {
        return type();
      },
    };
  }

  #superParameterFor(parameter: ast.Parameter): ParameterElement | undefined {
    const candidates = this.superTarget?.parameters ?? [];
    if (parameter.position === 'named') {
      return candidates.find(({ isNamed, name }) => isNamed && name === parameter.publicName);
    }
    const forwarded = this.#parameterSyntax.filter(({ receiver }) => receiver === 'super');
    const candidate = candidates[forwarded.indexOf(parameter)];
    return candidate?.isNamed ? undefined : candidate;
  }
}

function forwardingSyntax(parameter: ParameterElement): ast.Parameter {
  return parameterSyntax(parameter, parameter.ast.position, parameter.isRequired, 'super');
}
