// Questions about expressions and statements. Their depth is capped as they are built, so these recurse.
import { Effect, type Expression, type Statement, type Variable } from './ast.ts';
import { binary, conditional, inPlaceOf, not } from './build.ts';

/** Nothing is folded into an expression that would then be deeper. */
export const MAX_EXPRESSION_DEPTH = 32;

const NONE: readonly never[] = [];

/** In the order in which JavaScript evaluates them. */
export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'unary':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.test, expression.yes, expression.no];
    case 'member':
      return [expression.object, expression.property];
    case 'store': {
      const { target, value } = expression;
      return target.kind === 'member' ? [target.object, target.property, value] : [value];
    }
    case 'call':
    case 'new':
      return [expression.callee, ...expression.inputs];
    case 'yield':
    case 'array':
    case 'object':
      return expression.inputs;
    default:
      return NONE;
  }
}

/** The expression with `change` applied to each operand, simplified anew. */
export function mapOperands(expression: Expression, change: (operand: Expression) => Expression): Expression {
  switch (expression.kind) {
    case 'unary': {
      const operand = change(expression.operand);
      return expression.operator === '!' ? inPlaceOf(expression, not(operand)) : { ...expression, operand };
    }
    case 'binary':
      return inPlaceOf(
        expression,
        binary(expression.operator, change(expression.left), change(expression.right)),
      );
    case 'conditional':
      return inPlaceOf(
        expression,
        conditional(change(expression.test), change(expression.yes), change(expression.no)),
      );
    case 'member':
      return { ...expression, object: change(expression.object), property: change(expression.property) };
    case 'store': {
      const { target } = expression;
      const changed =
        target.kind === 'member'
          ? { ...target, object: change(target.object), property: change(target.property) }
          : target;
      return { ...expression, target: changed, value: change(expression.value) };
    }
    case 'call':
    case 'new':
      return { ...expression, callee: change(expression.callee), inputs: expression.inputs.map(change) };
    case 'yield':
    case 'array':
    case 'object':
      return { ...expression, inputs: expression.inputs.map(change) };
    default:
      return expression;
  }
}

/** The effect of the node itself, once its operands are evaluated. */
export function ownEffect(expression: Expression): Effect {
  if (expression.kind === 'name') return expression.variable.effect;
  if (expression.kind === 'store') return Effect.acts;
  return 'effect' in expression ? expression.effect : Effect.none;
}

export function stronger(a: Effect, b: Effect): Effect {
  return a > b ? a : b;
}

export function commute(a: Effect, b: Effect): boolean {
  return a + b <= Effect.acts;
}

export function effectOf(expression: Expression): Effect {
  let effect = ownEffect(expression);
  for (const operand of operandsOf(expression)) effect = stronger(effect, effectOf(operand));
  return effect;
}

export function depthOf(expression: Expression): number {
  let deepest = 0;
  for (const operand of operandsOf(expression)) deepest = Math.max(deepest, depthOf(operand));
  return deepest + 1;
}

export function sizeOf(expression: Expression): number {
  return operandsOf(expression).reduce((size, operand) => size + sizeOf(operand), 1);
}

export function forEachRead(expression: Expression, visit: (variable: Variable) => void): void {
  if (expression.kind === 'name') visit(expression.variable);
  else if (expression.kind === 'arrow') for (const variable of expression.captures) visit(variable);
  else for (const operand of operandsOf(expression)) forEachRead(operand, visit);
}

export function readCount(expression: Expression, variable: Variable): number {
  let count = 0;
  forEachRead(expression, (read) => {
    if (read === variable) count++;
  });
  return count;
}

/** The expression that a statement evaluates itself, if any. */
export function expressionOf(statement: Statement): Expression | undefined {
  if (statement.kind === 'if' || statement.kind === 'loop') return statement.test;
  return 'value' in statement ? statement.value : undefined;
}

export function bodiesOf(statement: Statement): readonly (readonly Statement[])[] {
  switch (statement.kind) {
    case 'if':
      return [statement.yes, statement.no];
    case 'try':
      return [statement.body, statement.handler];
    case 'loop':
    case 'block':
      return [statement.body];
    default:
      return NONE;
  }
}

export function mapBodies(
  statement: Statement,
  change: (body: readonly Statement[]) => readonly Statement[],
): Statement {
  switch (statement.kind) {
    case 'if':
      return { ...statement, yes: change(statement.yes), no: change(statement.no) };
    case 'try':
      return { ...statement, body: change(statement.body), handler: change(statement.handler) };
    case 'loop':
    case 'block':
      return { ...statement, body: change(statement.body) };
    default:
      return statement;
  }
}

/** Whether the statement, or any inside it, passes the test. */
export function contains(statement: Statement, test: (statement: Statement) => boolean): boolean {
  if (test(statement)) return true;
  for (const body of bodiesOf(statement)) for (const inner of body) if (contains(inner, test)) return true;
  return false;
}

export function nestingOf(statements: readonly Statement[]): number {
  let deepest = 0;
  for (const statement of statements) {
    for (const body of bodiesOf(statement)) deepest = Math.max(deepest, nestingOf(body) + 1);
  }
  return deepest;
}

/** Whether control can run off the end of the statements. */
export function completes(statements: readonly Statement[]): boolean {
  const last = statements.at(-1);
  switch (last?.kind) {
    case 'return':
    case 'throw':
    case 'break':
    case 'continue':
    case 'unreachable':
      return false;
    case 'if':
    case 'try':
      return bodiesOf(last).some(completes);
    case 'loop':
      return last.test !== undefined || contains(last, (s) => s.kind === 'break' && s.label === last.label);
    default:
      return true;
  }
}
