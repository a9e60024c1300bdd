import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { mergeBranchTypes } from '../expressions/conditions.ts';
import { infer, inferValue } from '../expressions/expression.ts';
import { type FlowState, unreachable } from '../flow/facts.ts';
import { after, declare, fit, localGet, newLabel, temporary } from '../nodes.ts';
import { checkCase } from './cases.ts';
import { requireExhaustive } from './exhaustiveness/index.ts';
import { throwMatchFailure } from './failure.ts';
import { rootSubject } from './subject.ts';
import { assign, Translation } from './translation.ts';

export function checkSwitchExpression(cx: Context, node: ast.SwitchExpression, context: Type): Checked {
  const { flow } = cx;
  const { span } = node;
  const start: tree.Statement[] = [];
  const subject = rootSubject(cx, start, inferValue(cx, node.subject));
  let end: FlowState | undefined;
  const cases = node.cases.map((one) =>
    cx.inScope(() => {
      const { steps, space, whenFalse } = checkCase(cx, one, subject);
      const value = infer(cx, one.body, context);
      end = flow.join(end, flow.state);
      flow.state = whenFalse;
      return { steps, space, value };
    }),
  );
  flow.state = end ?? unreachable(flow.state);
  requireExhaustive(cx, node, subject.type, cases);

  const type = mergeBranchTypes(
    cx,
    cases.map(({ value }) => value.type),
    context,
  );
  const result = temporary(cx.system.demote(type), span);
  const branches = cases.map(({ steps, value }) => ({
    steps,
    body: assign(result, fit(cx, value, result.type)),
  }));
  const translation = new Translation(cx, span);
  const selection = translation.select(branches, newLabel(), true);
  const statements = [...start, declare(result, undefined), ...translation.declarations, selection];
  return {
    node: after(statements, cases.length > 0 ? localGet(result) : throwMatchFailure(cx, span), span),
    type,
  };
}
