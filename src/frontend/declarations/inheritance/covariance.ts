import type { Type } from '../../../ir/types/type.ts';
import { dependenciesFirst } from '../../../support/order.ts';
import type { Context } from '../context.ts';
import type { Access, ClassElement, Covariance, MemberElement, ParameterKey } from '../elements.ts';
import { Variance, varianceIn } from '../types/variance.ts';
import { ownMember } from './member-lookup.ts';

const NONE: Covariance = { byDeclaration: new Set(), byClass: new Set(), bounds: new Set() };

/** A parameter is covariant in a class if it is in any declaration that the class has or inherits. */
export class CovarianceTable {
  readonly #context: Context;
  readonly #known = new Map<string, Map<ClassElement, Covariance>>();

  constructor(context: Context) {
    this.#context = context;
  }

  of(root: ClassElement, name: string, access: Access): Covariance {
    const context = this.#context;
    const key = `${access} ${name}`;
    const known = this.#known.get(key) ?? new Map<ClassElement, Covariance>();
    this.#known.set(key, known);
    const unknownAbove = (cls: ClassElement): ClassElement[] =>
      context
        .directSupertypesOf(cls)
        .filter((supertype) => !known.has(supertype) && context.inheritedNames.mayHave(supertype, name));
    for (const cls of known.has(root) ? [] : dependenciesFirst([root], unknownAbove)) {
      const member = ownMember(cls, name, access);
      const takesArguments = member && (access === 'write' || member.kind === 'function');
      const inherited = context.directSupertypesOf(cls).map((supertype) => known.get(supertype) ?? NONE);
      known.set(cls, inherited.reduce(union, takesArguments ? declaredCovariance(member, cls) : NONE));
    }
    return known.get(root) ?? NONE;
  }
}

function union(a: Covariance, b: Covariance): Covariance {
  if (a === NONE || b === NONE) return a === NONE ? b : a;
  return {
    byDeclaration: new Set([...a.byDeclaration, ...b.byDeclaration]),
    byClass: new Set([...a.byClass, ...b.byClass]),
    bounds: new Set([...a.bounds, ...b.bounds]),
  };
}

function declaredCovariance(member: MemberElement, owner: ClassElement): Covariance {
  const byDeclaration = new Set<ParameterKey>();
  const byClass = new Set<ParameterKey>();
  const bounds = new Set<number>();
  const varies = (type: Type): boolean =>
    (varianceIn(type, (variable) => variable.owner === owner.def) & Variance.covariant) !== 0;
  if (member.kind === 'variable') {
    if (member.ast.isCovariant) byDeclaration.add(0);
    // Asking for a field's type may start inference, so it is left alone where it cannot vary.
    if (owner.typeParameters.length > 0 && varies(member.type)) byClass.add(0);
    return { byDeclaration, byClass, bounds };
  }
  for (const [index, parameter] of member.parameters.entries()) {
    const key = parameter.isNamed ? parameter.name : index;
    if (parameter.ast.isCovariant) byDeclaration.add(key);
    if (varies(parameter.type)) byClass.add(key);
  }
  for (const [index, { bound }] of member.typeParameters.entries()) if (varies(bound)) bounds.add(index);
  return { byDeclaration, byClass, bounds };
}
