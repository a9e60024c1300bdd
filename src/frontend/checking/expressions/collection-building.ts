/**
 * Converts the elements of a collection literal to its settled type, and desugars them:
 *
 *   [a, if (c) b, ...d]   =>   { final t = [a]; if (c) t.add(b); t.addAll(d); t }
 *
 * A constant literal is flattened instead, by evaluating its conditions and spreads.
 */
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type * as tree from '../../tree/index.ts';
import { type ConstantValue, primitiveValue } from '../../tree/values.ts';
import type { Checked, Context } from '../context.ts';
import {
  after,
  block,
  cast,
  checked,
  constant,
  evaluate,
  isNull,
  localGet,
  narrow,
  newLabel,
  not,
  spill,
  temporary,
  useCoreMember,
} from '../nodes.ts';
import { aValueOf, quoteType } from '../wording.ts';
import { coerce } from './coercion.ts';
import { evaluateCreation, requireConstant } from './constants.ts';
import { type Element, type Plain, type Spread, typeOfPart } from './elements.ts';
import { classTypeOf } from './members.ts';

export type CollectionKind = 'List' | 'Set' | 'Map';

/** An element, or a key and a value. */
type Item = readonly tree.Expression[];

export function spreadClassOf(cx: Context, kind: CollectionKind): ClassDef {
  return kind === 'Map' ? cx.declarations.platformClass('Map').def : cx.types.core.Iterable;
}

/** The types of the items that spreading a `source` gives, if it can be spread into this kind. */
export function spreadTypes(cx: Context, kind: CollectionKind, source: Type): readonly Type[] | undefined {
  const cls = spreadClassOf(cx, kind);
  const bound = cx.system.resolveBound(source);
  const isUniform = bound.kind === 'Dynamic' || bound.kind === 'Never' || bound === cx.system.error;
  return isUniform ? cls.typeParameters.map(() => bound) : cx.system.asInstanceOf(bound, cls)?.arguments;
}

export function buildCollection(
  cx: Context,
  kind: CollectionKind,
  type: InterfaceType,
  elements: readonly Element[],
  span: Span,
): Checked {
  const builder = new Builder(cx, kind, type, span);
  return cx.isConstant ? builder.constant(elements) : builder.growing(elements);
}

class Builder {
  readonly #cx: Context;
  readonly #kind: CollectionKind;
  readonly #type: InterfaceType;
  readonly #span: Span;

  constructor(cx: Context, kind: CollectionKind, type: InterfaceType, span: Span) {
    this.#cx = cx;
    this.#kind = kind;
    this.#type = type;
    this.#span = span;
  }

  growing(elements: readonly Element[]): Checked {
    const items: Item[] = [];
    for (const element of elements) {
      if (element.kind !== 'value' && element.kind !== 'entry') break;
      if (element.parts.some(({ isNullAware }) => isNullAware)) break;
      items.push(this.#item(element));
    }
    const statements: tree.Statement[] = [];
    const start = checked(this.#literal(items));
    if (items.length === elements.length) return start;
    const result = spill(statements, start).node;
    for (const element of elements.slice(items.length)) statements.push(this.#add(result, element));
    return checked(after(statements, result));
  }

  constant(elements: readonly Element[]): Checked {
    const items: Item[] = [];
    for (const element of elements) this.#flatten(element, items);
    return evaluateCreation(this.#cx, this.#literal(items));
  }

  #literal(items: readonly Item[]): tree.ListLiteral | tree.SetLiteral | tree.MapLiteral {
    const type = this.#type;
    const span = this.#span;
    const first = at(type.arguments, 0);
    if (this.#kind === 'Map') {
      const entries = items.map((item) => ({ key: at(item, 0), value: at(item, 1) }));
      return { kind: 'MapLiteral', keyType: first, valueType: at(type.arguments, 1), entries, type, span };
    }
    const elements = items.map((item) => at(item, 0));
    return {
      kind: this.#kind === 'List' ? 'ListLiteral' : 'SetLiteral',
      elementType: first,
      elements,
      type,
      span,
    };
  }

  #item(leaf: Plain, values = leaf.parts.map(({ value }) => value)): Item {
    const isEntry = leaf.kind === 'entry';
    if (isEntry === (this.#kind === 'Map')) return this.#convert(values);
    const message = isEntry
      ? `a ${this.#kind.toLowerCase()} literal can't hold 'key: value'`
      : "a map literal holds 'key: value' entries only";
    return this.#invalidItem(this.#cx.error('wrong-element', leaf.span, message));
  }

  #invalidItem({ node }: Checked): Item {
    return this.#type.arguments.map(() => node);
  }

  #convert(parts: readonly Checked[]): Item {
    return parts.map((part, index) => this.#convertPart(part, index).node);
  }

  #convertPart(part: Checked, index: number): Checked {
    const origin = (): Note => ({ message: `the literal is ${aValueOf(this.#type)}` });
    return coerce(this.#cx, part, { type: at(this.#type.arguments, index), use: 'used', origin });
  }

  #add(result: tree.Expression, element: Element): tree.Statement {
    switch (element.kind) {
      case 'value':
      case 'entry':
        return this.#addPlain({ ...result, span: element.span }, element);
      case 'spread':
        return this.#addSpread({ ...result, span: element.span }, element);
      case 'for':
        return element.around(this.#add(result, element.body));
      case 'if':
        return {
          kind: 'If',
          arms: element.arms.map(({ condition, body }) => ({ condition, body: this.#add(result, body) })),
          otherwise: element.otherwise && this.#add(result, element.otherwise),
          span: element.span,
        };
    }
  }

  #addPlain(result: tree.Expression, leaf: Plain): tree.Statement {
    const cx = this.#cx;
    const { parts, span } = leaf;
    const isWellFormed = parts.length === this.#type.arguments.length;
    if (!isWellFormed || !parts.some(({ isNullAware }) => isNullAware))
      return this.#addItem(result, this.#item(leaf));
    const outermost: tree.Statement[] = [];
    let statements = outermost;
    const item = parts.map((part, index) => {
      let { value } = part;
      if (part.isNullAware) {
        const held = spill(statements, value);
        const rest: tree.Statement[] = [];
        const arm = { condition: not(isNull(cx, held.node)), body: block(rest, span) };
        statements.push({ kind: 'If', arms: [arm], otherwise: undefined, span });
        statements = rest;
        value = narrow(cx, held, typeOfPart(cx, part));
      }
      return spill(statements, this.#convertPart(value, index)).node;
    });
    statements.push(this.#addItem(result, item));
    return block(outermost, span);
  }

  #addItem(result: tree.Expression, item: Item): tree.Statement {
    return evaluate(useCoreMember(this.#cx, result, this.#kind === 'Map' ? '[]=' : 'add', item));
  }

  /** The types of the items of a spread, or nothing after an error. */
  #checkSpread({ source, isNullAware, span }: Spread): readonly Type[] | undefined {
    const cx = this.#cx;
    const nonNull = cx.system.nonNull(source.type);
    const given = spreadTypes(cx, this.#kind, nonNull);
    if (!given) {
      const wanted = this.#kind === 'Map' ? 'a Map' : 'an Iterable';
      cx.error(
        'bad-spread',
        span,
        `${aValueOf(source.type)} can't be spread here, because it is not ${wanted}`,
      );
      return undefined;
    }
    if (!isNullAware && nonNull !== source.type) {
      const message = `${aValueOf(source.type)} can't be spread, because it may be null`;
      cx.error('maybe-null', span, message, { help: "spread it with '...?'" });
      return undefined;
    }
    const fits = given.every(
      (type, index) => type.kind === 'Dynamic' || cx.types.isSubtype(type, at(this.#type.arguments, index)),
    );
    if (fits) return given;
    cx.error('type-mismatch', span, `${aValueOf(source.type)} can't be spread into ${aValueOf(this.#type)}`);
    return undefined;
  }

  #addSpread(result: tree.Expression, spread: Spread): tree.Statement {
    const cx = this.#cx;
    const { source, span } = spread;
    const given = this.#checkSpread(spread);
    const nonNull = cx.system.resolveBound(cx.system.nonNull(source.type));
    if (!given || cx.types.isSubtype(nonNull, cx.types.never)) return evaluate(source.node);
    const statements: tree.Statement[] = [];
    const held = spill(statements, source);
    const iterable =
      nonNull.kind === 'Dynamic'
        ? cast(held.node, cx.types.rawType(spreadClassOf(cx, this.#kind)))
        : narrow(cx, held, cx.system.unwrapAs(nonNull, spreadClassOf(cx, this.#kind))).node;
    const needsCasts = given.some(
      (type, index) => !cx.types.isSubtype(type, at(this.#type.arguments, index)),
    );
    const body = needsCasts
      ? this.#addEach(result, iterable)
      : evaluate(useCoreMember(cx, result, 'addAll', [iterable]));
    const condition = not(isNull(cx, held.node));
    statements.push(
      spread.isNullAware ? { kind: 'If', arms: [{ condition, body }], otherwise: undefined, span } : body,
    );
    return block(statements, span);
  }

  #addEach(result: tree.Expression, source: tree.Expression): tree.Statement {
    const cx = this.#cx;
    const { span } = result;
    const isMap = this.#kind === 'Map';
    const iterable = isMap ? useCoreMember(cx, source, 'entries') : source;
    const iterableType = classTypeOf(cx, iterable.type);
    const elementType = cx.types.asInstanceOf(iterableType, cx.types.core.Iterable)?.arguments[0];
    const variable = temporary(elementType ?? cx.system.error, span);
    const each = localGet(variable);
    const parts = isMap ? [useCoreMember(cx, each, 'key'), useCoreMember(cx, each, 'value')] : [each];
    const body = this.#addItem(result, this.#convert(parts.map(checked)));
    const [breakLabel, continueLabel] = [newLabel(), newLabel()];
    return { kind: 'ForIn', iterable, iterableType, variable, body, breakLabel, continueLabel, span };
  }

  /** Without `items`, it checks a branch that is not taken. */
  #flatten(element: Element, items: Item[] | undefined): void {
    const cx = this.#cx;
    const evaluated = (node: tree.Expression, isNeeded: boolean): ConstantValue | undefined => {
      if (!isNeeded) cx.constants.checkConstantForm(node);
      const result = isNeeded ? requireConstant(cx, node) : undefined;
      if (result?.kind === 'Invalid') items?.push(this.#invalidItem(checked(result)));
      return result?.kind === 'Constant' ? result.value : undefined;
    };
    switch (element.kind) {
      case 'value':
      case 'entry': {
        let open = items;
        const values = element.parts.map((part) => {
          if (!part.isNullAware) return part.value;
          const value = evaluated(part.value.node, open !== undefined) ?? primitiveValue(null);
          if (value.kind === 'primitive' && value.value === null) open = undefined;
          return checked(constant(value, typeOfPart(cx, part), part.value.node.span));
        });
        const item = this.#item(element, values);
        if (open) open.push(item);
        else for (const part of item) evaluated(part, false);
        return;
      }
      case 'for': {
        const invalid = cx.error('not-constant', element.span, "a constant collection can't contain 'for'");
        items?.push(this.#invalidItem(invalid));
        return;
      }
      case 'if': {
        let open = items;
        for (const { condition, body } of element.arms) {
          const value = evaluated(condition, open !== undefined);
          const isTaken = value?.kind === 'primitive' && value.value === true;
          this.#flatten(body, isTaken ? open : undefined);
          if (isTaken) open = undefined;
        }
        if (element.otherwise) this.#flatten(element.otherwise, open);
        return;
      }
      case 'spread': {
        const value = this.#checkSpread(element) && evaluated(element.source.node, items !== undefined);
        for (const item of value ? this.#itemsOf(value, element) : []) items?.push(item);
      }
    }
  }

  #itemsOf(value: ConstantValue, { isNullAware, span }: Spread): Item[] {
    const cx = this.#cx;
    // The source may be dynamic, so the evaluator is made to check each part.
    const part = (inner: ConstantValue, index: number): tree.Expression =>
      cast(constant(inner, cx.types.dynamic, span), at(this.#type.arguments, index));
    if (isNullAware && value.kind === 'primitive' && value.value === null) return [];
    if (this.#kind === 'Map' && value.kind === 'map') {
      return value.keys.map((key, index) => [part(key, 0), part(at(value.values, index), 1)]);
    }
    if (this.#kind !== 'Map' && (value.kind === 'list' || value.kind === 'set')) {
      return value.elements.map((inner) => [part(inner, 0)]);
    }
    const wanted = this.#kind === 'Map' ? 'map' : 'list or set';
    const message = `only a constant ${wanted} can be spread into a constant ${quoteType(this.#type)}`;
    return [this.#invalidItem(cx.error('bad-spread', span, message))];
  }
}
