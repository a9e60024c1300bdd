/**
 * `async` and `async*`, over lib/async/suspension.dart. The body is a generator function. Each `Await` hands a future
 * to the driver, which sends the future's value back, or throws its error in.
 *
 *   function f(%n)               %call = _AsyncCall<T>(); _startAsync(%call, Call f#body %call, %n)
 *   generator function f#body    `await e` is an `Await`; `return e` leaves `e` with the driver
 *
 * An `async` body that never awaits is a plain function, which the passes can inline.
 */
import type { Value } from '../../../ir/instruction.ts';
import { Await } from '../../../ir/ops/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { callFunction, callHelper } from '../expressions/calls.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { newInstance } from '../expressions/literals.ts';
import { positional } from '../signatures.ts';
import { lowerCoroutineBody } from './coroutines.ts';

/** Ends `outer`, whose parameters got the values in `given`. */
export function lowerAsynchronous(
  outer: Body,
  given: ReadonlyMap<tree.LocalVariable, Value>,
  { marker, valueType }: tree.Coroutine,
  code: tree.Statement,
): void {
  const { types } = outer;
  const isStream = marker === 'async*';
  const { value, type } = newInstance(outer, isStream ? '_AsyncStarCall' : '_AsyncCall', [valueType]);
  const info = { role: 'value', name: 'call', type } as const;
  const b = lowerCoroutineBody(outer, outer, given, code, { marker, info, value });
  b.function.isGenerator ||= isStream;
  const inputs = b.capturedValues(outer);
  const resultType = platformType(outer, isStream ? 'Stream' : 'Future', valueType);
  const returnFrom = (helper: string, ...rest: Value[]): void => {
    const actuals = positional([value, ...rest], [valueType]);
    outer.return(callFunction(outer, outer.program.helper(helper), undefined, actuals, resultType));
  };
  if (b.function.isGenerator) {
    returnFrom(isStream ? '_startAsyncStar' : '_startAsync', outer.call(b.function, inputs, types.object));
    return;
  }
  const handler = outer.newBlock();
  outer.handler = handler;
  outer.call(b.function, inputs, types.void);
  outer.handler = undefined;
  returnFrom('_returnAtOnce');
  returnFrom('_throwAtOnce', outer.enterHandler(handler));
}

export function lowerAwait(b: Body, { operand, type }: tree.Await): Value {
  const value = lowerExpression(b, operand);
  const futureType = platformType(b, 'Future', type);
  if (b.types.isSubtype(operand.type, futureType)) return suspend(b, b.refine(value, futureType), type);
  const helper = b.program.helper('_futureToAwait');
  return suspend(b, callFunction(b, helper, undefined, positional([value], [type]), helper.returnType), type);
}

/** If the stream has been cancelled meanwhile, a `yield` acts as a `return`. */
export function lowerAsyncYield(b: Body, call: Value, { isEach, value }: tree.Yield): void {
  const pending = callHelper(b, isEach ? '_yieldStream' : '_yieldEvent', [call, lowerExpression(b, value)]);
  suspend(b, pending, b.types.dynamic);
  b.when(callHelper(b, '_hasLostListener', [call]), () => b.exits.return(b.constant(null)));
}

/** Leaves the function, once no finalizer is in the way. */
export function returnFromBody(b: Body, value: Value): void {
  if (b.driver?.marker === 'async') callHelper(b, '_setOutcome', [b.driver.value, value]);
  b.return(b.driver ? b.constant(null) : value);
}

function suspend(b: Body, pending: Value, type: Type): Value {
  b.function.isGenerator ||= b.isReachable;
  return b.emit(Await, {}, [pending], type);
}

function platformType({ types, program }: Body, name: 'Future' | 'Stream', argument: Type): Type {
  return types.interface(program.declarations.platformClass(name).def, [argument]);
}
