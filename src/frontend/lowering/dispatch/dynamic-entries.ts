/** What a dynamic selector finds where there is no method of its name to run. */

import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { CallChecked } from '../../../ir/ops/index.ts';
import type { Selector, Shape } from '../../../ir/selector.ts';
import type { ClassElement, MemberElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { inputsOf } from '../expressions/calls.ts';
import { callDynamic } from '../expressions/members.ts';
import type { Program } from '../program.ts';
import { type Actuals, formatShape, typesOf } from '../signatures.ts';
import type { Entry } from './entries.ts';
import { callNoSuchMethod, symbolNameOf, throwMissingMember } from './no-such-method.ts';
import { getKnown, ownerOf } from './targets.ts';

/** `o.name(...)`, where `name` is a field or a getter: calls its value. */
export function getThenCallEntry(program: Program, member: MemberElement, { shape }: Selector): Entry {
  const type = member.kind === 'variable' ? member.type : member.returnType;
  const name = `${member.irName}#dynamic${formatShape(shape)}`;
  return entryOn(program, ownerOf(member), name, shape, (b, receiver, actuals) =>
    callDynamic(b, getKnown(b, receiver, member, type), 'method', 'call', actuals),
  );
}

/** A function's `call` is the function itself. */
export function functionCallEntry(program: Program, host: ClassElement, { access, shape }: Selector): Entry {
  if (access === 'getter')
    return entryOn(program, host, 'Function.call#get', shape, (_, receiver) => receiver);
  return entryOn(program, host, `Function.call#dynamic${formatShape(shape)}`, shape, (b, receiver, actuals) =>
    b.emit(CallChecked, { shape }, [receiver, ...inputsOf(b, actuals)]),
  );
}

/**
 * For the receivers that have no such member, or none that takes these arguments. `host` is `Object`, or
 * a class that overrides `noSuchMethod`.
 */
export function missingMemberEntry(program: Program, host: ClassElement, selector: Selector): Entry {
  const { access, shape } = selector;
  const name = `${host.irName}.${symbolNameOf(selector)}#missing${access === 'method' ? formatShape(shape) : ''}`;
  return entryOn(program, host, name, shape, (b, _, actuals) =>
    host.superclass ? callNoSuchMethod(b, host, selector, actuals) : throwMissingMember(b, selector),
  );
}

function entryOn(
  program: Program,
  host: ClassElement,
  name: string,
  shape: Shape,
  run: (b: Body, receiver: Value, actuals: Actuals) => Value,
): Entry {
  const fn: IrFunction = program.define({ name, resultType: program.types.dynamic }, (b) => {
    const receiver = b.addReceiver(host);
    b.return(run(b, receiver, addUntypedParameters(b, shape)));
  });
  return { host, function: fn };
}

export function addUntypedParameters(b: Body, { typeCount, positionalCount, names }: Shape): Actuals {
  const variables = Array.from({ length: typeCount }, (_, index) => b.types.newVariable(`T${index + 1}`));
  b.addTypeParameters(variables);
  const add = (name: string): Value => b.addParameter({ role: 'value', name, type: b.types.dynamic });
  return {
    typeArguments: typesOf(variables),
    positional: Array.from({ length: positionalCount }, (_, index) => add(`argument${index + 1}`)),
    named: new Map(names.map((name) => [name, add(name)])),
  };
}
