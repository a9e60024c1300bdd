import { DominatorTree } from '../../ir/analysis/dominators.ts';
import { LoopForest } from '../../ir/analysis/loops.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Parameter as IrParameter, Value } from '../../ir/instruction.ts';
import { argumentKey } from '../../runtime/argument-keys.ts';
import { at } from '../../support/fault.ts';
import { placingLimits } from '../../support/limits.ts';
import { type Callable, type Expression, type Parameter, Variable } from '../js/ast.ts';
import { callable, name } from '../js/build.ts';
import { THIS } from '../module/class-table.ts';
import type { Output } from '../module/output.ts';
import { writeBlocks } from './block-code.ts';
import { orderBlocks } from './block-order.ts';
import { declareLocals } from './declarations.ts';
import { Scopes } from './scopes.ts';
import { structure } from './structure.ts';
import { hintOf, Values } from './values.ts';

/** A function that is declared by name: a method, a free function, or the maker of a closure from its captures. */
export function writeDeclared(output: Output, fn: IrFunction, needsMaker: boolean): Callable {
  if (!needsMaker) return writeFunction(output, fn, output.members.homeOf(fn) ? [THIS] : []);
  const captures = fn.parameters
    .filter(({ isCaptured }) => isCaptured)
    .map((parameter) => new Variable(hintOf(parameter)));
  const value: Expression = {
    kind: 'arrow',
    callable: writeFunction(output, fn, captures.map(name)),
    captures,
  };
  return { ...callable(captures, [{ kind: 'return', value }]), origin: fn };
}

/**
 * The JavaScript of one function. `given` stands for its first parameters: `this`, or a closure's
 * captures. `depth` counts the closures that it is written inside.
 */
export function writeFunction(
  output: Output,
  fn: IrFunction,
  given: readonly Expression[],
  depth = 0,
): Callable {
  const values = new Values(
    output,
    new Map<Value, Expression>(given.map((each, i) => [at(fn.parameters, i), each])),
  );
  const own = fn.parameters.slice(given.length);
  const dominators = new DominatorTree(fn);
  const loops = new LoopForest(dominators);
  const code = writeBlocks({ output, values, dominators, loops, depth });
  const body = placingLimits(fn.span, () =>
    structure(new Scopes(orderBlocks(dominators, loops), code), code),
  );

  const parameterOf = (parameter: IrParameter): Parameter => ({
    variable: values.localOf(parameter).reference.variable,
    defaultValue: parameter.defaultValue && output.constants.reference(parameter.defaultValue),
  });
  const parameters = own.filter(({ label }) => label === undefined).map(parameterOf);
  const named = own.flatMap((each) =>
    each.label === undefined ? [] : { ...parameterOf(each), key: argumentKey(each.label) },
  );
  for (const { variable } of [...parameters, ...named]) values.variables.delete(variable);
  return {
    parameters,
    named,
    body: declareLocals(body, values.variables),
    isGenerator: fn.isGenerator,
    origin: fn,
  };
}
