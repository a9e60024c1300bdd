/** The calls of `noSuchMethod`: from a dynamic call that misses, and from a forwarder. */
import type { Value } from '../../../ir/instruction.ts';
import type { SelectorInfo } from '../../../ir/selector.ts';
import type { ClassElement, FunctionElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { cast } from '../expressions/expression.ts';
import { newList } from '../expressions/literals.ts';
import { callMemberNamed } from '../expressions/members.ts';
import { type Actuals, memberNameOf } from '../signatures.ts';
import { ownerOf } from './targets.ts';

type Member = Pick<SelectorInfo, 'access' | 'name'>;

/** The receiver is an instance of `cls`. */
export function callNoSuchMethod(b: Body, cls: ClassElement, member: Member, actuals: Actuals): Value {
  const receiver = { value: b.thisValue(), type: cls.thisType };
  return callMemberNamed(b, receiver, 'noSuchMethod', [invocationOf(b, member, actuals)], b.types.dynamic);
}

/** Does what `Object.noSuchMethod` would, without the `Invocation` that nobody could see. */
export function throwMissingMember(b: Body, member: Member): Value {
  return callHelper(b, '_throwMissingMember', [
    b.thisValue(),
    b.constant(symbolNameOf(member).replace(/@[^=]*/, '')),
  ]);
}

/** The result of a forwarder. */
export function forward(b: Body, forwarder: FunctionElement, actuals: Actuals): Value {
  const { kind, selectorName: name, returnType } = forwarder;
  const member = { access: kind === 'function' ? 'method' : kind, name } as const;
  if (forwarder.forwarder === 'throw') return throwMissingMember(b, member);
  return cast(b, callNoSuchMethod(b, ownerOf(forwarder), member, actuals), returnType);
}

export function symbolNameOf(member: Member): string {
  return member.access === 'setter' ? `${member.name}=` : memberNameOf(member);
}

function invocationOf(b: Body, member: Member, { typeArguments, positional, named }: Actuals): Value {
  const { constants, declarations, types } = b.program;
  const name = constants.symbol(symbolNameOf(member));
  if (member.access === 'getter') return callHelper(b, '_getterInvocation', [name]);
  if (member.access === 'setter') return callHelper(b, '_setterInvocation', [name, ...positional]);
  const labels = Array.from(named.keys(), (label) => constants.symbol(label));
  return callHelper(b, '_methodInvocation', [
    name,
    newList(
      b,
      types.type,
      typeArguments.map((type) => b.typeValue(type)),
    ),
    newList(b, types.dynamic, positional),
    newList(b, declarations.platformClass('Symbol').thisType, labels),
    newList(b, types.dynamic, [...named.values()]),
  ]);
}
