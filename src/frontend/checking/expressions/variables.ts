/** Reads and writes local, static and top-level variables. */

import type { Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import type { Span } from '../../../support/source.ts';
import type { MemberElement } from '../../declarations/elements.ts';
import type { Checked, Context } from '../context.ts';
import { checkTearOff } from '../interop/uses.ts';
import { checked, checkPromotion, localGet } from '../nodes.ts';
import type { Local, LocalConstant } from '../scope.ts';
import { aValueOf, noteAt, quoteType } from '../wording.ts';
import { coerce } from './coercion.ts';
import { withStaticType } from './members.ts';

export function readLocal(cx: Context, local: Local | LocalConstant, span: Span): Checked {
  if (local.kind === 'localConstant') return checked({ ...local.value, span });
  const { variable, declaration, frame } = local;
  local.isUsed = true;
  cx.capture(variable, frame);
  if (variable.lateInitializer) cx.capture(variable.lateInitializer, frame);
  if (local.isFunction) return { ...checked(localGet(variable, span)), isTearOff: true };

  const { isAssigned, isUnassigned } = cx.flow.variable(declaration);
  const needsValue = !isAssigned && (variable.isFinal || !cx.system.isNullable(variable.type));
  if (variable.isLate ? isUnassigned : needsValue) {
    const message = `'${variable.name}' ${isUnassigned ? 'is' : 'may be'} read before it is assigned`;
    cx.error('unassigned', span, message, {
      notes: [{ message: 'it is declared here, without a value', span: declaration.span }],
    });
  }
  // Dart keeps a closure's promotions as if the declaring function could not run meanwhile. It can if either suspends.
  const isShared = frame !== cx.frame && (frame.coroutine ?? cx.frame.coroutine) !== undefined;
  const { type, reference, outcomes } = cx.flow.read(declaration, variable.type, isShared);
  const node =
    reference?.mayBeStale && type !== variable.type
      ? checkPromotion(cx, localGet(variable, span), type)
      : localGet(variable, span, cx.system.demote(type));
  return { node, type, reference, outcomes };
}

export function writeLocal(cx: Context, local: Local, written: Checked, span: Span): Checked {
  const { variable, declaration } = local;
  const { isAssigned, isUnassigned } = cx.flow.variable(declaration);
  if (variable.isFinal && (variable.isLate ? isAssigned : !isUnassigned)) {
    const message = `'${variable.name}' is final, and ${isAssigned ? 'already has' : 'may already have'} a value`;
    cx.error('not-assignable', span, message, {
      notes: [{ message: 'it is declared here', span: declaration.span }],
    });
  }
  const result = coerce(cx, written, {
    type: variable.type,
    use: 'assigned',
    origin: () => ({
      message: `'${variable.name}' has the type ${quoteType(variable.type)}`,
      span: declaration.span,
    }),
  });
  cx.capture(variable, local.frame);
  variable.isReassigned = true;
  cx.flow.write(declaration, variable.type, result, span);
  const value = result.node;
  return withStaticType(cx, { kind: 'LocalSet', variable, value, type: value.type, span }, result.type);
}

export function readStatic(cx: Context, target: MemberElement, span: Span): Checked {
  if (target.kind === 'function') {
    const { type } = target;
    checkTearOff(cx, target, span);
    return { node: { kind: 'StaticTearOff', target, alias: undefined, type, span }, type, isTearOff: true };
  }
  const type = target.kind === 'variable' ? target.type : target.returnType;
  if (target.kind === 'variable' && target.isConst) {
    const value = type === cx.system.error ? undefined : cx.bodies.initializer(target);
    return value?.kind === 'Constant' ? checked({ ...value, type, span }) : cx.invalid(span);
  }
  const obstacle = (): Note =>
    noteAt(
      target,
      `a test can't promote '${target.name}', which is not local; copy it to a local variable first`,
    );
  return {
    node: { kind: 'StaticGet', target, type, span },
    type,
    reference: { slot: undefined, version: {}, obstacle },
  };
}

export function writeStatic(cx: Context, target: MemberElement, written: Checked, span: Span): Checked {
  const expected = staticWriteType(cx, target);
  const { node: value, type } = coerce(cx, written, {
    type: expected,
    use: 'assigned',
    origin: () => noteAt(target, `'${target.name}' takes ${aValueOf(expected)}`),
  });
  return withStaticType(cx, { kind: 'StaticSet', target, value, type: value.type, span }, type);
}

export function staticWriteType(cx: Context, target: MemberElement): Type {
  return target.kind === 'variable' ? target.type : (target.type.positional[0] ?? cx.system.error);
}
