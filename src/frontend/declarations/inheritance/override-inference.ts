/** An instance member that omits a type takes it from the members that it overrides. */
import { instantiate } from '../../../ir/types/substitution.ts';
import type { FunctionParts, Type } from '../../../ir/types/type.ts';
import type { Context } from '../context.ts';
import type { Access, FunctionElement, MemberElement, VariableElement } from '../elements.ts';
import { areEquivalent } from '../types/tests.ts';
import { quoteMember, quoteType } from '../wording.ts';

/** In terms of the member's own type parameters. */
export function inheritedSignature(context: Context, member: FunctionElement): FunctionParts | undefined {
  const { types } = context;
  if (member.kind !== 'function') {
    const [own, other]: [Access, Access] = member.kind === 'getter' ? ['read', 'write'] : ['write', 'read'];
    const type = overriddenType(context, member, own) ?? overriddenType(context, member, other);
    return type && { positional: [type], requiredCount: 1, named: [], result: type };
  }
  const type = overriddenType(context, member, 'read');
  if (type === context.errorType) return { positional: [], requiredCount: 0, named: [], result: type };
  if (type?.kind !== 'Signature' || type.bounds.length !== member.typeParameters.length) return undefined;
  return instantiate(
    types,
    type,
    member.typeParameters.map((variable) => variable.type),
  );
}

export function inheritedFieldType(context: Context, field: VariableElement): Type | undefined {
  const read = overriddenType(context, field, 'read');
  if (read && !field.hasSetter) return read;
  const written = overriddenType(context, field, 'write');
  if (!read || !written || areEquivalent(context.types, read, written)) return read ?? written;
  const reason = `it overrides a getter of type ${quoteType(read)} and a setter of type ${quoteType(written)}`;
  return reportUninferable(context, field, reason);
}

function overriddenType(context: Context, member: MemberElement, access: Access): Type | undefined {
  if (member.isStatic || !member.owner) return undefined;
  const candidates = context.members
    .inherited(member.owner, member.selectorName, access)
    .filter(({ element }) => (element.kind === 'function') === (member.kind === 'function'));
  if (candidates.length === 0) return undefined;
  const combined = context.members.combine(candidates, access);
  return combined?.type ?? reportUninferable(context, member, 'the members that it overrides disagree');
}

function reportUninferable(context: Context, member: MemberElement, reason: string): Type {
  const message = `the type of ${quoteMember(member)} can't be inferred, because ${reason}`;
  context.diagnostics.error('override-inference', member.span, message, { help: 'write its types in full' });
  return context.errorType;
}
