import { type Block, blockOf } from '../../ir/block.ts';
import type { ConstantTable, Primitive } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { PassContext } from '../context.ts';
import type { Editor } from '../editor.ts';

/** Tells whether it rewrote the instruction. */
export type Rule<I extends Instruction = Instruction> = (instruction: I, s: Simplifier) => boolean;

/** The worklist. Rules rewrite through it, so that whatever a rewrite may affect is looked at again. */
export class Simplifier {
  readonly cx: PassContext;
  readonly types: TypeStore;
  readonly constants: ConstantTable;
  rewriteCount = 0;
  readonly #rule: Rule;
  readonly #function: IrFunction;
  readonly #stack: Instruction[] = [];
  readonly #waiting = new Set<Instruction>();
  /** By block id: whether the sweep has yet to get there. */
  #isAhead: boolean[] = [];
  #blocks: readonly Block[] | undefined;

  constructor(fn: IrFunction, cx: PassContext, rule: Rule) {
    this.cx = cx;
    this.types = cx.types;
    this.constants = cx.constants;
    this.#function = fn;
    this.#rule = rule;
  }

  /** In reverse postorder. */
  blocks(): readonly Block[] {
    this.#blocks ??= this.#function.blocks();
    return this.#blocks;
  }

  /** Visits definitions before their uses, and settles what lies behind before it moves on. */
  sweep(): void {
    this.#stack.length = 0;
    this.#waiting.clear();
    this.#isAhead = new Array<boolean>(this.#function.blockIdLimit).fill(true);
    for (const block of this.blocks()) {
      this.#isAhead[block.id] = false;
      for (let next = block.last; next; next = next.previous) this.#revisit(next);
      for (let next = this.#stack.pop(); next !== undefined; next = this.#stack.pop()) {
        this.#waiting.delete(next);
        if (next.block) this.#rule(next, this);
      }
    }
  }

  /** A rewrite of `subject`, which may put new instructions just before it. */
  rewrite(subject: Instruction, reason: string, change: (edit: Editor) => void): boolean {
    const block = blockOf(subject);
    const { previous, next } = subject;
    const users = [...subject.usedBy];
    const inputs = [...subject.inputs];
    if (!this.reshape(subject, reason, change)) return false;
    for (const input of inputs) {
      if (input.kind === 'instruction' && input.usedBy.length === 0) this.#revisit(input);
    }
    for (const user of users) this.#revisit(user);
    for (let made = next ? next.previous : block.last; made && made !== previous; made = made.previous) {
      this.#revisit(made);
    }
    return true;
  }

  /** A rewrite whose consequences can wait for the next sweep. */
  reshape(subject: Instruction, reason: string, change: (edit: Editor) => void): boolean {
    if (!this.cx.rewrite(subject, reason, change)) return false;
    this.rewriteCount++;
    this.#blocks = undefined;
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

  #revisit(instruction: Instruction): void {
    const { block } = instruction;
    if (!block || this.#isAhead[block.id] || this.#waiting.has(instruction)) return;
    this.#waiting.add(instruction);
    this.#stack.push(instruction);
  }
}
