/**
 * Decides conditions and checks from the branches and checks that every path to them has passed.
 *
 *   c = Is x int
 *   Branch c yes no
 *   yes: y = As x num        // becomes a Refine, which keeps its users in this block
 */
import type { DominatorTree } from '../../../ir/analysis/dominators.ts';
import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { As, Branch, Guard, Intrinsic, Is, NullCheck } from '../../../ir/ops/index.ts';
import { isGuarded, unrefined } from '../../../ir/values.ts';
import { applies } from '../../shared/matching.ts';
import { decideIdentical } from './identical.ts';
import type { Simplifier } from './simplifier.ts';
import { decideIs, type PassedTest } from './type-tests.ts';

/** Only the nearest facts about a value are used, or a ladder of tests would take quadratic time. */
const MOST_FACTS = 12;

/** The outcome, from `block` on, of testing a value for a type or comparing it with another value. */
interface Fact {
  readonly test: 'is' | 'identical';
  readonly operand: Value;
  readonly holds: boolean;
  readonly block: Block;
}

const NO_FACTS: readonly Fact[] = [];

export function useDominatingFacts(fn: IrFunction, s: Simplifier): void {
  const facts = new Facts(fn, s);
  for (const block of fn.entry.successors.length > 0 ? s.cx.dominators(fn).preorder : [fn.entry]) {
    facts.enter(block);
    for (let next = block.firstAfterPhis; next; ) {
      const instruction = next;
      next = instruction.next;
      const { op } = instruction;
      const isCheck = op === As || op === NullCheck;
      if ((isCheck || op === Is || op === Intrinsic) && decideTest(instruction, facts, s)) continue;
      useKnownConditions(instruction, facts, s);
      if (isCheck && !isGuarded(instruction)) facts.learnFromCheck(instruction);
    }
    for (const successor of block.successors) {
      if (successor.first?.op.isPhi) passKnownConditions(block, successor, facts, s);
    }
  }
}

function decideTest(test: Instruction, facts: Facts, s: Simplifier): boolean {
  if (test.op === Intrinsic) {
    if (test.data.intrinsic !== languageIntrinsics.identical) return false;
    const holds =
      facts.identical(test.input(0), test.input(1)) ?? facts.identical(test.input(1), test.input(0));
    return holds !== undefined && s.fold(test, holds, 'an earlier test decides it');
  }
  const value = test.input(0);
  const holds = facts.is(value, test.inputs[1] ?? s.constants.type(s.types.object));
  if (test.op === Is) return holds !== undefined && s.fold(test, holds, 'an earlier test decides it');
  return holds === true && s.replace(test, value, 'an earlier test proves it');
}

function useKnownConditions(instruction: Instruction, facts: Facts, s: Simplifier): void {
  const { inputs } = instruction;
  const { bool } = s.types;
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index];
    if (input?.type === bool) setCondition(instruction, index, facts.condition(input), s);
  }
}

function passKnownConditions(block: Block, successor: Block, facts: Facts, s: Simplifier): void {
  const tested = block.last?.op === Branch ? block.terminator.input(0) : undefined;
  for (let phi = successor.first; phi?.op.isPhi; phi = phi.next) {
    if (phi.type !== s.types.bool) continue;
    const index = successor.predecessors.indexOf(block);
    const input = phi.input(index);
    const isTested = input === tested && input.kind !== 'constant';
    setCondition(phi, index, isTested ? successor === block.successor(0) : facts.condition(input), s);
  }
}

function setCondition(user: Instruction, index: number, holds: boolean | undefined, s: Simplifier): void {
  if (holds === undefined) return;
  s.rewrite(user, `an earlier branch found the condition ${holds}`, (edit) =>
    edit.setInput(user, index, s.constants.primitive(holds)),
  );
}

/** Most conditions serve one branch alone, and what is learnt of them helps nothing else. */
function isOnlyTested(value: Value): boolean {
  if (value.kind === 'constant') return true;
  return value.usedBy.length === 1 && value.usedBy[0]?.op === Branch && unrefined(value) === value;
}

/** What is known at one point of a walk over the dominator tree. */
class Facts {
  /** Absent in a function of one block. */
  readonly #dominators: DominatorTree | undefined;
  readonly #s: Simplifier;
  readonly #bySubject = new Map<Value, Fact[]>();
  #block: Block;

  constructor(fn: IrFunction, s: Simplifier) {
    this.#dominators = fn.entry.successors.length > 0 ? s.cx.dominators(fn) : undefined;
    this.#s = s;
    this.#block = fn.entry;
  }

  enter(block: Block): void {
    this.#block = block;
    const from = block.predecessors[0];
    if (!from || block.predecessors.length > 1) return;
    const end = from.terminator;
    const isFirstEdge = from.successor(0) === block;
    if (end.is(Branch)) this.#learnFromCondition(end.input(0), isFirstEdge);
    else if (end.is(Guard) && isFirstEdge && end.previous) this.learnFromCheck(end.previous);
  }

  learnFromCheck(check: Instruction): void {
    if (check.is(As)) this.#add(check.input(0), 'is', check.input(1), true);
    else if (check.is(NullCheck)) this.#add(check.input(0), 'identical', this.#s.constants.null, false);
  }

  condition(value: Value): boolean | undefined {
    const { types, constants } = this.#s;
    if (value.type !== types.bool || isOnlyTested(value)) return undefined;
    return this.#about(value).findLast(({ operand }) => operand === constants.true)?.holds;
  }

  is(value: Value, type: Value): boolean | undefined {
    const { cx, types, constants } = this.#s;
    const passed = this.#about(value).flatMap(({ test, operand, holds }): PassedTest[] => {
      if (test === 'is') return [{ type: operand, holds }];
      if (operand !== constants.null) return [];
      return [{ type: constants.type(holds ? types.null : types.object), holds: true }];
    });
    return passed.length > 0 ? decideIs(cx, value, type, passed) : undefined;
  }

  identical(value: Value, other: Value): boolean | undefined {
    const { cx, types, constants } = this.#s;
    const wanted = unrefined(other);
    for (const { test, operand, holds } of this.#about(value)) {
      if (test !== 'identical') continue;
      if (operand === wanted) return holds;
      if (holds && operand.kind === 'constant' && wanted.kind === 'constant') {
        return decideIdentical(cx, operand, wanted);
      }
    }
    return wanted === constants.null ? this.is(value, constants.type(types.null)) : undefined;
  }

  #learnFromCondition(condition: Value, holds: boolean): void {
    this.#add(condition, 'identical', this.#s.constants.true, holds);
    if (condition.is(Is)) this.#add(condition.input(0), 'is', condition.input(1), holds);
    else if (applies(condition, languageIntrinsics.identical)) {
      this.#add(condition.input(0), 'identical', condition.input(1), holds);
      this.#add(condition.input(1), 'identical', condition.input(0), holds);
    }
  }

  #add(value: Value, test: Fact['test'], operand: Value, holds: boolean): void {
    if (isOnlyTested(value)) return;
    const subject = unrefined(value);
    if (subject.kind === 'constant') return;
    const facts = this.#current(subject) ?? [];
    facts.push({ test, operand: unrefined(operand), holds, block: this.#block });
    this.#bySubject.set(subject, facts);
  }

  #about(value: Value): readonly Fact[] {
    return this.#current(unrefined(value))?.slice(-MOST_FACTS) ?? NO_FACTS;
  }

  /** The walk never returns to a subtree, so a fact that does not dominate now never will again. */
  #current(subject: Value): Fact[] | undefined {
    const facts = this.#bySubject.get(subject);
    for (let last = facts?.at(-1); last; last = facts?.at(-1)) {
      if (!this.#dominators || this.#dominators.dominates(last.block, this.#block)) break;
      facts?.pop();
    }
    return facts;
  }
}
