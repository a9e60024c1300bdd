import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type * as tree from '../../tree/index.ts';
import { primitiveValue } from '../../tree/values.ts';
import type { Checked, Context } from '../context.ts';
import { type FlowState, type Outcomes, unreachable } from '../flow/facts.ts';
import { cast, constant, temporary } from '../nodes.ts';
import { aValueOf } from '../wording.ts';
import { throwMatchFailure } from './failure.ts';
import type { Step } from './steps.ts';
import { ask, currentValue, newSubject, type Subject, viewAs } from './subject.ts';
import { PatternVariables } from './variables.ts';

/** What is gathered while one whole pattern is checked. The flow follows the path on which it matches. */
export class Matcher {
  readonly cx: Context;
  /** It is a case. A declaration or an assignment has nowhere to go if it fails. */
  readonly isRefutable: boolean;
  readonly variables: PatternVariables;
  /** The join of the states in which the match has failed. */
  unmatched: FlowState;
  #steps: Step[] = [];

  constructor(cx: Context, isRefutable: boolean) {
    this.cx = cx;
    this.isRefutable = isRefutable;
    this.variables = new PatternVariables(cx);
    this.unmatched = unreachable(cx.flow.state);
  }

  /** Gives the steps that `check` adds, and keeps them from the others. */
  gather(check: () => void): Step[] {
    const [outer, steps] = [this.#steps, []];
    this.#steps = steps;
    check();
    this.#steps = outer;
    return steps;
  }

  add(step: Step): void {
    this.#steps.push(step);
  }

  test(id: string | undefined, condition: tree.Expression): void {
    this.add({ kind: 'test', id, condition });
  }

  /** Calls a member, unless that has been done under this id, and gives its result. */
  read(id: string, value: Checked, isRepeatable = (): boolean => false): Subject {
    const { node } = value;
    // Cases that see one member at different types each check its result for their own.
    const call = node.kind === 'As' ? node.operand : node;
    const variable = temporary(call.type, node.span);
    this.add({ kind: 'read', id, variable, value: call, isRepeatable });
    const subject = newSubject(this.cx, id, variable, value);
    if (call !== node) this.cast(subject, node.type, node.span);
    if (this.cx.system.isBottom(value.type)) this.cx.flow.markUnreachable();
    return subject;
  }

  cast(subject: Subject, type: Type, span: Span): void {
    const { node } = viewAs(this.cx, subject, subject.variable.type, span);
    this.add({ kind: 'check', id: `${subject.id} as ${type.id}`, expression: cast(node, type) });
  }

  /** The match goes on in one of these states, and fails in the other. */
  branch({ whenTrue, whenFalse }: Outcomes): void {
    this.unmatched = this.cx.flow.join(this.unmatched, whenFalse);
    this.cx.flow.state = whenTrue;
  }

  /** The match can fail here, in a way that tells nothing. */
  mayFail(): void {
    const { state } = this.cx.flow;
    this.branch({ whenTrue: state, whenFalse: state });
  }

  /** The steps that follow are never lowered, even in a last case, whose tests are left out. */
  neverMatch(span: Span): void {
    this.test(undefined, constant(primitiveValue(false), this.cx.types.bool, span));
    this.add({ kind: 'check', id: 'never', expression: throwMatchFailure(this.cx, span) });
  }

  /** Matches only a value of `type`, and gives it as one. */
  requireType(subject: Subject, type: Type, span: Span): Checked {
    const { cx } = this;
    const value = currentValue(cx, subject, span);
    const outcomes = this.askType(subject, type, span);
    // A case that differs from its subject only by extension types can't fail.
    const isCovered = this.isRefutable
      ? cx.declarations.isReifiedSubtype(value.type, type)
      : cx.types.isSubtype(value.type, type);
    if (isCovered) {
      if (cx.system.hasError(type)) this.mayFail();
      cx.flow.state = outcomes.whenTrue;
      return viewAs(cx, subject, type, span);
    }
    // Where the specification has a cast from `dynamic`, Dart's compilers fail the match.
    if (this.isRefutable || value.type.kind === 'Dynamic') {
      const test: tree.Is = { kind: 'Is', operand: value.node, tested: type, type: cx.types.bool, span };
      this.test(`${subject.id} is ${type.id}`, test);
    } else {
      reportMismatch(cx, value.type, type, span);
      return viewAs(cx, subject, type, span);
    }
    this.branch(outcomes);
    return viewAs(cx, subject, type, span);
  }

  /** What follows from `subject` having `type`, or not. */
  askType(subject: Subject, type: Type, span: Span): Outcomes {
    const { cx } = this;
    const { system, flow } = cx;
    const dropsNull = system.isNonNullable(currentValue(cx, subject, span).type) && !system.isNull(type);
    const known = dropsNull ? system.nonNull(type) : type;
    return ask(cx, subject, (value) => flow.typeTest(value, known));
  }
}

function reportMismatch(cx: Context, actual: Type, required: Type, span: Span): void {
  const { system, types } = cx;
  if (system.hasError(actual) || system.hasError(required)) return;
  const isOnlyNullable = actual !== types.null && types.isSubtype(system.nonNull(actual), required);
  const wanted =
    required.kind === 'Tuple' ? `a record shaped like ${aValueOf(required)}` : aValueOf(required);
  cx.error('pattern-mismatch', span, `this pattern needs ${wanted}, but it gets ${aValueOf(actual)}`, {
    help: isOnlyNullable
      ? "add '!' after the pattern, or use 'if (value case pattern)'"
      : "use 'if (value case pattern)' for a match that can fail",
  });
}
