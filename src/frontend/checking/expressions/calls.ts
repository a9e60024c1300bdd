import type { SignatureType, Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type { FunctionElement } from '../../declarations/elements.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import type { Outcomes } from '../flow/facts.ts';
import { checkSpecialForm } from '../interop/uses.ts';
import { after, cast, checked, fit, spill } from '../nodes.ts';
import { aValueOf } from '../wording.ts';
import {
  abandonCall,
  type Callee,
  checkArguments,
  checkDynamicArguments,
  type Invocation,
} from './arguments.ts';
import { requireValue } from './coercion.ts';
import { callExtensionMember } from './extension-members.ts';
import { type ExtensionMember, findExtension } from './extensions.ts';
import {
  classTypeOf,
  type DeclaredMember,
  type FoundMember,
  findMember,
  hasOwnMember,
  needsResultCheck,
  type Receiver,
  readMember,
} from './members.ts';
import { numericArgumentContext, numericResult } from './numbers.ts';
import { isNullLiteral } from './operators.ts';

export function calleeOf(element: FunctionElement, signature: SignatureType): Callee {
  const { name, parameters, ast } = element;
  return { signature, name, element, parameters, typeParameters: ast.typeParameters };
}

export function callStatic(cx: Context, target: FunctionElement, call: Invocation): Checked {
  const { passed, values, result } = checkArguments(cx, calleeOf(target, target.type), call);
  const node = { kind: 'StaticCall', target, ...passed, type: result, span: call.span } as const;
  checkSpecialForm(cx, node);
  const value = checked(node);
  const isIdentical = target.name === 'identical' && !target.owner && target.library.isPlatform;
  return isIdentical ? { ...value, outcomes: identityOutcomes(cx, call, values) } : value;
}

/** `identical(a, b)` tells what `a == b` does. */
function identityOutcomes(
  { flow }: Context,
  call: Invocation,
  [left, right]: readonly Checked[],
): Outcomes | undefined {
  if (!left || !right) return undefined;
  const nullAt = call.arguments.findIndex(({ value }) => isNullLiteral(value));
  return nullAt < 0 ? flow.equalityTest(left, right) : flow.nullTest(nullAt === 0 ? right : left);
}

/** `value(...)`. */
export function callValue(cx: Context, target: Checked, call: Invocation, name?: string): Checked {
  const value = requireValue(cx, target);
  const { span } = value.node;
  const signature = cx.system.resolveBound(value.type);
  if (signature.kind === 'Signature') {
    const { passed, result } = checkArguments(cx, { signature, name }, call);
    const callee = fit(cx, value, signature);
    return checked({ kind: 'FunctionCall', callee, ...passed, type: result, span: call.span });
  }
  if (signature === cx.types.function) return callDynamic(cx, value, undefined, call);
  const classType = classTypeOf(cx, signature);
  const isCallable =
    signature.kind === 'Dynamic' ||
    cx.types.isSubtype(signature, cx.types.never) ||
    classType === cx.types.function ||
    cx.declarations.lookupMember(classType, 'call', 'read')?.element.kind === 'function' ||
    hasExtensionCall(cx, value);
  if (isCallable) return callObject(cx, value, call, span);
  const subject = name === undefined ? 'this' : `'${name}'`;
  cx.error('not-callable', span, `${subject} is ${aValueOf(value.type)}, which can't be called`);
  return abandonCall(cx, call);
}

/** `receiver(...)`, by its method `call`. */
export function callObject(cx: Context, receiver: Receiver, call: Invocation, span: Span): Checked {
  const found = findMember(cx, receiver, { name: 'call', span }, 'read');
  if (found.kind === 'dynamic') return callDynamic(cx, found.receiver, undefined, call);
  if (!('member' in found) || found.member.kind === 'function') return callMember(cx, found, call, span);
  cx.error('not-callable', span, "this can't be called, because its 'call' is not a method");
  return abandonCall(cx, call);
}

export function hasExtensionCall(cx: Context, { type, node }: Checked): boolean {
  return (
    !hasOwnMember(cx, type, 'call') &&
    findExtension(cx, type, { name: 'call', span: node.span }) !== undefined
  );
}

/** `receiver.name(...)`, and every operator. `nameSpan` covers the receiver and the name. */
export function callMember(cx: Context, found: FoundMember, call: Invocation, nameSpan: Span): Checked {
  switch (found.kind) {
    case 'none':
      if (found.receiver.type === cx.system.error) return abandonCall(cx, call);
      checkDynamicArguments(cx, call);
      return readMember(cx, found, nameSpan);
    case 'itself':
      return callValue(cx, found.receiver, call);
    case 'dynamic':
      return callDynamic(cx, found.receiver, found.name, call);
    case 'declared':
      return callDeclared(cx, found, call, nameSpan);
    case 'recordField':
    case 'representation':
      return callValue(cx, readMember(cx, found, nameSpan), call);
    case 'extension': {
      const { member, type } = found;
      if (member.kind !== 'function' || type.kind !== 'Signature') {
        return callValue(cx, readMember(cx, found, nameSpan), call, member.name);
      }
      const { passed, result } = checkArguments(cx, calleeOf(member, type), call);
      return invoke(cx, found, passed, result, call.span);
    }
  }
}

/** Calls the method `found` with arguments that have been checked. */
export function invoke(
  cx: Context,
  found: DeclaredMember | ExtensionMember,
  passed: tree.Arguments,
  type: Type,
  span: Span,
): Checked {
  if (found.kind === 'extension') return checked(callExtensionMember(cx, found, passed, type, span));
  const { receiver, receiverType, member } = found;
  if (receiver === 'super') return checked({ kind: 'SuperCall', member, ...passed, type, span });
  const isChecked = needsResultCheck(found);
  const node: tree.InstanceCall = {
    kind: 'InstanceCall',
    receiver: fit(cx, receiver, receiverType),
    receiverType,
    member,
    ...passed,
    type: isChecked ? cx.types.nullableObject : type,
    span,
  };
  return checked(isChecked ? cast(node, type) : node);
}

function callDeclared(cx: Context, found: DeclaredMember, call: Invocation, nameSpan: Span): Checked {
  const { receiver, receiverType, member, type: signature } = found;
  const isMethod = member.kind === 'function' && signature.kind === 'Signature';
  if (receiver !== 'super' && cx.system.resolveBound(receiver.type).kind === 'Dynamic') {
    // A member of `Object` has its static type on a `dynamic`, but only where it is used as declared.
    const fits =
      isMethod &&
      !call.typeArguments &&
      call.arguments.length === signature.positional.length &&
      call.arguments.every(({ name }) => !name);
    if (!fits) return callDynamic(cx, receiver, member.selectorName, call);
  }
  if (!isMethod) return callGetter(cx, found, call, nameSpan);
  const argumentContext = numericArgumentContext(cx, receiverType, member.name, call.context);
  const { passed, values, result } = checkArguments(
    cx,
    { ...calleeOf(member, signature), argumentContext },
    call,
  );
  const types = values.map(({ type }) => type);
  return invoke(cx, found, passed, numericResult(cx, receiverType, member.name, types) ?? result, call.span);
}

/** In `o.f(x)`, where `f` is a field or a getter, `x` is evaluated before `f` is read. */
function callGetter(cx: Context, found: DeclaredMember, call: Invocation, nameSpan: Span): Checked {
  const { receiver, member } = found;
  if (receiver === 'super' || call.arguments.length === 0) {
    return callValue(cx, readMember(cx, found, nameSpan), call, member.name);
  }
  const statements: tree.Statement[] = [];
  const held = receiver.node.kind === 'This' ? receiver : spill(statements, receiver);
  const { node } = callValue(cx, readMember(cx, { ...found, receiver: held }, nameSpan), call, member.name);
  const hoistArguments = (outer: tree.Expression): tree.Expression => {
    if (outer.kind === 'As') return { ...outer, operand: hoistArguments(outer.operand) };
    if (!('arguments' in outer)) return outer;
    // With an extension's `call`, the first argument is the read itself.
    const first = outer.kind === 'StaticCall' ? 1 : 0;
    const hoisted = outer.arguments.map(({ name, value }, index) => ({
      name,
      value: index < first ? value : spill(statements, checked(value)).node,
    }));
    return { ...outer, arguments: hoisted };
  };
  return checked(after(statements, hoistArguments(node)));
}

/** With no `name`, it calls the value itself. */
function callDynamic(
  cx: Context,
  { node: receiver }: Checked,
  name: string | undefined,
  call: Invocation,
): Checked {
  const passed = checkDynamicArguments(cx, call);
  const target = { receiver, name: name ?? 'call', isImplicit: name === undefined };
  return checked({ kind: 'DynamicCall', ...target, ...passed, type: cx.types.dynamic, span: call.span });
}
