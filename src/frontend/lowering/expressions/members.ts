/**
 * Instance members at their uses. Most are a `CallMethod`, left for the passes to resolve. The target
 * is named here only where the declarations alone make it plain, which saves the passes their
 * commonest work.
 */
import type { Value } from '../../../ir/instruction.ts';
import { CallMethod } from '../../../ir/ops/index.ts';
import type { SelectorInfo } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { Access, MemberElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { typedEntry } from '../dispatch/entries.ts';
import { isPrivatePlatformField } from '../dispatch/private-fields.ts';
import { getKnown, ownerOf, readPromoted, setKnown } from '../dispatch/targets.ts';
import { type Actuals, positional, shapeOf } from '../signatures.ts';
import { callFunction, inputsOf } from './calls.ts';

export interface Receiver {
  readonly value: Value;
  /** Where members are looked up. The value may be null only if this is `Object`. */
  readonly type: InterfaceType;
}

export function receiverOf(b: Body, value: Value, type: InterfaceType): Receiver {
  const { object } = b.types;
  return type === object || type === b.types.null
    ? { value, type: object }
    : { value: b.refine(value, type), type };
}

export function getMember(b: Body, receiver: Receiver, member: MemberElement, type: Type): Value {
  // The type of a tear-off depends on the receiver's class, even where the method does not.
  const target = member.kind === 'function' ? undefined : knownTarget(b, receiver, member, 'read');
  return readPromoted(b, receiver.type, member, type, (unpromoted) =>
    target
      ? getKnown(b, receiver.value, target, unpromoted)
      : send(b, receiver, 'getter', member.selectorName, positional([]), unpromoted),
  );
}

export function setMember(b: Body, receiver: Receiver, member: MemberElement, value: Value): void {
  const target = knownTarget(b, receiver, member, 'write');
  const actuals = positional([value]);
  if (!target) send(b, receiver, 'setter', member.selectorName, actuals, b.types.void);
  else if (!target.type.hasVariables || !receiver.type.arguments.length || isThis(b, receiver)) {
    setKnown(b, receiver.value, target, value);
  } else {
    const entry = typedEntry(b.program, ownerOf(target), target, shapeOf(actuals));
    b.call(entry.function, [receiver.value, value], b.types.void);
  }
}

export function callMember(
  b: Body,
  receiver: Receiver,
  member: MemberElement,
  actuals: Actuals,
  type: Type,
): Value {
  const target = knownTarget(b, receiver, member, 'read');
  return target?.kind === 'function'
    ? callFunction(b, target, receiver.value, actuals, type)
    : send(b, receiver, 'method', member.selectorName, actuals, type);
}

/** For the public members that the language itself uses. */
export function getMemberNamed(b: Body, receiver: Receiver, name: string, type: Type): Value {
  return getMember(b, receiver, memberNamed(b, receiver.type, name), type);
}

export function callMemberNamed(
  b: Body,
  receiver: Receiver,
  name: string,
  values: readonly Value[],
  type: Type,
): Value {
  return callMember(b, receiver, memberNamed(b, receiver.type, name), positional(values), type);
}

export function callDynamic(
  b: Body,
  receiver: Value,
  access: SelectorInfo['access'],
  name: string,
  actuals: Actuals,
): Value {
  const info = { access, name, shape: shapeOf(actuals), isDynamic: true };
  return emitCallMethod(b, b.types.core.Object, info, [receiver, ...inputsOf(b, actuals)], b.types.dynamic);
}

/** Whether `==` is `identical` for every value of the type. `member` is its `==`. */
export function comparesByIdentity(b: Body, type: InterfaceType, member: MemberElement): boolean {
  if (isPrimitive(b, type.class)) return true;
  const isObjects = member.owner?.def === b.types.core.Object;
  return isObjects && b.program.userHierarchy.allRun(type.class, 'subtypes', member, 'read');
}

/** The one member that can run, where that needs no analysis. */
function knownTarget(
  b: Body,
  receiver: Receiver,
  member: MemberElement,
  access: Access,
): MemberElement | undefined {
  const { declarations, userHierarchy } = b.program;
  const cls = receiver.type.class;
  if (isPrimitive(b, cls))
    return declarations.lookupConcrete(receiver.type, member.selectorName, access)?.element;
  if (member.isAbstract) return undefined;
  if (isPrivatePlatformField(member)) return member;
  const isOwn = isThis(b, receiver);
  if (!isOwn && member.kind !== 'variable') return undefined;
  return userHierarchy.allRun(cls, isOwn ? 'subclasses' : 'subtypes', member, access) ? member : undefined;
}

/** `this` at its own type, whose arguments are exact: a call through it needs no covariance check. */
function isThis(b: Body, { value, type }: Receiver): boolean {
  return value === b.function.receiver && value.type === type;
}

function isPrimitive({ types }: Body, cls: ClassDef): boolean {
  const { core } = types;
  return (
    cls === core.int || cls === core.double || cls === core.num || cls === core.String || cls === core.bool
  );
}

export function memberNamed(b: Body, type: InterfaceType, name: string): MemberElement {
  const found = b.program.declarations.lookupMember(type, name, 'read');
  return found?.element ?? fault(`${type.class.name} has no member '${name}'`);
}

function send(
  b: Body,
  receiver: Receiver,
  access: SelectorInfo['access'],
  name: string,
  actuals: Actuals,
  type: Type,
): Value {
  const info = { access, name, shape: shapeOf(actuals), isDynamic: false };
  return emitCallMethod(b, receiver.type.class, info, [receiver.value, ...inputsOf(b, actuals)], type);
}

function emitCallMethod(
  b: Body,
  cls: ClassDef,
  info: SelectorInfo,
  inputs: readonly [Value, ...Value[]],
  type: Type,
): Value {
  const selector = b.module.selector(info);
  if (b.isReachable) b.program.dispatch.use(cls, selector);
  return b.emit(CallMethod, { class: cls, selector }, inputs, type);
}
