import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { once } from '../../../support/once.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ExtensionElement, Library, MemberElement } from '../elements.ts';
import type { Scope, Sides } from '../scope.ts';
import { declareTypeParameters, resolveType } from '../types/resolution.ts';
import { memberScope, tableOf } from './member-table.ts';
import { createMembers } from './members.ts';

export class DeclaredExtension implements ExtensionElement {
  readonly kind = 'extension';
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly ast: ast.ExtensionDeclaration;
  readonly #context: Context;
  readonly #unnamedIrName: string | undefined;
  readonly #parameters = once(() =>
    declareTypeParameters(this.#context, this.ast.typeParameters, this.library.scope),
  );
  readonly #onType = once(() =>
    resolveType(this.#context, this.ast.onType, this.library.scope.nested(this.#parameters())),
  );
  readonly #members = once(() =>
    this.ast.members.flatMap((member) =>
      member.kind === 'ConstructorDeclaration'
        ? []
        : createMembers(this.#context, member, this.library, this),
    ),
  );
  readonly #declared = once(() => tableOf(this.#context, this.members));
  readonly #scope = once(() => memberScope(this, this.#parameters()));
  readonly #staticScope = once(() => memberScope(this, this.#parameters().outOfReach()));

  constructor(context: Context, declaration: ast.ExtensionDeclaration, library: Library) {
    this.name = declaration.name?.name ?? '<unnamed>';
    this.span = (declaration.name ?? declaration.onType).span;
    this.library = library;
    this.ast = declaration;
    this.#context = context;
    this.#unnamedIrName = declaration.name ? undefined : context.irNames.forUnnamedExtension(library);
  }

  get irName(): string {
    return this.#unnamedIrName ?? this.#context.irNames.of(this.name, this.library);
  }

  get typeParameters(): readonly TypeVariable[] {
    return this.#parameters().variables;
  }

  get onType(): Type {
    return this.#onType();
  }

  get members(): readonly MemberElement[] {
    return this.#members();
  }

  get declared(): ReadonlyMap<string, Sides<MemberElement>> {
    return this.#declared();
  }

  get scope(): Scope {
    return this.#scope();
  }

  get staticScope(): Scope {
    return this.#staticScope();
  }
}
