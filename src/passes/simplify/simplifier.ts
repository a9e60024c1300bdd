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
  #stack: Instruction[] = [];
  #waiting = new Set<Instruction>();

  constructor(cx: PassContext, rule: Rule) {
    this.cx = cx;
    this.types = cx.types;
    this.constants = cx.constants;
    this.#rule = rule;
  }

  /** Visits definitions before their uses, and settles what lies behind before it moves on. */
  sweep(fn: IrFunction): void {
    this.#stack = fn.instructions().reverse();
    this.#waiting = new Set(this.#stack);
    for (let next = this.#stack.pop(); next !== undefined; next = this.#stack.pop()) {
      this.#waiting.delete(next);
      if (next.block) this.#rule(next, this);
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
    const isMade = this.cx.rewrite(subject, reason, change);
    if (isMade) this.rewriteCount++;
    return isMade;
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
    if (this.#waiting.has(instruction)) return;
    this.#waiting.add(instruction);
    this.#stack.push(instruction);
  }
}
