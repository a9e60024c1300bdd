import type { Type } from '../../ir/types/type.ts';
import type { Context } from './context.ts';
import type { Access, ClassElement, Covariance, MemberElement, ParameterKey } from './elements.ts';
import { ownMember } from './member-lookup.ts';
import { Variance, varianceIn } from './variance.ts';

/** A parameter is covariant in a class if it is in any declaration that the class has or inherits. */
export function covarianceOf(context: Context, cls: ClassElement, name: string, access: Access): Covariance {
  const byDeclaration = new Set<ParameterKey>();
  const byClass = new Set<ParameterKey>();
  const bounds = new Set<number>();
  for (const owner of context.hierarchyOf(cls)) {
    const member = ownMember(owner, name, access);
    if (!member || (access === 'read' && member.kind !== 'function')) continue;
    for (const key of markedCovariant(member)) byDeclaration.add(key);
    if (owner.typeParameters.length === 0) continue;
    const varies = (type: Type): boolean =>
      (varianceIn(type, (variable) => variable.owner === owner.def) & Variance.covariant) !== 0;
    if (member.kind === 'variable') {
      if (varies(member.type)) byClass.add(0);
      continue;
    }
    for (const [index, parameter] of member.parameters.entries()) {
      if (varies(parameter.type)) byClass.add(parameter.isNamed ? parameter.name : index);
    }
    for (const [index, { bound }] of member.typeParameters.entries()) if (varies(bound)) bounds.add(index);
  }
  return { byDeclaration, byClass, bounds };
}

function markedCovariant(member: MemberElement): ParameterKey[] {
  if (member.kind === 'variable') return member.ast.isCovariant ? [0] : [];
  return member.ast.parameters.flatMap(({ isCovariant, position, publicName }, index) =>
    isCovariant ? [position === 'named' ? publicName : index] : [],
  );
}
