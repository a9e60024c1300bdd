/** Whether the cases of a switch cover every value of its subject's type. */

import { isExtensionType, partsOf, type Type } from '../../../../ir/types/type.ts';
import { acyclicBound, withoutQuestionMark } from '../../../../ir/types/unions.ts';
import type * as ast from '../../../syntax/ast.ts';
import type { Context } from '../../context.ts';
import { quoteType } from '../../wording.ts';
import { findUnmatched } from './search.ts';
import { type Space, withNull } from './spaces.ts';
import { spellWitness } from './witness.ts';

export function requireExhaustive(
  cx: Context,
  node: ast.Switch | ast.SwitchExpression,
  type: Type,
  cases: readonly { readonly space: Space }[],
): void {
  if (cx.system.hasError(type)) return;
  const choices = findUnmatched(
    cx,
    type,
    cases.map(({ space }) => space),
  );
  if (!choices) return;
  const isStatement = node.kind === 'Switch';
  const subject = isStatement ? `a switch on ${quoteType(type)}` : 'a switch expression';
  const scope = isStatement ? 'every value' : `every value of ${quoteType(type)}`;
  const written: readonly ast.GuardedPattern[] = isStatement
    ? node.groups.flatMap((group) => group.cases)
    : node.cases;
  const guard = written.find((one) => one.guard)?.guard;
  const message = `${subject} must cover ${scope}, and this one misses '${spellWitness(cx, choices)}'`;
  cx.error('not-exhaustive', node.subject.span, message, {
    notes: guard ? [{ message: "a case with a 'when' guard does not count", span: guard.span }] : [],
    help: `add that case, or ${isStatement ? "'default:'" : "'_ => ...'"}`,
  });
}

/** The types on which even a switch statement must cover every value. */
export function isAlwaysExhaustive({ system, types, declarations }: Context, root: Type): boolean {
  const reached = new Set([root]);
  for (const part of reached) {
    const type = withoutQuestionMark(system.resolveBound(part));
    if (isExtensionType(type)) {
      reached.add(declarations.reified(type));
    } else if (type.kind === 'Tuple') {
      for (const field of partsOf(type)) reached.add(field);
    } else if (type.kind === 'FutureOr') {
      if (part.kind === 'Variable' && acyclicBound(types, part.variable) !== part.variable.bound)
        return false;
      reached.add(type.inner);
    } else if (type !== types.bool && type !== types.null) {
      const cls = type.kind === 'Interface' ? declarations.classOf(type.class) : undefined;
      if (cls?.form !== 'enum' && cls?.modifier !== 'sealed') return false;
    }
  }
  return true;
}

/** The space of `pattern as type`. What the cast throws on needs no other case. */
export function castSpace(cx: Context, type: Type, inner: Space): Space {
  if (cx.system.hasError(type) || !findUnmatched(cx, type, [inner])) return 'anything';
  return cx.declarations.isReifiedSubtype(type, cx.types.object) ? withNull(cx.types, inner) : inner;
}
