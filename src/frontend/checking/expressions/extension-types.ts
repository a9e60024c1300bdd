/** The members of a value whose type is an extension type: its representation, its own functions, and those of classes. */

import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { MemberElement, MemberSignature, VariableElement } from '../../declarations/elements.ts';
import type { Checked, Context } from '../context.ts';
import { checkPromotion, fit } from '../nodes.ts';
import type { FoundMember } from './members.ts';

export interface RepresentationMember {
  readonly kind: 'representation';
  readonly receiver: Checked;
  readonly member: VariableElement;
  readonly type: Type;
}

/** What a lookup in `type` found, if that is a member that some extension type declares. */
export function memberOfExtensionType(
  cx: Context,
  value: Checked,
  type: InterfaceType,
  { element: member, type: memberType }: MemberSignature,
): FoundMember | undefined {
  if (member.extension?.kind !== 'class') return undefined;
  const declaring =
    cx.types.asInstanceOf(type, member.extension.def) ?? fault(`${member.irName} is not inherited`);
  const receiver = { node: fit(cx, value, declaring), type: value.type, reference: value.reference };
  return member.kind === 'variable'
    ? { kind: 'representation', receiver, member, type: memberType }
    : { kind: 'extension', receiver, typeArguments: declaring.arguments, member, type: memberType };
}

/** The class type through which `type` has a member of a class: itself, or the narrowest that an extension type implements. */
export function classTypeWith(
  { types }: Context,
  type: InterfaceType,
  { owner }: MemberElement,
): InterfaceType {
  if (!type.class.isExtensionType) return type;
  let best = types.object;
  for (const cls of types.supertypesOf(type.class).keys()) {
    if (cls.isExtensionType || !owner || !types.supertypesOf(cls).has(owner.def)) continue;
    const candidate = types.asInstanceOf(type, cls);
    if (candidate && types.isSubtype(candidate, best)) best = candidate;
  }
  return best;
}

export function readRepresentation(cx: Context, found: RepresentationMember, span: Span): Checked {
  const { receiver, member } = found;
  const { type, reference } = cx.flow.readField(receiver.reference, member, found.type);
  const read = { kind: 'Representation', operand: receiver.node, span } as const;
  const isStale = reference?.mayBeStale && type !== found.type;
  const node = isStale
    ? checkPromotion(cx, { ...read, type: found.type }, type)
    : { ...read, type: cx.system.demote(type) };
  return { node, type, reference };
}
