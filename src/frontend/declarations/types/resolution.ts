/** Turns written types into types. Only `resolveType` takes the invariance marks off its result. */

import { bind, functionType, substitute } from '../../../ir/types/substitution.ts';
import type { FunctionParts, Type } from '../../../ir/types/type.ts';
import { deepestType } from '../../../support/limits.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { checkParameterNames } from '../duplicates.ts';
import type { ClassElement, TypedefElement, TypeElement } from '../elements.ts';
import { nestedTypeScope, type TypeScope } from '../scope.ts';
import { reportUnusable } from '../unsupported.ts';
import { counted, noteAt, suggestion, TYPE_TOO_DEEP } from '../wording.ts';
import { type Boundedness, checkBounds, instantiateToBounds, positionsOf } from './bounds.ts';
import { TypeParameterList } from './parameters.ts';
import { checkRecordFieldNames } from './records.ts';
import { isGenericFunction } from './tests.ts';
import { markInvariant, Variance, withoutMarks } from './variance.ts';

interface Site {
  readonly scope: TypeScope;
  /** Inside the bound of a type parameter, a raw type must have simple bounds. */
  readonly isInBound: boolean;
}

export function resolveType(
  context: Context,
  annotation: ast.TypeAnnotation,
  scope: TypeScope,
  boundedness: Boundedness = 'well',
): Type {
  const site = { scope, isInBound: false };
  return withoutMarks(
    context.types,
    context.publication.resolve(() => resolve(context, annotation, site, boundedness)),
  );
}

export function resolveBound(context: Context, bound: ast.TypeAnnotation, scope: TypeScope): Type {
  if (bound.kind === 'NamedType' && bound.name.name === 'void') {
    context.diagnostics.error('void-bound', bound.span, "'void' can't be a bound");
  }
  return resolveArgument(context, bound, { scope, isInBound: true });
}

export function declareTypeParameters(
  context: Context,
  parameters: readonly ast.TypeParameter[],
  scope: TypeScope,
): TypeParameterList {
  const list = new TypeParameterList(context, parameters, scope);
  list.resolveBounds(resolveBound);
  return list;
}

/** What a function with these parameters and this result takes and gives. */
export function functionParts(
  parameters: readonly { name: string; type: Type; isNamed: boolean; isRequired: boolean }[],
  result: Type,
): FunctionParts {
  const positional = parameters.filter(({ isNamed }) => !isNamed);
  return {
    positional: positional.map(({ type }) => type),
    requiredCount: positional.filter(({ isRequired }) => isRequired).length,
    named: parameters
      .filter(({ isNamed }) => isNamed)
      .map(({ name, type, isRequired }) => ({ name, type, required: isRequired })),
    result,
  };
}

/** The declaration that a type's name refers to. If there is none, that is reported. */
export function findTypeElement(
  context: Context,
  { prefix, name: { name, span } }: ast.NamedType,
  outer: TypeScope,
  mayBeDeferred = false,
): TypeElement | undefined {
  const { diagnostics } = context;
  const scope = prefix ? scopeOfPrefix(context, prefix, outer, mayBeDeferred) : outer;
  if (!scope) return undefined;
  const found = scope.lookupType(name);
  const written = prefix ? `${prefix.name}.${name}` : name;
  if (!found) {
    diagnostics.error('unknown-type', span, `unknown type '${written}'`, suggestion(name, scope.names()));
  } else if (found === 'value') {
    diagnostics.error('not-a-type', span, `'${written}' isn't a type`);
  } else if (found.kind === 'unusable') {
    reportUnusable(diagnostics, found, span);
  } else if (found.kind === 'typeParameter' && found.isOutOfReach) {
    const message = `a static member can't use the type parameter '${name}'`;
    diagnostics.error('type-parameter-in-static', span, message);
  } else if (
    found.kind === 'class' ||
    found.kind === 'typedef' ||
    found.kind === 'typeParameter' ||
    found.kind === 'builtInType'
  ) {
    return found;
  } else {
    diagnostics.error(
      'not-a-type',
      span,
      `'${written}' isn't a type`,
      noteAt(found.span, 'it is declared here'),
    );
  }
  return undefined;
}

function scopeOfPrefix(
  context: Context,
  prefix: ast.Identifier,
  scope: TypeScope,
  mayBeDeferred: boolean,
): TypeScope | undefined {
  const found = scope.lookupType(prefix.name);
  if (found !== 'value' && found?.kind === 'prefix') {
    if (mayBeDeferred || !found.isDeferred) return found.scope;
    context.diagnostics.error(
      'deferred-type',
      prefix.span,
      `a type can't be named through '${prefix.name}' here, because that import is deferred`,
      { help: "import the type without 'deferred' too" },
    );
    return undefined;
  }
  if (found !== 'value' && found?.kind === 'unusable')
    reportUnusable(context.diagnostics, found, prefix.span);
  else context.diagnostics.error('not-a-prefix', prefix.span, `'${prefix.name}' isn't an import prefix`);
  return undefined;
}

/** `element<written>`, or its instantiation to bounds. The bounds are checked once that is possible. */
export function applyType(
  context: Context,
  element: ClassElement | TypedefElement,
  written: readonly Type[] | undefined,
  span: Span,
  boundedness: Boundedness,
  argumentSpans: readonly Span[] = [],
): Type {
  const { types, errorType } = context;
  if (element.kind === 'typedef' && element.aliased === errorType) return errorType;
  const variables = element.typeParameters;
  if (written && written.length !== variables.length) {
    reportArgumentCount(context, element.name, variables.length, written.length, span);
    return errorType;
  }
  if (variables.length === 0) return element.kind === 'class' ? element.thisType : element.aliased;
  const typeArguments = written ?? rawArguments(context, element, span);
  const application = { element, typeArguments, span, argumentSpans, isRaw: !written };
  context.publication.checkLater(() => checkBounds(context, application, boundedness));
  if (element.kind === 'class') return types.interface(element.def, typeArguments);
  const positions = positionsOf(element);
  const marked = typeArguments.map((type, index) =>
    positions[index] === Variance.invariant ? markInvariant(types, type) : type,
  );
  return substitute(types, element.aliased, bind(variables, marked));
}

function rawArguments(context: Context, element: ClassElement | TypedefElement, span: Span): Type[] {
  if (element.resolveBounds())
    return instantiateToBounds(context, element.typeParameters, positionsOf(element));
  reportRawBound(context, element, span);
  return element.typeParameters.map(() => context.errorType);
}

function reportRawBound(context: Context, { name }: TypeElement, span: Span): void {
  const message = `'${name}' needs type arguments here, because its bounds depend on its own type parameters`;
  context.diagnostics.error('raw-type-in-bound', span, message);
}

function reportArgumentCount(
  context: Context,
  name: string,
  wanted: number,
  given: number,
  span: Span,
): void {
  const message = `'${name}' takes ${counted(wanted, 'type argument')}, not ${given}`;
  context.diagnostics.error('type-argument-count', span, message);
}

function resolve(
  context: Context,
  annotation: ast.TypeAnnotation,
  site: Site,
  boundedness: Boundedness = 'well',
): Type {
  const type =
    annotation.kind === 'NamedType'
      ? resolveNamed(context, annotation, site, boundedness)
      : annotation.kind === 'RecordType'
        ? resolveRecord(context, annotation, site)
        : resolveFunction(context, annotation, site);
  if (type.height > deepestType) {
    context.diagnostics.error('type-nesting-limit', annotation.span, TYPE_TOO_DEEP);
    return context.errorType;
  }
  return annotation.isNullable && type !== context.errorType ? context.types.nullable(type) : type;
}

/** A type argument or a bound. */
function resolveArgument(context: Context, annotation: ast.TypeAnnotation, site: Site): Type {
  const type = resolve(context, annotation, site);
  if (isGenericFunction(type)) {
    site.scope.library.version.require('genericFunctionTypeArguments', annotation.span, context.diagnostics);
  }
  return type;
}

function resolveNamed(
  context: Context,
  annotation: ast.NamedType,
  site: Site,
  boundedness: Boundedness,
): Type {
  const { span, typeArguments } = annotation;
  if (annotation.name.name === 'void') return context.types.void;
  const element = findTypeElement(context, annotation, site.scope);
  const written = typeArguments?.map((argument) => resolveArgument(context, argument, site));
  if (!element) return context.errorType;
  if (element.kind === 'typeParameter' || element.kind === 'builtInType') {
    if (written) reportArgumentCount(context, element.name, 0, written.length, span);
    return element.kind === 'builtInType' ? element.type : element.variable.type;
  }
  const argumentSpans = typeArguments?.map((argument) => argument.span);
  const type = applyType(context, element, written, span, boundedness, argumentSpans);
  const isRaw = !written && element.ast.typeParameters.length > 0 && type !== context.errorType;
  if (isRaw && site.isInBound && !element.hasSimpleBounds) reportRawBound(context, element, span);
  return type;
}

function resolveRecord(context: Context, annotation: ast.RecordType, site: Site): Type {
  checkRecordFieldNames(context.diagnostics, annotation, site.scope.library.version);
  return context.types.tuple(
    annotation.positional.map(({ type }) => resolve(context, type, site)),
    annotation.named.map(({ name, type }) => ({ name: name.name, type: resolve(context, type, site) })),
  );
}

function resolveFunction(context: Context, annotation: ast.FunctionType, outer: Site): Type {
  const { types } = context;
  const { typeParameters } = annotation;
  const list =
    typeParameters.length > 0 ? declareTypeParameters(context, typeParameters, outer.scope) : undefined;
  const site = list ? { ...outer, scope: nestedTypeScope(outer.scope, list) } : outer;
  const typeOf = (type: ast.TypeAnnotation | undefined): Type =>
    type ? resolve(context, type, site) : types.dynamic;
  checkParameterNames(context.diagnostics, annotation.parameters, site.scope.library.version);
  const parameters = annotation.parameters.map(({ name, type, position, isRequired }) => ({
    name: name?.name ?? '',
    type: typeOf(type),
    isNamed: position === 'named',
    isRequired,
  }));
  return functionType(types, list?.variables ?? [], functionParts(parameters, typeOf(annotation.returnType)));
}
