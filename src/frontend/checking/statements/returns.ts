import type { Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { adaptToFunction, coerce } from '../expressions/coercion.ts';
import { infer } from '../expressions/expression.ts';
import { aValueOf, quoteType } from '../wording.ts';

/** A `return`, whose value is converted once the function's return type is settled. */
export interface Exit {
  readonly statement: { -readonly [Key in keyof tree.Return]: tree.Return[Key] };
  readonly value: Checked | undefined;
  readonly isArrow: boolean;
}

/** The ways out of one function. They are checked together, for they may be what tells its return type. */
export class Returns {
  /** Settled by `finish`. */
  type: Type;
  readonly isDeclared: boolean;
  /** The function's name, or else the whole literal. */
  readonly subject: { readonly name?: string; readonly span: Span };
  readonly #cx: Context;
  readonly #exits: Exit[] = [];

  constructor(
    cx: Context,
    result: { readonly declared: Type } | { readonly context: Type },
    subject: { readonly name?: string; readonly span: Span },
  ) {
    this.#cx = cx;
    this.isDeclared = 'declared' in result;
    this.type = 'declared' in result ? result.declared : result.context;
    this.subject = subject;
  }

  add(node: ast.Expression | undefined, span: Span, isArrow: boolean): tree.Return {
    const cx = this.#cx;
    const value = node && adaptToFunction(cx, infer(cx, node, this.type), this.type);
    const statement = { kind: 'Return', value: value?.node, span } as const;
    this.#exits.push({ statement, value, isArrow });
    return statement;
  }

  finish(reachesEnd: boolean): void {
    const cx = this.#cx;
    if (!this.isDeclared) this.type = this.#inferType(reachesEnd);
    if (this.type === cx.system.error) return;
    for (const exit of this.#exits) exit.statement.value = this.#convert(exit)?.node;
    if (reachesEnd && !cx.system.isNullable(this.type)) reportMissingReturn(cx, this, this.type);
  }

  get name(): string {
    const { name } = this.subject;
    return name === undefined ? 'this function' : `'${name}'`;
  }

  #inferType(reachesEnd: boolean): Type {
    const { system, types, bounds } = this.#cx;
    const wanted = system.greatestClosure(this.type);
    if (wanted.kind === 'Void') return wanted;
    const actual = this.#exits.reduce<Type>(
      (type, { value }) => bounds.up(type, value?.type ?? types.null),
      reachesEnd ? types.null : types.never,
    );
    const demoted = system.demote(actual);
    return types.isSubtype(demoted, wanted) ? demoted : wanted;
  }

  #convert({ statement, value, isArrow }: Exit): Checked | undefined {
    const cx = this.#cx;
    const { type } = this;
    if (!value) {
      if (!meansNothing(cx, type)) reportMissingValue(cx, this, type, statement.span);
      return undefined;
    }
    if (type.kind === 'Void') {
      if (isArrow || meansNothing(cx, value.type) || value.type === cx.system.error) return value;
      return cx.error(
        'void-returns-value',
        value.node.span,
        `${this.name} returns 'void', so it can't return a value`,
      );
    }
    if (type.kind === 'Dynamic') return value;
    const origin = (): Note | undefined =>
      this.isDeclared
        ? { message: `${this.name} returns ${quoteType(type)}`, span: this.subject.span }
        : undefined;
    return coerce(cx, value, { type, use: 'returned', origin });
  }
}

export function meansNothing({ types }: Context, type: Type): boolean {
  return type.kind === 'Void' || type.kind === 'Dynamic' || type === types.null;
}

export function reportMissingReturn(cx: Context, { name, subject }: Returns, type: Type): void {
  const message = `${name} must return ${aValueOf(type)}, but can reach its end without doing so`;
  cx.error('missing-return', subject.span, message, { help: "end it with 'return' or 'throw'" });
}

export function reportMissingValue(cx: Context, { name }: Returns, type: Type, span: Span): void {
  cx.error('missing-value', span, `${name} must return ${aValueOf(type)}, so 'return' needs a value`);
}

export function checkReturn(cx: Context, { value, span }: ast.Return): tree.Statement {
  const { returns } = cx.frame;
  if (value && !returns)
    cx.error('constructor-returns-value', value.span, "a constructor can't return a value");
  const statement = returns?.add(value, span, false) ?? { kind: 'Return', value: undefined, span };
  cx.flow.markUnreachable();
  return statement;
}
