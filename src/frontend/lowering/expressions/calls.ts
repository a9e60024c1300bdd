/** Calls whose target is known, for which the caller fills in the defaults. */

import type { Constant } from '../../../ir/constants.ts';
import type { Value } from '../../../ir/instruction.ts';
import { intrinsicsByName } from '../../../ir/intrinsics/index.ts';
import { BoundsCheck, CallSpread } from '../../../ir/ops/index.ts';
import { byName, type Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type { ConstructorElement, FunctionElement } from '../../declarations/elements.ts';
import type * as tree from '../../tree/index.ts';
import { isForeign } from '../../tree/interop.ts';
import type { Body } from '../body.ts';
import { functionOf, signatureOf } from '../definitions/functions.ts';
import { callForeign } from '../interop/externals.ts';
import type { Program } from '../program.ts';
import { type Actuals, type Formal, inPassingOrder, positional } from '../signatures.ts';
import { lowerExpression } from './expression.ts';

export type Callee = FunctionElement | ConstructorElement;

export function lowerArguments(b: Body, node: tree.Arguments): Actuals {
  const values: Value[] = [];
  const named = new Map<string, Value>();
  for (const { name, value } of node.arguments) {
    if (name === undefined) values.push(lowerExpression(b, value));
    else named.set(name, lowerExpression(b, value));
  }
  return { typeArguments: node.typeArguments, positional: values, named };
}

/** The inputs of a call that passes just what was written. */
export function inputsOf(b: Body, actuals: Actuals): Value[] {
  const named = Array.from(actuals.named, ([name, value]) => ({ name, value })).sort(byName);
  return [
    ...actuals.typeArguments.map((type) => b.typeValue(type)),
    ...actuals.positional,
    ...named.map(({ value }) => value),
  ];
}

/** A value for every parameter of `callee`, in passing order. */
export function completeArguments(program: Program, callee: Callee, actuals: Actuals): Value[] {
  return inPassingOrder(parametersOf(callee)).map(
    ([{ name, isNamed }, index]) =>
      (isNamed ? actuals.named.get(name) : actuals.positional[index]) ?? defaultOf(program, callee, index),
  );
}

/** What an omitted argument stands for. A redirecting factory has the defaults of its target. */
export function defaultOf(program: Program, callee: Callee, index: number): Constant {
  const { name, isNamed } = at(parametersOf(callee), index);
  let [owner, body] = [callee, checkedBodyOf(program, callee)];
  while (body.kind === 'RedirectingFactory')
    [owner, body] = [body.target, checkedBodyOf(program, body.target)];
  const position = isNamed
    ? parametersOf(owner).findIndex((other) => other.isNamed && other.name === name)
    : index;
  const { defaultValue } = at(body.parameters, position);
  return defaultValue ? program.constants.lower(defaultValue) : program.module.constants.null;
}

/** Runs exactly `target`, with no check of the arguments. An external one is its instruction. */
export function callFunction(
  b: Body,
  target: FunctionElement,
  receiver: Value | undefined,
  actuals: Actuals,
  type: Type,
): Value {
  if (!b.isReachable) return b.constant(null);
  if (isForeign(target)) return callForeign(b, target, actuals, type);
  const first = receiver ? [receiver] : [];
  const values = completeArguments(b.program, target, actuals);
  if (target.isExternal) return emitExternal(b, target, [...first, ...values], type);
  const typeValues = actuals.typeArguments.map((argument) => b.typeValue(argument));
  return b.call(functionOf(b.program, target), [...first, ...typeValues, ...values], type);
}

export function callHelper(b: Body, name: string, values: readonly Value[]): Value {
  const helper = b.program.helper(name);
  return callFunction(b, helper, undefined, positional(values), helper.returnType);
}

function parametersOf(callee: Callee): readonly Formal[] {
  return (callee.kind === 'constructor' ? callee : signatureOf(callee)).parameters;
}

function checkedBodyOf({ bodies }: Program, callee: Callee): tree.ConstructorBody {
  return callee.kind === 'constructor' ? bodies.constructorBody(callee) : bodies.functionBody(callee);
}

function emitExternal(b: Body, target: FunctionElement, inputs: readonly Value[], type: Type): Value {
  const name = target.pragmas.find((pragma) => pragma.name === 'reifold:intrinsic')?.option ?? '';
  if (name === 'refine') return b.refine(at(inputs, 0), type);
  if (name === 'checkBounds') return b.emit(BoundsCheck, {}, [at(inputs, 0), at(inputs, 1)]);
  if (name === 'callSpread')
    return b.emit(CallSpread, {}, [at(inputs, 0), at(inputs, 1), at(inputs, 2), at(inputs, 3)]);
  const intrinsic = intrinsicsByName.get(name) ?? fault(`${target.irName} is bound to no intrinsic`);
  const result = b.intrinsic(intrinsic, inputs, type);
  return intrinsic.result === 'void' ? b.constant(null) : result;
}
