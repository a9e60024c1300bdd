/** Finds the instance members of values and of `super`, and reads and writes them. */
import { freeVariables, type InterfaceType, type Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type { Access, MemberElement } from '../../declarations/elements.ts';
import { selectorName } from '../../declarations/scope.ts';
import { Variance, varianceIn } from '../../declarations/variance.ts';
import type { Checked, Context } from '../context.ts';
import { cast, checked, fit, narrow, spill } from '../nodes.ts';
import type * as tree from '../tree.ts';
import { withoutQuestionMark } from '../types/type-system.ts';
import { aValueOf, didYouMean, noteAt, quoteType } from '../wording.ts';
import { coerce, requireValue } from './coercion.ts';

export interface Name {
  readonly name: string;
  readonly span: Span;
}

export type Receiver = Checked | 'super';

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
  | { readonly kind: 'dynamic'; readonly receiver: Checked; readonly name: string }
  /** The `call` of a function, which is that function. */
  | { readonly kind: 'itself'; readonly receiver: Checked }
  /** Nothing happens after the receiver, which is of type `Never`, or invalid. */
  | { readonly kind: 'none'; readonly receiver: Checked };

export function findMember(cx: Context, target: Receiver, name: Name, access: Access): FoundMember {
  if (target === 'super') return findSuperMember(cx, name, access);
  const { system, types, declarations } = cx;
  const receiver = requireValue(cx, target);
  const bound = system.resolveBound(receiver.type);
  if (bound.kind === 'Never' || bound === system.error) return { kind: 'none', receiver };
  const key = selectorName(name.name, cx.scope.library);
  const mayBeNull = !system.isNonNullable(bound);
  const receiverType = mayBeNull ? types.object : classTypeOf(cx, bound);
  if (key === 'call' && access === 'read' && receiverType === types.function) {
    return { kind: 'itself', receiver };
  }
  const found = declarations.lookupMember(receiverType, key, access);
  if (found) return { kind: 'declared', receiver, receiverType, member: found.element, type: found.type };
  if (receiver.type.kind === 'Dynamic') return { kind: 'dynamic', receiver, name: key };
  return { kind: 'none', receiver: reportMissing(cx, receiver, name, access) };
}

/** The class type whose members the values of `type` have, null aside. */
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
  }
}

/** The type that a value written to `found` must have. */
export function writeTypeOf(cx: Context, found: FoundMember): Type {
  return found.kind === 'declared' ? found.type : cx.system.unknown;
}

export function writeMember(cx: Context, found: FoundMember, written: Checked, span: Span): Checked {
  if (found.kind === 'none' || found.kind === 'itself') return found.receiver;
  if (found.kind === 'dynamic') {
    const { node: value, type } = requireValue(cx, written);
    const { receiver, name } = found;
    return {
      type,
      node: { kind: 'DynamicSet', receiver: receiver.node, name, value, type: value.type, span },
    };
  }
  const { receiver, receiverType, member } = found;
  const { node: value, type } = coerce(cx, written, {
    type: found.type,
    use: 'assigned',
    origin: () => noteAt(member, `'${member.name}' takes ${aValueOf(found.type)} here`),
  });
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
  const isChecked = needsResultCheck(found) || (receiver.node.kind !== 'This' && hasOpenBounds(member));
  const read: tree.InstanceGet = {
    kind: 'InstanceGet',
    receiver: fit(cx, receiver, receiverType),
    receiverType,
    member,
    type: isChecked ? cx.types.nullableObject : nodeType,
    span,
  };
  return { node: isChecked ? cast(read, nodeType) : read, type, reference };
}

/** Bounds are invariant, so the tear-off of `m<S extends T>` has its static type only if `T` is exact. */
function hasOpenBounds(member: MemberElement): boolean {
  if (member.kind !== 'function') return false;
  return member.typeParameters.some(({ bound }) => freeVariables(bound).some(({ owner }) => owner));
}

function findSuperMember(cx: Context, { name, span }: Name, access: Access): FoundMember {
  const { declarations } = cx;
  const none = (receiver: Checked): FoundMember => ({ kind: 'none', receiver });
  const receiverType = cx.hasThis ? cx.owner?.def.superclass : undefined;
  if (!receiverType)
    return none(cx.error('no-super', span, "'super' can only be used in an instance member"));
  const key = selectorName(name, cx.scope.library);
  const found = declarations.lookupConcrete(receiverType, key, access);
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

function reportMissing(cx: Context, receiver: Checked, name: Name, access: Access): Checked {
  const classType = classTypeOf(cx, receiver.type);
  const key = selectorName(name.name, cx.scope.library);
  const obstacle = receiver.reference?.obstacle?.();
  const isCall = key === 'call' && classType === cx.types.function && access === 'read';
  if (!isCall && !cx.declarations.lookupMember(classType, key, access)) {
    return reportUnknown(cx, receiver.type, classType, name, access);
  }
  const action = isCall ? 'be called' : `be used with '${spelling(name.name)}'`;
  const isOperator = spelling(name.name) !== name.name || !/^[\w$]/.test(name.name);
  return cx.error(
    'maybe-null',
    name.span,
    `${aValueOf(receiver.type)} can't ${action}, because it may be null`,
    {
      notes: obstacle ? [obstacle] : [],
      help: `test it for null first, or use ${isOperator || isCall ? "'!'" : "'?.' or '!'"}`,
    },
  );
}

function reportUnknown(
  cx: Context,
  type: Type,
  classType: InterfaceType,
  { name, span }: Name,
  access: Access,
): Checked {
  const { declarations } = cx;
  const cls = declarations.classOf(classType.class);
  const key = selectorName(name, cx.scope.library);
  const other = declarations.lookupMember(classType, key, access === 'read' ? 'write' : 'read')?.element;
  if (other) return reportWrongAccess(cx, other, span, access);
  if (declarations.reportMissingMember(cls, name, 'instance', span)) return cx.invalid(span);
  const noun = /^[\w$]+$/.test(name) ? 'member' : 'operator';
  const isStatic = declarations.lookupStatic(cls, key, access) !== undefined;
  const hasBound = type.kind === 'Variable' && !type.variable.promotes;
  return cx.error('unknown-member', span, `${quoteType(type)} has no ${noun} '${spelling(name)}'`, {
    notes: hasBound
      ? [{ message: `it has only the members of its bound, ${quoteType(type.variable.bound)}` }]
      : [],
    help: isStatic
      ? `it is static: write '${cls.name}.${name}'`
      : didYouMean(name, visibleMemberNames(cx, classType)),
  });
}

/** `other` is the side of the name that exists. */
export function reportWrongAccess(cx: Context, other: MemberElement, span: Span, access: Access): Checked {
  const notes = other.library.isPlatform ? [] : [noteAt(other, 'it is declared here')];
  if (access === 'read') {
    return cx.error('no-getter', span, `'${other.name}' can't be read, because it has only a setter`, {
      notes,
    });
  }
  let reason = other.kind === 'getter' ? 'has no setter' : 'is a function';
  if (other.kind === 'variable') reason = other.isConst ? 'is a constant' : 'is final';
  return cx.error('not-assignable', span, `'${other.name}' can't be assigned, because it ${reason}`, {
    notes,
  });
}

export function visibleMemberNames(cx: Context, type: InterfaceType): string[] {
  const suffix = `@${cx.scope.library.privateKey}`;
  return cx.declarations
    .memberNames(cx.declarations.classOf(type.class))
    .map((name) => (name.endsWith(suffix) ? name.slice(0, -suffix.length) : name));
}

function spelling(name: string): string {
  return name === 'unary-' ? '-' : name;
}
