/** Finds the instance members of values and of `super`, and reads and writes them. */

import { freeVariables, type InterfaceType, type TupleType, type Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { fault } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { Access, MemberElement } from '../../declarations/elements.ts';
import { selectorName } from '../../declarations/scope.ts';
import { Variance, varianceIn } from '../../declarations/types/variance.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { cast, checked, checkPromotion, fit, narrow, spill } from '../nodes.ts';
import { aValueOf, noteAt, quoteType } from '../wording.ts';
import { coerce, requireValue } from './coercion.ts';
import { readExtensionMember, writeExtensionMember } from './extension-members.ts';
import {
  classTypeWith,
  memberOfExtensionType,
  type RepresentationMember,
  readRepresentation,
} from './extension-types.ts';
import { type Application, type ExtensionMember, findExtension, memberOfExtension } from './extensions.ts';
import { reportMissing, reportUnknown } from './member-errors.ts';
import { fieldNamesOf, readRecordField } from './records.ts';

export interface Name {
  readonly name: string;
  readonly span: Span;
}

/** With an `application`, as in `E(value).name`, the members are those of that extension alone. */
export type Receiver = (Checked & { readonly application?: Application | undefined }) | 'super';

/** A member that some class declares. */
export interface DeclaredMember {
  readonly kind: 'declared';
  readonly receiver: Receiver;
  readonly receiverType: InterfaceType;
  readonly member: MemberElement;
  /** As the receiver's type sees it. */
  readonly type: Type;
}

export type FoundMember =
  | DeclaredMember
  | ExtensionMember
  | RepresentationMember
  | {
      readonly kind: 'recordField';
      readonly receiver: Checked;
      readonly record: TupleType;
      readonly index: number;
    }
  | { readonly kind: 'dynamic'; readonly receiver: Checked; readonly name: string }
  /** The `call` of a function, which is that function. */
  | { readonly kind: 'itself'; readonly receiver: Checked }
  /** Nothing happens after the receiver, which is of type `Never`, or invalid. */
  | { readonly kind: 'none'; readonly receiver: Checked };

export function findMember(cx: Context, target: Receiver, name: Name, access: Access): FoundMember {
  if (target === 'super') return findSuperMember(cx, name, access);
  if (target.application) return memberOfExtension(cx, target, target.application, name, access);
  const { system, types, declarations } = cx;
  const receiver = requireValue(cx, target);
  const bound = system.resolveBound(receiver.type);
  if (bound.kind === 'Never' || bound === system.error) return { kind: 'none', receiver };
  const key = selectorName(name.name, cx.scope.library);
  const receiverType = lookupTypeOf(cx, bound);
  if (key === 'call' && access === 'read' && receiverType === types.function) {
    return { kind: 'itself', receiver };
  }
  const found = declarations.lookupMember(receiverType, key, access);
  if (found) {
    const { element: member, type } = found;
    return (
      memberOfExtensionType(cx, receiver, receiverType, found) ?? {
        kind: 'declared',
        receiver,
        receiverType: classTypeWith(cx, receiverType, member),
        member,
        type,
      }
    );
  }
  if (bound.kind === 'Dynamic') return { kind: 'dynamic', receiver, name: key };
  const index = fieldNamesOf(bound).indexOf(key);
  if (bound.kind === 'Tuple' && index >= 0 && access === 'read') {
    return { kind: 'recordField', receiver, record: bound, index };
  }
  const application = hasOwnMember(cx, bound, name.name) ? undefined : findExtension(cx, receiver.type, name);
  if (application) return memberOfExtension(cx, receiver, application, name, access);
  return { kind: 'none', receiver: reportMissing(cx, receiver, name, access) };
}

/** Whether every value of `type` has a member of this name, to read or to write. No extension hides one. */
export function hasOwnMember(cx: Context, type: Type, name: string): boolean {
  const { system, types, declarations } = cx;
  const bound = system.resolveBound(type);
  if (bound.kind === 'Dynamic' || types.isSubtype(bound, types.never)) return true;
  const classType = lookupTypeOf(cx, bound);
  if (fieldNamesOf(bound).includes(name) || (name === 'call' && classType === types.function)) return true;
  const keys = name.startsWith('[]') ? ['[]', '[]='] : [selectorName(name, cx.scope.library)];
  return keys.some(
    (key) =>
      declarations.lookupMember(classType, key, 'read') ?? declarations.lookupMember(classType, key, 'write'),
  );
}

/** An extension type has its members even if it may be null. */
function lookupTypeOf(cx: Context, bound: Type): InterfaceType {
  return bound.kind === 'Nullable' ? cx.types.object : classTypeOf(cx, bound);
}

/** The `==` of the values of `type`, null aside, and the class type that has it. */
export function equalityOf(
  cx: Context,
  type: Type,
): Pick<DeclaredMember, 'receiverType' | 'member' | 'type'> {
  const own = classTypeOf(cx, type);
  const found = cx.declarations.lookupMember(own, '==', 'read') ?? fault("the core library lacks '=='");
  return { receiverType: classTypeWith(cx, own, found.element), member: found.element, type: found.type };
}

/** The class type or extension type whose members the values of `type` have, null aside. */
export function classTypeOf({ system, types }: Context, type: Type): InterfaceType {
  const bound = withoutQuestionMark(system.resolveBound(type));
  if (bound.kind === 'Signature') return types.function;
  return bound.kind === 'Interface' && bound !== types.null ? bound : types.object;
}

export function readMember(cx: Context, found: FoundMember, span: Span): Checked {
  switch (found.kind) {
    case 'none':
    case 'itself':
      return checked(narrow(cx, found.receiver, cx.system.resolveBound(found.receiver.type)).node);
    case 'dynamic': {
      const { receiver, name } = found;
      return checked({ kind: 'DynamicGet', receiver: receiver.node, name, type: cx.types.dynamic, span });
    }
    case 'declared':
      return readDeclared(cx, found, span);
    case 'extension':
      return readExtensionMember(cx, found, span);
    case 'representation':
      return readRepresentation(cx, found, span);
    case 'recordField':
      return readRecordField(cx, found.receiver, found.record, found.index, span);
  }
}

/** The type that a value written to `found` must have. */
export function writeTypeOf(cx: Context, found: FoundMember): Type {
  return 'member' in found ? found.type : cx.system.unknown;
}

export function writeMember(cx: Context, found: FoundMember, written: Checked, span: Span): Checked {
  if (
    found.kind === 'none' ||
    found.kind === 'itself' ||
    found.kind === 'recordField' ||
    found.kind === 'representation'
  )
    return found.receiver;
  if (found.kind === 'dynamic') {
    const { node: value, type } = requireValue(cx, written);
    const { receiver, name } = found;
    return {
      type,
      node: { kind: 'DynamicSet', receiver: receiver.node, name, value, type: value.type, span },
    };
  }
  const { member } = found;
  const { node: value, type } = coerce(cx, written, {
    type: found.type,
    use: 'assigned',
    origin: () => noteAt(member, `'${member.name}' takes ${aValueOf(found.type)} here`),
  });
  if (found.kind === 'extension')
    return withStaticType(cx, writeExtensionMember(cx, found, value, span), type);
  const { receiver, receiverType } = found;
  const set = { member, value, type: value.type, span };
  const node: tree.Expression =
    receiver === 'super'
      ? { kind: 'SuperSet', ...set }
      : { kind: 'InstanceSet', receiver: fit(cx, receiver, receiverType), receiverType, ...set };
  return withStaticType(cx, node, type);
}

/** `node`, whose static type is `type`. They differ if `type` is promoted. */
export function withStaticType(cx: Context, node: tree.Expression, type: Type): Checked {
  return node.type === type ? { node, type } : narrow(cx, checked(node), type);
}

/**
 * A `Box<num>` may be a `Box<int>`, whose `void Function(T)` takes no `num`. So what comes out of
 * such a member is checked, unless the receiver is `this`, whose type arguments are exact.
 */
export function needsResultCheck({ receiver, member }: DeclaredMember): boolean {
  if (receiver === 'super' || receiver.node.kind === 'This') return false;
  const declared = member.kind === 'variable' ? member.type : member.returnType;
  if (!declared.hasVariables) return false;
  return (varianceIn(declared, (variable) => variable.owner !== undefined) & Variance.contravariant) !== 0;
}

/** Evaluates `receiver` once, ahead of `statements` that are yet to be added. */
export function spillReceiver(statements: tree.Statement[], receiver: Receiver): Receiver {
  return receiver === 'super' || receiver.node.kind === 'This' ? receiver : spill(statements, receiver);
}

function readDeclared(cx: Context, found: DeclaredMember, span: Span): Checked {
  const { receiver, receiverType, member } = found;
  const target = receiver === 'super' ? cx.flow.superReference : receiver.reference;
  const { type, reference } = cx.flow.readField(target, member, found.type);
  const nodeType = cx.system.demote(type);
  if (receiver === 'super')
    return { node: { kind: 'SuperGet', member, type: nodeType, span }, type, reference };
  const isStale = reference?.mayBeStale && type !== found.type;
  const isChecked =
    isStale || needsResultCheck(found) || (receiver.node.kind !== 'This' && hasOpenBounds(member));
  const read: tree.InstanceGet = {
    kind: 'InstanceGet',
    receiver: fit(cx, receiver, receiverType),
    receiverType,
    member,
    type: isChecked ? cx.types.nullableObject : nodeType,
    span,
  };
  if (isStale) return { node: checkPromotion(cx, read, type), type, reference };
  return { node: isChecked ? cast(read, nodeType) : read, type, reference };
}

/** Bounds are invariant, so the tear-off of `m<S extends T>` has its static type only if `T` is exact. */
function hasOpenBounds(member: MemberElement): boolean {
  if (member.kind !== 'function') return false;
  return member.typeParameters.some(({ bound }) => freeVariables(bound).some(({ owner }) => owner));
}

function findSuperMember(cx: Context, { name, span }: Name, access: Access): FoundMember {
  const { declarations, owner } = cx;
  const none = (receiver: Checked): FoundMember => ({ kind: 'none', receiver });
  const receiverType = owner?.onTypes[0] ?? owner?.def.superclass;
  if (!owner || !receiverType || !cx.hasThis)
    return none(cx.error('no-super', span, "'super' can only be used in an instance member of a class"));
  const key = selectorName(name, cx.scope.library);
  const found = declarations.lookupSuper(owner, key, access);
  if (found) {
    return { kind: 'declared', receiver: 'super', receiverType, member: found.element, type: found.type };
  }
  const abstract = declarations.lookupMember(receiverType, key, access)?.element;
  if (!abstract) return none(reportUnknown(cx, receiverType, receiverType, { name, span }, access));
  const message = `'${name}' is abstract in ${quoteType(receiverType)}, so 'super' has nothing to run`;
  return none(
    cx.error('abstract-super-member', span, message, { notes: [noteAt(abstract, 'it is declared here')] }),
  );
}
