/** Reads and writes of an instance member that is known to be the one that runs. Nothing is checked. */
import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { ClassElement, MemberElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { fieldGetter, fieldSetter, readField, writeField } from '../definitions/fields.ts';
import { functionOf } from '../definitions/functions.ts';
import { callFunction } from '../expressions/calls.ts';
import type { Program } from '../program.ts';
import { positional } from '../signatures.ts';

export function ownerOf(member: MemberElement): ClassElement {
  return member.owner ?? fault(`${member.irName} is not a member of a class`);
}

/** `member` is a field or a getter. */
export function getKnown(b: Body, receiver: Value, member: MemberElement, type: Type): Value {
  return member.kind === 'variable'
    ? readField(b, receiver, member, type)
    : callFunction(b, member, receiver, positional([]), type);
}

export function setKnown(b: Body, receiver: Value, member: MemberElement, value: Value): void {
  if (member.kind === 'variable') writeField(b, receiver, member, value);
  else callFunction(b, member, receiver, positional([value]), b.types.void);
}

/** A promotion holds on some paths only, so it goes on a `Refine`, and the read keeps the declared type. */
export function readPromoted(
  b: Body,
  receiverType: InterfaceType,
  member: MemberElement,
  type: Type,
  read: (unpromoted: Type) => Value,
): Value {
  if (!member.isPromotable) return read(type);
  const declared = b.program.declarations.lookupMember(receiverType, member.selectorName, 'read')?.type;
  return declared && b.types.isSubtype(type, declared) ? b.refine(read(declared), type) : read(type);
}

/** `member` is a field or a getter. */
export function getterOf(program: Program, member: MemberElement): IrFunction {
  return member.kind === 'variable' ? fieldGetter(program, member) : functionOf(program, member);
}

/** The function that takes all of a member's arguments on trust: a method, or the setter of a field. */
export function uncheckedFunctionOf(program: Program, member: MemberElement): IrFunction {
  return member.kind === 'variable' ? fieldSetter(program, member) : functionOf(program, member);
}
