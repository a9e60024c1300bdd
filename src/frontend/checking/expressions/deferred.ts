/**
 * Names behind a deferred prefix. The library is linked in like any other, and each use asks first whether it is loaded:
 *
 *   p.f(a)            =>   { const _DeferredImport('p').check(); f(a) }
 *   p.loadLibrary()   =>   const _DeferredImport('p').loadLibrary()
 */

import type { Span } from '../../../support/source.ts';
import type { PrefixElement } from '../../declarations/elements.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { after, checked, constant, evaluate, useCoreMember } from '../nodes.ts';
import type { Name } from './members.ts';
import { type Denotation, denoteValue, resolveInPrefix } from './names.ts';

/** `prefix.name`. It adds the check to `statements`. */
export function resolveDeferred(
  cx: Context,
  statements: tree.Statement[],
  prefix: PrefixElement,
  name: Name,
  span: Span,
): Denotation {
  if (cx.isConstant) return denoteValue(refuseInConstant(cx, prefix, span));
  if (name.name === 'loadLibrary')
    return { kind: 'member', receiver: checked(importOf(cx, prefix, span)), name, span };
  statements.push(loadCheck(cx, prefix, span));
  return resolveInPrefix(cx, prefix, name, span);
}

/** What `create` makes of `new prefix.C()` or `const prefix.C()`, whether or not there is a deferred prefix. */
export function guardCreation(cx: Context, node: ast.InstanceCreation, create: () => Checked): Checked {
  const { prefix: written, span } = node.constructorName.type;
  const prefix = written && cx.scope.lookupType(written.name);
  if (prefix === 'value' || prefix?.kind !== 'prefix' || !prefix.isDeferred) return create();
  if (node.isConst) return refuseInConstant(cx, prefix, span);
  return checked(after([loadCheck(cx, prefix, span)], create().node));
}

function refuseInConstant(cx: Context, { name }: PrefixElement, span: Span): Checked {
  return cx.error('not-constant', span, `a constant can't use '${name}', because that import is deferred`);
}

function loadCheck(cx: Context, prefix: PrefixElement, span: Span): tree.Statement {
  return evaluate(useCoreMember(cx, importOf(cx, prefix, span), 'check', []));
}

function importOf(cx: Context, prefix: PrefixElement, span: Span): tree.Constant {
  return constant(
    cx.constants.deferredImport(prefix),
    cx.declarations.platformClass('_DeferredImport').thisType,
    span,
  );
}
