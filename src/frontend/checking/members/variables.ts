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
  const constructors = owner && !element.isStatic ? [...owner.constructors.values()] : [];
  const constant = constructors.find(({ isConst, isFactory }) => isConst && !isFactory);
  // Only under the default constructor of an enum do Dart's compilers let it use a type parameter.
  if (constant?.ast) cx.constants.checkConstantForm(node);
  else if (constant) cx.constants.checkPotentiallyConstant(node, [], cx.version);
  return { node, type };
}
