/** The rules of a switch statement in a library older than patterns, where each case holds a constant. */

import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { skipParentheses } from '../expressions/expression.ts';
import { aValueOf } from '../wording.ts';
import { findUnmatched } from './exhaustiveness/search.ts';
import type { Space } from './exhaustiveness/spaces.ts';

export function checkCaseConstant(cx: Context, constant: tree.Expression, subject: Type): void {
  if (constant.kind !== 'Constant') return;
  const { type, value, span } = constant;
  if (!cx.types.isSubtype(type, subject)) {
    cx.error('case-type', span, `${aValueOf(type)} can't be a case of a switch on ${aValueOf(subject)}`);
  } else if (!cx.constants.hasPrimitiveEquality(value, cx.version)) {
    cx.error('no-primitive-equality', span, `${aValueOf(type)} can't be a case, because it has its own '=='`);
  }
}

export function reportFallThrough(cx: Context, { span }: ast.SwitchGroup): void {
  const message = `this case may fall through to the next, which the language version ${cx.version.text} forbids`;
  cx.error('fall-through', span, message, { help: "end it with 'break'" });
}

/** The only switch without `default` that flow analysis takes to be exhaustive names each value of an enum. */
export function namesEveryEnumValue(
  cx: Context,
  { groups }: ast.Switch,
  subject: Type,
  spaces: readonly Space[],
): boolean {
  const type = withoutQuestionMark(subject);
  const declaration = type.kind === 'Interface' ? cx.declarations.classOf(type.class).ast : undefined;
  if (declaration?.kind !== 'EnumDeclaration') return false;
  const named = new Set(groups.flatMap(({ cases }) => cases.map(({ pattern }) => lastNameIn(pattern))));
  return declaration.values.every(({ name }) => named.has(name.name)) && !findUnmatched(cx, subject, spaces);
}

function lastNameIn(pattern: ast.Pattern): string | undefined {
  const expression = pattern.kind === 'ConstantPattern' ? skipParentheses(pattern.expression) : undefined;
  if (expression?.kind === 'PropertyAccess') return expression.name.name;
  return expression?.kind === 'Identifier' ? expression.name : undefined;
}
