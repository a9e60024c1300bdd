import { TypeBuilder } from '../../../ir/types/builder.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { containsExtensionType } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { checkDistinct } from '../duplicates.ts';
import type { TypeParameterElement } from '../elements.ts';
import { type Namespace, nestedTypeScope, type ScopeEntry, type TypeScope } from '../scope.ts';
import { withoutMarks } from './variance.ts';

export type BoundResolver = (context: Context, bound: ast.TypeAnnotation, scope: TypeScope) => Type;

/** The type parameters of one declaration. They exist before their bounds, which may mention them. */
export class TypeParameterList implements Namespace {
  readonly variables: readonly TypeVariable[];
  readonly elements: readonly TypeParameterElement[];
  readonly #context: Context;
  readonly #parameters: readonly ast.TypeParameter[];
  readonly #outer: TypeScope;
  readonly #builder: TypeBuilder;
  #state: 'unresolved' | 'resolving' | 'resolved' = 'unresolved';
  /** The variables that the bounds name, in the order of resolution. */
  readonly #mentions: TypeVariable[] = [];

  /** `adopted` are the variables of a core class, which exist already. */
  constructor(
    context: Context,
    parameters: readonly ast.TypeParameter[],
    outer: TypeScope,
    adopted: readonly TypeVariable[] = [],
  ) {
    this.#context = context;
    this.#parameters = parameters;
    this.#outer = outer;
    this.#builder = new TypeBuilder(context.types);
    this.elements = parameters.map(({ name: { name, span } }, index) => ({
      kind: 'typeParameter',
      name,
      span,
      library: outer.library,
      variable: adopted[index] ?? this.#builder.reserveVariable(name, span),
      isOutOfReach: false,
    }));
    this.variables = this.elements.map(({ variable }) => variable);
    checkDistinct(context.diagnostics, this.elements, outer.library.version);
  }

  get hasSimpleBounds(): boolean {
    return this.#state === 'resolved' && this.#mentions.length === 0;
  }

  get(name: string): ScopeEntry | undefined {
    const read = this.#outer.library.version.isWildcard(name)
      ? undefined
      : this.elements.find((element) => element.name === name);
    if (read && this.#state === 'resolving') this.#mentions.push(read.variable);
    return read && { read, write: undefined };
  }

  keys(): string[] {
    return this.elements.map(({ name }) => name);
  }

  /** The same names as a static member sees them. */
  outOfReach(): Namespace {
    return {
      get: (name) => {
        const element = this.get(name)?.read;
        if (element?.kind !== 'typeParameter') return undefined;
        return { read: { ...element, isOutOfReach: true }, write: undefined };
      },
      keys: () => [],
    };
  }

  /** False if they are being resolved already: the caller is part of a cycle. */
  resolveBounds(resolve: BoundResolver): boolean {
    if (this.#state !== 'unresolved') return this.#state === 'resolved';
    this.#state = 'resolving';
    const context = this.#context;
    context.publication.resolve(() => {
      for (const [index, { bound }] of this.#parameters.entries()) {
        if (!bound) continue;
        const variable = at(this.variables, index);
        const earlier = this.#mentions.length;
        const type = resolve(context, bound, nestedTypeScope(this.#outer, this));
        context.writtenBounds.set(variable, { type, mentions: this.#mentions.slice(earlier) });
        variable.bound = withoutMarks(context.types, type);
      }
      if (this.#mentions.length > 0) this.#builder.publish(context.diagnostics);
      if (this.#mentions.length > 0 && this.variables.some(({ bound }) => containsExtensionType(bound)))
        context.publication.checkLater(() => context.reification.checkBounds(this.elements));
      this.#state = 'resolved';
    });
    return true;
  }
}
