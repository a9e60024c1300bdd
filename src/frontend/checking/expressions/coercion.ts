/** The implicit conversions: downcasts from `dynamic`, tear-offs of `call`, and instantiation. */

import { instantiate } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { unionFree, withoutQuestionMark } from '../../../ir/types/unions.ts';
import type { Note } from '../../../support/diagnostics.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { Inference } from '../inference/inference.ts';
import { cast, checked, fit } from '../nodes.ts';
import { aValueOf, quoteType } from '../wording.ts';
import { requireConstant } from './constants.ts';
import { tearOffMaking } from './constructors.ts';
import { findMember, readMember } from './members.ts';
import { checkBounds } from './type-arguments.ts';

export interface Expected {
  readonly type: Type;
  /** Completes "a 'String' can't be ... where an 'int' is expected". */
  readonly use: 'passed' | 'assigned' | 'returned' | 'yielded' | 'used';
  /** Where the expectation comes from. */
  readonly origin?: (() => Note | undefined) | undefined;
}

/** The second half of `check`. The result is a subtype of the expected type, or invalid. */
export function coerce(cx: Context, original: Checked, expected: Expected): Checked {
  const target = expected.type;
  if (original.type === target) return original;
  if (original.type.kind === 'Void' && target !== cx.system.error) return requireValue(cx, original);
  const value = adaptToFunction(cx, original, target);
  if (cx.types.isSubtype(value.type, target)) {
    const node = fit(cx, value, target);
    return node === value.node ? value : { ...value, node };
  }
  if (value.type.kind === 'Dynamic')
    return { node: cast(value.node, target), type: target, outcomes: value.outcomes };
  return reportMismatch(cx, value, expected);
}

export function requireValue(cx: Context, value: Checked): Checked {
  if (value.type.kind !== 'Void') return value;
  return cx.error('void-used', value.node.span, "this has the type 'void', so its value can't be used");
}

/** Where `context` asks for a function: tears off an object's `call`, and instantiates what is generic. */
export function adaptToFunction(cx: Context, value: Checked, context: Type): Checked {
  const wanted = unionFree(context);
  if (wanted.kind !== 'Signature' && wanted !== cx.types.function) return value;
  return instantiateToFit(cx, tearOffCall(cx, value), context);
}

/** `value.call`, if `value` is an object with such a method. */
export function tearOffCall(cx: Context, value: Checked): Checked {
  const bound = cx.system.resolveBound(value.type);
  if (bound.kind !== 'Interface' || bound === cx.types.function) return value;
  if (cx.declarations.lookupMember(bound, 'call', 'read')?.element.kind !== 'function') return value;
  const { span } = value.node;
  return readMember(cx, findMember(cx, value, { name: 'call', span }, 'read'), span);
}

/** Gives a generic function its type arguments, where `context` asks for one that is not generic. */
export function instantiateToFit(cx: Context, value: Checked, context: Type): Checked {
  const wanted = withoutQuestionMark(context);
  if (wanted.kind !== 'Signature' || wanted.bounds.length > 0) return value;
  const generic = cx.system.resolveBound(value.type);
  if (generic.kind !== 'Signature' || generic.bounds.length === 0) return value;
  if (!value.isTearOff && !cx.version.has('valueInstantiation')) return value;
  const inference = new Inference(cx, generic);
  inference.constrain(inference.signature, wanted);
  const typeArguments = inference.solve();
  checkBounds(cx, { signature: generic }, typeArguments, value.node.span);
  const { node } = value;
  if (node.kind === 'StaticTearOff' && node.alias && node.target.kind === 'constructor')
    return tearOffMaking(cx, node.target, instantiate(cx.types, generic, typeArguments).result, node.span);
  return instantiateValue(cx, value, generic, typeArguments);
}

export function instantiateValue(
  cx: Context,
  value: Checked,
  generic: SignatureType,
  typeArguments: readonly Type[],
  span = value.node.span,
): Checked {
  const type = instantiate(cx.types, generic, typeArguments);
  const operand = fit(cx, value, generic);
  const node: tree.Instantiation = { kind: 'Instantiation', operand, typeArguments, type, span };
  // `f<int>` is a constant wherever it stands, so that two of them are identical.
  const isConstant =
    operand.kind === 'StaticTearOff' && typeArguments.every(({ hasVariables }) => !hasVariables);
  return checked(isConstant ? requireConstant(cx, node) : node);
}

function reportMismatch(cx: Context, value: Checked, { type, use, origin }: Expected): Checked {
  const { system, types } = cx;
  const { span } = value.node;
  if (system.hasError(value.type) || system.hasError(type)) return cx.invalid(span);
  const isOnlyNullable = value.type !== types.null && types.isSubtype(system.nonNull(value.type), type);
  const isWider = types.isSubtype(type, value.type);
  const notes = [origin?.(), isOnlyNullable || isWider ? value.reference?.obstacle?.() : undefined];
  if (quoteType(value.type) === quoteType(type))
    notes.push({ message: 'two different types have that name here' });
  const subject = value.type === types.null ? "'null'" : aValueOf(value.type);
  return cx.error('type-mismatch', span, `${subject} can't be ${use} where ${aValueOf(type)} is expected`, {
    notes: notes.filter((note) => note !== undefined),
    help: isOnlyNullable ? "test it for null first, or add '!' or '?? ...'" : helpFor(cx, value.type, type),
  });
}

function helpFor({ types }: Context, actual: Type, wanted: Type): string | undefined {
  const isNumber = (type: Type): boolean => type.kind !== 'Never' && types.isSubtype(type, types.num);
  if (isNumber(actual) && wanted === types.double) return "convert it with '.toDouble()'";
  if (isNumber(actual) && wanted === types.int) return "convert it with '.toInt()' or '.round()'";
  if (isNumber(actual) && wanted === types.string) return "convert it with '.toString()'";
  if (actual === types.string && wanted.kind === 'Interface' && isNumber(wanted)) {
    return `convert it with '${wanted.class.displayName}.parse(...)'`;
  }
  if (actual.kind === 'Signature' && actual.requiredCount === 0 && types.isSubtype(actual.result, wanted)) {
    return "call it with '()'";
  }
  const canCast = wanted.kind === 'Interface' && types.isSubtype(wanted, actual);
  return canCast ? "test it with 'is', or cast it with 'as'" : undefined;
}
