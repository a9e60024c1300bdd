/** Every construct that holds a pattern. */
import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import type { Condition } from '../expressions/conditions.ts';
import { evaluate } from '../nodes.ts';
import type * as tree from '../tree.ts';

export { checkSwitch } from './switch-statement.ts';

export function checkSwitchExpression(cx: Context, node: ast.SwitchExpression, _context: Type): Checked {
  return cx.unsupported(node.span, 'a switch expression');
}

/** `subject case clause`. It declares the variables in the current scope, which ends with the branch. */
export function checkCaseCondition(
  cx: Context,
  _subject: ast.Expression,
  clause: ast.GuardedPattern,
): Condition {
  const test = cx.unsupported(clause.pattern.span, "'if-case'");
  return { node: test.node, ...cx.flow.outcomesOf(test) };
}

/** A `for` loop makes a fresh copy of each named variable whose `Declare` is directly among the result. */
export function checkPatternDeclaration(cx: Context, node: ast.PatternDeclaration): tree.Statement[] {
  return [evaluate(cx.unsupported(node.pattern.span, 'a pattern declaration').node)];
}

export function checkPatternAssignment(cx: Context, node: ast.PatternAssignment): Checked {
  return cx.unsupported(node.span, 'a pattern assignment');
}

/** The context that a pattern gives to the value that it takes apart. */
export function patternSchema(cx: Context, _pattern: ast.Pattern): Type {
  return cx.system.unknown;
}

/** Takes `each` element apart, and declares the variables in the current scope. */
export function checkForInPattern(cx: Context, node: ast.ForInPattern, _each: Checked): tree.Statement[] {
  return [evaluate(cx.unsupported(node.span, 'a pattern declaration').node)];
}
