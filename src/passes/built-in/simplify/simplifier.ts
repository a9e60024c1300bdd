import type {
  Block,
  ConstantTable,
  Editor,
  Instruction,
  IrFunction,
  Module,
  Op,
  PassContext,
  Primitive,
  TypeStore,
  Value,
} from 'reifold/passes';
import { Allocate, As, blockOf, NewList, NullCheck, Phi, Refine, TypeInfoExpression } from 'reifold/passes';

const FARTHEST_USER = 3;
const LOOKED_THROUGH: ReadonlySet<Op> = new Set([
  Refine,
  As,
  NullCheck,
  Phi,
  Allocate,
  NewList,
  TypeInfoExpression,
]);

/** Tells whether it rewrote the instruction. */
export type Rule<I extends Instruction = Instruction> = (instruction: I, s: Simplifier) => boolean;

/** The worklist. Rules rewrite through it, so that whatever a rewrite may affect is looked at again. */
export class Simplifier {
  readonly cx: PassContext;
  readonly module: Module;
  readonly types: TypeStore;
  readonly constants: ConstantTable;
  rewriteCount = 0;
  /** Set by a rewrite whose consequences are too far-flung to list. */
  needsWholeSweep = true;
  readonly #rule: Rule;
  readonly #function: IrFunction;
  readonly #stack: Instruction[] = [];
  readonly #waiting = new Set<Instruction>();
  /** By block id: whether the sweep has yet to get there. */
  #isAhead: boolean[] = [];

  constructor(fn: IrFunction, cx: PassContext, rule: Rule) {
    this.cx = cx;
    this.module = cx.module;
    this.types = cx.types;
    this.constants = cx.constants;
    this.#function = fn;
    this.#rule = rule;
  }

  /**
   * Visits definitions before their uses, and settles what lies behind before it leaves a block. After
   * the first time, it looks only at phis, at the ends of blocks, and at what rewrites have touched.
   */
  sweep(): void {
    const isWhole = this.needsWholeSweep;
    this.needsWholeSweep = false;
    this.#stack.length = 0;
    this.#isAhead = new Array<boolean>(this.#function.blockIdLimit).fill(true);
    const waiting = this.#waiting;
    // One array holds a snapshot of each block in turn.
    const snapshot: Instruction[] = [];
    for (const block of this.#function.blocks()) {
      this.#isAhead[block.id] = false;
      let count = 0;
      for (let next = block.first; next; next = next.next) snapshot[count++] = next;
      for (let index = 0, next = snapshot[0]; next && index < count; next = snapshot[++index]) {
        const isTouched = waiting.size > 0 && waiting.delete(next);
        if (next.block && (isWhole || isTouched || next.op.isPhi || next.op.isTerminator))
          this.#rule(next, this);
      }
      for (let next = this.#stack.pop(); next !== undefined; next = this.#stack.pop()) {
        if (waiting.delete(next) && next.block) this.#rule(next, this);
      }
    }
    waiting.clear();
  }

  /** A rewrite of `subject`, which may put new instructions just before it. */
  rewrite(subject: Instruction, reason: string, change: (edit: Editor) => void): boolean {
    const block = blockOf(subject);
    const { previous, next } = subject;
    const users = subject.usedBy.slice();
    const inputs = subject.inputs.slice();
    if (!this.reshape(subject, reason, change)) return false;
    for (const input of inputs) {
      if (input.kind === 'instruction' && input.usedBy.length === 0) this.#revisit(input);
    }
    for (const user of users) this.#revisitUser(user, FARTHEST_USER);
    for (let made = next ? next.previous : block.last; made && made !== previous; made = made.previous) {
      this.#revisit(made);
    }
    return true;
  }

  /** A rewrite whose consequences can wait for the next sweep. */
  reshape(subject: Instruction, reason: string, change: (edit: Editor) => void): boolean {
    if (!this.cx.rewrite(subject, reason, change)) return false;
    this.rewriteCount++;
    return true;
  }

  /** A rewrite that removes edges. `change` returns the blocks that have lost a predecessor. */
  cut(subject: Instruction, reason: string, change: (edit: Editor) => readonly Block[]): boolean {
    return this.rewrite(subject, reason, (edit) => {
      for (const block of change(edit)) for (const phi of block.phis()) this.#revisit(phi);
    });
  }

  replace(instruction: Instruction, value: Value, reason: string): boolean {
    return this.rewrite(instruction, reason, (edit) => edit.replace(instruction, value));
  }

  fold(instruction: Instruction, value: Primitive, reason: string): boolean {
    return this.replace(instruction, this.constants.primitive(value), reason);
  }

  /** Rules look through checks, refinements and new objects, so a change reaches the users of those too. */
  #revisitUser(user: Instruction, reach: number): void {
    if (this.#waiting.has(user)) return;
    this.#revisit(user);
    if (reach > 1 && LOOKED_THROUGH.has(user.op))
      for (const next of user.usedBy) this.#revisitUser(next, reach - 1);
  }

  #revisit(instruction: Instruction): void {
    const { block } = instruction;
    if (!block || this.#waiting.has(instruction)) return;
    this.#waiting.add(instruction);
    if (!this.#isAhead[block.id]) this.#stack.push(instruction);
  }
}
