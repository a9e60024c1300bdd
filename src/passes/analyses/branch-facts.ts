/**
 * What the branches and checks on every path to a place have shown about a value.
 *
 *   b0: %c = Is %x, int
 *       Branch %c, b1, b2        // in b1 and all that it dominates: %x is int, and %c is identical to true
 */

import type { DominatorTree } from '../../ir/analysis/dominators.ts';
import { Block, blockOf } from '../../ir/block.ts';
import type { ConstantTable } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import { languageIntrinsics } from '../../ir/intrinsics/language.ts';
import { numberIntrinsics } from '../../ir/intrinsics/numbers.ts';
import { As, Branch, Guard, Is, NullCheck } from '../../ir/ops/index.ts';
import { applies, isGuarded, unrefined } from '../../ir/values.ts';
import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { countLeading } from '../../support/search.ts';
import type { FunctionAnalysis } from '../framework/analysis.ts';
import { defineAnalysis } from '../framework/analysis.ts';

/** `subject relation operand` is known to be `holds`. A comparison also fails when either side is NaN. */
export interface Fact {
  readonly relation: 'is' | 'identical' | '<' | '<=' | '>' | '>=';
  /** Unrefined. For `is`, a run-time type. */
  readonly operand: Value;
  readonly holds: boolean;
}

/** `left relation right`. */
export interface Comparison {
  readonly left: Value;
  readonly relation: '<' | '<=' | '>' | '>=';
  readonly right: Value;
}

const RELATIONS = new Map<unknown, Comparison['relation']>([
  [numberIntrinsics.less, '<'],
  [numberIntrinsics.lessOrEqual, '<='],
  [numberIntrinsics.greater, '>'],
  [numberIntrinsics.greaterOrEqual, '>='],
]);
const MIRRORED = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** What a value compares, if it is the result of comparing two numbers. */
export function comparisonIn(value: Value): Comparison | undefined {
  if (value.kind !== 'instruction') return undefined;
  const relation = RELATIONS.get(value.data.intrinsic);
  return relation && { left: value.input(0), relation, right: value.input(1) };
}

/** Only the nearest facts are given, or a ladder of tests would take quadratic time. */
const DEFAULT_LIMIT = 24;

interface Link extends Fact {
  /** The nearest fact about the same subject that dominates this one. */
  readonly earlier: Link | undefined;
}

/** The nearest fact about one subject, from some step on in a walk of the dominator tree. */
interface Change {
  readonly step: number;
  readonly nearest: Link | undefined;
}

type Learn = (subject: Value, relation: Fact['relation'], operand: Value, holds: boolean) => void;

/** Its facts stay true under any rewrite that keeps the program's meaning, for the same runs reach each block. */
export class BranchFacts {
  readonly #constants: ConstantTable;
  readonly #histories = new Map<Value, Change[]>();
  /** By block id. The step advances at each block, and after each check. */
  readonly #firstSteps: number[] = [];
  readonly #lastSteps: number[] = [];
  readonly #stepsBefore = new Map<Instruction, number>();

  /** A function of one block needs no `dominators`. @internal */
  constructor(fn: IrFunction, dominators: DominatorTree | undefined) {
    this.#constants = fn.module.constants;
    const open: { readonly block: Block; readonly history: Change[] }[] = [];
    let step = 0;
    let block = fn.entry;
    const learn: Learn = (value, relation, operand, holds) => {
      const subject = unrefined(value);
      if (subject.kind === 'constant') return;
      const history = memoized(this.#histories, subject, () => []);
      const earlier = history.at(-1)?.nearest;
      history.push({ step, nearest: { relation, operand: unrefined(operand), holds, earlier } });
      open.push({ block, history });
    };
    for (block of dominators?.preorder ?? [block]) {
      this.#firstSteps[block.id] = ++step;
      for (let last = open.at(-1); last && !dominators?.dominates(last.block, block); last = open.at(-1)) {
        last.history.push({ step, nearest: last.history.at(-1)?.nearest?.earlier });
        open.pop();
      }
      if (block.predecessors.length === 1) this.#learnOnEdge(at(block.predecessors, 0), block, learn);
      for (let next = block.first; next; next = next.next) {
        if ((next.op !== As && next.op !== NullCheck) || isGuarded(next)) continue;
        this.#stepsBefore.set(next, step++);
        this.#learnFromCheck(next, learn);
      }
      this.#lastSteps[block.id] = step;
    }
  }

  /** What is known of a value at the start of a block, or just before an instruction. The nearest fact comes first. */
  about(value: Value, place: Block | Instruction, limit = DEFAULT_LIMIT): Fact[] {
    const history = this.#histories.get(unrefined(value));
    if (!history) return [];
    return factsAt(
      history,
      place instanceof Block ? this.#firstSteps[place.id] : this.#stepBefore(place),
      limit,
    );
  }

  /** What is known of a value when control takes an edge. */
  onEdge(value: Value, from: Block, to: Block, limit = DEFAULT_LIMIT): Fact[] {
    const subject = unrefined(value);
    const facts: Fact[] = [];
    const learn: Learn = (other, relation, operand, holds) => {
      if (unrefined(other) === subject) facts.push({ relation, operand: unrefined(operand), holds });
    };
    this.#learnOnEdge(from, to, learn);
    let block = from;
    // A block that was put on an edge since knows what that edge does.
    while (
      this.#lastSteps[block.id] === undefined &&
      block.predecessors.length === 1 &&
      facts.length < limit
    ) {
      const above = at(block.predecessors, 0);
      this.#learnOnEdge(above, block, learn);
      block = above;
    }
    return facts.concat(factsAt(this.#histories.get(subject) ?? [], this.#lastSteps[block.id], limit));
  }

  /** Whether a condition holds, going by the facts about it. */
  outcomeIn(facts: readonly Fact[]): boolean | undefined {
    return facts.find(({ relation, operand }) => relation === 'identical' && operand === this.#constants.true)
      ?.holds;
  }

  #stepBefore(instruction: Instruction): number | undefined {
    const { id } = blockOf(instruction);
    if (this.#firstSteps[id] === this.#lastSteps[id]) return this.#firstSteps[id];
    for (let next: Instruction | undefined = instruction; next; next = next.previous) {
      const step = this.#stepsBefore.get(next);
      if (step !== undefined) return next === instruction ? step : step + 1;
    }
    return this.#firstSteps[id];
  }

  #learnOnEdge(from: Block, to: Block, learn: Learn): void {
    const end = from.terminator;
    const holds = from.successors[0] === to;
    if (end.op === Guard && holds && end.previous) this.#learnFromCheck(end.previous, learn);
    if (end.op !== Branch) return;
    const condition = end.input(0);
    learn(condition, 'identical', this.#constants.true, holds);
    const comparison = comparisonIn(condition);
    if (comparison) {
      learn(comparison.left, comparison.relation, comparison.right, holds);
      learn(comparison.right, MIRRORED[comparison.relation], comparison.left, holds);
    } else if (condition.is(Is)) learn(condition.input(0), 'is', condition.input(1), holds);
    else if (applies(condition, languageIntrinsics.identical)) {
      learn(condition.input(0), 'identical', condition.input(1), holds);
      learn(condition.input(1), 'identical', condition.input(0), holds);
    }
  }

  #learnFromCheck(check: Instruction, learn: Learn): void {
    if (check.op === As) learn(check.input(0), 'is', check.input(1), true);
    else if (check.op === NullCheck) learn(check.input(0), 'identical', this.#constants.null, false);
  }
}

function factsAt(history: readonly Change[], step: number | undefined, limit: number): Fact[] {
  const facts: Fact[] = [];
  if (step === undefined) return facts;
  let link = history[countLeading(history, (change) => change.step <= step) - 1]?.nearest;
  for (; link && facts.length < limit; link = link.earlier) facts.push(link);
  return facts;
}

export const branchFacts: FunctionAnalysis<BranchFacts> = defineAnalysis({
  name: 'branch-facts',
  run: (fn, cx) => new BranchFacts(fn, fn.entry.successors.length > 0 ? cx.dominators(fn) : undefined),
});
