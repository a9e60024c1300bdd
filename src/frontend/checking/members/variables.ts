import type { VariableElement } from '../../declarations/elements.ts';
import type * as ast from '../../syntax/ast.ts';
import { type Checked, Context, type Program } from '../context.ts';
import { requireConstant } from '../expressions/constants.ts';
import { checkEnumValue } from '../expressions/constructors.ts';
import { checkInitializer } from '../statements/locals.ts';

/** Checks the initializer of a field, or of a static or top-level variable. A constant's is evaluated. */
export function checkVariable(
  program: Program,
  element: VariableElement,
  initializer: ast.Expression,
): Checked {
  const cx = new Context(program, initializer, element.scope, element.owner);
  cx.hasThis = !element.isStatic && element.isLate;
  cx.isConstant = element.isConst;
  const { owner } = element;
  if (owner && element.enumIndex !== undefined && initializer.kind === 'InstanceCreation') {
    return checkEnumValue(cx, owner, initializer);
  }
  const { node, type } = checkInitializer(cx, element, element.declaredType, initializer);
  if (element.isConst) return { node: requireConstant(cx, node), type };
  if (
    owner &&
    !element.isStatic &&
    [...owner.constructors.values()].some((own) => own.isConst && !own.isFactory)
  ) {
    cx.constants.checkConstantForm(node);
  }
  return { node, type };
}
