import { checkPlaced, refuse } from '../../../ir/argument-checks.ts';
import { type Block, blockOf } from '../../../ir/block.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import type { SsaUpdater, Variable } from '../../../ir/ssa-updater.ts';
import { isGuarded } from '../../../ir/values.ts';

/** A variable that a pass has made of some storage, seen as SSA values. */
export interface SsaVariable {
  /** What it holds just before an instruction. The phis that this needs are placed when the rewrite ends. */
  valueAt(position: Instruction): Value;
}

/** The point just after an instruction, or the start of a block. */
type Point = Instruction | Block;

/**
 * Ties each write to a point in the code, which outlives the instruction that marked it. The updater learns of them
 * only when the rewrite ends, so blocks may be split until then. @internal
 */
export class PromotedStorage implements SsaVariable {
  readonly #variable: Variable;
  readonly #updater: SsaUpdater;
  readonly #writes = new Map<Point, Value>();
  /** Earlier answers, at which a later search can stop. */
  readonly #reads = new Map<Point, Value>();
  readonly #onlyValue: Value | undefined;
  #needsPhis = false;
  #isFinished = false;

  constructor(variable: Variable, writes: ReadonlyMap<Instruction, Value>, updater: SsaUpdater) {
    this.#variable = variable;
    this.#updater = updater;
    const [first, second] = writes.values();
    this.#onlyValue = second ? undefined : first;
    // An instruction that throws has written nothing.
    for (const [write, value] of writes)
      this.#writes.set(isGuarded(write) ? blockOf(write).successor(0) : write, value);
  }

  valueAt(position: Instruction): Value {
    const block = checkPlaced('valueAt', 'the position', position);
    if (this.#isFinished)
      refuse('valueAt', 'the variable has ended, with its rewrite or at an edit.mergeBlocks');
    if (this.#onlyValue) return this.#updater.resolve(this.#onlyValue);
    let value = this.#valueAfter(position.previous, block);
    if (!value) {
      value = this.#updater.readAtStart(this.#variable, block);
      this.#needsPhis = true;
    }
    this.#reads.set(position.previous ?? block, value);
    return this.#updater.resolve(value);
  }

  /** Comes before an instruction leaves its place. */
  noteRemoval(instruction: Instruction): void {
    for (const values of [this.#writes, this.#reads]) {
      const value = values.get(instruction);
      if (!value) continue;
      values.delete(instruction);
      values.set(instruction.previous ?? blockOf(instruction), value);
    }
  }

  /** Tells the updater what the variable holds at the end of each block that writes it. */
  finish(): void {
    this.#isFinished = true;
    if (!this.#needsPhis) return;
    const blocks = new Set([...this.#writes.keys()].map((point) => ('op' in point ? point.block : point)));
    for (const block of blocks) {
      const value = block && this.#valueAfter(block.last, block);
      if (value) this.#updater.write(this.#variable, block, value);
    }
  }

  /** As far as the block itself tells. */
  #valueAfter(last: Instruction | undefined, block: Block): Value | undefined {
    for (let next = last; next; next = next.previous) {
      const value = this.#writes.get(next) ?? this.#reads.get(next);
      if (value) return value;
    }
    return this.#writes.get(block);
  }
}
