import type { Block } from '../../../ir/block.ts';
import type { Value } from '../../../ir/instruction.ts';
import { numberIntrinsics } from '../../../ir/intrinsics/numbers.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { branchOn } from '../expressions/conditions.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { callMemberNamed, getMemberNamed, type Receiver, receiverOf } from '../expressions/members.ts';
import { lowerLabeled } from './statement.ts';

export function lowerLoop(b: Body, node: tree.Loop): void {
  const after = b.exits.blockFor(node.breakLabel);
  const renewVariables = b.locals.renewable(node.variables);
  const header = b.enterLoop();
  if (node.condition) {
    const inside = b.newBlock();
    branchOn(b, node.condition, inside, after);
    b.enter(inside);
  }
  lowerLabeled(b, node.continueLabel, node.body);
  renewVariables();
  for (const update of node.updates) lowerExpression(b, update);
  b.jump(header);
  b.enter(after);
}

export function lowerDoWhile(b: Body, node: tree.DoWhile): void {
  const after = b.exits.blockFor(node.breakLabel);
  const header = b.enterLoop();
  lowerLabeled(b, node.continueLabel, node.body);
  const again = b.newBlock();
  branchOn(b, node.condition, again, after);
  b.enter(again);
  b.jump(header);
  b.enter(after);
}

export function lowerForIn(b: Body, node: tree.ForIn): void {
  const { List, Iterable } = b.types.core;
  const iterable = receiverOf(b, lowerExpression(b, node.iterable), node.iterableType);
  const seenAsIterable = b.types.asInstanceOf(iterable.type, Iterable) ?? fault('for-in needs an Iterable');
  const elementType = at(seenAsIterable.arguments, 0);
  const after = b.exits.blockFor(node.breakLabel);
  // A user's own list may have an iterator that does anything.
  const isIndexable = iterable.type.class === List && !b.program.has('userLists');
  (isIndexable ? walkByIndex : walkByIterator)(b, iterable, elementType, after, (element) => {
    b.locals.declare(node.variable, element);
    lowerLabeled(b, node.continueLabel, node.body);
  });
  b.enter(after);
}

type Visit = (element: Value) => void;

function walkByIterator(b: Body, iterable: Receiver, elementType: Type, after: Block, visit: Visit): void {
  const type = b.types.interface(b.program.declarations.platformClass('Iterator').def, [elementType]);
  const iterator = { value: b.named('iterator', getMemberNamed(b, iterable, 'iterator', type)), type };
  const header = b.enterLoop();
  leaveUnless(b, callMemberNamed(b, iterator, 'moveNext', [], b.types.bool), after);
  // `current`, without the library's check that there is an element.
  visit(getMemberNamed(b, iterator, '_element@core', elementType));
  b.jump(header);
}

function walkByIndex(b: Body, list: Receiver, elementType: Type, after: Block, visit: Visit): void {
  const { int } = b.types;
  const readLength = (): Value => b.named('length', getMemberNamed(b, list, 'length', int));
  const position = b.newVariable('index', int);
  b.write(position, b.constant(0));
  const lengthAtStart = readLength();
  const header = b.enterLoop();
  const [index, length] = [b.read(position), readLength()];
  b.unless(b.identical(length, lengthAtStart), () =>
    callHelper(b, '_throwConcurrentModification', [list.value]),
  );
  leaveUnless(b, b.intrinsic(numberIntrinsics.less, [index, length]), after);
  visit(callMemberNamed(b, list, '[]', [index], elementType));
  b.write(position, b.intrinsic(numberIntrinsics.add, [index, b.constant(1)], int));
  b.jump(header);
}

function leaveUnless(b: Body, condition: Value, after: Block): void {
  const inside = b.newBlock();
  b.branch(condition, inside, after);
  b.enter(inside);
}
