/** What types are at run time, where each extension type is its representation type. */

import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import {
  freshVariables,
  functionType,
  instantiate,
  mapParts,
  mapSignature,
  substituteArguments,
} from '../../../ir/types/substitution.ts';
import { SubtypeRelation } from '../../../ir/types/subtyping.ts';
import {
  containsExtensionType,
  type InterfaceType,
  partsOf,
  type SignatureType,
  type Type,
} from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import { deepestType } from '../../../support/limits.ts';
import { memoized } from '../../../support/memoized.ts';
import { dependenciesFirst } from '../../../support/order.ts';
import type { Context } from '../context.ts';
import type { TypeParameterElement } from '../elements.ts';
import { TYPE_TOO_DEEP } from '../wording.ts';

export class Reification {
  /** Whether the program has named an extension type. */
  isNeeded = false;
  readonly #context: Context;
  readonly #reified = new Map<Type, Type>();
  /** Reified, in terms of each extension type's own parameters. */
  readonly #representations = new Map<ClassDef, Type>();
  #subtypes: SubtypeRelation | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** It reports a representation that depends on itself. */
  of(type: SignatureType): SignatureType;
  of(type: Type): Type;
  of(type: Type): Type {
    if (!containsExtensionType(type)) return type;
    return memoized(this.#reified, type, () => {
      const { types } = this.#context;
      if (type.kind === 'Signature' && type.bounds.length > 0) return this.#ofGeneric(type);
      const outer = mapParts(types, type, (part) => this.of(part));
      if (outer.kind !== 'Interface' || !outer.class.isExtensionType) return outer;
      return substituteArguments(types, this.#representationOf(outer.class), outer);
    });
  }

  /** Reifying the two types would not do, for a class's supertypes and a variable's bound may hold extension types. */
  isSubtype(sub: Type, sup: Type): boolean {
    const { types } = this.#context;
    if (!this.isNeeded) return types.isSubtype(sub, sup);
    this.#subtypes ??= new SubtypeRelation(types, (type) => this.of(type));
    return this.#subtypes.holds(sub, sup);
  }

  /** `X extends Same<X>` is `X extends X`, if `Same<T>` is represented by its `T`. */
  checkBounds(parameters: readonly TypeParameterElement[]): void {
    for (const { variable, name, span } of parameters) {
      const reached = new Set<TypeVariable>([variable]);
      for (const { bound } of reached) {
        const next = withoutQuestionMark(this.of(bound));
        if (next.kind === 'Variable') reached.add(next.variable);
        if (next !== variable.type) continue;
        const message = `'${name}' is a bound of itself, once extension types give way to their representations`;
        this.#context.diagnostics.error('cyclic-bound', span, message);
        variable.bound = this.#context.errorType;
      }
    }
  }

  /** Makes the classes fit for a module. Nothing can be checked afterwards, until it is undone. */
  reifyClasses(): void {
    if (!this.isNeeded) return;
    const { types, classes, undoLog } = this.#context;
    undoLog.push(() => types.forgetAnswers());
    const reify = (type: InterfaceType): InterfaceType =>
      types.interface(
        type.class,
        type.arguments.map((argument) => this.of(argument)),
      );
    // The map grows as representations name more classes.
    for (const def of classes.keys()) {
      if (def.isExtensionType) continue;
      const { superclass, interfaces } = def;
      const bounds = def.typeParameters.map(({ bound }) => bound);
      undoLog.push(() => {
        def.superclass = superclass;
        def.interfaces = interfaces;
        for (const [index, variable] of def.typeParameters.entries()) variable.bound = at(bounds, index);
      });
      def.superclass &&= reify(def.superclass);
      def.interfaces = def.interfaces.map(reify);
      for (const variable of def.typeParameters) variable.bound = this.of(variable.bound);
    }
    types.forgetAnswers();
  }

  /** Its parameters become variables meanwhile, so that no generic function type in a representation captures them. */
  #ofGeneric(type: SignatureType): Type {
    const { types } = this.#context;
    const variables = freshVariables(types, type);
    const parts = instantiate(
      types,
      type,
      variables.map((variable) => variable.type),
    );
    for (const variable of variables) variable.bound = this.of(variable.bound);
    return functionType(
      types,
      variables,
      mapSignature(parts, [], (part) => this.of(part)),
    );
  }

  #representationOf(root: ClassDef): Type {
    const context = this.#context;
    const known = this.#representations;
    // A `@staticInterop` class has no representation of its own.
    const writtenFor = (def: ClassDef): Type =>
      context.classOf(def).representation?.type ?? context.platformClass('_JSObject').thisType;
    const waitingFor = (def: ClassDef): ClassDef[] =>
      extensionTypesIn(writtenFor(def)).filter((other) => !known.has(other));
    for (const def of known.has(root) ? [] : dependenciesFirst([root], waitingFor)) {
      const { name, span } = context.classOf(def);
      const refuse = (id: string, message: string): Type => {
        context.diagnostics.error(id, span, message);
        return context.errorType;
      };
      const type =
        waitingFor(def).length > 0
          ? refuse(
              'cyclic-representation',
              `the representation type of '${name}' depends on '${name}' itself`,
            )
          : this.of(writtenFor(def));
      known.set(def, type.height > deepestType ? refuse('type-nesting-limit', TYPE_TOO_DEEP) : type);
    }
    return known.get(root) ?? context.errorType;
  }
}

function extensionTypesIn(root: Type): ClassDef[] {
  const parts = new Set([root]);
  for (const part of parts)
    for (const inner of partsOf(part)) if (containsExtensionType(inner)) parts.add(inner);
  return [...parts].flatMap((part) =>
    part.kind === 'Interface' && part.class.isExtensionType ? [part.class] : [],
  );
}
