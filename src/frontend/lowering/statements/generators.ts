/**
 * `sync*`. The function itself only makes an iterable from a closure, which starts the body anew for
 * each iterator. The body is a generator function that takes what it needs as parameters.
 *
 *   function f(%n)                    _SyncStarIterable<E>(Closure f#start %n)
 *   closure f#start(%n, %iterator)    Call f#body %iterator, %n
 *   generator function f#body         `yield x` hands `x` to the iterator, then is a `Yield`
 */
import type { Parameter, Value } from '../../../ir/instruction.ts';
import { Yield } from '../../../ir/ops/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import * as tree from '../../tree/index.ts';
import { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { newClosure } from '../expressions/closures.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { newInstance } from '../expressions/literals.ts';
import { lowerStatement } from './statement.ts';

const ROLES: readonly Parameter['role'][] = ['receiver', 'type', 'value'];

/** Ends `outer`, whose parameters got the values in `given`. */
export function lowerGenerator(
  outer: Body,
  given: ReadonlyMap<tree.LocalVariable, Value>,
  yieldType: Type,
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

  const b = new Body(
    program,
    program.declare({ name: `${name}#body`, resultType: types.void, origin }),
    start,
  );
  b.function.isGenerator = true;
  b.iterator = b.capture(iteratorInfo, () => iterator);
  for (const [variable, value] of given) {
    // The body may assign to its parameters, and the next iterator must not see that.
    const original = new tree.LocalVariable(variable.name, variable.type, variable.span);
    outer.locals.declare(original, value);
    b.locals.declare(variable, b.locals.holderOf(original));
  }
  lowerStatement(b, code);
  b.finish().parameters.sort((one, other) => ROLES.indexOf(one.role) - ROLES.indexOf(other.role));

  start.return(start.call(b.function, b.capturedValues(start), types.object));
  const signature = types.signature({
    bounds: [],
    positional: [iteratorType],
    requiredCount: 1,
    named: [],
    result: types.object,
  });
  const closure = newClosure(outer, start.finish(), signature, [], start.capturedValues(outer));
  outer.return(newInstance(outer, '_SyncStarIterable', [yieldType], [closure]).value);
}

export function lowerYield(b: Body, { isEach, value }: tree.Yield): void {
  const iterator = b.iterator ?? fault(`${b.function.name} is not a generator`);
  callHelper(b, isEach ? '_yieldAll' : '_yield', [iterator, lowerExpression(b, value)]);
  b.emit(Yield, {}, []);
  if (isEach) callHelper(b, '_afterYieldAll', [iterator]);
}
