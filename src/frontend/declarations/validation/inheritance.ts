/** Checks each name of a class's interface: its overrides, its inherited signatures and its implementation. */

import type { Context } from '../context.ts';
import type { Access, ClassElement, MemberElement, MemberSignature } from '../elements.ts';
import { memberType, ownMember } from '../inheritance/member-lookup.ts';
import { isUnstable } from '../inheritance/promotable.ts';
import { isVisible } from '../scope.ts';
import { listed, noteAt, nounFor, quoteMember, quoteType } from '../wording.ts';
import { checkInstanceAccessors } from './accessors.ts';
import { type Mismatch, overrideMismatch } from './overrides.ts';

const ACCESSES: readonly Access[] = ['read', 'write'];

export function validateInheritance(context: Context, cls: ClassElement): void {
  const missing: string[] = [];
  for (const name of namesToCheck(context, cls)) {
    if (!checkKinds(context, cls, name)) continue;
    checkInstanceAccessors(context, cls, name);
    for (const access of ACCESSES) {
      const own = ownMember(cls, name, access);
      const isSound = own
        ? checkOverride(context, cls, own, access)
        : checkCombined(context, cls, name, access);
      if (!isSound || cls.isAbstract || own?.isAbstract === false) continue;
      const member = unimplemented(context, cls, name, access);
      if (member)
        missing.push(access === 'write' ? `the setter ${quoteMember(member)}` : quoteMember(member));
    }
  }
  if (missing.length === 0 || context.isIncomplete(cls)) return;
  const help = `implement ${missing.length === 1 ? 'it' : 'them'}, or ${cls.form === 'enum' ? 'drop the declaration' : `make '${cls.name}' abstract`}`;
  const message = `'${cls.name}' has no implementation of ${listed(missing)}`;
  context.diagnostics.error('missing-implementation', cls.span, message, { help });
}

/** A class need not answer for what comes from its superclass or `Object` alone, unless it turns concrete. */
function namesToCheck(context: Context, cls: ClassElement): Iterable<string> {
  const own = namesAddedBy(context, cls);
  if (cls.isAbstract || !cls.superclass?.isAbstract) return own;
  // A name is settled if the last class to mention it implements it.
  const isSettled = new Map([...own].map((name) => [name, false]));
  for (let above: ClassElement | undefined = cls.superclass; above; above = above.superclass) {
    for (const name of namesAddedBy(context, above)) {
      if (!isSettled.has(name)) isSettled.set(name, implementsFully(context, above, name));
    }
  }
  return context.members.names(cls).filter((name) => !isSettled.get(name));
}

function implementsFully(context: Context, cls: ClassElement, name: string): boolean {
  return ACCESSES.every(
    (access) =>
      ownMember(cls, name, access)?.isAbstract === false ||
      !context.members.inInterface(cls.thisType, name, access),
  );
}

/** Those that it declares, and those that its interfaces promise. */
function namesAddedBy(context: Context, cls: ClassElement): Set<string> {
  const promised = cls.def.interfaces.flatMap((type) => [
    ...context.members.namesBelowObject(context.classOf(type.class)),
  ]);
  return new Set([...cls.declared.keys(), ...promised]);
}

/** A name is either a method, or a getter and a setter. Tells whether that holds. */
function checkKinds(context: Context, cls: ClassElement, name: string): boolean {
  const own = ownMember(cls, name, 'read') ?? ownMember(cls, name, 'write');
  const inherited = ACCESSES.flatMap((access) => context.members.inherited(cls, name, access));
  const first = own ?? inherited[0]?.element;
  const other = inherited.find(
    ({ element }) => (element.kind === 'function') !== (first?.kind === 'function'),
  );
  if (!first || !other) return true;
  const describe = (member: MemberElement): string => `the ${nounFor(member)} ${quoteMember(member)}`;
  const message = own
    ? `${describe(own)} can't override ${describe(other.element)}`
    : `'${cls.name}' can't inherit both ${describe(first)} and ${describe(other.element)}`;
  const advice = noteAt(other.element.span, `${quoteMember(other.element)} is declared here`);
  context.diagnostics.error(
    'conflicting-member-kinds',
    (own && !own.origin ? own : cls).span,
    message,
    advice,
  );
  return false;
}

function checkOverride(context: Context, cls: ClassElement, member: MemberElement, access: Access): boolean {
  const direct = context.members.inherited(cls, member.selectorName, access);
  if (direct.length === 0) return true;
  if (cls.library.isPlatform && isUnstable(member) && direct.some(({ element }) => element.isPromotable)) {
    const message = `${quoteMember(member)} must be a final field, because the member that it overrides is promotable`;
    context.diagnostics.error('unstable-override', member.span, message);
  }
  const failure = firstMismatch(context, cls, { element: member, type: memberType(member) }, direct, access);
  if (!failure) return true;
  const { other, reason, isNarrowing } = failure;
  const message = `${quoteMember(member)} can't override ${quoteMember(other.element)}: ${reason}`;
  context.diagnostics.error('invalid-override', (member.origin ? cls : member).span, message, {
    ...noteAt(other.element.span, `the overridden member has the type ${quoteType(other.type)} here`),
    help: isNarrowing ? "mark it 'covariant' to have it checked at run time" : undefined,
  });
  return false;
}

function firstMismatch(
  context: Context,
  cls: ClassElement,
  own: MemberSignature,
  direct: readonly MemberSignature[],
  access: Access,
): (Mismatch & { readonly other: MemberSignature }) | undefined {
  const name = own.element.selectorName;
  const covariant = context.covariance.of(cls, name, access).byDeclaration;
  // Being related either way is not transitive, so a covariant parameter answers to every declaration.
  for (const other of covariant.size > 0
    ? [...direct, ...context.members.overridden(cls, name, access)]
    : direct) {
    const mismatch = overrideMismatch(context.types, own, other, access, covariant);
    if (mismatch) return { ...mismatch, other };
  }
  return undefined;
}

export function checkCombined(context: Context, cls: ClassElement, name: string, access: Access): boolean {
  const candidates = context.members.inherited(cls, name, access);
  if (candidates.length < 2 || context.members.combine(candidates, access)) return true;
  const members = listed(candidates.map(({ element }) => quoteMember(element)));
  const message = `'${cls.name}' inherits ${members}, and none of them is a valid override of the rest`;
  context.diagnostics.error('inconsistent-inheritance', cls.span, message, {
    notes: candidates.map(({ element, type }) => ({
      message: `${quoteMember(element)} has the type ${quoteType(type)}`,
      span: element.span,
    })),
    help: `declare a member in '${cls.name}' that overrides them all`,
  });
  return false;
}

/** The member of the interface that nothing implements. An implementation that does not fit is reported. */
function unimplemented(
  context: Context,
  cls: ClassElement,
  name: string,
  access: Access,
): MemberElement | undefined {
  const wanted = context.members.inInterface(cls.thisType, name, access);
  if (!wanted) return undefined;
  const concrete = context.members.concrete(cls.thisType, name, access);
  // Another library's private member cannot be implemented here, and need not be.
  if (!concrete) return isVisible(wanted.element, cls.library) ? wanted.element : undefined;
  if (concrete.element === wanted.element) return undefined;
  const covariant = context.covariance.of(cls, name, access).byDeclaration;
  const mismatch = overrideMismatch(context.types, concrete, wanted, access, covariant);
  if (!mismatch) return undefined;
  const inherited = quoteMember(concrete.element);
  const message = `'${cls.name}' inherits ${inherited}, which can't implement ${quoteMember(wanted.element)}: ${mismatch.reason}`;
  const advice = noteAt(concrete.element.span, `${inherited} is declared here`);
  context.diagnostics.error('invalid-implementation', cls.span, message, advice);
  return undefined;
}
