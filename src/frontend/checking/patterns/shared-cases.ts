/** Cases that share a body. Each has its own variables, and the body gets copies of those that they all have. */
import type * as ast from '../../syntax/ast.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { Context } from '../context.ts';
import type { FlowState } from '../flow/facts.ts';
import { localGet } from '../nodes.ts';
import { declareLocal } from '../statements/locals.ts';
import { variablesOf } from '../walk.ts';
import { type CheckedCase, checkCase } from './cases.ts';
import { union } from './exhaustiveness/spaces.ts';
import type { Step } from './steps.ts';
import type { Subject } from './subject.ts';
import { differenceBetween } from './variables.ts';

/** Checks the cases of `group` as one. It declares the variables of the body in the current scope. */
export function checkGroup(
  cx: Context,
  group: ast.SwitchGroup,
  subject: Subject,
): Omit<CheckedCase, 'variables'> {
  const { flow } = cx;
  const [only, second] = group.cases;
  if (only && !second && !group.hasDefault && group.labels.length === 0) return checkCase(cx, only, subject);

  const names = new Map(
    variablesOf(group.cases.map(({ pattern }) => pattern)).map((name) => [name.name, name]),
  );
  let entry: FlowState | undefined;
  const cases = group.cases.map((one) => {
    const checked = cx.inScope(() => checkCase(cx, one, subject));
    for (const [name, { declaration }] of checked.variables)
      flow.copy(declaration, names.get(name) ?? declaration);
    entry = flow.join(entry, flow.state);
    flow.state = checked.whenFalse;
    return checked;
  });
  for (const declaration of names.values()) share(cx, group, cases, declaration);

  const alternatives = cases.map(({ steps }) => steps);
  if (group.hasDefault) alternatives.push([]);
  const steps: Step[] = alternatives.length === 1 ? alternatives.flat() : [{ kind: 'either', alternatives }];
  return {
    steps,
    space: group.hasDefault ? 'anything' : union(cases.map(({ space }) => space)),
    whenTrue: group.hasDefault ? flow.join(entry, flow.state) : (entry ?? flow.state),
    whenFalse: flow.state,
  };
}

function share(
  cx: Context,
  group: ast.SwitchGroup,
  cases: readonly CheckedCase[],
  declaration: ast.Identifier,
): void {
  const { name, span } = declaration;
  const obstacle = obstacleToSharing(cx, group, cases, name);
  const first = cases[0]?.variables.get(name)?.variable;
  if (obstacle || !first) {
    cx.scope.own.set(name, {
      kind: 'upcoming',
      declaration,
      complaint: `can't be used here, because ${obstacle}`,
    });
    return;
  }
  const variable = new LocalVariable(name, first.type, span);
  variable.isFinal = first.isFinal;
  declareLocal(cx, declaration, variable);
  for (const { steps, variables } of cases) {
    steps.push({
      kind: 'bind',
      variable,
      value: localGet(variables.get(name)?.variable ?? first),
      isJoined: true,
    });
  }
}

function obstacleToSharing(
  cx: Context,
  { hasDefault, labels }: ast.SwitchGroup,
  cases: readonly CheckedCase[],
  name: string,
): string | undefined {
  if (hasDefault) return "'default' leads here too";
  if (labels.length > 0) return 'a label leads here too';
  const first = cases[0]?.variables.get(name);
  for (const { variables } of cases) {
    const own = variables.get(name);
    if (!first || !own) return 'not every case that leads here declares it';
    const difference = differenceBetween(cx, first.variable, own.variable);
    if (difference) return `it ${difference} in the cases that lead here`;
  }
  return undefined;
}
