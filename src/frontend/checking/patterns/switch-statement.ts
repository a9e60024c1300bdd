import { at } from '../../../support/fault.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { inferValue } from '../expressions/expression.ts';
import { unreachable } from '../flow/facts.ts';
import { block } from '../nodes.ts';
import { newDestination, withTargets } from '../statements/jumps.ts';
import { checkBlock } from '../statements/statement.ts';
import { namesEveryEnumValue, reportFallThrough } from './constant-cases.ts';
import { isAlwaysExhaustive, requireExhaustive } from './exhaustiveness/index.ts';
import { checkGroup } from './shared-cases.ts';
import { rootSubject } from './subject.ts';
import { type Branch, Translation } from './translation.ts';

export function checkSwitch(cx: Context, node: ast.Switch, names: readonly string[]): tree.Statement {
  const { flow } = cx;
  const { span } = node;
  const statements: tree.Statement[] = [];
  const subject = rootSubject(cx, statements, inferValue(cx, node.subject));
  const start = flow.state;
  const hasPatterns = cx.version.has('patterns');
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
  const groups = withTargets(cx, targets, () =>
    node.groups.map((group, index) =>
      cx.inScope(() => {
        const { steps, space, whenTrue, whenFalse } = checkGroup(cx, group, subject);
        flow.state = group.labels.length > 0 ? start : whenTrue;
        if (group.labels.length > 0) flow.forgetWritesIn(node);
        const body = checkBlock(cx, group.statements, group.span);
        const reachesEnd = flow.state.deadEnds === start.deadEnds;
        if (!hasPatterns && reachesEnd && index < node.groups.length - 1) reportFallThrough(cx, group);
        onBreak.state = flow.join(onBreak.state, flow.state);
        flow.state = whenFalse;
        return { steps, space, body, label: at(caseTargets, index).onContinue.label };
      }),
    ),
  );

  const hasDefault = node.groups.some((group) => group.hasDefault);
  const isExhaustive =
    hasDefault ||
    (hasPatterns
      ? isAlwaysExhaustive(cx, subject.type)
      : namesEveryEnumValue(
          cx,
          node,
          subject.type,
          groups.map(({ space }) => space),
        ));
  if (hasPatterns && isExhaustive && !hasDefault) requireExhaustive(cx, node, subject.type, groups);
  flow.state = isExhaustive ? (onBreak.state ?? unreachable(start)) : flow.join(onBreak.state, flow.state);

  const hasContinue = groups.some(({ label }) => label.isUsed);
  const translation = new Translation(cx, span, hasContinue);
  const selection: tree.Statement = hasContinue
    ? { kind: 'Switch', cases: casesOf(translation, groups, isExhaustive), breakLabel: onBreak.label, span }
    : translation.select(groups, onBreak.label, isExhaustive);
  return block([...statements, ...translation.declarations, selection], span);
}

function casesOf(
  translation: Translation,
  groups: readonly (Branch & { readonly label: tree.Label })[],
  isExhaustive: boolean,
): tree.SwitchCase[] {
  return groups.map(({ steps, body, label }, index) => ({
    condition:
      steps.length === 0 && index === groups.length - 1
        ? undefined
        : translation.condition(steps, isExhaustive && index === groups.length - 1),
    label,
    body,
  }));
}

function checkDistinctLabels(cx: Context, { groups }: ast.Switch): void {
  const seen = new Set<string>();
  for (const { name, span } of groups.flatMap(({ labels }) => labels)) {
    if (seen.has(name)) cx.error('duplicate-name', span, `two cases of this switch have the label '${name}'`);
    seen.add(name);
  }
}
