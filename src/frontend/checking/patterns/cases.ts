/** A pattern with a guard, as every `case` has. */
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { type Condition, checkCondition } from '../expressions/conditions.ts';
import { inferValue } from '../expressions/expression.ts';
import type { Outcomes } from '../flow/facts.ts';
import { after, block } from '../nodes.ts';
import { variablesOf } from '../walk.ts';
import { Matcher } from './matcher.ts';
import { type CheckedPattern, checkWholePattern } from './pattern.ts';
import { rootSubject, type Subject } from './subject.ts';
import { Translation } from './translation.ts';
import type { PatternVariable } from './variables.ts';

export interface CheckedCase extends CheckedPattern, Outcomes {
  readonly variables: ReadonlyMap<string, PatternVariable>;
}

/** It declares the variables in the current scope. A case with a mistake is taken to cover everything. */
export function checkCase(
  cx: Context,
  { pattern, guard }: ast.GuardedPattern,
  subject: Subject,
): CheckedCase {
  for (const declaration of variablesOf([pattern])) {
    cx.scope.own.set(declaration.name, { kind: 'upcoming', declaration });
  }
  const m = new Matcher(cx, true);
  const errorsBefore = cx.diagnostics.errorCount;
  const { steps, space } = checkWholePattern(m, pattern, subject);
  const hasErrors = cx.diagnostics.errorCount > errorsBefore;
  const variables = m.variables.declared;
  if (guard) {
    const condition = checkCondition(cx, guard);
    steps.push({ kind: 'test', id: undefined, condition: condition.node });
    m.branch(condition);
    for (const { variable } of variables.values()) {
      if (!variable.isReassigned || variable.isFinal) continue;
      cx.error(
        'assignment-in-guard',
        guard.span,
        `a guard can't assign '${variable.name}', which its case declares`,
      );
    }
  }
  const covered = guard ? [] : space;
  return {
    steps,
    space: hasErrors ? 'anything' : covered,
    variables,
    whenTrue: cx.flow.state,
    whenFalse: m.unmatched,
  };
}

/** `subject case clause`. It declares the variables in the current scope, which ends with the branch. */
export function checkCaseCondition(
  cx: Context,
  subject: ast.Expression,
  clause: ast.GuardedPattern,
): Condition {
  const { span } = clause.pattern;
  const start: tree.Statement[] = [];
  const { steps, whenTrue, whenFalse } = checkCase(
    cx,
    clause,
    rootSubject(cx, start, inferValue(cx, subject)),
  );
  const translation = new Translation(cx, span);
  const condition = translation.condition(steps);
  return {
    node: after([block([...start, ...translation.declarations], span)], condition),
    whenTrue,
    whenFalse,
  };
}
