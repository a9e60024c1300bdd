import type { Block } from '../../../ir/block.ts';
import type { Variable } from '../../../ir/builder/index.ts';
import type { Value } from '../../../ir/instruction.ts';
import { fault } from '../../../support/fault.ts';
import type { Label } from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { returnFromBody } from './asynchrony.ts';

/** Why a finalizer runs, and so where control goes after it. */
export type Exit = Label | 'return' | 'throw' | 'end';

/** A `try` with a `finally`, while its body is being lowered. */
export interface Finalizer {
  readonly block: Block;
  /** The exits that are taken, each with its code. */
  readonly codes: Map<Exit, number>;
  readonly code: Variable;
  /** What is being returned or thrown. */
  readonly pending: Variable;
}

interface Target {
  /** How many finalizers are around it. */
  readonly depth: number;
  readonly go: () => void;
}

/** Takes `break`, `continue` and `return` to their targets, through the finalizers on the way. */
export class Exits {
  readonly #b: Body;
  readonly #targets = new Map<Label, Target>();
  readonly #finalizers: Finalizer[] = [];

  constructor(b: Body) {
    this.#b = b;
  }

  /** `go` emits the jump, once no finalizer is in the way. */
  define(label: Label, go: () => void): void {
    this.#targets.set(label, { depth: this.#finalizers.length, go });
  }

  /** A new block that jumps to `label` lead to. */
  blockFor(label: Label): Block {
    const block = this.#b.newBlock();
    this.define(label, () => this.#b.jump(block));
    return block;
  }

  jump(label: Label): void {
    const target = this.#targets.get(label) ?? fault('a jump has no target');
    const finalizer = this.#finalizers.length > target.depth ? this.#finalizers.at(-1) : undefined;
    if (finalizer) this.leaveThrough(finalizer, label);
    else target.go();
  }

  return(value: Value): void {
    const finalizer = this.#finalizers.at(-1);
    if (finalizer) this.leaveThrough(finalizer, 'return', value);
    else returnFromBody(this.#b, value);
  }

  /** Lowers `body` so that every jump out of it goes to the block of the finalizer that results. */
  withFinalizer(body: () => void): Finalizer {
    const b = this.#b;
    const finalizer: Finalizer = {
      block: b.newBlock(),
      codes: new Map(),
      code: b.newVariable('exit', b.types.int),
      pending: b.newVariable('pending', b.types.dynamic),
    };
    this.#finalizers.push(finalizer);
    body();
    this.#finalizers.pop();
    return finalizer;
  }

  leaveThrough({ block, codes, code, pending }: Finalizer, exit: Exit, value?: Value): void {
    const b = this.#b;
    if (!b.isReachable) return;
    const number = codes.get(exit) ?? codes.size;
    codes.set(exit, number);
    b.write(code, b.constant(number));
    b.write(pending, value ?? b.constant(null));
    b.jump(block);
  }
}
