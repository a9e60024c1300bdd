/** Makes the nodes that desugaring needs again and again. */
import type { Type } from '../../ir/types/type.ts';
import { fault } from '../../support/fault.ts';
import type { Span } from '../../support/source.ts';
import type * as tree from '../tree/index.ts';
import { LocalVariable } from '../tree/index.ts';
import { type ConstantValue, primitiveValue } from '../tree/values.ts';
import type { Checked, Context } from './context.ts';

export function checked(node: tree.Expression): Checked {
  return { node, type: node.type };
}

export function constant(value: ConstantValue, type: Type, span: Span): tree.Constant {
  return { kind: 'Constant', value, type, span };
}

export function nullConstant(cx: Context, span: Span): tree.Constant {
  return constant(primitiveValue(null), cx.types.null, span);
}

export function localGet(variable: LocalVariable, span = variable.span, type = variable.type): tree.LocalGet {
  return { kind: 'LocalGet', variable, type, span };
}

export function cast(operand: tree.Expression, type: Type): tree.As {
  return { kind: 'As', operand, type, span: operand.span };
}

/** Casts `read` to the type that it was promoted to, which is two casts for `T & S`. */
export function checkPromotion({ system }: Context, read: tree.Expression, promoted: Type): tree.Expression {
  const plain = system.demote(promoted);
  return cast(plain === promoted ? read : cast(read, system.promotedBound(promoted)), plain);
}

export function isNull(cx: Context, operand: tree.Expression, span = operand.span): tree.IsNull {
  return { kind: 'IsNull', operand, type: cx.types.bool, span };
}

export function not(operand: tree.Expression): tree.Not {
  return { kind: 'Not', operand, type: operand.type, span: operand.span };
}

export function temporary(type: Type, span: Span): LocalVariable {
  const variable = new LocalVariable('', type, span);
  variable.isFinal = true;
  return variable;
}

export function declare(variable: LocalVariable, value: tree.Expression | undefined): tree.Declare {
  return { kind: 'Declare', variable, value, span: variable.span };
}

export function evaluate(expression: tree.Expression): tree.Evaluate {
  return { kind: 'Evaluate', expression, span: expression.span };
}

export function block(statements: readonly tree.Statement[], span: Span): tree.Block {
  return { kind: 'Block', statements, span };
}

/** Adds the evaluation of `value` to `statements`, and gives a read of it that can be repeated. */
export function spill(statements: tree.Statement[], value: Checked): Checked & { node: tree.LocalGet } {
  const variable = temporary(value.node.type, value.node.span);
  statements.push(declare(variable, value.node));
  return { ...value, node: localGet(variable) };
}

/** `statements`, then `value`. */
export function after(
  statements: readonly tree.Statement[],
  value: tree.Expression,
  span = value.span,
): tree.Expression {
  return statements.length === 0 ? value : { kind: 'Let', statements, value, type: value.type, span };
}

/** `value` as a `type`, which it is known to be. */
export function narrow(cx: Context, value: Checked, type: Type): Checked {
  const nodeType = cx.system.demote(type);
  if (value.node.type === nodeType) return { node: value.node, type, reference: value.reference };
  const statements: tree.Statement[] = [];
  const read = value.node.kind === 'LocalGet' ? value.node : spill(statements, value).node;
  return { node: after(statements, { ...read, type: nodeType }), type, reference: value.reference };
}

/** The node of `value`. Of a promoted `T & S` it says `T` where that fits `target`, and else `S`. */
export function fit(cx: Context, value: Checked, target: Type): tree.Expression {
  if (value.type === value.node.type || cx.types.isSubtype(value.node.type, target)) return value.node;
  return narrow(cx, value, cx.system.promotedBound(value.type)).node;
}

/** Uses a getter or a method that the core library is sure to have, with arguments that fit. */
export function useCoreMember(
  cx: Context,
  receiver: tree.Expression,
  name: string,
  values?: readonly tree.Expression[],
): tree.Expression {
  const { span } = receiver;
  const receiverType = cx.system.resolveBound(receiver.type);
  if (receiverType.kind !== 'Interface') return receiver;
  const { element: member, type } =
    cx.declarations.lookupMember(receiverType, name, 'read') ?? fault(`the core library lacks '${name}'`);
  if (!values || type.kind !== 'Signature') {
    return { kind: 'InstanceGet', receiver, receiverType, member, type, span };
  }
  return {
    kind: 'InstanceCall',
    receiver,
    receiverType,
    member,
    typeArguments: [],
    arguments: values.map((value) => ({ name: undefined, value })),
    type: type.result,
    span,
  };
}

export function newLabel(name?: string): tree.Label {
  return { name, isUsed: false };
}
