/** Where the checker hands an expression to the constant evaluator. */

import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { checked, constant } from '../nodes.ts';

type Creation = tree.New | tree.ListLiteral | tree.SetLiteral | tree.MapLiteral;

/** Makes the object that a `const` constructor call or collection literal describes. */
export function evaluateCreation(cx: Context, node: Creation): Checked {
  return checked(evaluateNode(cx, node));
}

/** The `Constant` that `node` comes to, or else `Invalid`. */
export function requireConstant(cx: Context, node: tree.Expression): tree.Expression {
  switch (node.kind) {
    case 'Constant':
    case 'Invalid':
      return node;
    case 'New':
    case 'ListLiteral':
    case 'SetLiteral':
    case 'MapLiteral':
      return cx.error('not-constant', node.span, 'this must be a constant', { help: "put 'const' before it" })
        .node;
    default:
      return evaluateNode(cx, node);
  }
}

function evaluateNode(cx: Context, node: tree.Expression): tree.Expression {
  const value = cx.system.hasError(node.type) ? undefined : cx.constants.evaluate(node, cx.version);
  return value ? constant(value, node.type, node.span) : cx.invalid(node.span).node;
}
