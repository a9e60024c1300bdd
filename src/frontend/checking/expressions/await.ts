import type { Type } from '../../../ir/types/type.ts';
import { isExtensionType } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { checked, fit } from '../nodes.ts';
import { flatten, futureOf, futureOrOf } from '../types/futures.ts';
import { aValueOf } from '../wording.ts';
import { inferValue } from './expression.ts';

export function checkAwait(cx: Context, { operand, span }: ast.Await, context: Type): Checked {
  const isAsGood = context === cx.system.error || withoutQuestionMark(context).kind === 'FutureOr';
  const value = inferValue(cx, operand, isAsGood ? context : futureOrOf(cx, context));
  if (!requireAsyncFrame(cx, span)) return cx.invalid(span);
  const { system, declarations } = cx;
  const bound = withoutQuestionMark(system.resolveBound(value.type));
  if (isExtensionType(bound) && !system.asInstanceOf(bound, declarations.platformClass('Future').def)) {
    const message = `${aValueOf(value.type)} can't be awaited, because the extension type doesn't implement 'Future'`;
    return cx.error('not-awaitable', operand.span, message);
  }
  return awaited(cx, value, span);
}

export function awaited(cx: Context, value: Checked, span: Span): Checked {
  const type = flatten(cx, value.type);
  return checked({ kind: 'Await', operand: fit(cx, value, futureOf(cx, type)), type, span });
}

/** The parser has seen to it that the function around is asynchronous. But not all that stands in it is run by it. */
export function requireAsyncFrame(cx: Context, span: Span): boolean {
  if (cx.frame.coroutine) return true;
  cx.error(
    'misplaced-await',
    span,
    "'await' can't be used in a default value, nor to initialize a late variable",
  );
  return false;
}
