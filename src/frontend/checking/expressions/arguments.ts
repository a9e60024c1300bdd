import { formatType } from '../../../ir/types/format.ts';
import { instantiate } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { partsOf } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { ParameterElement, ParameterKey } from '../../declarations/elements.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { Inference } from '../inference/inference.ts';
import { planStages } from '../inference/stages.ts';
import { aValueOf, counted, didYouMean, noteAt, quoteType } from '../wording.ts';
import { adaptToFunction, coerce } from './coercion.ts';
import { infer, inferValue, skipParentheses } from './expression.ts';
import { checkBounds, describe, type Generic, resolveTypeArguments } from './type-arguments.ts';

export interface Callee extends Generic {
  readonly parameters?: readonly ParameterElement[] | undefined;
  /** A better context for every argument than its parameter's type. */
  readonly argumentContext?: Type | undefined;
}

/** The written part of a call, and what its position hopes for. */
export interface Invocation {
  readonly typeArguments: readonly ast.TypeAnnotation[] | undefined;
  readonly arguments: readonly ast.Argument[];
  readonly context: Type;
  readonly span: Span;
  /** Where a missing argument is reported. */
  readonly argumentsSpan: Span;
}

export interface CheckedArguments {
  readonly passed: tree.Arguments;
  /** The arguments before any downcast. */
  readonly values: readonly Checked[];
  readonly result: Type;
}

interface Pending {
  readonly syntax: ast.Argument;
  readonly key: ParameterKey;
  readonly literal: ast.FunctionExpression | undefined;
  /** The parameter's type, in terms of the variables being inferred. */
  readonly formal: Type;
  value: Checked | undefined;
}

export function invocationOf(node: ast.Call | ast.InstanceCreation, context: Type): Invocation {
  return {
    typeArguments: node.kind === 'Call' ? node.typeArguments : undefined,
    arguments: node.arguments.items,
    context,
    span: node.span,
    argumentsSpan: node.arguments.span,
  };
}

/** Checks the arguments of a call against a known signature, and infers its type arguments. */
export function checkArguments(cx: Context, callee: Callee, call: Invocation): CheckedArguments {
  const { types, system } = cx;
  const generic = callee.signature;
  const errorsBefore = cx.diagnostics.errorCount;
  checkShape(cx, callee, call);
  const written = call.typeArguments && resolveTypeArguments(cx, callee, call.typeArguments);
  const inference =
    written || generic.bounds.length === 0 ? undefined : new Inference(cx, generic, callee.typeParameters);
  inference?.constrainResult(call.context, cx.isConstant && !hasVariableInBound(call.context));
  const open = inference?.signature ?? instantiate(types, generic, written ?? []);

  let position = 0;
  const pending = call.arguments.map((syntax): Pending => {
    const key = syntax.name?.name ?? position++;
    const literal = deferredLiteral(cx, syntax);
    return { syntax, key, literal, formal: parameterType(open, key) ?? system.error, value: undefined };
  });

  const others = pending.filter(({ literal }) => !literal);
  const literals = pending.filter(({ literal }) => literal);
  const stages = inference && literals.length > 0 ? planStages(pending, inference.variables) : [literals];
  for (const [index, stage] of stages.entries()) {
    const contexts = inference ? instantiate(types, generic, inference.partial()) : open;
    for (const argument of index === 0 ? [...others, ...stage] : stage) {
      const context = callee.argumentContext ?? parameterType(contexts, argument.key) ?? system.error;
      argument.value = adaptToFunction(cx, infer(cx, argument.syntax.value, context), context);
      inference?.constrain(argument.value.type, argument.formal);
    }
  }

  let typeArguments = inference?.solve() ?? written ?? [];
  if (inference && cx.diagnostics.errorCount > errorsBefore) {
    typeArguments = typeArguments.map((type) => (types.isTop(type) ? system.error : type));
  }
  const signature = inference ? instantiate(types, generic, typeArguments) : open;
  const values = pending.map(({ syntax, value }) => value ?? cx.invalid(syntax.span));
  const passed = pending.map(({ syntax, key }, index) => {
    const type = parameterType(signature, key) ?? system.error;
    const origin = (): Note | undefined => parameterNote(callee, key, type);
    return {
      name: syntax.name?.name,
      value: coerce(cx, at(values, index), { type, use: 'passed', origin }).node,
    };
  });
  if (inference && cx.diagnostics.errorCount === errorsBefore) {
    checkBounds(cx, callee, typeArguments, call.span);
  }
  return {
    passed: { typeArguments, arguments: passed },
    values,
    result: signature.result,
  };
}

/** Dart finds no closed type for such a context, so a constant's inferred arguments keep the variable, which is an error. */
function hasVariableInBound(root: Type): boolean {
  const parts = new Set([root]);
  for (const part of parts) {
    if (part.kind === 'Signature' && part.bounds.some(({ hasVariables }) => hasVariables)) return true;
    for (const inner of partsOf(part)) if (inner.hasVariables) parts.add(inner);
  }
  return false;
}

/** A function literal waits for the other arguments, which may tell it its parameters' types. */
function deferredLiteral(cx: Context, { value }: ast.Argument): ast.FunctionExpression | undefined {
  const inner = skipParentheses(value);
  return inner.kind === 'FunctionExpression' && cx.version.has('horizontalInference') ? inner : undefined;
}

/** Checks the arguments of a call whose target is not known until it runs. */
export function checkDynamicArguments(cx: Context, call: Invocation): tree.Arguments {
  checkDistinctNames(cx, call);
  const typeArguments = call.typeArguments?.map((annotation) => cx.resolveType(annotation)) ?? [];
  const early = call.arguments.map((argument) =>
    deferredLiteral(cx, argument) ? undefined : inferValue(cx, argument.value),
  );
  const passed = call.arguments.map(({ name, value }, index) => ({
    name: name?.name,
    value: (early[index] ?? inferValue(cx, value)).node,
  }));
  return { typeArguments, arguments: passed };
}

/** Finds the mistakes in the arguments of a call that is itself a mistake. */
export function abandonCall(cx: Context, call: Invocation): Checked {
  for (const { value } of call.arguments) infer(cx, value, cx.system.error);
  return cx.invalid(call.span);
}

/** Where the type of a parameter comes from: its declaration, and the type arguments put into it. */
export function parameterNote(callee: Callee, key: ParameterKey, type: Type): Note | undefined {
  const { element, parameters } = callee;
  const parameter =
    typeof key === 'number' ? parameters?.[key] : parameters?.find(({ name }) => name === key);
  if (!element || !parameter) return undefined;
  const takes = `${describe(callee)} takes ${aValueOf(parameter.type)} as '${parameter.name}'`;
  const isSubstituted = formatType(parameter.type) !== formatType(type);
  const message = isSubstituted ? `${takes}, which here means ${quoteType(type)}` : takes;
  return noteAt({ library: element.library, span: parameter.span }, message);
}

export function parameterType(signature: SignatureType, key: ParameterKey): Type | undefined {
  if (typeof key === 'number') return signature.positional[key];
  return signature.named.find(({ name }) => name === key)?.type;
}

function checkShape(cx: Context, callee: Callee, call: Invocation): void {
  const { positional, requiredCount, named } = callee.signature;
  const report = (id: string, span: Span, complaint: string, help?: string): void => {
    const { element } = callee;
    const notes = element && !element.library.isPlatform ? [noteAt(element, 'it is declared here')] : [];
    cx.error(id, span, `${describe(callee)} ${complaint}`, { notes, help });
  };
  const given = call.arguments.filter(({ name }) => !name);
  if (given.length < requiredCount || given.length > positional.length) {
    const extra = given[positional.length];
    const limit = requiredCount === positional.length ? '' : extra ? 'at most ' : 'at least ';
    const noun = named.length > 0 ? 'positional argument' : 'argument';
    const complaint = `takes ${limit}${counted(extra ? positional.length : requiredCount, noun)}`;
    report('argument-count', extra?.span ?? call.argumentsSpan, `${complaint}, but gets ${given.length}`);
  }
  if (named.length === 0 && given.length === call.arguments.length) return;

  const names = checkDistinctNames(cx, call);
  const known = named.map(({ name }) => name);
  const unknown = [...names.values()].filter(({ name }) => !known.includes(name));
  for (const { name, span } of unknown) {
    report('unknown-argument', span, `has no parameter named '${name}'`, didYouMean(name, known));
  }
  for (const { name, required } of unknown.length > 0 ? [] : named) {
    if (required && !names.has(name)) {
      report('missing-argument', call.argumentsSpan, `needs the named argument '${name}'`);
    }
  }
}

function checkDistinctNames(cx: Context, call: Invocation): Map<string, ast.Identifier> {
  const names = new Map<string, ast.Identifier>();
  for (const { name } of call.arguments) {
    if (!name) continue;
    if (names.has(name.name)) cx.error('repeated-argument', name.span, `'${name.name}' is passed twice`);
    names.set(name.name, name);
  }
  return names;
}
