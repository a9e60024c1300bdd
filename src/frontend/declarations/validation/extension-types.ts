/** The rules that an extension type has beyond those of a class's body. */

import { substituteArguments } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { Context } from '../context.ts';
import { superCallOf } from '../elements/constructor-targets.ts';
import type { Access, ClassElement, MemberElement, VariableElement } from '../elements.ts';
import { ownMember } from '../inheritance/member-lookup.ts';
import { OBJECT_MEMBERS } from '../types/records.ts';
import { Variance, varianceIn } from '../types/variance.ts';
import { nounFor, quoteMember, quoteType } from '../wording.ts';
import { checkInstanceAccessors } from './accessors.ts';
import { checkCombined } from './inheritance.ts';

export function validateExtensionType(
  context: Context,
  cls: ClassElement,
  representation: VariableElement,
): void {
  const { diagnostics } = context;
  if (context.reification.of(cls.thisType) !== context.errorType)
    checkRepresentation(context, cls, representation);
  for (const { name, span, isStatic } of cls.members) {
    // A static one is reported as a class's would be.
    if (isStatic || !OBJECT_MEMBERS.has(name)) continue;
    diagnostics.error(
      'conflicting-name',
      span,
      `an extension type can't declare '${name}', because every object has that member`,
    );
  }
  for (const element of cls.constructors.values()) {
    const use = superCallOf(element) ?? element.ast?.parameters.find(({ receiver }) => receiver === 'super');
    if (use) diagnostics.error('no-super', use.span, "a constructor of an extension type can't use 'super'");
  }
}

function checkRepresentation(context: Context, cls: ClassElement, { type, ast }: VariableElement): void {
  const { types } = context;
  const refuse = (complaint: string): void =>
    context.diagnostics.error(
      'invalid-representation',
      ast.type?.span,
      `the representation type ${quoteType(type)} ${complaint}`,
    );
  if (types.isSubtype(type, types.never)) refuse('has no values');
  for (const variable of cls.typeParameters) {
    if (varianceIn(type, (other) => other === variable) & Variance.contravariant)
      refuse(`can only use '${variable.name}' covariantly`);
  }
  for (const supertype of cls.def.interfaces) {
    const above: Type | undefined = context.classOf(supertype.class).representation?.type;
    const shared = above && substituteArguments(types, above, supertype);
    if (types.isSubtype(type, supertype) || (shared && types.isSubtype(type, shared))) continue;
    const alternative = shared ? ` or of its representation type ${quoteType(shared)}` : '';
    refuse(`must be a subtype of ${quoteType(supertype)}${alternative}, for '${cls.name}' to implement that`);
  }
}

/** A member may redeclare any other. Of those that none redeclares, each name must mean one thing. */
export function validateInheritedMembers(context: Context, cls: ClassElement): void {
  for (const name of namesToCheck(context, cls)) {
    const inherited = (access: Access): MemberElement[] =>
      ownMember(cls, name, access)
        ? []
        : context.members.inherited(cls, name, access).map(({ element }) => element);
    const [read, write] = [inherited('read'), inherited('write')];
    const pair = conflictAmong(read, [...read, ...write]) ?? conflictAmong(write, write);
    if (pair) reportConflict(context, cls, pair);
    else {
      if (read.length > 1) checkCombined(context, cls, name, 'read');
      if (write.length > 1) checkCombined(context, cls, name, 'write');
      checkInstanceAccessors(context, cls, name);
    }
  }
}

/** A name that comes from one supertype alone has been checked there. It pays to skip the one with the most names. */
function namesToCheck(context: Context, cls: ClassElement): Set<string> {
  const [, ...lesser] = context
    .directSupertypesOf(cls)
    .map((supertype) => context.members.namesBelowObject(supertype))
    .sort((a, b) => b.size - a.size);
  return new Set([...cls.declared.keys(), ...lesser.flatMap((names) => [...names])]);
}

/** Only the members of classes combine, and a method combines with no accessor. */
function conflictAmong(
  side: readonly MemberElement[],
  all: readonly MemberElement[],
): MemberElement[] | undefined {
  const [first] = side;
  const rival =
    first &&
    (side.find((other) => other !== first && (first.extension || other.extension)) ??
      all.find((other) => (other.kind === 'function') !== (first.kind === 'function')));
  return first && rival && [first, rival];
}

function reportConflict({ diagnostics }: Context, cls: ClassElement, pair: readonly MemberElement[]): void {
  const both = pair.map((member) => `the ${nounFor(member)} ${quoteMember(member)}`).join(' and ');
  diagnostics.error('inconsistent-inheritance', cls.span, `'${cls.name}' can't inherit both ${both}`, {
    notes: pair.map((member) => ({ message: `${quoteMember(member)} is declared here`, span: member.span })),
    help: `redeclare it in '${cls.name}'`,
  });
}
