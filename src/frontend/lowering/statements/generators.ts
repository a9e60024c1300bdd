/**
 * `sync*`. The function itself only makes an iterable from a closure, which starts the body anew for
 * each iterator. The body is a generator function that takes what it needs as parameters.
 *
 *   function f(%n)                    _SyncStarIterable<E>(Closure f#start %n)
 *   closure f#start(%n, %iterator)    Call f#body %iterator, %n
 *   generator function f#body         `yield x` hands `x` to the iterator, then is a `Yield`
 */
import type { Value } from '../../../ir/instruction.ts';
import { Yield } from '../../../ir/ops/index.ts';
import type * as tree from '../../tree/index.ts';
import { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { newClosure } from '../expressions/closures.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { newInstance } from '../expressions/literals.ts';
import { lowerCoroutineBody } from './coroutines.ts';

/** Ends `outer`, whose parameters got the values in `given`. */
export function lowerGenerator(
  outer: Body,
  given: ReadonlyMap<tree.LocalVariable, Value>,
  { marker, valueType }: tree.Coroutine,
  code: tree.Statement,
): void {
  const { program, types } = outer;
  const origin = outer.function;
  const { name } = origin;
  const iteratorType = types.interface(program.declarations.platformClass('_SyncStarIterator').def, [
    types.nullableObject,
  ]);
  const start = new Body(
    program,
    program.declare({ name: `${name}#start`, kind: 'closure', resultType: types.object, origin }),
    outer,
  );
  const iteratorInfo = { role: 'value', name: 'iterator', type: iteratorType } as const;
  const iterator = start.addParameter(iteratorInfo);

  const b = lowerCoroutineBody(start, outer, given, code, { marker, info: iteratorInfo, value: iterator });
  b.function.isGenerator = true;
  start.return(start.call(b.function, b.capturedValues(start), types.object));
  const signature = types.signature({
    bounds: [],
    positional: [iteratorType],
    requiredCount: 1,
    named: [],
    result: types.object,
  });
  const closure = newClosure(outer, start.finish(), signature, [], start.capturedValues(outer));
  outer.return(newInstance(outer, '_SyncStarIterable', [valueType], [closure]).value);
}

export function lowerYield(b: Body, iterator: Value, { isEach, value }: tree.Yield): void {
  callHelper(b, isEach ? '_yieldAll' : '_yield', [iterator, lowerExpression(b, value)]);
  b.emit(Yield, {}, []);
  if (isEach) callHelper(b, '_afterYieldAll', [iterator]);
}
