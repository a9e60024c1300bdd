/** Checks the elements of a collection literal, before its type arguments are settled. */
import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import type { FlowState } from '../flow/facts.ts';
import { checkFor } from '../statements/loops.ts';
import { adaptToFunction, requireValue } from './coercion.ts';
import { checkArm } from './conditions.ts';
import { infer, inferValue } from './expression.ts';

export type Leaf = Plain | Spread;

/** An element, or a key and a value. */
export interface Plain {
  readonly kind: 'value' | 'entry';
  readonly parts: readonly Part[];
  readonly span: Span;
}

export interface Part {
  readonly value: Checked;
  /** It follows a `?`, so that null leaves the whole element or entry out. */
  readonly isNullAware: boolean;
}

export interface Spread {
  readonly kind: 'spread';
  readonly source: Checked;
  readonly isNullAware: boolean;
  readonly span: Span;
}

export type Element =
  | Leaf
  | {
      readonly kind: 'if';
      readonly arms: readonly tree.Arm<Element>[];
      readonly otherwise: Element | undefined;
      readonly span: Span;
    }
  | {
      readonly kind: 'for';
      readonly body: Element;
      readonly around: (body: tree.Statement) => tree.Statement;
      readonly span: Span;
    };

export interface ElementContexts {
  /** Of an element, or of the key of an entry. */
  readonly first: Type;
  /** Of the value of an entry. */
  readonly second: Type;
  readonly spread: Type;
}

/** Adds each leaf that it meets to `leaves`. */
export function checkElement(
  cx: Context,
  node: ast.CollectionElement,
  contexts: ElementContexts,
  leaves: Leaf[],
): Element {
  const { span } = node;
  if (node.kind === 'IfElement') return checkIfElement(cx, node, contexts, leaves);
  if (node.kind === 'ForElement') {
    return {
      kind: 'for',
      span,
      ...checkFor(cx, node, [], () => checkElement(cx, node.body, contexts, leaves)),
    };
  }
  const leaf = checkLeaf(cx, node, contexts);
  leaves.push(leaf);
  return leaf;
}

/** Whether the first leaf that is no spread is an entry or a value. */
export function firstLeafKind(elements: readonly ast.CollectionElement[]): 'entry' | 'value' | undefined {
  for (const element of elements) {
    const pending = [element];
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (next.kind === 'ForElement') pending.push(next.body);
      else if (next.kind === 'IfElement')
        pending.push(...(next.elseElement ? [next.elseElement] : []), next.thenElement);
      else if (next.kind !== 'SpreadElement') return next.kind === 'MapEntry' ? 'entry' : 'value';
    }
  }
  return undefined;
}

function checkLeaf(
  cx: Context,
  node: Exclude<ast.CollectionElement, ast.IfElement | ast.ForElement>,
  { first, second, spread }: ElementContexts,
): Leaf {
  const { span } = node;
  switch (node.kind) {
    case 'SpreadElement': {
      const { isNullAware } = node;
      const source = inferValue(cx, node.expression, isNullAware ? cx.system.nullable(spread) : spread);
      return { kind: 'spread', source, isNullAware, span };
    }
    case 'MapEntry': {
      const key = checkPart(cx, node.key, first, node.isKeyNullAware);
      const keyIsNull = key.isNullAware ? cx.flow.nullTest(key.value, true) : undefined;
      if (keyIsNull) cx.flow.state = keyIsNull.whenFalse;
      const value = checkPart(cx, node.value, second, node.isValueNullAware);
      cx.flow.state = cx.flow.join(keyIsNull?.whenTrue, cx.flow.state);
      if (first.kind !== 'Void') requireValue(cx, key.value);
      if (second.kind !== 'Void') requireValue(cx, value.value);
      return { kind: 'entry', parts: [key, value], span };
    }
    case 'NullAwareElement':
      return { kind: 'value', parts: [checkPart(cx, node.expression, first, true)], span };
    default:
      return { kind: 'value', parts: [checkPart(cx, node, first, false)], span };
  }
}

function checkPart(cx: Context, node: ast.Expression, context: Type, isNullAware: boolean): Part {
  const value = isNullAware ? inferValue(cx, node, cx.system.nullable(context)) : infer(cx, node, context);
  return { value: adaptToFunction(cx, value, context), isNullAware };
}

/** The type of what `part` puts into the collection. */
export function typeOfPart({ system }: Context, { value, isNullAware }: Part): Type {
  return isNullAware ? system.nonNull(value.type) : value.type;
}

function checkIfElement(
  cx: Context,
  root: ast.IfElement,
  contexts: ElementContexts,
  leaves: Leaf[],
): Element {
  const { flow } = cx;
  const arms: tree.Arm<Element>[] = [];
  let end: FlowState | undefined;
  let rest: ast.CollectionElement | undefined = root;
  for (; rest?.kind === 'IfElement'; rest = rest.elseElement) {
    const { thenElement } = rest;
    const arm = checkArm(cx, rest, () => checkElement(cx, thenElement, contexts, leaves));
    arms.push(arm);
    end = flow.join(end, arm.end);
  }
  const otherwise = rest && checkElement(cx, rest, contexts, leaves);
  flow.state = flow.join(end, flow.state);
  return { kind: 'if', arms, otherwise, span: root.span };
}
