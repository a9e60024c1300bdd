/** The expressions that steer control: tests, casts, `!`, `&&`, `||`, `? :` and `throw`. */
import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { type FlowState, negate, type Outcomes } from '../flow/facts.ts';
import { checked, fit, not } from '../nodes.ts';
import { checkCaseCondition } from '../patterns/index.ts';
import { aValueOf } from '../wording.ts';
import { coerce } from './coercion.ts';
import { check, infer, inferValue } from './expression.ts';

export interface Condition extends Outcomes {
  readonly node: tree.Expression;
}

/** Checks a condition. The caller goes on from one of its outcomes. */
export function checkCondition(cx: Context, node: ast.Expression): Condition {
  const value = check(cx, node, { type: cx.types.bool, use: 'used' });
  const { whenTrue, whenFalse } = cx.flow.outcomesOf(value);
  return { node: value.node, whenTrue, whenFalse };
}

/** One arm of an `if` statement or element. The flow goes on from where its condition fails. */
export function checkArm<Body>(
  cx: Context,
  { condition: written, caseClause }: ast.If | ast.IfElement,
  checkBody: () => Body,
): tree.Arm<Body> & { readonly end: FlowState } {
  return cx.inScope(() => {
    const condition = caseClause ? checkCaseCondition(cx, written, caseClause) : checkCondition(cx, written);
    cx.flow.state = condition.whenTrue;
    const arm = { condition: condition.node, body: checkBody(), end: cx.flow.state };
    cx.flow.state = condition.whenFalse;
    return arm;
  });
}

export function checkNot(cx: Context, { operand, span }: ast.Unary): Checked {
  const condition = checkCondition(cx, operand);
  const type = cx.types.bool;
  return { node: { kind: 'Not', operand: condition.node, type, span }, type, outcomes: negate(condition) };
}

export function checkLogical(cx: Context, root: ast.Binary, operator: '&&' | '||'): Checked {
  const { flow } = cx;
  const written: ast.Expression[] = [];
  let head: ast.Expression = root;
  for (; head.kind === 'Binary' && head.operator === operator; head = head.left) written.push(head.right);
  written.push(head);

  let decided: FlowState | undefined;
  const operands = written.reverse().map((operand) => {
    const condition = checkCondition(cx, operand);
    const { whenTrue: goesOn, whenFalse: stops } = operator === '&&' ? condition : negate(condition);
    decided = flow.join(decided, stops);
    flow.state = goesOn;
    return condition.node;
  });
  const outcomes = { whenTrue: flow.state, whenFalse: decided ?? flow.state };
  flow.state = flow.join(decided, flow.state);
  const type = cx.types.bool;
  return {
    node: { kind: 'Logical', operator, operands, type, span: root.span },
    type,
    outcomes: operator === '&&' ? outcomes : negate(outcomes),
  };
}

export function checkIs(cx: Context, node: ast.Is): Checked {
  const operand = inferValue(cx, node.operand);
  const tested = cx.resolveType(node.type);
  const outcomes = cx.flow.typeTest(operand, tested);
  const type = cx.types.bool;
  const test: tree.Is = { kind: 'Is', operand: operand.node, tested, type, span: node.span };
  if (!node.isNegated) return { node: test, type, outcomes };
  return { node: not(test), type, outcomes: outcomes && negate(outcomes) };
}

export function checkAs(cx: Context, node: ast.As): Checked {
  const operand = infer(cx, node.operand);
  const type = cx.resolveType(node.type);
  cx.flow.cast(operand, type);
  return checked({ kind: 'As', operand: operand.node, type, span: node.span });
}

export function checkConditional(cx: Context, root: ast.Conditional, context: Type): Checked {
  const { flow } = cx;
  const arms: tree.Arm<Checked>[] = [];
  let end: FlowState | undefined;
  let outcomes: Outcomes | undefined;
  const checkBranch = (node: ast.Expression): Checked => {
    const value = infer(cx, node, context);
    const { whenTrue, whenFalse } = flow.outcomesOf(value);
    end = flow.join(end, flow.state);
    outcomes = {
      whenTrue: flow.join(outcomes?.whenTrue, whenTrue),
      whenFalse: flow.join(outcomes?.whenFalse, whenFalse),
    };
    return value;
  };
  let rest: ast.Expression = root;
  for (; rest.kind === 'Conditional'; rest = rest.elseExpression) {
    const condition = checkCondition(cx, rest.condition);
    flow.state = condition.whenTrue;
    arms.push({ condition: condition.node, body: checkBranch(rest.thenExpression) });
    flow.state = condition.whenFalse;
  }
  const last = checkBranch(rest);
  flow.state = end ?? flow.state;

  const type = arms.reduceRight(
    (later, { body }) => mergeBranchTypes(cx, [body.type, later], context),
    last.type,
  );
  const nodeType = cx.system.demote(type);
  const node: tree.Conditional = {
    kind: 'Conditional',
    arms: arms.map(({ condition, body }) => ({ condition, body: fit(cx, body, nodeType) })),
    otherwise: fit(cx, last, nodeType),
    type: nodeType,
    span: root.span,
  };
  return { node, type, outcomes: cx.types.isSubtype(type, cx.types.bool) ? outcomes : undefined };
}

/** The upper bound of some branches; but if that misses the context and they all fit it, the context. */
export function mergeBranchTypes(cx: Context, branches: readonly Type[], context: Type): Type {
  const { types, system, bounds } = cx;
  const upper = branches.length > 0 ? branches.reduce((a, b) => bounds.up(a, b)) : types.never;
  const wanted = system.greatestClosure(context);
  if (types.isSubtype(upper, wanted) || !cx.version.has('contextForBranches')) return upper;
  return branches.every((type) => types.isSubtype(type, wanted)) ? wanted : upper;
}

export function checkThrow(cx: Context, { value, span }: ast.Throw): Checked {
  const { object, never } = cx.types;
  let thrown = inferValue(cx, value, object);
  if (thrown.type.kind !== 'Dynamic' && !cx.system.isNonNullable(thrown.type)) {
    thrown = cx.error(
      'maybe-null',
      value.span,
      `${aValueOf(thrown.type)} can't be thrown, because it may be null`,
    );
  }
  return checked({
    kind: 'Throw',
    operand: coerce(cx, thrown, { type: object, use: 'used' }).node,
    type: never,
    span,
  });
}
