/**
 * `super.x`. In a mixin's copy it means the member of the application's superclass, which the checker
 * has not seen: it may have other defaults, and narrower parameters, so its checked entry is called.
 */
import type { Value } from '../../../ir/instruction.ts';
import { fault } from '../../../support/fault.ts';
import type { Access, ClassElement, MemberElement } from '../../declarations/elements.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { tearOffGetter } from '../definitions/tear-offs.ts';
import { typedEntry } from '../dispatch/entries.ts';
import { getKnown, readPromoted, setKnown } from '../dispatch/targets.ts';
import { type Actuals, positional, shapeOf } from '../signatures.ts';
import { callFunction, inputsOf } from './calls.ts';

export function getSuper(b: Body, { member, type }: tree.SuperGet): Value {
  const receiver = b.thisValue();
  const target = targetOf(b, member, 'read');
  if (target.kind === 'function')
    return b.call(tearOffGetter(b.program, superclassOf(b), target).function, [receiver], type);
  return readPromoted(b, ownClassOf(b).thisType, target, type, (unpromoted) =>
    getKnown(b, receiver, target, unpromoted),
  );
}

export function setSuper(b: Body, { member }: tree.SuperSet, value: Value): void {
  if (b.application) callEntry(b, targetOf(b, member, 'write'), positional([value]));
  else setKnown(b, b.thisValue(), member, value);
}

export function callSuper(b: Body, { member, type }: tree.SuperCall, actuals: Actuals): Value {
  if (member.kind === 'variable') return fault('a field is called as a method');
  if (b.application) return b.refine(callEntry(b, targetOf(b, member, 'read'), actuals), type);
  return callFunction(b, member, b.thisValue(), actuals, type);
}

function callEntry(b: Body, target: MemberElement, actuals: Actuals): Value {
  const entry = typedEntry(b.program, superclassOf(b), target, shapeOf(actuals));
  return b.call(entry.function, [b.thisValue(), ...inputsOf(b, actuals)], b.types.dynamic);
}

function targetOf({ application, program }: Body, member: MemberElement, access: Access): MemberElement {
  if (!application) return member;
  const found = program.declarations.lookupSuper(application, member.selectorName, access);
  return found?.element ?? fault(`the superclass of ${application.irName} has no '${member.name}'`);
}

function ownClassOf(b: Body): ClassElement {
  const { type } = b.thisValue();
  return type.kind === 'Interface'
    ? b.program.declarations.classOf(type.class)
    : fault('`super` is used outside a subclass');
}

function superclassOf(b: Body): ClassElement {
  return ownClassOf(b).superclass ?? fault('`super` is used outside a subclass');
}
