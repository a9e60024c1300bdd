// Gives JavaScript the spans of the source that it came from. Folding then carries them along.
import type { Span } from '../../support/source.ts';
import type { Expression, Member, Statement } from './ast.ts';
import { expressionOf, mapBodies, operandsOf } from './walk.ts';

/** A copy of one instruction's expression with the span on every operator. Operands and closures stay as they are. */
export function spanExpression(expression: Expression, span: Span): Expression {
  const visit = (node: Expression): Expression => spanExpression(node, span);
  const visitMember = (node: Member): Member => ({
    ...node,
    object: visit(node.object),
    property: visit(node.property),
    span,
  });
  switch (expression.kind) {
    case 'unary':
      return { ...expression, operand: visit(expression.operand), span };
    case 'binary':
      return { ...expression, left: visit(expression.left), right: visit(expression.right), span };
    case 'conditional': {
      const { test, yes, no } = expression;
      return { ...expression, test: visit(test), yes: visit(yes), no: visit(no), span };
    }
    case 'member':
      return visitMember(expression);
    case 'store': {
      const { target, value } = expression;
      const place = target.kind === 'member' ? visitMember(target) : target;
      return { ...expression, target: place, value: visit(value), span };
    }
    case 'call':
    case 'new':
      return { ...expression, callee: visit(expression.callee), inputs: expression.inputs.map(visit), span };
    case 'array':
    case 'object':
      return { ...expression, inputs: expression.inputs.map(visit), span };
    default:
      return expression;
  }
}

/** The same for a statement that one instruction wrote. */
export function spanStatement(statement: Statement, span: Span): Statement {
  const whole = mapBodies(statement, (body) => body.map((inner) => spanStatement(inner, span)));
  if (whole.kind === 'if') return { ...whole, test: spanExpression(whole.test, span) };
  return 'value' in whole && whole.value
    ? { ...whole, value: spanExpression(whole.value, span), span }
    : whole;
}

/** Its own span, or else the outermost one in what it evaluates. */
export function spanOfStatement(statement: Statement): Span | undefined {
  if ('span' in statement && statement.span) return statement.span;
  const expression = expressionOf(statement);
  const nodes = expression ? [expression] : [];
  for (const node of nodes) {
    if (node.span) return node.span;
    for (const operand of operandsOf(node)) nodes.push(operand);
  }
  return undefined;
}
