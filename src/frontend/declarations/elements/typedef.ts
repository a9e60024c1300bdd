import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { Library, TypedefElement } from '../elements.ts';
import type { Scope } from '../scope.ts';
import { TypeParameterList } from '../types/parameters.ts';
import { resolveBound, resolveType } from '../types/resolution.ts';

export class DeclaredTypedef implements TypedefElement {
  readonly kind = 'typedef';
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly ast: ast.TypedefDeclaration;
  readonly #context: Context;
  #parameterList: TypeParameterList | undefined;
  #aliased: Type | 'resolving' | undefined;

  constructor(context: Context, declaration: ast.TypedefDeclaration, library: Library) {
    this.name = declaration.name.name;
    this.span = declaration.name.span;
    this.library = library;
    this.ast = declaration;
    this.#context = context;
  }

  get irName(): string {
    return this.#context.irNames.of(this.name, this.library);
  }

  get typeParameters(): readonly TypeVariable[] {
    this.resolveBounds();
    return this.#parameters.variables;
  }

  get hasSimpleBounds(): boolean {
    return this.#parameters.hasSimpleBounds;
  }

  get scope(): Scope {
    return this.library.scope.nested(this.#parameters);
  }

  get aliased(): Type {
    const context = this.#context;
    if (this.#aliased === 'resolving') {
      context.diagnostics.error('cyclic-typedef', this.span, `the typedef '${this.name}' refers to itself`);
      return context.errorType;
    }
    return (
      this.#aliased ??
      context.publication.resolve(() => {
        this.#aliased = 'resolving';
        this.resolveBounds();
        const written = resolveType(context, this.ast.type, this.scope, 'regular');
        // No source can spell this union, so the platform declares it by its second member.
        const isFutureOr =
          this.library.isPlatform && this.name === 'FutureOr' && written.kind === 'Interface';
        this.#aliased = isFutureOr ? context.types.futureOr(written) : written;
        return this.#aliased;
      })
    );
  }

  resolveBounds(): boolean {
    return this.#parameters.resolveBounds(resolveBound);
  }

  get #parameters(): TypeParameterList {
    this.#parameterList ??= new TypeParameterList(this.#context, this.ast.typeParameters, this.library.scope);
    return this.#parameterList;
  }
}
