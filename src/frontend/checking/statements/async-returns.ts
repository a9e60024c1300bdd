/** The bodies of `async` functions. */
import type { Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { adaptToFunction, coerce } from '../expressions/coercion.ts';
import { infer } from '../expressions/expression.ts';
import { flatten, futureOf, futureOrOf, futureValueType } from '../types/futures.ts';
import { aValueOf, quoteType } from '../wording.ts';
import { type Exit, meansNothing, type Returns, reportMissingReturn, reportMissingValue } from './returns.ts';

/** The ways out of one `async` function, each of which completes its future. */
export class AsyncReturns {
  /** Of the future's value. It is a schema until `finish` settles it. */
  type: Type;
  readonly #cx: Context;
  readonly #returns: Returns;
  readonly #exits: Exit[] = [];

  constructor(cx: Context, returns: Returns) {
    this.#cx = cx;
    this.#returns = returns;
    this.type = futureValueType(cx, returns.type);
  }

  add(node: ast.Expression | undefined, span: Span, isArrow: boolean): tree.Return {
    const cx = this.#cx;
    const context = this.type === cx.system.error ? this.type : futureOrOf(cx, this.type);
    const value = node && adaptToFunction(cx, infer(cx, node, context), context);
    const statement = { kind: 'Return', value: value?.node, span } as const;
    this.#exits.push({ statement, value, isArrow });
    return statement;
  }

  finish(reachesEnd: boolean): void {
    const cx = this.#cx;
    const returns = this.#returns;
    if (!returns.isDeclared) {
      this.type = this.#inferType(reachesEnd);
      returns.type = futureOf(cx, this.type);
    } else if (!cx.types.isSubtype(futureOf(cx, cx.types.never), returns.type)) {
      const message = `${returns.name} is 'async', so it returns a Future, and not ${aValueOf(returns.type)}`;
      const help = `write ${quoteType(futureOf(cx, returns.type))}`;
      cx.error('async-return-type', returns.subject.span, message, { help });
      return;
    }
    if (this.type === cx.system.error) return;
    for (const exit of this.#exits) exit.statement.value = this.#convert(exit)?.node;
    if (reachesEnd && !cx.system.isNullable(this.type)) reportMissingReturn(cx, returns, this.type);
  }

  #inferType(reachesEnd: boolean): Type {
    const cx = this.#cx;
    const { system, types, bounds } = cx;
    const wanted = system.greatestClosure(this.type);
    if (wanted.kind === 'Void') return wanted;
    const actual = this.#exits.reduce<Type>(
      (type, { value }) => bounds.up(type, value ? flatten(cx, value.type) : types.null),
      reachesEnd ? types.null : types.never,
    );
    return types.isSubtype(actual, futureOrOf(cx, wanted)) ? flatten(cx, actual) : wanted;
  }

  #convert({ statement, value, isArrow }: Exit): Checked | undefined {
    const cx = this.#cx;
    const returns = this.#returns;
    const { type } = this;
    if (!value) {
      if (!meansNothing(cx, type)) reportMissingValue(cx, returns, type, statement.span);
      return undefined;
    }
    const flattened = flatten(cx, value.type);
    const { span } = value.node;
    if (type.kind === 'Void') {
      if (isArrow || meansNothing(cx, flattened) || flattened === cx.system.error) return value;
      const message = `${returns.name} returns ${quoteType(returns.type)}, so it can't return a value`;
      return cx.error('void-returns-value', span, message);
    }
    if (type.kind === 'Dynamic') return value;
    if (flattened.kind === 'Void')
      return cx.error(
        'void-used',
        span,
        `this has the type ${quoteType(value.type)}, so its value can't be used`,
      );
    if (cx.types.isSubtype(flattened, type)) return value;
    const origin = (): Note | undefined =>
      returns.isDeclared
        ? { message: `${returns.name} returns ${quoteType(returns.type)}`, span: returns.subject.span }
        : undefined;
    const target = value.type.kind === 'Dynamic' ? futureOrOf(cx, type) : type;
    return coerce(cx, value, { type: target, use: 'returned', origin });
  }
}
