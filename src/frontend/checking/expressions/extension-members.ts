/**
 * Uses the instance members of extensions and extension types, which are static functions of the receiver:
 *
 *   list.second<U>(a)   =>   E.second<T, U>(list, a)
 *   list.second         =>   { final r = list; <U>(a) => E.second<T, U>(r, a) }
 */

import { freshVariables, instantiate } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { checkSpecialForm, checkTearOff } from '../interop/uses.ts';
import { after, checked, evaluate, localGet, spill } from '../nodes.ts';
import { parameterType } from './arguments.ts';
import type { ExtensionMember } from './extensions.ts';
import { parameterKind } from './functions.ts';

const NOTHING: tree.Arguments = { typeArguments: [], arguments: [] };

export function callExtensionMember(
  cx: Context,
  { receiver, typeArguments, member }: ExtensionMember,
  passed: tree.Arguments,
  type: Type,
  span: Span,
): tree.StaticCall {
  const call: tree.StaticCall = {
    kind: 'StaticCall',
    target: member,
    typeArguments: [...typeArguments, ...passed.typeArguments],
    arguments: [{ name: undefined, value: receiver.node }, ...passed.arguments],
    type,
    span,
  };
  checkSpecialForm(cx, call);
  return call;
}

export function readExtensionMember(cx: Context, found: ExtensionMember, span: Span): Checked {
  const { member, type } = found;
  if (member.kind === 'function' && type.kind === 'Signature') return checked(tearOff(cx, found, type, span));
  return {
    node: callExtensionMember(cx, found, NOTHING, type, span),
    ...cx.flow.readField(undefined, member, type),
  };
}

/** Calls a setter, and yields `value`. */
export function writeExtensionMember(
  cx: Context,
  found: ExtensionMember,
  value: tree.Expression,
  span: Span,
): tree.Expression {
  const statements: tree.Statement[] = [];
  const receiver = spill(statements, found.receiver);
  const stored = spill(statements, checked(value)).node;
  const passed = { typeArguments: [], arguments: [{ name: undefined, value: stored }] };
  statements.push(evaluate(callExtensionMember(cx, { ...found, receiver }, passed, cx.types.void, span)));
  return after(statements, stored, span);
}

function tearOff(cx: Context, found: ExtensionMember, type: SignatureType, span: Span): tree.Expression {
  const { member } = found;
  checkTearOff(cx, member, span);
  const statements: tree.Statement[] = [];
  const receiver = spill(statements, found.receiver);
  receiver.node.variable.isCaptured = true;
  const typeParameters = freshVariables(cx.types, type, (index) => at(member.typeParameters, index).name);
  const typeArguments = typeParameters.map((variable) => variable.type);
  const signature = instantiate(cx.types, type, typeArguments);
  const parameters = member.parameters.map(
    ({ name, isNamed, ast }, index): tree.Parameter => ({
      variable: new LocalVariable(
        name,
        parameterType(signature, isNamed ? name : index) ?? cx.system.error,
        span,
      ),
      kind: parameterKind(ast),
      // It waits to be asked for, because the member may be the very one that is being checked.
      get defaultValue() {
        return at(cx.bodies.functionBody(member).parameters, index + 1).defaultValue;
      },
    }),
  );
  const passed = member.parameters.map(({ name, isNamed }, index) => ({
    name: isNamed ? name : undefined,
    value: localGet(at(parameters, index).variable),
  }));
  const value = callExtensionMember(
    cx,
    { ...found, receiver },
    { typeArguments, arguments: passed },
    signature.result,
    span,
  );
  return after(statements, {
    kind: 'FunctionLiteral',
    name: member.name,
    self: undefined,
    typeParameters,
    parameters,
    returnType: signature.result,
    coroutine: undefined,
    body: { kind: 'Return', value, span },
    captures: [receiver.node.variable],
    type,
    span,
  });
}
