/** Function literals and local functions, and the parameters of every function. */

import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { functionType, instantiate } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type { Note } from '../../../support/diagnostics.ts';
import { at } from '../../../support/fault.ts';
import { functionParts } from '../../declarations/types/resolution.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { ConstantValue } from '../../tree/values.ts';
import type { Checked, Context } from '../context.ts';
import { annotationsOf, checkAnnotations } from '../members/annotations.ts';
import { checked } from '../nodes.ts';
import { checkBody } from '../statements/body.ts';
import { declareLocal } from '../statements/locals.ts';
import { Returns } from '../statements/returns.ts';
import { quoteType } from '../wording.ts';
import { requireConstant } from './constants.ts';
import { check } from './expression.ts';

type LocalFunction = ast.FunctionExpression | ast.FunctionDeclaration;

export function checkFunctionLiteral(cx: Context, node: LocalFunction, context: Type): Checked {
  return checked(cx.inFrame(node, () => checkInsideFrame(cx, node, context)));
}

function checkInsideFrame(cx: Context, node: LocalFunction, context: Type): tree.FunctionLiteral {
  const { system } = cx;
  const declaration = node.kind === 'FunctionDeclaration' ? node : undefined;
  const name = declaration?.name;
  // Its own name comes first, for a type parameter may hide it. Its type is filled in below.
  const self = name && declareLocal(cx, name, new LocalVariable(name.name, system.error, name.span), true);
  const typeParameters = declareTypeParameters(cx, node.typeParameters);
  const hint = signatureHint(cx, context, typeParameters);
  const types = node.parameters.map((parameter, index) => parameterType(cx, parameter, index, context, hint));
  const typed = node.parameters.map(({ publicName, position, isRequired }, index) => ({
    name: publicName,
    type: at(types, index),
    isNamed: position === 'named',
    isRequired,
  }));
  const signatureWith = (result: Type): SignatureType =>
    functionType(cx.types, typeParameters, functionParts(typed, result));
  const declared = declaration?.returnType && cx.resolveType(declaration.returnType);
  if (self) self.variable.type = signatureWith(declared ?? cx.types.dynamic);

  const resultContext = context === system.error ? context : (hint?.result ?? system.unknown);
  const returns = new Returns(
    cx,
    declared ? { declared } : { context: resultContext },
    name ?? { span: node.span },
  );
  return cx.inScope(() => {
    const parameters = declareLocalParameters(cx, node.parameters, types);
    const body = checkBody(cx, node.body, returns);
    return {
      kind: 'FunctionLiteral',
      name: name?.name,
      self: self?.isUsed ? self.variable : undefined,
      typeParameters,
      parameters,
      returnType: returns.type,
      coroutine: cx.frame.coroutine,
      body,
      captures: [...cx.frame.captures],
      type: signatureWith(returns.type),
      span: node.span,
    };
  });
}

/** Evaluates a default value. It can't see the parameters, so call this before they are declared. */
export function checkDefaultValue(
  cx: Context,
  parameter: ast.Parameter,
  type: Type,
): ConstantValue | undefined {
  if (!parameter.defaultValue) return undefined;
  const { name, span } = parameter.name;
  const origin = (): Note => ({ message: `'${name}' has the type ${quoteType(type)}`, span });
  const value = requireConstant(cx, check(cx, parameter.defaultValue, { type, use: 'used', origin }).node);
  return value.kind === 'Constant' ? value.value : undefined;
}

export function declareParameter(
  cx: Context,
  parameter: ast.Parameter,
  type: Type,
  defaultValue: ConstantValue | undefined,
): tree.Parameter {
  const { name } = parameter;
  const variable = new LocalVariable(name.name, type, name.span);
  variable.isFinal = parameter.isFinal || parameter.receiver !== undefined;
  declareLocal(cx, name, variable);
  cx.flow.declare(name, true);
  return { variable, kind: parameterKind(parameter), defaultValue };
}

export function parameterKind({ position, isRequired }: ast.Parameter): tree.Parameter['kind'] {
  if (position === 'named') return isRequired ? 'requiredNamed' : 'named';
  return isRequired ? 'required' : 'optional';
}

function declareLocalParameters(
  cx: Context,
  parameters: readonly ast.Parameter[],
  types: readonly Type[],
): tree.Parameter[] {
  cx.declarations.checkParameterNames(parameters, cx.version);
  const defaults = parameters.map((parameter, index) => {
    const type = at(types, index);
    checkAnnotations(cx, parameter.annotations);
    if (!parameter.isRequired && !parameter.defaultValue && !cx.system.isNullable(type)) {
      const { name, span } = parameter.name;
      cx.error(
        'missing-default',
        span,
        `'${name}' is optional and can't be null, so it needs a default value`,
      );
    }
    return checkDefaultValue(cx, parameter, type);
  });
  return parameters.map((parameter, index) =>
    declareParameter(cx, parameter, at(types, index), defaults[index]),
  );
}

function declareTypeParameters(
  cx: Context,
  parameters: readonly ast.TypeParameter[],
): readonly TypeVariable[] {
  if (parameters.length === 0) return [];
  checkAnnotations(cx, parameters.flatMap(annotationsOf));
  const { variables, elements } = cx.declarations.declareTypeParameters(parameters, cx.scope);
  for (const element of elements)
    if (!cx.version.isWildcard(element.name)) cx.scope.own.set(element.name, element);
  return variables;
}

/** The function type that `context` asks for, in terms of the literal's own type parameters. */
function signatureHint(cx: Context, context: Type, own: readonly TypeVariable[]): SignatureType | undefined {
  const wanted = withoutQuestionMark(context);
  if (wanted.kind !== 'Signature' || wanted.bounds.length !== own.length) return undefined;
  const typeArguments = own.map(({ type }) => type);
  return instantiate(cx.types, wanted, typeArguments);
}

function parameterType(
  cx: Context,
  parameter: ast.Parameter,
  index: number,
  context: Type,
  hint: SignatureType | undefined,
): Type {
  const { system, types } = cx;
  if (parameter.type) return cx.resolveType(parameter.type);
  if (context === system.error) return context;
  const schema =
    parameter.position === 'named'
      ? hint?.named.find(({ name }) => name === parameter.publicName)?.type
      : hint?.positional[index];
  if (!schema) return types.dynamic;
  const type = system.greatestClosure(schema);
  return system.isNull(type) || system.isBottom(type) ? types.nullableObject : type;
}
