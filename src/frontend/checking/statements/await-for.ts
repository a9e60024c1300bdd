import type { Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type * as tree from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { awaited } from '../expressions/await.ts';
import { block, checked, declare, evaluate, localGet, temporary, useCoreMember } from '../nodes.ts';

/**
 * Turns a loop whose `iterable` is a stream into
 *
 *   final iterator = StreamIterator<E>(iterable);
 *   try {
 *     while (await iterator.moveNext()) { final variable = iterator.current; body }
 *   } finally {
 *     await iterator.cancel();
 *   }
 */
export function overStream(cx: Context, loop: tree.ForIn, elementType: Type): tree.Statement {
  const { iterable, variable, body, breakLabel, continueLabel, span } = loop;
  const cls = cx.declarations.platformClass('StreamIterator');
  const type = cx.types.interface(cls.def, [elementType]);
  const creation: tree.New = {
    kind: 'New',
    target: cls.constructors.get('new') ?? fault('StreamIterator has no unnamed constructor'),
    typeArguments: [elementType],
    arguments: [{ name: undefined, value: iterable }],
    type,
    span: iterable.span,
  };
  const iterator = temporary(type, iterable.span);
  const awaitCall = (name: string): tree.Expression =>
    awaited(cx, checked(useCoreMember(cx, localGet(iterator), name, [])), iterable.span).node;
  const steps: tree.Loop = {
    kind: 'Loop',
    variables: [],
    condition: awaitCall('moveNext'),
    body: block([declare(variable, useCoreMember(cx, localGet(iterator), 'current')), body], body.span),
    updates: [],
    breakLabel,
    continueLabel,
    span,
  };
  const finalizer = evaluate(awaitCall('cancel'));
  return block([declare(iterator, creation), { kind: 'TryFinally', body: steps, finalizer, span }], span);
}
