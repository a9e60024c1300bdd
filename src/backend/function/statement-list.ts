/**
 * Collects statements, and folds a value that is read once into the statement that reads it.
 *
 *   t = a.next();  u = b + 1;  f(t, u);     becomes     f(a.next(), b + 1);
 *
 * Only the statement just above is folded, and only past what it commutes with, so effects keep their order.
 */
import { type Assign, Effect, type Expression, type Statement, type Variable } from '../js/ast.ts';
import {
  commute,
  completes,
  depthOf,
  effectOf,
  MAX_EXPRESSION_DEPTH,
  mapOperands,
  operandsOf,
  ownEffect,
  readCount,
  stronger,
} from '../js/walk.ts';
import { mergeFallback } from './conditionals.ts';

/** Where an expression reads a variable. */
interface Place {
  readonly order: number;
  readonly depth: number;
  /** Of all that is evaluated before it. */
  readonly effectBefore: Effect;
  readonly isConditional: boolean;
}

export class StatementList {
  readonly statements: Statement[] = [];
  /** A handler may read a variable just before the statement that would have replaced or outlived it. */
  readonly #hasHandlers: boolean;
  #isFinished = false;

  constructor(hasHandlers: boolean) {
    this.#hasHandlers = hasHandlers;
  }

  push(statement: Statement): void {
    if (this.#isFinished) return;
    let current = statement;
    for (let folded = this.#fold(current); folded; folded = this.#fold(current)) current = folded;
    this.statements.push(current);
    this.#isFinished = !completes([current]);
  }

  #fold(statement: Statement): Statement | undefined {
    const above = this.statements.at(-1);
    const head = headOf(statement);
    if (above?.kind !== 'assign' || !head) return undefined;
    const merged = this.#hasHandlers ? undefined : mergeFallback(above, statement);
    if (merged) {
      this.statements.pop();
      return merged;
    }
    if (above.variable.reads !== 1 && !this.#isLastRead(above.variable, statement, head)) return undefined;
    const values = this.#takeValuesFor(head, above);
    if (values.size === 0) return undefined;
    const fill = (node: Expression): Expression =>
      node.kind === 'name' ? (values.get(node.variable) ?? node) : mapOperands(node, fill);
    return withHead(statement, fill(head));
  }

  #isLastRead(variable: Variable, statement: Statement, head: Expression): boolean {
    const endsIt =
      statement.kind === 'return' || (statement.kind === 'assign' && statement.variable === variable);
    return endsIt && (!this.#hasHandlers || head.kind === 'name') && readCount(head, variable) === 1;
  }

  #takeValuesFor(head: Expression, first: Assign): Map<Variable, Expression> {
    const places = placesIn(head);
    const values = new Map<Variable, Expression>();
    /** By effect, the earliest place that a value with it has gone to. */
    const earliest = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    for (let above = this.statements.at(-1); above?.kind === 'assign'; above = this.statements.at(-1)) {
      const { variable, value } = above;
      const place = places.get(variable);
      if (!place || values.has(variable) || (variable.reads !== 1 && above !== first)) break;
      const effect = effectOf(value);
      const passed =
        [Effect.acts, Effect.reads].find((each) => (earliest[each] ?? 0) < place.order) ?? Effect.none;
      if (!commute(effect, stronger(place.effectBefore, passed))) break;
      if (place.isConditional && effect === Effect.acts) break;
      if (place.depth + depthOf(value) > MAX_EXPRESSION_DEPTH) break;
      earliest[effect] = Math.min(earliest[effect] ?? 0, place.order);
      values.set(variable, value);
      variable.reads--;
      this.statements.pop();
    }
    return values;
  }
}

function placesIn(root: Expression): Map<Variable, Place> {
  const places = new Map<Variable, Place>();
  let effectBefore: Effect = Effect.none;
  const visit = (node: Expression, depth: number, isConditional: boolean): void => {
    if (node.kind === 'name' && !places.has(node.variable)) {
      places.set(node.variable, { order: places.size, depth, effectBefore, isConditional });
    }
    const branches =
      node.kind === 'conditional' || (node.kind === 'binary' && SHORT_CIRCUITS.has(node.operator));
    let isFirst = true;
    for (const operand of operandsOf(node)) {
      visit(operand, depth + 1, isConditional || (branches && !isFirst));
      isFirst = false;
    }
    effectBefore = stronger(effectBefore, ownEffect(node));
  };
  visit(root, 0, false);
  return places;
}

const SHORT_CIRCUITS: ReadonlySet<string> = new Set(['&&', '||', '??']);

/** The expression that a statement evaluates first, and exactly once. */
function headOf(statement: Statement): Expression | undefined {
  if (statement.kind === 'if') return statement.test;
  if (statement.kind === 'block') return statement.body[0] && headOf(statement.body[0]);
  return 'value' in statement ? statement.value : undefined;
}

function withHead(statement: Statement, head: Expression): Statement {
  if (statement.kind === 'if') return { ...statement, test: head };
  if (statement.kind !== 'block') return 'value' in statement ? { ...statement, value: head } : statement;
  return {
    ...statement,
    body: statement.body.map((each, index) => (index === 0 ? withHead(each, head) : each)),
  };
}
