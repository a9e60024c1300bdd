/** Functions, constructors and methods as values. Each is a closure that passes its arguments on. */

import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { ClassElement, FunctionElement, TypedefElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { type Checks, checksFor, generatedName, keyOf } from '../dispatch/covariance.ts';
import { type Entry, typedEntry } from '../dispatch/entries.ts';
import { ownerOf } from '../dispatch/targets.ts';
import { type Callee, callFunction, defaultOf, inputsOf } from '../expressions/calls.ts';
import { newClosure } from '../expressions/closures.ts';
import { originOf } from '../origins.ts';
import type { Program } from '../program.ts';
import { actualsFor, type Formal, fullShape, typesOf } from '../signatures.ts';
import { construct } from './constructors.ts';
import { addClosureFormal } from './functions.ts';

interface StaticTearOff {
  readonly target: Callee;
  readonly alias: TypedefElement | undefined;
  readonly type: Type;
}

export function staticTearOff(program: Program, { target, alias, type }: StaticTearOff): Constant {
  if (type.kind !== 'Signature') return fault(`the tear-off of ${target.irName} is not a function`);
  const { typeParameters } = alias ?? (target.kind === 'constructor' ? target.owner : target);
  const resultType =
    alias?.aliased ?? (target.kind === 'constructor' ? target.owner.thisType : target.returnType);
  const name = `${target.irName}#tearOff${alias ? `@${alias.irName}` : ''}`;
  const fn = program.define({ name, kind: 'tearOff', resultType, origin: originOf(target) }, (b) => {
    b.addTypeParameters(typeParameters);
    if (alias?.aliased.kind === 'Interface')
      b.bindTypeVariables(alias.aliased.class.typeParameters, alias.aliased.arguments);
    const passed = target.kind === 'constructor' ? target.owner.typeParameters : typeParameters;
    const actuals = actualsFor(target.parameters, typesOf(passed), (formal, index) =>
      addPassed(b, target, formal, index),
    );
    b.return(
      target.kind === 'constructor'
        ? construct(b, target, actuals, resultType)
        : callFunction(b, target, undefined, actuals, resultType),
    );
  });
  const { declarations } = program;
  const defaults = declarations.instantiateToBounds(typeParameters).map((one) => declarations.reified(one));
  return program.module.constants.intern({
    kind: 'closure',
    function: fn,
    signature: declarations.reified(type),
    defaults,
  });
}

/** The getter that tears `method` off an instance of `cls`. */
export function tearOffGetter(program: Program, cls: ClassElement, method: FunctionElement): Entry {
  const checks = checksFor(program, cls, method);
  const { host } = checks;
  const signature = reifiedSignature(program, method, checks);
  const header = {
    name: generatedName(method, 'get', host),
    resultType: signature,
    origin: originOf(method),
  };
  const getter = program.define(header, (b) => {
    const receiver = b.addReceiver(ownerOf(method));
    b.return(
      newClosure(b, boundMethod(program, method, checks), signature, method.typeParameters, [receiver]),
    );
  });
  return { host, function: getter };
}

function boundMethod(program: Program, method: FunctionElement, checks: Checks): IrFunction {
  const { typeParameters, parameters, returnType } = method;
  const name = generatedName(method, 'tearOff', checks.host);
  return program.define({ name, kind: 'tearOff', resultType: returnType, origin: originOf(method) }, (b) => {
    const receiver = b.addReceiver(ownerOf(method), true);
    if (checks.bounds.size > 0) b.addUnboundedTypeParameters(typeParameters);
    else b.addTypeParameters(typeParameters);
    const actuals = actualsFor(parameters, typesOf(typeParameters), (formal, index) =>
      addPassed(b, method, formal, index, checks.parameters.has(keyOf(formal, index))),
    );
    const entry = typedEntry(program, checks.host, method, fullShape(method));
    b.return(b.call(entry.function, [receiver, ...inputsOf(b, actuals)], returnType));
  });
}

/** At run time a covariant parameter has the type `Object?`. */
function reifiedSignature(
  { types }: Program,
  { type }: FunctionElement,
  { parameters }: Checks,
): SignatureType {
  return types.signature({
    ...type,
    positional: type.positional.map((own, index) => (parameters.has(index) ? types.nullableObject : own)),
    named: type.named.map((own) => (parameters.has(own.name) ? { ...own, type: types.nullableObject } : own)),
  });
}

function addPassed(b: Body, target: Callee, formal: Formal, index: number, isCovariant = false): Value {
  const { name, isNamed, isRequired } = formal;
  // A redirecting factory borrows its defaults, which need not have the types that it declares.
  const borrowsDefault =
    !isRequired && target.kind === 'constructor' && target.isFactory && target.redirectTarget;
  const type = isCovariant || borrowsDefault ? b.types.nullableObject : formal.type;
  return addClosureFormal(b, { name, isNamed, isRequired, type }, () => defaultOf(b.program, target, index));
}
