import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { bind, substitute } from '../../../ir/types/substitution.ts';
import { freeVariables, type Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { Context } from '../context.ts';
import type { ClassElement, TypedefElement } from '../elements.ts';
import { quoteType } from '../wording.ts';
import { replaceByVariance, Variance, varianceIn, withoutMarks } from './variance.ts';

/** A `regular` type has its arguments within their bounds. A `well`-bounded one may be super-bounded. */
export type Boundedness = 'regular' | 'well';

/** Where each parameter stands in the type: a class is covariant, and a typedef is what its body makes it. */
export function positionsOf(element: ClassElement | TypedefElement): Variance[] {
  return element.typeParameters.map((variable) =>
    element.kind === 'class' ? Variance.covariant : varianceIn(element.aliased, (v) => v === variable),
  );
}

/**
 * Each variable's bound, with the other variables replaced by theirs. A variable on a cycle is cut
 * off with `dynamic`, and one in a contravariant position becomes `Never`. Invariance marks stay.
 */
export function instantiateToBounds(
  context: Context,
  variables: readonly TypeVariable[],
  positions: readonly Variance[] = [],
): Type[] {
  const { types } = context;
  const known = new Map<TypeVariable, Type>();
  const argumentFor = (variable: TypeVariable): Type => {
    const bound = context.writtenBounds.get(variable)?.type ?? variable.bound;
    if (bound === types.nullableObject && !context.writtenBounds.has(variable)) return types.dynamic;
    const start = positions[variables.indexOf(variable)] || Variance.covariant;
    const argument =
      known.get(variable) ??
      replaceByVariance(types, bound, start, (part, position) => {
        if (part.kind !== 'Variable') return part.hasVariables ? undefined : part;
        if (!variables.includes(part.variable)) return part;
        if (position === Variance.contravariant) return types.never;
        return leadsTo(context, part.variable, variable, variables)
          ? types.dynamic
          : argumentFor(part.variable);
      });
    known.set(variable, argument);
    return argument;
  };
  return variables.map(argumentFor);
}

function leadsTo(
  context: Context,
  from: TypeVariable,
  to: TypeVariable,
  among: readonly TypeVariable[],
): boolean {
  const reached = new Set([from]);
  for (const variable of reached) {
    const mentions = context.writtenBounds.get(variable)?.mentions ?? freeVariables(variable.bound);
    for (const next of mentions) if (among.includes(next)) reached.add(next);
  }
  return reached.has(to);
}

export interface Application {
  readonly element: ClassElement | TypedefElement;
  readonly typeArguments: readonly Type[];
  readonly span: Span;
  /** Of each argument, where they are at hand. */
  readonly argumentSpans: readonly Span[];
  readonly isRaw: boolean;
}

export function checkBounds(context: Context, application: Application, boundedness: Boundedness): void {
  const { types } = context;
  const { element, isRaw } = application;
  const typeArguments = application.typeArguments.map((type) => withoutMarks(types, type));
  const variables = element.typeParameters;
  const broken = firstBrokenBound(types, variables, typeArguments);
  if (!broken) return;
  // The members of an extension type run with the type arguments of the receiver's static type.
  if (boundedness === 'well' && !(element.kind === 'class' && element.def.isExtensionType)) {
    const positions = positionsOf(element);
    const inverted = application.typeArguments.map((type, index) =>
      withoutMarks(types, invertExtremes(types, type, at(positions, index))),
    );
    if (!firstBrokenBound(types, variables, inverted)) return;
  }
  const { index, bound } = broken;
  const argument = quoteType(at(typeArguments, index));
  const parameter = `'${at(variables, index).name}' in '${element.name}'`;
  context.diagnostics.error(
    'type-argument-bound',
    application.argumentSpans[index] ?? application.span,
    `${argument} isn't a subtype of ${quoteType(bound)}, the bound of ${parameter}`,
    {
      notes: [{ message: 'the bound is declared here', span: element.ast.typeParameters[index]?.span }],
      help: isRaw ? `${argument} stands in for an omitted type argument: write one` : undefined,
    },
  );
}

function firstBrokenBound(
  types: TypeStore,
  variables: readonly TypeVariable[],
  typeArguments: readonly Type[],
): { readonly index: number; readonly bound: Type } | undefined {
  if (variables.every(({ bound }) => types.isTop(bound))) return undefined;
  const substitution = bind(variables, typeArguments);
  for (const [index, variable] of variables.entries()) {
    const bound = substitute(types, variable.bound, substitution);
    if (!types.isSubtype(at(typeArguments, index), bound)) return { index, bound };
  }
  return undefined;
}

/** A type is super-bounded if it is regular once its top and bottom types have changed places. */
function invertExtremes(types: TypeStore, type: Type, start: Variance): Type {
  return replaceByVariance(types, type, start || Variance.covariant, (part, position) => {
    if (position !== Variance.contravariant) return types.isTop(part) ? types.never : undefined;
    return part.looseDepth === 0 && types.isSubtype(part, types.never) ? types.nullableObject : undefined;
  });
}
