/** Chains of selectors, `a.b?.c(d)[e]!`, with their null shorting; and cascades. */

import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import type { FlowState } from '../flow/facts.ts';
import { after, checked, evaluate, localGet, narrow, spill, temporary } from '../nodes.ts';
import { aValueOf } from '../wording.ts';
import { abandonCall, type Invocation, invocationOf } from './arguments.ts';
import { calleeOf, callMember, callObject, callStatic, callValue, hasExtensionCall } from './calls.ts';
import { instantiateToFit, instantiateValue, requireValue, tearOffCall } from './coercion.ts';
import { construct, refuseTypeArguments, tearOffConstructor } from './constructors.ts';
import { resolveDeferred } from './deferred.ts';
import { infer, inferValue } from './expression.ts';
import { asApplication, checkApplication } from './extensions.ts';
import { findMember, type Receiver, readMember, withStaticType } from './members.ts';
import {
  classNamedBy,
  type Denotation,
  denoteValue,
  resolveInClass,
  resolveInExtension,
  resolveInPrefix,
  resolveName,
  sideOf,
  type TypeName,
  typeNamedBy,
} from './names.ts';
import { callOperator } from './operators.ts';
import { constantShorthandOf, constructByShorthand, resolveShorthand } from './shorthands.ts';
import { resolveTypeArguments } from './type-arguments.ts';
import { readLocal, readStatic } from './variables.ts';

/** A longer chain is cut by a temporary, so that the tree stays shallow. */
export const LONGEST_CHAIN = 32;

type Link = ast.PropertyAccess | ast.Index | ast.Call | ast.Instantiation | ast.NullAssert;

/** What runs ahead of the value of a chain: its temporaries and its tests for null. */
class Prelude {
  statements: tree.Statement[] = [];
  readonly #cx: Context;
  readonly #guards: tree.Binding[] = [];
  #skipped: FlowState | undefined;

  constructor(cx: Context) {
    this.#cx = cx;
  }

  /** Skips the rest if `value` is null, and gives it as it is otherwise. */
  guard(value: Checked): Checked {
    const { flow, system, version } = this.#cx;
    const type = system.nonNull(value.type);
    const variable = temporary(system.promotedBound(type), value.node.span);
    this.#guards.push({ variable, value: after(this.statements, value.node) });
    this.statements = [];
    const { whenTrue, whenFalse } = flow.nullTest(value);
    this.#skipped = flow.join(this.#skipped, whenTrue);
    flow.state = whenFalse;
    const reference = version.has('soundFlowAnalysis') ? value.reference : undefined;
    return narrow(this.#cx, { ...value, node: localGet(variable), reference }, type);
  }

  finish(value: Checked, span: Span): Checked {
    const { flow, system } = this.#cx;
    const node = after(this.statements, value.node, span);
    if (this.#guards.length === 0) return node === value.node ? value : { ...value, node };
    if (system.isBottom(value.type)) flow.markUnreachable();
    flow.state = flow.join(this.#skipped, flow.state);
    return checked({
      kind: 'NullGuard',
      guards: this.#guards,
      value: node,
      type: system.nullable(value.type),
      span,
    });
  }
}

export function checkChain(
  cx: Context,
  node: ast.Identifier | ast.DotShorthand | Link,
  context: Type,
): Checked {
  if (node.kind === 'Identifier') return read(cx, resolveName(cx, node));
  // In `a?.f`, it is `f` that is instantiated, and not the nullable whole.
  return withChain(cx, node, context, (denotation) => instantiateToFit(cx, read(cx, denotation), context));
}

export function isShorthand(node: ast.Expression): boolean {
  let head = node;
  while (isLink(head)) head = targetOf(head);
  return head.kind === 'DotShorthand';
}

/** The right operand of `==` or of a relational pattern. If it is a dot shorthand, it is looked up in the type of the left one. */
export function inferComparand(cx: Context, node: ast.Expression, left: Type): Checked {
  if (!isShorthand(node)) return inferValue(cx, node);
  return withChain(cx, node, cx.system.unknown, (denotation) => readOperand(cx, denotation), left);
}

/** The operand of an operator that a class can declare. */
export function inferReceiver(cx: Context, node: ast.Expression): Receiver {
  if (node.kind === 'Super') return 'super';
  const written = asApplication(cx, node);
  return written ? checkApplication(cx, written) : infer(cx, node);
}

/** Resolves a chain, and lets `use` read or assign its end, which a `?.` in it skips too. */
export function withChain(
  cx: Context,
  node: ast.Expression,
  context: Type,
  use: (denotation: Denotation) => Checked,
  shorthandContext = context,
): Checked {
  const links: { readonly link: Link; readonly context: Type }[] = [];
  let head = node;
  let headContext = context;
  while (isLink(head) && !constantShorthandOf(head) && !asApplication(cx, head)) {
    links.push({ link: head, context: headContext });
    headContext = head.kind === 'NullAssert' ? cx.system.nullable(headContext) : cx.system.unknown;
    head = targetOf(head);
  }
  const prelude = new Prelude(cx);
  let current = denoteHead(cx, head, headContext, shorthandContext);
  let length = 0;
  for (let next = links.pop(); next; next = links.pop()) {
    current = follow(cx, prelude, current, next.link, next.context);
    if (++length < LONGEST_CHAIN) continue;
    length = 0;
    current = cut(prelude, current);
  }
  return prelude.finish(use(current), node.span);
}

export function checkCascade(cx: Context, node: ast.Cascade, context: Type): Checked {
  const prelude = new Prelude(cx);
  const whole = inferValue(cx, node.target, context);
  // The sections see one value, whatever becomes of the variable that it came from.
  const reference = {
    slot: undefined,
    version: whole.reference?.version ?? {},
    mayBeStale: whole.reference?.mayBeStale,
  };
  const held = node.isNullAware ? prelude.guard(whole) : spill(prelude.statements, whole);
  const outer = cx.cascadeTarget;
  cx.cascadeTarget = {
    node: whole.node.kind === 'This' ? whole.node : held.node,
    type: held.type,
    reference,
  };
  for (const section of node.sections) prelude.statements.push(evaluate(infer(cx, section).node));
  cx.cascadeTarget = outer;
  const result = prelude.finish({ node: held.node, type: held.type }, node.span);
  return { ...withStaticType(cx, result.node, whole.type), reference };
}

export function read(cx: Context, denotation: Denotation): Checked {
  const { span } = denotation;
  switch (denotation.kind) {
    case 'value':
      return denotation.value;
    case 'local':
      return readLocal(cx, denotation.local, span);
    case 'static': {
      const target = sideOf(cx, denotation, 'read');
      return target ? readStatic(cx, target, span) : cx.invalid(span);
    }
    case 'member': {
      const found = findMember(cx, denotation.receiver, denotation.name, 'read');
      const value = readMember(cx, found, span);
      return 'member' in found && found.member.kind === 'function' ? { ...value, isTearOff: true } : value;
    }
    case 'index':
      return callOperator(cx, denotation.receiver, { name: '[]', span }, [denotation.index], span);
    case 'type':
      if (denotation.typeArguments) cx.require('explicitInstantiation', span);
      return checked({
        kind: 'TypeLiteral',
        denoted: typeNamedBy(cx, denotation),
        type: cx.types.type,
        span,
      });
    case 'constructor':
      return tearOffConstructor(cx, denotation.type, denotation.name, span);
    case 'prefix':
      return cx.error(
        'bare-prefix',
        span,
        `the import prefix '${denotation.element.name}' must be followed by '.'`,
      );
    case 'extension':
      return cx.error('bare-extension', span, `the extension '${denotation.element.name}' is not a value`);
    case 'application':
      return cx.error(
        'bare-extension',
        span,
        'an applied extension must be followed by a member or an operator',
      );
    case 'super':
      return cx.error('bare-super', span, "'super' must be followed by a member or an operator");
  }
}

function isLink(node: ast.Expression): node is Link {
  const { kind } = node;
  return (
    kind === 'PropertyAccess' ||
    kind === 'Call' ||
    kind === 'Index' ||
    kind === 'NullAssert' ||
    kind === 'Instantiation'
  );
}

function targetOf(link: Link): ast.Expression {
  return link.kind === 'Call' ? link.callee : link.kind === 'NullAssert' ? link.operand : link.target;
}

function denoteHead(cx: Context, head: ast.Expression, context: Type, shorthandContext: Type): Denotation {
  if (head.kind === 'Identifier') return resolveName(cx, head);
  if (head.kind === 'Super') return { kind: 'super', span: head.span };
  if (head.kind === 'DotShorthand') return resolveShorthand(cx, head, shorthandContext);
  const written = asApplication(cx, head);
  if (written) return { kind: 'application', written, span: head.span };
  const callee = constantShorthandOf(head);
  if (!callee || head.kind !== 'Call') return denoteValue(infer(cx, head, context));
  return denoteValue(constructByShorthand(cx, head, resolveShorthand(cx, callee, shorthandContext), context));
}

/** A dot after a name for a type with no static members, such as a function type, applies to the `Type`. */
function isPlainTypeLiteral({ element }: TypeName): boolean {
  if (element.kind !== 'typedef') return true;
  const { kind } = withoutQuestionMark(element.aliased);
  return kind !== 'Interface' && kind !== 'FutureOr' && kind !== 'Variable' && kind !== 'Error';
}

function cut({ statements }: Prelude, current: Denotation): Denotation {
  if (current.kind === 'value') return denoteValue(spill(statements, current.value));
  if ((current.kind !== 'member' && current.kind !== 'index') || current.receiver === 'super') return current;
  return { ...current, receiver: spill(statements, current.receiver) };
}

function follow(cx: Context, prelude: Prelude, current: Denotation, link: Link, context: Type): Denotation {
  const { span } = link;
  const receiverOf = (isNullAware: boolean): Receiver => {
    if (current.kind === 'super') return 'super';
    if (current.kind === 'application') {
      return checkApplication(cx, current.written, isNullAware ? (value) => prelude.guard(value) : undefined);
    }
    const value = readOperand(cx, current);
    return isNullAware ? prelude.guard(value) : value;
  };
  switch (link.kind) {
    case 'PropertyAccess': {
      const { name, isNullAware } = link;
      if (current.kind === 'prefix' && !isNullAware) {
        return current.element.isDeferred
          ? resolveDeferred(cx, prelude.statements, current.element, name, span)
          : resolveInPrefix(cx, current.element, name, span);
      }
      if (current.kind === 'extension') return resolveInExtension(cx, current.element, name, span);
      if (current.kind === 'type') {
        const cls = classNamedBy(cx, current);
        if (cls) return resolveInClass(cx, current, cls, name, span);
        if (current.typeArguments || !isPlainTypeLiteral(current)) {
          return { kind: 'constructor', type: current, name, span };
        }
      }
      return { kind: 'member', receiver: receiverOf(isNullAware), name, span };
    }
    case 'Index':
      return { kind: 'index', receiver: receiverOf(link.isNullAware), index: link.index, span };
    case 'Call':
      return denoteValue(call(cx, current, invocationOf(link, context)));
    case 'Instantiation':
      if (current.kind === 'type' && !current.typeArguments) {
        return { ...current, typeArguments: link.typeArguments, span };
      }
      return denoteValue(instantiate(cx, current, link));
    case 'NullAssert': {
      const operand = readOperand(cx, current);
      cx.flow.state = cx.flow.nullTest(operand).whenFalse;
      const type = cx.system.nonNull(operand.type);
      return denoteValue({
        node: { kind: 'NullCheck', operand: operand.node, type: cx.system.demote(type), span },
        type,
      });
    }
  }
}

function readOperand(cx: Context, denotation: Denotation): Checked {
  const value = requireValue(cx, read(cx, denotation));
  if (cx.system.isBottom(value.type)) cx.flow.markUnreachable();
  return value;
}

function call(cx: Context, callee: Denotation, invocation: Invocation): Checked {
  const { span } = callee;
  switch (callee.kind) {
    case 'member':
      return callMember(cx, findMember(cx, callee.receiver, callee.name, 'read'), invocation, span);
    case 'super':
      return callObject(cx, 'super', invocation, span);
    case 'application':
      return callObject(cx, checkApplication(cx, callee.written), invocation, span);
    case 'type': {
      const type = { ...callee, typeArguments: callee.typeArguments ?? invocation.typeArguments };
      return construct(cx, type, { name: 'new', span }, invocation);
    }
    case 'constructor':
      if (!invocation.typeArguments) return construct(cx, callee.type, callee.name, invocation);
      refuseTypeArguments(cx, callee);
      return abandonCall(cx, invocation);
    case 'static':
      if (callee.read?.kind === 'function') return callStatic(cx, callee.read, invocation);
      return callValue(cx, readOperand(cx, callee), invocation, callee.read?.name);
    case 'local':
      return callValue(cx, readOperand(cx, callee), invocation, callee.local.declaration.name);
    default:
      return callValue(cx, readOperand(cx, callee), invocation);
  }
}

/** `f<int>`. */
function instantiate(cx: Context, target: Denotation, { typeArguments, span }: ast.Instantiation): Checked {
  if (target.kind === 'constructor') return refuseTypeArguments(cx, target);
  cx.require('explicitInstantiation', span);
  const operand = readOperand(cx, target);
  const value = hasExtensionCall(cx, operand)
    ? readMember(cx, findMember(cx, operand, { name: 'call', span }, 'read'), span)
    : tearOffCall(cx, operand);
  const signature = cx.system.resolveBound(value.type);
  if (signature === cx.system.error) return value;
  if (signature.kind !== 'Signature') {
    return cx.error('not-generic', span, `${aValueOf(value.type)} can't be given type arguments`);
  }
  const element = target.kind === 'static' && target.read?.kind === 'function' ? target.read : undefined;
  const resolved = resolveTypeArguments(
    cx,
    element ? calleeOf(element, signature) : { signature },
    typeArguments,
  );
  return instantiateValue(cx, value, signature, resolved, span);
}
