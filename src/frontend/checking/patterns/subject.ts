import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import type { FlowState, FlowValue, Outcomes, Reference } from '../flow/facts.ts';
import { localGet, spill } from '../nodes.ts';

/** A value that patterns are matched against. They promote it as tests promote a variable. */
export interface Subject {
  /** Where the ids of the steps that concern it start. */
  readonly id: string;
  readonly variable: tree.LocalVariable;
  /** Before any promotion. */
  readonly type: Type;
  readonly reference: Reference;
  /** The variable or field that it was read from, which is promoted along with it. */
  readonly origin: FlowValue | undefined;
}

export function newSubject(
  cx: Context,
  id: string,
  variable: tree.LocalVariable,
  origin: FlowValue,
): Subject {
  return { id, variable, type: origin.type, reference: cx.flow.hold(origin), origin };
}

/** Adds the evaluation of the whole matched value to `statements`. */
export function rootSubject(cx: Context, statements: tree.Statement[], value: Checked): Subject {
  return newSubject(cx, 'it', spill(statements, value).node.variable, value);
}

/** `subject`, with all that is known of it by now. */
export function currentValue(cx: Context, subject: Subject, span: Span): Checked {
  return viewAs(cx, subject, (cx.flow.follow(subject) ?? subject).type, span);
}

/** `subject` as a `type`, which it is known to be. */
export function viewAs(cx: Context, { variable, reference }: Subject, type: Type, span: Span): Checked {
  return { node: localGet(variable, span, cx.system.demote(type)), type, reference };
}

/** Puts a question of flow analysis to `subject` and to its origin. */
export function ask(
  { flow }: Context,
  subject: Subject,
  question: (value: FlowValue) => Outcomes | undefined,
): Outcomes {
  const before = flow.state;
  const own = question(flow.follow(subject) ?? subject) ?? { whenTrue: before, whenFalse: before };
  const origin = subject.origin && flow.follow(subject.origin);
  if (!origin) return own;
  const withOrigin = (side: keyof Outcomes): FlowState => {
    flow.state = own[side];
    const { facts } = question(origin)?.[side] ?? own[side];
    flow.state = before;
    return { deadEnds: own[side].deadEnds, facts };
  };
  return { whenTrue: withOrigin('whenTrue'), whenFalse: withOrigin('whenFalse') };
}
