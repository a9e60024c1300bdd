import type { ClassDef } from '../../../ir/types/declarations.ts';
import { substituteArguments } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type { Identifier } from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ClassElement, MemberElement } from '../elements.ts';
import { selectorName } from '../scope.ts';
import { resolveType } from '../types/resolution.ts';
import { areEquivalent } from '../types/tests.ts';
import { noteAt, nounFor, quoteMember, quoteType } from '../wording.ts';
import { checkStaticAccessors } from './accessors.ts';
import { validateConstructors } from './constructors.ts';
import { checkEnumInterface, validateEnum } from './enums.ts';
import { validateExtensionType, validateInheritedMembers } from './extension-types.ts';
import { validateInheritance } from './inheritance.ts';
import { validateMember } from './members.ts';
import { validateApplication, validateMixin } from './mixins.ts';
import { validateModifiers } from './modifiers.ts';

export function validateClass(context: Context, cls: ClassElement): void {
  if (Object.values(context.types.core).includes(cls.def)) checkCoreHeader(context, cls);
  if (!cls.isAnonymous) validateHeader(context, cls);
  if (cls.mixin) validateApplication(context, cls, cls.mixin);
  else if (!cls.isAnonymous) validateBody(context, cls);
  if (cls.representation) {
    validateExtensionType(context, cls, cls.representation);
    if (checkGenericInterfaces(context, cls)) validateInheritedMembers(context, cls);
    return;
  }
  if (checkGenericInterfaces(context, cls)) {
    if (cls.library.isSkimmed) context.unvalidatedInheritance.add(cls.def);
    else validateInheritance(context, cls);
  }
  if (!cls.isAnonymous) checkEnumInterface(context, cls);
}

export function validateInstantiated(context: Context, cls: ClassDef): void {
  const { unvalidatedInheritance, types } = context;
  if (unvalidatedInheritance.size === 0) return;
  for (const def of [...types.supertypesOf(cls).keys()].reverse())
    if (unvalidatedInheritance.delete(def)) validateInheritance(context, context.classOf(def));
}

function validateHeader(context: Context, cls: ClassElement): void {
  const namesake = cls.ast.typeParameters.find(
    ({ name }) => name.name === cls.name && !cls.library.version.isWildcard(name.name),
  );
  if (namesake)
    reportTypeParameterConflict(context, `the ${cls.form} '${cls.name}'`, cls.span, namesake.name);
  if (!cls.representation) validateModifiers(context, cls);
}

function reportTypeParameterConflict(
  context: Context,
  subject: string,
  span: Span,
  parameter: Identifier,
): void {
  const advice = noteAt(parameter.span, 'which is declared here');
  context.diagnostics.error(
    'conflicting-name',
    span,
    `${subject} has the same name as a type parameter`,
    advice,
  );
}

function validateBody(context: Context, cls: ClassElement): void {
  for (const member of cls.members) validateMember(context, member);
  checkNameConflicts(context, cls);
  checkStaticAccessors(context, cls.library, cls.members);
  validateConstructors(context, cls);
  if (cls.form === 'mixin') validateMixin(context, cls);
  if (cls.form === 'enum') validateEnum(context, cls);
}

/** The IR fixes the hierarchy of the core classes, which their declarations only repeat. */
function checkCoreHeader(context: Context, cls: ClassElement): void {
  const { ast, def, scope } = cls;
  const written = [(ast.kind === 'ClassDeclaration' && ast.superclass) || [], ast.interfaces]
    .flat()
    .map((type) => resolveType(context, type, scope));
  const fixed = def.directSupertypes.filter((type) => type !== context.types.object);
  const agrees =
    ast.typeParameters.length === def.typeParameters.length &&
    written.length === fixed.length &&
    fixed.every((type, index) => type === written[index]);
  if (agrees) return;
  const supertypes = fixed.length > 0 ? fixed.map(quoteType).join(', ') : "'Object'";
  const message = `${quoteType(cls.thisType)} must be declared with the supertypes ${supertypes}`;
  context.diagnostics.error('core-class-header', cls.span, message);
}

/** A class can be an instance of a generic one in only one way. Tells whether it is. */
function checkGenericInterfaces(context: Context, cls: ClassElement): boolean {
  const { types } = context;
  const { superclass, interfaces } = cls.def;
  if (interfaces.length === 1 && superclass === types.object) return true;
  const seen = new Map<ClassDef, Type>();
  for (const supertype of interfaces) {
    for (const [def, declared] of types.supertypesOf(supertype.class)) {
      if (def.typeParameters.length === 0) continue;
      const type = substituteArguments(types, declared, supertype);
      const other = seen.get(def) ?? (superclass && types.asInstanceOf(superclass, def)) ?? type;
      seen.set(def, other);
      if (areEquivalent(types, type, other)) continue;
      const message = `'${cls.name}' can't be both a ${quoteType(other)} and a ${quoteType(type)}`;
      context.diagnostics.error('conflicting-interfaces', cls.span, message);
      return false;
    }
  }
  return true;
}

function checkNameConflicts(context: Context, cls: ClassElement): void {
  const conflict = (span: Span, subject: string, other: MemberElement): void => {
    const kind = `${other.isStatic ? 'static' : 'instance'} ${nounFor(other)}`;
    const message = `${subject} has the same name as the ${kind} ${quoteMember(other)}`;
    context.diagnostics.error(
      'conflicting-name',
      span,
      message,
      noteAt(other.span, 'which is declared here'),
    );
  };
  const declaredAs = (name: string): MemberElement | undefined => {
    const sides = cls.declared.get(selectorName(name, cls.library));
    return sides?.read ?? sides?.write;
  };
  for (const { name } of cls.ast.typeParameters) {
    const rival = cls.library.version.isWildcard(name.name)
      ? undefined
      : (declaredAs(name.name) ?? cls.constructors.get(name.name));
    if (rival) reportTypeParameterConflict(context, quoteMember(rival), rival.span, name);
  }
  for (const element of cls.constructors.values()) {
    const member = declaredAs(element.name);
    if (member?.isStatic) conflict(element.span, `the constructor ${quoteMember(element)}`, member);
  }
  for (const member of cls.members) {
    if (!member.isStatic) continue;
    const instance =
      context.members.inInterface(cls.thisType, member.selectorName, 'read') ??
      context.members.inInterface(cls.thisType, member.selectorName, 'write');
    if (instance) conflict(member.span, `the static ${nounFor(member)} '${member.name}'`, instance.element);
  }
}
