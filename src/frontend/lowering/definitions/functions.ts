import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { at, fault } from '../../../support/fault.ts';
import type { FunctionElement, Pragma } from '../../declarations/elements.ts';
import { receiverTypeOf } from '../../declarations/parameters.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { isUnchecked } from '../dispatch/covariance.ts';
import { forward } from '../dispatch/no-such-method.ts';
import { callFunction, callHelper } from '../expressions/calls.ts';
import { originOf } from '../origins.ts';
import type { Program } from '../program.ts';
import { actualsFor, type Formal, type Formals, inPassingOrder, typesOf } from '../signatures.ts';
import { lowerAsynchronous } from '../statements/asynchrony.ts';
import { lowerGenerator } from '../statements/generators.ts';
import { lowerStatement } from '../statements/statement.ts';

/** With one of these pragmas, the core library names a function that does another's job in some modules. */
const VARIANTS: Readonly<Record<string, (program: Program) => boolean>> = {
  'reifold:if-foreign': ({ callsJavaScript }) => callsJavaScript,
  'reifold:if-library': ({ declarations }) => declarations.entry !== undefined && !declarations.main,
};

/** The body of a function, a method or an accessor, which trusts its arguments and takes them all. */
export function functionOf(program: Program, element: FunctionElement): IrFunction {
  const header = { name: element.irName, resultType: element.returnType, origin: originOf(element) };
  const variant = element.library.isPlatform
    ? element.pragmas.find(({ name }) => name in VARIANTS)
    : undefined;
  return program.define({ ...header, isBuiltLast: variant !== undefined }, (b) => {
    applyPragmas(b.function, element.pragmas);
    if (variant?.option && VARIANTS[variant.name]?.(program)) {
      const inputs = element.parameters.map((formal) => addFormal(b, formal));
      b.return(callHelper(b, variant.option, inputs));
      return;
    }
    const receiver = element.owner && !element.isStatic ? b.addReceiver(element.owner) : undefined;
    if (element.owner && isUnchecked(element) && !element.name.startsWith('_')) {
      const { typeParameters } = element.owner;
      b.bindTypeVariables(
        typeParameters,
        typeParameters.map(() => b.types.nullableObject),
      );
    }
    const { typeParameters, parameters } = signatureOf(element);
    b.addTypeParameters(typeParameters);
    b.enterMember(element);
    if (!element.isExternal && !element.forwarder) {
      lowerFunctionBody(b, parameters, program.bodies.functionBody(element));
      return;
    }
    const actuals = actualsFor(parameters, typesOf(typeParameters), (one) => addFormal(b, one));
    b.return(
      element.forwarder
        ? forward(b, element, actuals)
        : callFunction(b, element, receiver, actuals, element.returnType),
    );
  });
}

/** An instance member of an extension or an extension type takes that one's type arguments and the receiver first. */
export function signatureOf(element: FunctionElement): Formals {
  const { extension, isStatic, typeParameters, parameters } = element;
  if (!extension || isStatic) return element;
  return {
    typeParameters: [...extension.typeParameters, ...typeParameters],
    parameters: [
      { name: 'this', type: receiverTypeOf(extension), isNamed: false, isRequired: true },
      ...parameters,
    ],
  };
}

/** `add` makes the parameter for a formal. It is asked in passing order. */
export function lowerFunctionBody(
  b: Body,
  formals: readonly Formal[],
  { parameters, coroutine, body }: Omit<tree.FunctionBody, 'kind'>,
  add: (formal: Formal, index: number) => Value = (formal) => addFormal(b, formal),
): void {
  const code = body ?? fault(`${b.function.name} has no body`);
  const given = new Map(
    inPassingOrder(formals).map(([formal, index]) => [at(parameters, index).variable, add(formal, index)]),
  );
  if (coroutine) {
    (coroutine.marker === 'sync*' ? lowerGenerator : lowerAsynchronous)(b, given, coroutine, code);
    return;
  }
  for (const [variable, value] of given) b.locals.declare(variable, value);
  lowerStatement(b, code);
}

/** Gives the variable of each parameter its value. `valueFor` is asked in passing order. */
export function declareParameters(
  b: Body,
  formals: readonly Formal[],
  parameters: readonly tree.Parameter[],
  valueFor: (formal: Formal, position: number) => Value,
): void {
  for (const [position, [formal, index]] of inPassingOrder(formals).entries()) {
    b.locals.declare(at(parameters, index).variable, valueFor(formal, position));
  }
}

export function addFormal(b: Body, { name, type }: Formal): Value {
  return b.addParameter({ role: 'value', name, type });
}

/** A closure's callers do not know it, so its parameters carry their labels and defaults. */
export function addClosureFormal(b: Body, formal: Formal, defaultOf: () => Constant): Value {
  const { name, type, isNamed, isRequired } = formal;
  const defaultValue = isRequired ? undefined : defaultOf();
  return b.addParameter({ role: 'value', name, type, label: isNamed ? name : undefined, defaultValue });
}

export function applyPragmas(fn: IrFunction, pragmas: readonly Pragma[]): void {
  for (const { name } of pragmas) {
    if (name === 'reifold:never-inline') fn.inlining = 'never';
    if (name === 'reifold:always-inline') fn.inlining = 'always';
  }
}
