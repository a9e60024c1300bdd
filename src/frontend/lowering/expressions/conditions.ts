/** Expressions that choose a path. Where a condition decides a branch, no boolean is made for it. */

import type { Block } from '../../../ir/block.ts';
import type { Value } from '../../../ir/instruction.ts';
import type { InterfaceType } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { MemberElement } from '../../declarations/elements.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { positional } from '../signatures.ts';
import { lowerStatements } from '../statements/statement.ts';
import { lowerExpression } from './expression.ts';
import { callMember, comparesByIdentity, receiverOf } from './members.ts';

export function branchOn(b: Body, node: tree.Expression, ifTrue: Block, ifFalse: Block): void {
  const outer = b.span;
  b.span = node.span;
  if (node.kind === 'Not') branchOn(b, node.operand, ifFalse, ifTrue);
  else if (node.kind === 'Logical') {
    branchOn(b, lowerAllButLast(b, node, node.operator === '&&' ? ifFalse : ifTrue), ifTrue, ifFalse);
  } else if (node.kind === 'Let') {
    lowerStatements(b, node.statements);
    branchOn(b, node.value, ifTrue, ifFalse);
  } else b.branch(lowerExpression(b, node), ifTrue, ifFalse);
  b.span = outer;
}

/** Runs the first arm whose condition holds, or else `otherwise`. */
export function lowerArms<Part>(
  b: Body,
  arms: readonly tree.Arm<Part>[],
  otherwise: Part | undefined,
  lower: (part: Part) => void,
): void {
  const after = b.newBlock();
  for (const arm of arms) {
    const inside = b.newBlock();
    const next = !otherwise && arm === arms.at(-1) ? after : b.newBlock();
    branchOn(b, arm.condition, inside, next);
    b.enter(inside);
    lower(arm.body);
    b.jump(after);
    if (next !== after) b.enter(next);
  }
  if (otherwise) lower(otherwise);
  b.continueIn(after);
}

export function lowerConditional(b: Body, node: tree.Conditional): Value {
  const result = b.newVariable(undefined, node.type);
  lowerArms(b, node.arms, node.otherwise, (part) => b.write(result, lowerExpression(b, part)));
  return b.read(result);
}

export function lowerLogical(b: Body, node: tree.Logical): Value {
  const after = b.newBlock();
  const result = b.newVariable(undefined, b.types.bool);
  b.write(result, b.constant(node.operator === '||'));
  b.write(result, lowerExpression(b, lowerAllButLast(b, node, after)));
  b.continueIn(after);
  return b.read(result);
}

export function lowerNullGuard(b: Body, node: tree.NullGuard): Value {
  const after = b.newBlock();
  const result = b.newVariable(undefined, node.type);
  b.write(result, b.constant(null));
  for (const guard of node.guards) {
    const value = lowerExpression(b, guard.value);
    const present = b.newBlock();
    b.branch(b.isNull(value), after, present);
    b.enter(present);
    b.locals.declare(guard.variable, b.refine(value, guard.variable.type));
  }
  b.write(result, lowerExpression(b, node.value));
  b.continueIn(after);
  return b.read(result);
}

export function lowerEquals(b: Body, node: tree.Equals): Value {
  return areEqual(
    b,
    lowerExpression(b, node.left),
    lowerExpression(b, node.right),
    node.receiverType,
    node.member,
  );
}

/** `left == right`. `member` is the `==` of `type`, which `left` has unless it is null. */
export function areEqual(
  b: Body,
  left: Value,
  right: Value,
  type: InterfaceType,
  member: MemberElement,
): Value {
  const { types } = b;
  const hasNull = left.type === types.null || right.type === types.null;
  if (hasNull || comparesByIdentity(b, type, member)) return b.identical(left, right);

  const unlessNull = (value: Value, ifNull: () => Value, otherwise: () => Value): Value =>
    types.isSubtype(value.type, types.object)
      ? otherwise()
      : b.choose(b.isNull(value), types.bool, ifNull, otherwise);
  const call = (): Value => {
    const receiver = receiverOf(b, b.refine(left, type), type);
    const other = b.refine(right, right.type.kind === 'Nullable' ? right.type.inner : types.object);
    return callMember(b, receiver, member, positional([other]), types.bool);
  };
  return unlessNull(
    left,
    () => b.isNull(right),
    () => unlessNull(right, () => b.constant(false), call),
  );
}

/** Goes to `decided` as soon as an operand settles the result. Gives the operand that is left. */
function lowerAllButLast(b: Body, { operator, operands }: tree.Logical, decided: Block): tree.Expression {
  for (const operand of operands.slice(0, -1)) {
    const next = b.newBlock();
    if (operator === '&&') branchOn(b, operand, next, decided);
    else branchOn(b, operand, decided, next);
    b.enter(next);
  }
  return at(operands, operands.length - 1);
}
