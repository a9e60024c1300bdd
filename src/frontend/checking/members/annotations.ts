import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { infer } from '../expressions/expression.ts';

export function checkAnnotations(cx: Context, annotations: readonly ast.Annotation[]): void {
  for (const { expression, span } of annotations) {
    // A constant's name and a const constructor call are the only chains that are evaluated at once.
    const { kind } = cx.withConstness(true, () => infer(cx, expression)).node;
    if (kind === 'Constant' || kind === 'Invalid') continue;
    cx.error('bad-annotation', span, 'an annotation must name a constant, or call a const constructor');
  }
}
