/** Checks a pattern against its subject. The kinds that need only a few lines are here. */
import type * as ast from '../../syntax/ast.ts';
import { resolveName } from '../expressions/names.ts';
import { type FlowState, negate, unreachable } from '../flow/facts.ts';
import { isNull, not } from '../nodes.ts';
import { typeInferredFrom } from '../statements/locals.ts';
import { checkListPattern, checkMapPattern } from './collections.ts';
import { checkConstantPattern, checkRelationalPattern } from './comparisons.ts';
import { castSpace } from './exhaustiveness/index.ts';
import {
  intersection,
  type Space,
  typeSpace,
  union,
  withNull,
  withoutNull,
} from './exhaustiveness/spaces.ts';
import type { Matcher } from './matcher.ts';
import { checkObjectPattern, checkRecordPattern } from './objects.ts';
import type { Step } from './steps.ts';
import { ask, currentValue, newSubject, type Subject } from './subject.ts';

export interface CheckedPattern {
  readonly steps: Step[];
  readonly space: Space;
}

/** Checks a pattern that is no part of another. Its variables are bound last, and come into scope. */
export function checkWholePattern(m: Matcher, pattern: ast.Pattern, subject: Subject): CheckedPattern {
  let space: Space = [];
  const steps = m.gather(() => {
    space = m.cx.withConstness(false, () => checkPattern(m, pattern, subject));
  });
  m.variables.bringIntoScope();
  return { steps: [...steps, ...m.variables.bindings], space };
}

export function checkPattern(m: Matcher, pattern: ast.Pattern, subject: Subject): Space {
  switch (pattern.kind) {
    case 'ParenthesizedPattern':
      return checkPattern(m, pattern.pattern, subject);
    case 'LogicalPattern':
      if (pattern.operator === '||') return checkEither(m, pattern, subject);
      return pattern.operands
        .map((operand) => checkPattern(m, operand, subject))
        .reduce((a, b) => intersection(m.cx.types, a, b));
    case 'CastPattern':
      return checkCast(m, pattern, subject);
    case 'NullCheckPattern':
    case 'NullAssertPattern':
      return checkNonNull(m, pattern, subject);
    case 'WildcardPattern':
    case 'VariablePattern':
      return checkVariable(m, pattern, subject);
    case 'AssignedVariablePattern':
      return checkAssigned(m, pattern, subject);
    case 'ConstantPattern':
      return checkConstantPattern(m, pattern, subject);
    case 'RelationalPattern':
      return checkRelationalPattern(m, pattern, subject);
    case 'ListPattern':
      return checkListPattern(m, pattern, subject);
    case 'MapPattern':
      return checkMapPattern(m, pattern, subject);
    case 'RecordPattern':
      return checkRecordPattern(m, pattern, subject);
    case 'ObjectPattern':
      return checkObjectPattern(m, pattern, subject);
  }
}

function checkEither(m: Matcher, { operands }: ast.LogicalPattern, subject: Subject): Space {
  const { flow } = m.cx;
  const failedBefore = m.unmatched;
  const spaces: Space[] = [];
  const branches: Step[][] = [];
  let matched: FlowState | undefined;
  const bindings = m.variables.inBranches(operands, (operand) => {
    m.unmatched = unreachable(flow.state);
    branches.push(m.gather(() => spaces.push(checkPattern(m, operand, subject))));
    matched = flow.join(matched, flow.state);
    flow.state = m.unmatched;
  });
  m.unmatched = failedBefore;
  m.branch({ whenTrue: matched ?? flow.state, whenFalse: flow.state });
  m.add({
    kind: 'either',
    alternatives: branches.map((steps, index) => steps.concat(bindings[index] ?? [])),
  });
  return union(spaces);
}

function checkCast(m: Matcher, { pattern, type: written, span }: ast.CastPattern, subject: Subject): Space {
  const { cx } = m;
  const type = cx.resolveType(written);
  if (!cx.types.isSubtype(currentValue(cx, subject, span).type, type)) m.cast(subject, type, span);
  cx.flow.state = m.askType(subject, type, span).whenTrue;
  const inner = newSubject(cx, subject.id, subject.variable, { type });
  return castSpace(cx, type, checkPattern(m, pattern, inner));
}

function checkNonNull(
  m: Matcher,
  node: ast.NullCheckPattern | ast.NullAssertPattern,
  subject: Subject,
): Space {
  const { cx } = m;
  const { span } = node;
  const value = currentValue(cx, subject, span);
  const mayBeNull = !cx.system.isNonNullable(value.type);
  const outcomes = negate(ask(cx, subject, (asked) => cx.flow.nullTest(asked)));
  const type = cx.system.nonNull(value.type);
  // Flow analysis promotes nothing to `Never`.
  const inner = cx.system.isNull(value.type)
    ? newSubject(cx, subject.id, subject.variable, { type })
    : subject;
  if (node.kind === 'NullCheckPattern') {
    if (mayBeNull) m.test(`${subject.id} != null`, not(isNull(cx, value.node)));
    m.branch(outcomes);
    return withoutNull(cx.types, checkPattern(m, node.pattern, inner));
  }
  if (mayBeNull) {
    const expression = {
      kind: 'NullCheck',
      operand: value.node,
      type: cx.system.demote(type),
      span,
    } as const;
    m.add({ kind: 'check', id: `${subject.id}!`, expression });
  }
  cx.flow.state = outcomes.whenTrue;
  return withNull(cx.types, checkPattern(m, node.pattern, inner));
}

function checkVariable(m: Matcher, node: ast.VariablePattern | ast.WildcardPattern, subject: Subject): Space {
  const { cx } = m;
  const { span } = node;
  if (node.kind === 'WildcardPattern' && !node.type) return 'anything';
  const type = node.type
    ? cx.resolveType(node.type)
    : typeInferredFrom(cx.system, currentValue(cx, subject, span).type);
  const value = m.requireType(subject, type, span);
  if (node.kind === 'VariablePattern') m.variables.declare(node, value, currentValue(cx, subject, span));
  return typeSpace(cx.declarations, subject.type, type);
}

function checkAssigned(m: Matcher, { name, span }: ast.AssignedVariablePattern, subject: Subject): Space {
  const { cx } = m;
  const found = resolveName(cx, name);
  if (found.kind === 'local' && found.local.kind === 'local' && !found.local.isFunction) {
    const before = currentValue(cx, subject, span);
    const { type } = found.local.variable;
    if (before.type.kind === 'Dynamic' && !cx.types.isTop(type)) m.cast(subject, type, span);
    const value = m.requireType(subject, type, span);
    const isNarrower = before.type.kind !== 'Void' && cx.types.isSubtype(before.type, value.type);
    m.variables.assign(name, found.local, isNarrower ? before : value);
  } else if (found.kind !== 'value') {
    const message = `a pattern can assign only local variables, and '${name.name}' is not one`;
    cx.error('not-assignable', span, message);
  }
  return 'anything';
}
