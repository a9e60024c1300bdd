/**
 * Turns the steps of one switch, or of one pattern, into tests, variables and jumps.
 *
 *   case Add(left: 0, :var right): A        if (it is Add) {
 *   case Add(:var left): B                    final l = it.left;
 *   case Neg(): C                             if (0 == l) { final right = it.right; A; break; }
 *                                             final left = l; B; break;
 *                                           }
 *                                           C
 *
 * Neighbouring cases share the steps that they start with. What has been read on every path is in a plain
 * variable. Only a call that may or may not have been made, and that can't be repeated, needs a flag. Where
 * the cases are exhaustive, the last needs no tests.
 */
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type * as tree from '../../tree/index.ts';
import { primitiveValue } from '../../tree/values.ts';
import type { Context } from '../context.ts';
import { after, block, constant, declare, evaluate, localGet, not, temporary } from '../nodes.ts';
import type { Bind, Read, Step } from './steps.ts';

export interface Branch {
  readonly steps: readonly Step[];
  readonly body: tree.Statement;
}

/** Some steps in a row. */
export interface Path {
  /** Absent if they can't fail. */
  readonly condition: tree.Expression | undefined;
  /** What follows the last test. */
  readonly rest: tree.Statement[];
}

/** A call as it was first translated. If a later case turns out to need its result, `statements` grows. */
interface Site {
  readonly step: Read;
  readonly statements: tree.Statement[];
}

interface Cache {
  readonly isFilled: tree.LocalVariable;
  readonly value: tree.LocalVariable;
}

export class Translation {
  /** The variables that must be declared ahead of everything else. Complete once all steps are translated. */
  readonly declarations: tree.Statement[] = [];
  readonly #cx: Context;
  readonly #span: Span;
  /** Whether a case's variables must outlast its test: the case is entered by way of a loop. */
  readonly #declaresAhead: boolean;
  readonly #declared = new Set<tree.LocalVariable>();
  /** The steps that have run on every path to here, oldest first, and the result of each read. */
  readonly #done = new Map<string, tree.LocalVariable | undefined>();
  readonly #history: string[] = [];
  /** The calls that may have been made on the way here, by id. */
  readonly #sites = new Map<string, Site[]>();
  /** Those since the last test. No other case sees them, unless another test follows. */
  #recentSites: Site[] = [];
  readonly #caches = new Map<string, Cache>();

  constructor(cx: Context, span: Span, declaresAhead = false) {
    this.#cx = cx;
    this.#span = span;
    this.#declaresAhead = declaresAhead;
  }

  /** Runs the first branch that matches, and jumps to `end`. */
  select(branches: readonly Branch[], end: tree.Label, isExhaustive: boolean): tree.Statement {
    end.isUsed = true;
    const statements = this.#select(
      branches,
      0,
      { kind: 'Jump', target: end, span: this.#span },
      isExhaustive,
    );
    return { kind: 'Labeled', body: block(statements, this.#span), breakLabel: end, span: this.#span };
  }

  /** Whether one case matches. The next call is for the case that is tried if it does not. */
  condition(steps: readonly Step[], mustMatch = false): tree.Expression {
    const { condition, rest } = this.path(steps, mustMatch);
    if (condition && rest.length === 0) return condition;
    const last = after(rest, this.#boolean(true));
    return condition ? this.#logical('&&', [condition, last]) : last;
  }

  path(steps: readonly Step[], mustMatch = false): Path {
    return this.#along(steps, mustMatch, (path) => path);
  }

  /** The branches agree on their first `shared` steps, which have been done. */
  #select(
    branches: readonly Branch[],
    shared: number,
    leave: tree.Jump,
    isExhaustive: boolean,
  ): tree.Statement[] {
    const span = this.#span;
    const runs = runsOf(branches, shared);
    return runs.map((run, index) => {
      const { steps, body } = at(run, 0);
      const mustMatch = isExhaustive && index === runs.length - 1;
      const length = run.length === 1 ? steps.length : commonLength(run, shared);
      return this.#along(steps.slice(0, length), mustMatch, ({ condition, rest }): tree.Statement => {
        if (run.length === 1) this.#recentSites = [];
        const inner = run.length === 1 ? [body, leave] : this.#select(run, length, leave, mustMatch);
        const matched = block([...rest, ...inner], span);
        return condition
          ? { kind: 'If', arms: [{ condition, body: matched }], otherwise: undefined, span }
          : matched;
      });
    });
  }

  /** Calls `whenMatched` while all of `steps` count as done. Afterwards only those before the first test do. */
  #along<T>(steps: readonly Step[], mustMatch: boolean, whenMatched: (path: Path) => T): T {
    const tests: tree.Expression[] = [];
    let rest: tree.Statement[] = [];
    let certain: number | undefined;
    for (const step of steps) {
      if (step.kind === 'read') rest.push(...this.#read(step));
      else if (step.kind === 'bind') rest.push(this.#bind(step));
      else if (step.id !== undefined && this.#done.has(step.id)) continue;
      else if (step.kind === 'check') rest.push(evaluate(step.expression));
      else if (step.kind === 'either' || !mustMatch) {
        certain ??= this.#history.length;
        const test = step.kind === 'test' ? step.condition : this.#either(step.alternatives, mustMatch);
        tests.push(after(rest, test));
        rest = [];
        this.#keepRecentSites();
      }
      if (step.kind !== 'read' && step.id !== undefined) this.#note(step.id, undefined);
    }
    const result = whenMatched({
      condition: tests.length > 0 ? this.#logical('&&', tests) : undefined,
      rest,
    });
    if (certain !== undefined) for (const id of this.#history.splice(certain)) this.#done.delete(id);
    return result;
  }

  #either(alternatives: readonly (readonly Step[])[], mustMatch: boolean): tree.Expression {
    const before = this.#history.length;
    const operands = alternatives.map((steps, index) =>
      this.condition(steps, mustMatch && index === alternatives.length - 1),
    );
    for (const id of this.#history.splice(before)) this.#done.delete(id);
    return this.#logical('||', operands);
  }

  #read(step: Read): tree.Statement[] {
    const { id, variable, value } = step;
    const held = this.#done.get(id);
    if (held)
      return held === variable ? [] : [declare(variable, localGet(held, variable.span, variable.type))];
    this.#note(id, variable);
    const cache = this.#cacheFor(step);
    if (!cache) {
      const statements = [declare(variable, value)];
      this.#recentSites.push({ step, statements });
      return [block(statements, value.span)];
    }
    const { span } = value;
    const fill = { condition: not(localGet(cache.isFilled)), body: block(this.#fill(cache, value), span) };
    return [
      { kind: 'If', arms: [fill], otherwise: undefined, span },
      declare(variable, localGet(cache.value, span, variable.type)),
    ];
  }

  /** Where the result of `step` is kept, if its call may have been made already and can't be made again. */
  #cacheFor({ id, isRepeatable }: Read): Cache | undefined {
    const sites = this.#sites.get(id);
    if (!sites || isRepeatable()) return undefined;
    for (const { step, statements } of sites.splice(0)) {
      if (step.isRepeatable()) continue;
      const cache = this.#caches.get(id) ?? this.#newCache();
      this.#caches.set(id, cache);
      statements.push(...this.#fill(cache, localGet(step.variable)));
    }
    return this.#caches.get(id);
  }

  #newCache(): Cache {
    const { types } = this.#cx;
    const cache = {
      isFilled: temporary(types.bool, this.#span),
      value: temporary(types.nullableObject, this.#span),
    };
    this.declarations.push(declare(cache.isFilled, this.#boolean(false)), declare(cache.value, undefined));
    return cache;
  }

  #fill(cache: Cache, value: tree.Expression): tree.Statement[] {
    return [assign(cache.value, value), assign(cache.isFilled, this.#boolean(true))];
  }

  #keepRecentSites(): void {
    for (const site of this.#recentSites.splice(0)) {
      const sites = this.#sites.get(site.step.id) ?? [];
      sites.push(site);
      this.#sites.set(site.step.id, sites);
    }
  }

  #bind({ variable, value, isJoined }: Bind): tree.Statement {
    if (!isJoined && !this.#declaresAhead) return declare(variable, value);
    if (!this.#declared.has(variable)) this.declarations.push(declare(variable, undefined));
    this.#declared.add(variable);
    return assign(variable, value);
  }

  #note(id: string, result: tree.LocalVariable | undefined): void {
    this.#done.set(id, result);
    this.#history.push(id);
  }

  #boolean(value: boolean): tree.Constant {
    return constant(primitiveValue(value), this.#cx.types.bool, this.#span);
  }

  #logical(operator: '&&' | '||', operands: readonly tree.Expression[]): tree.Expression {
    if (operands.length === 1) return at(operands, 0);
    return { kind: 'Logical', operator, operands, type: this.#cx.types.bool, span: this.#span };
  }
}

export function assign(variable: tree.LocalVariable, value: tree.Expression): tree.Statement {
  variable.isReassigned = true;
  return evaluate({ kind: 'LocalSet', variable, value, type: value.type, span: value.span });
}

/** Groups the neighbours that have the same step at `position`. */
function runsOf(branches: readonly Branch[], position: number): Branch[][] {
  const runs: Branch[][] = [];
  let previous: string | undefined;
  for (const branch of branches) {
    const id = branch.steps[position]?.id;
    if (id !== undefined && id === previous) runs.at(-1)?.push(branch);
    else runs.push([branch]);
    previous = id;
  }
  return runs;
}

function commonLength(run: readonly Branch[], atLeast: number): number {
  const agreeAt = (position: number): boolean => {
    const id = at(run, 0).steps[position]?.id;
    return id !== undefined && run.every(({ steps }) => steps[position]?.id === id);
  };
  let length = atLeast;
  while (agreeAt(length)) length++;
  return length;
}
