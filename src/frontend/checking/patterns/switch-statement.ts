import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { ConstantValue } from '../../constants/values.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import type { Condition } from '../expressions/conditions.ts';
import { requireConstant } from '../expressions/constants.ts';
import { infer, inferValue } from '../expressions/expression.ts';
import { compare, isNullLiteral } from '../expressions/operators.ts';
import { type FlowState, unreachable } from '../flow/facts.ts';
import { block, checked, spill } from '../nodes.ts';
import { newDestination, withTargets } from '../statements/jumps.ts';
import { checkBlock } from '../statements/statement.ts';
import type * as tree from '../tree.ts';
import { quoteType } from '../wording.ts';

export function checkSwitch(cx: Context, node: ast.Switch, names: readonly string[]): tree.Statement {
  const { flow, types } = cx;
  const { span } = node;
  const statements: tree.Statement[] = [];
  const subject = spill(statements, inferValue(cx, node.subject));
  const start = flow.state;
  const onBreak = newDestination(names);
  const caseTargets = node.groups.map(({ labels }) => {
    const caseNames = labels.map(({ name }) => name);
    return { names: caseNames, isImplicit: false, onBreak: undefined, onContinue: newDestination(caseNames) };
  });
  checkDistinctLabels(cx, node);
  const targets = [
    { names, isImplicit: true, onBreak, onContinue: undefined },
    ...caseTargets.filter((target) => target.names.length > 0),
  ];

  const errorsBefore = cx.diagnostics.errorCount;
  const matched: ConstantValue[] = [];
  let unmatched = start;
  const checkGroup = (group: ast.SwitchGroup, index: number): tree.SwitchCase => {
    let entry: FlowState | undefined;
    const operands = group.cases.map((switchCase) => {
      flow.state = unmatched;
      const { node: test, whenTrue, whenFalse } = checkCase(cx, switchCase, subject, matched);
      entry = flow.join(entry, whenTrue);
      unmatched = whenFalse;
      return test;
    });
    flow.state = group.hasDefault ? flow.join(entry, unmatched) : (entry ?? unmatched);
    if (group.labels.length > 0) {
      flow.state = start;
      flow.forgetWritesIn(node);
    }
    const isRefused = group.cases.some(({ pattern }) => pattern.kind !== 'ConstantPattern');
    if (isRefused) flow.markUnreachable();
    const body = checkBlock(cx, isRefused ? [] : group.statements, group.span);
    onBreak.state = flow.join(onBreak.state, flow.state);
    const either: tree.Logical = {
      kind: 'Logical',
      operator: '||',
      operands,
      type: types.bool,
      span: group.span,
    };
    const condition = operands.length === 1 ? at(operands, 0) : either;
    return {
      condition: group.hasDefault ? undefined : condition,
      label: at(caseTargets, index).onContinue.label,
      body,
    };
  };
  const cases = withTargets(cx, targets, () => node.groups.map(checkGroup));

  const hasDefault = node.groups.some((group) => group.hasDefault);
  const hasErrors = cx.diagnostics.errorCount > errorsBefore;
  const required = hasDefault ? [] : valuesOf(cx, subject.type);
  const missing = required?.filter(
    (value) => !matched.some((own) => own.kind === 'primitive' && own.value === value),
  );
  if (missing && missing.length > 0 && !hasErrors) {
    const message = `a switch on ${quoteType(subject.type)} must cover every value, and this one misses '${missing[0]}'`;
    cx.error('not-exhaustive', node.subject.span, message, { help: "add that case, or 'default:'" });
  }
  const isRefused = node.groups.some((group) =>
    group.cases.some(({ pattern }) => pattern.kind !== 'ConstantPattern'),
  );
  flow.state = flow.join(onBreak.state, required || isRefused ? unreachable(unmatched) : unmatched);
  return block([...statements, { kind: 'Switch', cases, breakLabel: onBreak.label, span }], span);
}

/** A constant matches if it is `==` to the subject. */
function checkCase(
  cx: Context,
  { pattern, guard }: ast.SwitchCase,
  subject: Checked,
  matched: ConstantValue[],
): Condition {
  let test: Checked;
  if (pattern.kind !== 'ConstantPattern') {
    test = cx.unsupported(pattern.span, 'a pattern other than a constant');
  } else if (guard) {
    test = cx.unsupported(guard.span, "a 'when' guard");
  } else {
    const { expression, span } = pattern;
    // Only `const (...)` is a constant pattern in parentheses.
    const value = cx.withConstness(expression.kind === 'Parenthesized', () =>
      requireConstant(cx, infer(cx, expression, cx.system.demote(subject.type)).node),
    );
    if (value.kind === 'Constant') matched.push(value.value);
    test = compare(cx, isNullLiteral(expression) ? undefined : checked(value), subject, span);
  }
  return { node: test.node, ...cx.flow.outcomesOf(test) };
}

/** The values of a type that every switch must cover. */
function valuesOf({ system, types }: Context, type: Type): (boolean | null)[] | undefined {
  const bound = system.resolveBound(type);
  if (bound === types.null) return [null];
  if (bound === types.bool) return [true, false];
  return bound.kind === 'Nullable' && bound.inner === types.bool ? [true, false, null] : undefined;
}

function checkDistinctLabels(cx: Context, { groups }: ast.Switch): void {
  const seen = new Set<string>();
  for (const { name, span } of groups.flatMap(({ labels }) => labels)) {
    if (seen.has(name)) cx.error('duplicate-name', span, `two cases of this switch have the label '${name}'`);
    seen.add(name);
  }
}
