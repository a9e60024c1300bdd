import { instantiate } from '../../../ir/types/substitution.ts';
import type { SignatureType } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import { at } from '../../../support/fault.ts';
import type { ConstructorElement, ParameterElement } from '../../declarations/elements.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { ConstantValue } from '../../tree/values.ts';
import { Context, type Program } from '../context.ts';
import { checkArguments } from '../expressions/arguments.ts';
import {
  constructorCallee,
  constructorTypeFor,
  resolveConstructorName,
} from '../expressions/constructors.ts';
import { check } from '../expressions/expression.ts';
import { checkDefaultValue, declareParameter } from '../expressions/functions.ts';
import { checkBounds, resolveTypeArguments } from '../expressions/type-arguments.ts';
import { Inference } from '../inference/inference.ts';
import { localGet } from '../nodes.ts';
import { checkBody } from '../statements/body.ts';
import { checkAssert } from '../statements/statement.ts';
import { aValueOf, noteAt, quoteType } from '../wording.ts';
import { checkFunction, declareReceiver } from './functions.ts';

export function checkConstructor(program: Program, element: ConstructorElement): tree.ConstructorBody {
  const node = element.ast;
  if (node?.isFactory && !node.redirectsTo) return checkFunction(program, element, node);
  const cx = new Context(program, node ?? element.owner.ast.name, element.scope, element.owner);
  return node?.redirectsTo ? checkRedirection(cx, element, node.redirectsTo) : checkGenerative(cx, element);
}

function checkGenerative(cx: Context, element: ConstructorElement): tree.GenerativeConstructor {
  const node = element.ast;
  const parameters = element.parameters.map((parameter) => declareWithLazyDefault(cx, element, parameter));
  const initializers: (tree.FieldInitializer | tree.Assert)[] = [];
  for (const [index, { field, span }] of element.parameters.entries()) {
    const value = localGet(at(parameters, index).variable);
    if (field) initializers.push({ kind: 'FieldInitializer', field, value, span });
  }
  let call: ast.SuperInitializer | ast.RedirectingInitializer | undefined;
  for (const initializer of node?.initializers ?? []) {
    if (initializer.kind === 'Assert') initializers.push(checkAssert(cx, initializer));
    else if (initializer.kind === 'FieldInitializer')
      initializers.push(...checkField(cx, element, initializer));
    else call = initializer;
  }
  const redirects = call?.kind === 'RedirectingInitializer';
  const next = checkNextConstructor(cx, element, call, parameters);
  if (element.isConst) checkPotentiallyConstant(cx, parameters, initializers, next);

  // In the body, the name of `this.x` or `super.x` means the field.
  for (const { ast } of element.parameters) if (ast.receiver) cx.scope.own.delete(ast.name.name);
  cx.hasThis = true;
  const receiver = element.owner.representation && declareReceiver(cx, element.owner, element.span);
  const body = node && node.body.kind !== 'EmptyBody' ? checkBody(cx, node.body, undefined) : undefined;
  return { kind: 'GenerativeConstructor', parameters, initializers, next, redirects, receiver, body };
}

/** A default may be a constant that this very constructor makes, so it waits until it is asked for. */
function declareWithLazyDefault(
  cx: Context,
  element: ConstructorElement,
  parameter: ParameterElement,
): tree.Parameter {
  const { ast, type, name, span } = parameter;
  const { variable, kind } = declareParameter(cx, ast, type, undefined);
  let state: 'unchecked' | 'checking' | { readonly value: ConstantValue | undefined } = 'unchecked';
  return {
    variable,
    kind,
    get defaultValue() {
      if (state === 'checking') {
        cx.error('cyclic-constant', span, `the default of '${name}' is needed to work out its own value`);
        return undefined;
      }
      if (state === 'unchecked') {
        state = 'checking';
        const outside = new Context(cx, ast.defaultValue ?? ast.name, element.scope, element.owner);
        state = { value: cx.waiting.for(parameter, () => defaultOf(outside, element, parameter)) };
      }
      return state.value;
    },
  };
}

function defaultOf(
  cx: Context,
  element: ConstructorElement,
  parameter: ParameterElement,
): ConstantValue | undefined {
  const { ast, type, superParameter } = parameter;
  const { superTarget } = element;
  if (ast.defaultValue || parameter.isRequired || !superParameter || !superTarget) {
    return checkDefaultValue(cx, ast, type);
  }
  const inherited = cx.bodies.constructorBody(superTarget);
  const index = superTarget.parameters.indexOf(superParameter);
  const value =
    inherited.kind === 'RedirectingFactory' ? undefined : inherited.parameters[index]?.defaultValue;
  if (value && cx.constants.isInstanceOf(value, type)) return value;
  if (value && !cx.system.isNullable(type)) {
    const message = `'${parameter.name}' needs a default value, because the inherited one is not ${aValueOf(type)}`;
    cx.error('missing-default', parameter.span, message);
  }
  return undefined;
}

function checkField(
  cx: Context,
  { owner }: ConstructorElement,
  node: ast.FieldInitializer,
): tree.FieldInitializer[] {
  const field = owner.fields.find(({ name }) => name === node.name.name);
  const type = field?.type ?? cx.system.error;
  const origin = (): Note | undefined =>
    field && noteAt(field, `'${field.name}' has the type ${quoteType(type)}`);
  const value = check(cx, node.value, { type, use: 'assigned', origin }).node;
  return field ? [{ kind: 'FieldInitializer', field, value, span: node.span }] : [];
}

/** Checks `super(...)` or `this(...)`, written or not. */
function checkNextConstructor(
  cx: Context,
  element: ConstructorElement,
  call: ast.SuperInitializer | ast.RedirectingInitializer | undefined,
  parameters: readonly tree.Parameter[],
): tree.ConstructorCall | undefined {
  const { owner } = element;
  const redirects = call?.kind === 'RedirectingInitializer';
  const target = redirects ? element.redirectTarget : element.superTarget;
  const made = redirects ? owner.thisType : owner.def.superclass;
  const forwarded = element.parameters.filter(({ ast }) => ast.receiver === 'super');
  if (!target || !made || forwarded.some(({ superParameter }) => !superParameter)) return undefined;

  // Each `super.x` is passed like an argument that names it. A space keeps that name from all others.
  const implicit = forwarded.map((parameter): ast.Argument => {
    const { span } = parameter;
    const index = element.parameters.indexOf(parameter);
    const { variable } = at(parameters, index);
    const name = ` ${index}`;
    const declaration = parameter.ast.name;
    cx.scope.own.set(name, {
      kind: 'local',
      declaration,
      variable,
      frame: cx.frame,
      isFunction: false,
      isUsed: true,
    });
    const label = parameter.isNamed
      ? ({ kind: 'Identifier', name: parameter.name, span } as const)
      : undefined;
    return { kind: 'Argument', name: label, value: { kind: 'Identifier', name, span }, span };
  });
  const written = call?.arguments.items ?? [];
  // Positional arguments from both sources are reported with the declarations.
  if (written.some(({ name }) => !name) && forwarded.some(({ isNamed }) => !isNamed)) return undefined;
  const span = call?.span ?? element.span;
  const callee = {
    ...constructorCallee(cx, target, target.owner),
    signature: constructorTypeFor(cx, target, made),
  };
  if (!call && needsMore(callee.signature, implicit)) {
    const message = `the constructor '${callee.name}' of the superclass needs arguments`;
    cx.error('missing-super-arguments', span, message, {
      notes: [noteAt(target, 'it is declared here')],
      help: element.ast ? "pass them with ': super(...)'" : "declare a constructor that calls 'super(...)'",
    });
    return undefined;
  }
  const { passed } = checkArguments(cx, callee, {
    typeArguments: undefined,
    arguments: [...implicit, ...written],
    context: cx.system.unknown,
    span,
    argumentsSpan: call?.arguments.span ?? span,
  });
  return { target, typeArguments: made.arguments, arguments: passed.arguments, span };
}

function needsMore({ requiredCount, named }: SignatureType, given: readonly ast.Argument[]): boolean {
  return (
    given.filter(({ name }) => !name).length < requiredCount ||
    named.some(({ name, required }) => required && !given.some((argument) => argument.name?.name === name))
  );
}

function checkPotentiallyConstant(
  cx: Context,
  parameters: readonly tree.Parameter[],
  initializers: readonly (tree.FieldInitializer | tree.Assert)[],
  next: tree.ConstructorCall | undefined,
): void {
  const variables = parameters.map(({ variable }) => variable);
  const expressions = [
    ...initializers.flatMap((own) => (own.kind === 'Assert' ? [own.condition, own.message] : [own.value])),
    ...(next?.arguments.map(({ value }) => value) ?? []),
  ];
  for (const expression of expressions) {
    if (expression) cx.constants.checkPotentiallyConstant(expression, variables, cx.version);
  }
}

/** `factory C(...) = D<T>.name`. */
function checkRedirection(
  cx: Context,
  element: ConstructorElement,
  node: ast.ConstructorName,
): tree.ConstructorBody {
  const { types, system } = cx;
  const target = element.redirectTarget;
  const named = target && resolveConstructorName(cx, node)?.type;
  if (!target || !named || (named.element.kind !== 'class' && named.element.kind !== 'typedef')) {
    return { kind: 'FunctionBody', parameters: [], body: undefined };
  }
  const callee = constructorCallee(cx, target, named.element);
  let typeArguments = named.typeArguments && resolveTypeArguments(cx, callee, named.typeArguments);
  if (!typeArguments) {
    const inference = new Inference(cx, callee.signature, callee.typeParameters);
    inference.constrainResult(element.type.result, false);
    inference.partial();
    inference.constrain(inference.signature, element.type);
    typeArguments = inference.solve();
    checkBounds(cx, callee, typeArguments, node.span);
  }
  const type = instantiate(types, callee.signature, typeArguments);
  if (!types.isSubtype(type, element.type) && !system.hasError(type)) {
    const message = `'${callee.name}' is ${aValueOf(type)}, which can't stand in for ${aValueOf(element.type)}`;
    cx.error('bad-redirection', node.span, message, { notes: [noteAt(target, 'it is declared here')] });
  }
  const made = type.result.kind === 'Interface' ? type.result.arguments : [];
  return { kind: 'RedirectingFactory', target, typeArguments: made };
}
