/**
 * A constructor is a function over its class's type arguments. A generative one evaluates the
 * initializers of the whole superclass chain, allocates, and then calls the bodies from the top down.
 * That of an extension type allocates nothing, and gives its representation.
 */

import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Allocate } from '../../../ir/ops/index.ts';
import { bind, substitute } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type { ClassElement, ConstructorElement, VariableElement } from '../../declarations/elements.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { completeArguments, lowerArguments } from '../expressions/calls.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { callForeign } from '../interop/externals.ts';
import { originOf } from '../origins.ts';
import type { Program } from '../program.ts';
import { type Actuals, actualsFor, type Formal, typesOf } from '../signatures.ts';
import { lowerStatement } from '../statements/statement.ts';
import { addFormal, applyPragmas, declareParameters, lowerFunctionBody } from './functions.ts';

/** Redirecting factories are followed here, so that omitted arguments get the defaults of the last target. */
export function construct(b: Body, element: ConstructorElement, actuals: Actuals, type: Type): Value {
  if (!b.isReachable) return b.constant(null);
  const { program, types } = b;
  let [target, typeArguments] = [element, actuals.typeArguments];
  for (let body = program.bodies.constructorBody(target); body.kind === 'RedirectingFactory'; ) {
    const given = bind(target.owner.typeParameters, typeArguments);
    typeArguments = body.typeArguments.map((argument) => substitute(types, argument, given));
    target = body.target;
    body = program.bodies.constructorBody(target);
  }
  if (target.isExternal) return callForeign(b, target, actuals, type);
  if (isPrimary(target)) return b.refine(at(actuals.positional, 0), type);
  const inputs = [
    ...typeArguments.map((one) => b.typeValue(one)),
    ...completeArguments(program, target, actuals),
  ];
  const made = target === element ? type : types.interface(target.owner.def, typeArguments);
  return b.call(constructorOf(program, target), inputs, made);
}

function isPrimary({ ast, owner }: ConstructorElement): boolean {
  return owner.ast.kind === 'ExtensionTypeDeclaration' && ast === owner.ast.primaryConstructor;
}

export function constructorOf(program: Program, element: ConstructorElement): IrFunction {
  const { irName, owner, parameters } = element;
  return program.define({ name: irName, resultType: owner.thisType, origin: originOf(element) }, (b) => {
    applyPragmas(b.function, element.pragmas);
    b.addTypeParameters(owner.typeParameters);
    const checked = program.bodies.constructorBody(element);
    if (checked.kind === 'FunctionBody') lowerFunctionBody(b, parameters, checked);
    else if (checked.kind === 'GenerativeConstructor') lowerGenerative(b, element);
    else {
      const actuals = actualsFor(parameters, typesOf(owner.typeParameters), (formal) => addFormal(b, formal));
      b.return(construct(b, element, actuals, owner.thisType));
    }
  });
}

function lowerGenerative(b: Body, first: ConstructorElement): void {
  const { program } = b;
  const values = new Map<VariableElement, Value>();
  const chain: ConstructorElement[] = [];
  let argumentFor = (formal: Formal, _position: number): Value => addFormal(b, formal);
  for (let element: ConstructorElement | undefined = first; element; ) {
    const checked = generativeBodyOf(program, element);
    chain.push(element);
    declareParameters(b, element.parameters, checked.parameters, argumentFor);
    if (!checked.redirects) lowerFieldDeclarations(b, element.owner.fields, values);
    for (const initializer of checked.initializers) {
      if (initializer.kind === 'Assert') lowerStatement(b, initializer);
      else values.set(initializer.field, lowerExpression(b, initializer.value));
    }
    const { next } = checked;
    if (next?.target.isExternal) {
      b.return(callForeign(b, next.target, lowerArguments(b, next), first.owner.thisType));
      return;
    }
    if (next) {
      const passed = completeArguments(program, next.target, lowerArguments(b, next));
      argumentFor = (_formal, position) => at(passed, position);
      if (!checked.redirects) b.bindTypeVariables(next.target.owner.typeParameters, next.typeArguments);
    }
    element = next?.target;
  }

  const { representation } = first.owner;
  const object = representation
    ? (values.get(representation) ?? fault(`${first.irName} has no representation`))
    : allocate(b, first.owner, values);
  for (const element of chain.reverse()) callBody(b, element, object);
  b.return(object);
}

function allocate(b: Body, cls: ClassElement, values: ReadonlyMap<VariableElement, Value>): Value {
  const { program, module } = b;
  const { def, thisType } = cls;
  const fields = program.layouts
    .allFieldsOf(cls)
    .map((field) => values.get(field) ?? (field.isLate ? module.constants.unset : module.constants.null));
  const descriptor = def.typeParameters.length > 0 ? [b.descriptor(thisType)] : [];
  program.dispatch.instantiate(def);
  return b.emit(Allocate, { class: def }, [...descriptor, ...fields], thisType);
}

function lowerFieldDeclarations(
  b: Body,
  fields: readonly VariableElement[],
  values: Map<VariableElement, Value>,
): void {
  for (const field of fields) {
    const initializer = field.isLate ? undefined : b.program.bodies.initializer(field);
    if (!initializer) continue;
    b.enterMember(field);
    values.set(field, b.named(field.name, lowerExpression(b, initializer)));
  }
}

/** The body takes the parameters as the initializers left them, in their cells if they have any. */
function callBody(b: Body, element: ConstructorElement, object: Value): void {
  const { program, types } = b;
  const { parameters, receiver, body } = generativeBodyOf(program, element);
  if (!body || (body.kind === 'Block' && body.statements.length === 0)) return;
  const variables = parameters
    .filter((_, index) => at(element.parameters, index).ast.receiver === undefined)
    .map(({ variable }) => variable);
  const header = { name: `${element.irName}#body`, resultType: types.void, origin: originOf(element) };
  // The value of an extension type has no type arguments to read.
  const typeParameters = receiver ? element.owner.typeParameters : [];
  const fn = program.define(header, (inner) => {
    inner.addTypeParameters(typeParameters);
    if (receiver) inner.locals.adopt(receiver);
    else inner.addReceiver(element.owner);
    for (const variable of variables) inner.locals.adopt(variable);
    lowerStatement(inner, body);
  });
  const typeValues = typeParameters.map(({ type }) => b.typeValue(type));
  b.call(
    fn,
    [...typeValues, object, ...variables.map((variable) => b.locals.holderOf(variable))],
    types.void,
  );
}

function generativeBodyOf({ bodies }: Program, element: ConstructorElement): tree.GenerativeConstructor {
  const checked = bodies.constructorBody(element);
  return checked.kind === 'GenerativeConstructor' ? checked : fault(`${element.irName} is not generative`);
}
