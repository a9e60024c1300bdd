/** Declarations and assignments. Their patterns fit the value's type, but a list, a map or a `dynamic` part can still fail them. */
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { adaptToFunction } from '../expressions/coercion.ts';
import { inferValue } from '../expressions/expression.ts';
import { checkAnnotations } from '../members/annotations.ts';
import { after, block, cast, evaluate, localGet, not } from '../nodes.ts';
import { throwMatchFailure } from './failure.ts';
import { Matcher } from './matcher.ts';
import { checkWholePattern } from './pattern.ts';
import { patternSchema } from './schema.ts';
import { rootSubject } from './subject.ts';
import { Translation } from './translation.ts';

/** A `for` loop makes a fresh copy of each named variable whose `Declare` is directly among the result. */
export function checkPatternDeclaration(cx: Context, node: ast.PatternDeclaration): tree.Statement[] {
  checkAnnotations(cx, node.annotations);
  return destructure(cx, node.pattern, checkValue(cx, node)).statements;
}

export function checkPatternAssignment(cx: Context, node: ast.PatternAssignment): Checked {
  const value = checkValue(cx, node);
  const { statements, held } = destructure(cx, node.pattern, value);
  return { node: after([block(statements, node.span)], localGet(held), node.span), type: value.type };
}

/** Takes `each` element apart, and declares the variables in the current scope. */
export function checkForInPattern(cx: Context, node: ast.ForInPattern, each: Checked): tree.Statement[] {
  checkAnnotations(cx, node.annotations);
  return destructure(cx, node.pattern, each).statements;
}

function checkValue(
  cx: Context,
  { pattern, value }: ast.PatternDeclaration | ast.PatternAssignment,
): Checked {
  const schema = patternSchema(cx, pattern);
  const checked = adaptToFunction(cx, inferValue(cx, value, schema), schema);
  const wanted = cx.system.greatestClosure(schema);
  // Dart's compilers cast a `dynamic` value to the pattern's context, and then match it as `dynamic` still.
  const needsCast = checked.type.kind === 'Dynamic' && !cx.types.isTop(wanted);
  return needsCast ? { node: cast(checked.node, wanted), type: checked.type } : checked;
}

function destructure(
  cx: Context,
  pattern: ast.Pattern,
  { node, type }: Checked,
): { statements: tree.Statement[]; held: tree.LocalVariable } {
  const { span } = pattern;
  const start: tree.Statement[] = [];
  // Only a case promotes the variable that its value came from.
  const subject = rootSubject(cx, start, { node, type });
  const m = new Matcher(cx, false);
  const translation = new Translation(cx, span);
  const { condition, rest } = translation.path(checkWholePattern(m, pattern, subject).steps);
  const arms = condition ? [{ condition: not(condition), body: evaluate(throwMatchFailure(cx, span)) }] : [];
  const test: tree.Statement[] = condition ? [{ kind: 'If', arms, otherwise: undefined, span }] : [];
  return {
    statements: [
      ...start,
      ...translation.declarations,
      ...test,
      ...rest,
      ...m.variables.assignments.map(evaluate),
    ],
    held: subject.variable,
  };
}
