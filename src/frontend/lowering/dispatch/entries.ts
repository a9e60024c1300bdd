/**
 * The functions in method tables. Each takes exactly the shape of its selector, checks what its
 * callers cannot vouch for, fills in the member's own defaults and runs the member.
 */

import type { IrFunction } from '../../../ir/function.ts';
import { type Shape, shapeKey } from '../../../ir/selector.ts';
import { at } from '../../../support/fault.ts';
import type { ClassElement, MemberElement, ParameterKey } from '../../declarations/elements.ts';
import { writeField } from '../definitions/fields.ts';
import { addFormal } from '../definitions/functions.ts';
import { callFunction, callHelper } from '../expressions/calls.ts';
import { cast } from '../expressions/expression.ts';
import { originOf } from '../origins.ts';
import type { Program } from '../program.ts';
import { actualsFor, formatShape, fullShape, isPassed, typesOf } from '../signatures.ts';
import { checksFor, formalsOf, generatedName, keyOf } from './covariance.ts';
import { ownerOf, uncheckedFunctionOf } from './targets.ts';

export interface Entry {
  /** The class in whose table it belongs. */
  readonly host: ClassElement;
  readonly function: IrFunction;
}

interface Distrusted {
  readonly parameters: ReadonlySet<ParameterKey>;
  readonly bounds: ReadonlySet<number>;
}

/** For statically typed calls of a method or a setter on instances of `cls`. */
export function typedEntry(program: Program, cls: ClassElement, member: MemberElement, shape: Shape): Entry {
  const checks = checksFor(program, cls, member);
  const formals = formalsOf(program, member);
  const isFull = shapeKey(shape) === shapeKey(fullShape(formals));
  const checksSomething =
    checks.bounds.size > 0 ||
    formals.parameters.some(
      (formal, index) =>
        checks.parameters.has(keyOf(formal, index)) &&
        isPassed(formal, index, shape) &&
        !program.types.isTop(formal.type),
    );
  if (checksSomething) {
    const name = generatedName(member, `checked${isFull ? '' : formatShape(shape)}`, checks.host);
    return { host: checks.host, function: defineEntry(program, name, member, shape, checks) };
  }
  const name = generatedName(member, `adapter${formatShape(shape)}`);
  return {
    host: ownerOf(member),
    function: isFull
      ? uncheckedFunctionOf(program, member)
      : defineEntry(program, name, member, shape, checks),
  };
}

/** For dynamic calls of a method or a setter that accepts the shape. */
export function dynamicEntry(program: Program, member: MemberElement, shape: Shape): Entry {
  const { typeParameters, parameters } = formalsOf(program, member);
  const everything = { parameters: new Set(parameters.map(keyOf)), bounds: new Set(typeParameters.keys()) };
  const name = generatedName(member, `dynamic${formatShape(shape)}`);
  return { host: ownerOf(member), function: defineEntry(program, name, member, shape, everything) };
}

function defineEntry(
  program: Program,
  name: string,
  member: MemberElement,
  shape: Shape,
  distrusted: Distrusted,
): IrFunction {
  const { types, declarations } = program;
  const { typeParameters, parameters } = formalsOf(program, member);
  const resultType = member.kind === 'variable' ? types.void : member.returnType;
  const origin = originOf(member, member.kind === 'variable' || member.kind === 'setter');
  return program.define({ name, resultType, origin }, (b) => {
    const receiver = b.addReceiver(ownerOf(member));
    if (shape.typeCount === 0)
      b.bindTypeVariables(typeParameters, declarations.instantiateToBounds(typeParameters));
    else if (distrusted.bounds.size === 0) b.addTypeParameters(typeParameters);
    else b.addUnboundedTypeParameters(typeParameters);
    // Defaults too: that of `S extends Comparable<S>` is `Comparable<dynamic>`, which is outside the bound.
    for (const [index, { type, bound }] of typeParameters.entries()) {
      if (!distrusted.bounds.has(index) || types.isTop(bound)) continue;
      callHelper(b, '_checkBound', [b.typeValue(type), b.typeValue(bound)]);
    }
    const actuals = actualsFor(parameters, typesOf(typeParameters), (formal, index) => {
      if (!isPassed(formal, index, shape)) return undefined;
      if (!distrusted.parameters.has(keyOf(formal, index))) return addFormal(b, formal);
      const unchecked = b.addParameter({ role: 'value', name: formal.name, type: types.dynamic });
      return b.named(formal.name, cast(b, unchecked, formal.type));
    });
    if (member.kind === 'variable') writeField(b, receiver, member, at(actuals.positional, 0));
    else b.return(callFunction(b, member, receiver, actuals, resultType));
  });
}
