/**
 * A generic mixin that is applied without type arguments takes them from the superclass: with
 * `mixin M<T> on List<T>`, `S with M` means `S with M<int>` if `S` is a `List<int>`.
 */

import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import { substitute, substituteArguments } from '../../../ir/types/substitution.ts';
import { type InterfaceType, partsOf, type Type } from '../../../ir/types/type.ts';
import type { Context } from '../context.ts';
import type { ClassElement } from '../elements.ts';
import { instantiateToBounds } from '../types/bounds.ts';
import { withoutMarks } from '../types/variance.ts';

/** Whether the result fits the `on` types and the bounds is for the caller to check. */
export function inferMixinArguments(
  context: Context,
  mixin: ClassElement,
  superclass: InterfaceType,
): Type[] {
  const { types } = context;
  context.fillHeader(mixin.def);
  const variables = mixin.typeParameters;
  const solved = new Map<TypeVariable, Type>();
  for (const wanted of mixin.onTypes) {
    const actual = supertypeAmong(context, superclass, wanted.class);
    if (actual) match(wanted, actual, variables, solved);
  }
  const open = variables.filter((variable) => !solved.has(variable));
  const defaults = instantiateToBounds(context, open).map((type) =>
    substitute(types, withoutMarks(types, type), solved),
  );
  return variables.map(
    (variable) => solved.get(variable) ?? defaults[open.indexOf(variable)] ?? types.dynamic,
  );
}

/** `asInstanceOf`, for a hierarchy that is still being filled and may have cycles. */
function supertypeAmong(context: Context, start: InterfaceType, target: ClassDef): InterfaceType | undefined {
  const { types } = context;
  const reached = new Map([[start.class, start]]);
  for (const [def, type] of reached) {
    if (def === target) return type;
    context.fillHeader(def);
    for (const direct of def.directSupertypes) {
      if (reached.has(direct.class)) continue;
      const typeArguments = direct.arguments.map((argument) => substituteArguments(types, argument, type));
      reached.set(direct.class, types.interface(direct.class, typeArguments));
    }
  }
  return undefined;
}

function match(
  pattern: Type,
  actual: Type,
  variables: readonly TypeVariable[],
  solved: Map<TypeVariable, Type>,
): void {
  const seen = new Set<Type>();
  const pending: [Type, Type][] = [[pattern, actual]];
  for (const [part, other] of pending) {
    if (!part.hasVariables || seen.has(part)) continue;
    if (part.kind === 'Variable') {
      if (variables.includes(part.variable) && other.looseDepth === 0) solved.set(part.variable, other);
    } else if (part.kind === other.kind) {
      const others = partsOf(other);
      for (const [index, inner] of partsOf(part).entries()) pending.push([inner, others[index] ?? other]);
    }
    seen.add(part);
  }
}
