/** Dot shorthands: `.name` is looked up in the class that the context of its whole chain names. */

import type { Type } from '../../../ir/types/type.ts';
import { unionFree } from '../../../ir/types/unions.ts';
import { isVisible } from '../../declarations/scope.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { quoteType } from '../wording.ts';
import { abandonCall, invocationOf } from './arguments.ts';
import { construct } from './constructors.ts';
import { type Denotation, denoteValue, resolveInClass } from './names.ts';

export function resolveShorthand(cx: Context, { name, span }: ast.DotShorthand, context: Type): Denotation {
  const wanted = unionFree(context);
  if (wanted.kind === 'Interface') {
    const element = cx.declarations.classOf(wanted.class);
    if (!isVisible(element, cx.scope.library)) {
      const message = `'.${name.name}' can't be looked up in '${element.name}', which is private to another library`;
      return denoteValue(cx.error('no-shorthand-context', span, message));
    }
    return resolveInClass(cx, { kind: 'type', element, typeArguments: undefined, span }, element, name, span);
  }
  if (wanted === cx.system.error) return denoteValue(cx.invalid(span));
  const reason =
    wanted === cx.system.unknown
      ? 'no type is expected here'
      : `the expected ${quoteType(context)} is not one`;
  const message = `'.${name.name}' needs a class to be looked up in, but ${reason}`;
  return denoteValue(
    cx.error('no-shorthand-context', span, message, { help: 'write the class before the dot' }),
  );
}

/** The callee of `const .name(...)`. */
export function constantShorthandOf(node: ast.Expression): ast.DotShorthand | undefined {
  return node.kind === 'Call' && node.callee.kind === 'DotShorthand' && node.callee.isConst
    ? node.callee
    : undefined;
}

export function constructByShorthand(
  cx: Context,
  node: ast.Call,
  callee: Denotation,
  context: Type,
): Checked {
  const call = invocationOf(node, context);
  if (callee.kind === 'constructor') {
    return cx.withConstness(true, () => construct(cx, callee.type, callee.name, call));
  }
  if (callee.kind !== 'value')
    cx.error('not-constant', callee.span, "'const' must be followed by a constructor");
  return abandonCall(cx, call);
}
