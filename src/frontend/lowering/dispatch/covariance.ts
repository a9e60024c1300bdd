import type { ClassElement, MemberElement, ParameterKey } from '../../declarations/elements.ts';
import type { Program } from '../program.ts';
import type { Formal, Formals } from '../signatures.ts';
import { ownerOf } from './targets.ts';

/** What a member must check when it runs on the instances of some class. */
export interface Checks {
  /**
   * The highest class that needs just these. It is the member's owner, unless the member is inherited
   * by a class that puts it under a covariant interface.
   */
  readonly host: ClassElement;
  readonly parameters: ReadonlySet<ParameterKey>;
  /** Indices of type parameters. */
  readonly bounds: ReadonlySet<number>;
}

/** `member` is a method, a setter, or a field in the role of its setter. */
export function checksFor(program: Program, cls: ClassElement, member: MemberElement): Checks {
  const owner = ownerOf(member);
  const { typeParameters, parameters } = formalsOf(program, member);
  if (typeParameters.length + parameters.length === 0)
    return { host: owner, parameters: new Set(), bounds: new Set() };
  const checksIn = (host: ClassElement): Checks => {
    const access = member.kind === 'function' ? 'read' : 'write';
    const { byClass, byDeclaration, bounds } = program.declarations.covarianceOf(
      host,
      member.selectorName,
      access,
    );
    return { host, parameters: new Set([...byClass, ...byDeclaration]), bounds };
  };
  let checks = checksIn(cls);
  while (checks.host !== owner && checks.host.superclass) {
    const above = checksIn(checks.host.superclass);
    // A subclass can only add checks, so equal counts mean equal sets.
    if (above.parameters.size + above.bounds.size < checks.parameters.size + checks.bounds.size) break;
    checks = above;
  }
  return checks;
}

/**
 * The library marks so the methods whose arguments get no covariance check. A public one, like `List.indexOf`, takes any
 * value for an `E` at run time, and its body is lowered so. A private one trusts its callers, and keeps its types.
 */
export function isUnchecked({ library, pragmas }: MemberElement): boolean {
  return library.isPlatform && pragmas.some(({ name }) => name === 'reifold:unchecked');
}

/** What a method, a setter or the setter of a field takes at run time. */
export function formalsOf({ types }: Program, member: MemberElement): Formals {
  if (member.kind === 'function' && isUnchecked(member)) {
    const parameters = member.parameters.map(({ name, isNamed, isRequired, type }) => ({
      name,
      isNamed,
      isRequired,
      type: type.hasVariables ? types.nullableObject : type,
    }));
    return { typeParameters: member.typeParameters, parameters };
  }
  if (member.kind !== 'variable') return member;
  return {
    typeParameters: [],
    parameters: [{ name: 'value', type: member.type, isNamed: false, isRequired: true }],
  };
}

export function keyOf({ isNamed, name }: Formal, index: number): ParameterKey {
  return isNamed ? name : index;
}

/** The name of a function made for `member`: `Box.put#checked`, or `Base.put#checked@Sub` in another host. */
export function generatedName(
  member: MemberElement,
  suffix: string,
  host: ClassElement = ownerOf(member),
): string {
  const name = member.kind === 'variable' ? `${member.irName}=` : member.irName;
  return `${name}#${suffix}${host === member.owner ? '' : `@${host.irName}`}`;
}
