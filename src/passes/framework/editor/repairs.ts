/** What the editor puts right when a rewrite ends: it deletes unreachable blocks, and restores SSA form. */

import { refuse } from '../../../ir/argument-checks.ts';
import type { Block } from '../../../ir/block.ts';
import { blockOf } from '../../../ir/block.ts';
import type { Cloner } from '../../../ir/clone.ts';
import type { Instruction, Parameter, Value } from '../../../ir/instruction.ts';
import { SsaUpdater, Variable } from '../../../ir/ssa-updater.ts';
import { usesOutsideBlock } from '../../../ir/values.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AnalysisCache } from '../analysis.ts';
import { DeadBlockRemover } from './dead-blocks.ts';
import { PromotedStorage, type SsaVariable } from './ssa-variable.ts';

/** The instructions that define one value since code was copied. Each use gets the one that reaches it. */
interface Definitions {
  readonly variable: Variable;
  readonly instructions: Set<Instruction>;
  /** The blocks that define it by something else than one of those instructions. */
  readonly values: Map<Block, Value>;
}

export class Repairs {
  readonly #cache: AnalysisCache;
  readonly #deadBlocks = new DeadBlockRemover();
  /** The blocks that have lost a predecessor. */
  readonly #suspects = new Set<Block>();
  /** The blocks that were made without one. */
  readonly #detached = new Set<Block>();
  readonly #originals = new Map<Block, Block>();
  readonly #definitions = new Map<Instruction, Definitions>();
  /** The definitions that the updater has been asked about. */
  readonly #asked = new Set<Definitions>();
  readonly #variables: PromotedStorage[] = [];
  #updater: SsaUpdater | undefined;

  constructor(cache: AnalysisCache) {
    this.#cache = cache;
  }

  /** Its phis are placed when the rewrite ends. */
  get updater(): SsaUpdater {
    this.#updater ??= new SsaUpdater(
      ({ name }) =>
        refuse(
          'SSA form cannot be restored',
          `${name ? `'${name}'` : 'a value'} is not defined on every path to its use`,
        ),
      (fn) => this.#cache.context.dominators(fn),
    );
    return this.#updater;
  }

  /** Whether some repair waits, and holds on to blocks as they are now. */
  get isPending(): boolean {
    return (
      this.#updater !== undefined || this.#definitions.size + this.#suspects.size + this.#detached.size > 0
    );
  }

  newVariable(variable: Variable, writes: ReadonlyMap<Instruction, Value>): SsaVariable {
    const storage = new PromotedStorage(variable, writes, this.updater);
    this.#variables.push(storage);
    return storage;
  }

  /** Comes before an instruction leaves its place. */
  noteRemoval(instruction: Instruction): void {
    for (const variable of this.#variables) variable.noteRemoval(instruction);
  }

  noteSuspect(block: Block): void {
    this.#suspects.add(block);
  }

  noteDetached(block: Block): void {
    this.#detached.add(block);
  }

  noteSplit(original: Block, part: Block): void {
    this.#deadBlocks.noteSplit(original, part);
  }

  noteCopies({ blocks, instructions }: Cloner): void {
    for (const [original, copy] of blocks) {
      this.#originals.set(copy, this.originalOf(original));
      this.#detached.add(copy);
      this.noteSplit(original, copy);
    }
    for (const [original, copy] of instructions) {
      if (!original.op.hasResult) continue;
      const definitions = this.#definitionsOf(original);
      definitions.instructions.add(copy);
      this.#definitions.set(copy, definitions);
    }
  }

  /** The block that this one was copied from in this rewrite, or else itself. */
  originalOf(block: Block): Block {
    return this.#originals.get(block) ?? block;
  }

  /** On the paths through `block`, `value` stands for `instruction`. */
  noteDefinition(instruction: Instruction, block: Block, value: Value): void {
    this.#definitionsOf(instruction).values.set(block, value);
  }

  /** Comes before the users of `old` get another value, which is right only for those that `old` itself reaches. */
  noteReplacement(old: Instruction | Parameter, value: Value): void {
    const definitions = old.kind === 'instruction' && this.#definitions.get(old);
    if (definitions) {
      this.#rewriteUses(old, definitions);
      definitions.instructions.delete(old);
      definitions.values.set(blockOf(old), value);
      this.#definitions.delete(old);
    }
    if (definitions || this.isPending) this.updater.noteReplacement(old, value);
  }

  /** Deletes those of the blocks that nothing reaches, now or, while the graph is half built, when the rewrite ends. */
  removeIfCutOff(suspects: readonly Block[]): readonly Block[] {
    if (!this.isPending) return this.#deadBlocks.removeIfCutOff(suspects);
    for (const block of suspects) this.#suspects.add(block);
    return suspects;
  }

  finish(): void {
    if (!this.isPending) return;
    this.#removeDeadBlocks();
    for (const definitions of new Set(this.#definitions.values())) {
      // One whose block was just deleted may have left users too.
      for (const instruction of definitions.instructions) this.#rewriteUses(instruction, definitions);
    }
    this.#placePhis();
    this.#originals.clear();
    this.#definitions.clear();
    this.#asked.clear();
    this.#updater = undefined;
  }

  #removeDeadBlocks(): void {
    const suspects = [...this.#suspects, ...this.#neverAttached()];
    this.#suspects.clear();
    this.#detached.clear();
    this.#deadBlocks.removeIfCutOff(suspects);
    for (const block of suspects) if (!block.first) this.#cache.edgesChanged(block.function);
  }

  /** A new block that an older one leads to lives or dies with that. */
  #neverAttached(): Block[] {
    const detached = [...this.#detached];
    const oldest = detached.reduce((least, { id }) => Math.min(least, id), Infinity);
    const attached = new Set(
      detached.filter(({ predecessors }) => predecessors.some(({ id }) => id < oldest)),
    );
    for (const { successors } of attached)
      for (const next of successors) if (this.#detached.has(next)) attached.add(next);
    return detached.filter((block) => !attached.has(block));
  }

  #placePhis(): void {
    for (const variable of this.#variables.splice(0)) variable.finish();
    for (const { variable, instructions, values } of this.#asked) {
      for (const [block, value] of values) this.updater.write(variable, block, value);
      for (const each of instructions) if (each.block) this.updater.write(variable, each.block, each);
    }
    for (const fn of this.#updater?.finish() ?? []) this.#cache.bodyChanged(fn);
  }

  #definitionsOf(instruction: Instruction): Definitions {
    return memoized(this.#definitions, instruction, () => ({
      variable: new Variable(instruction.name, instruction.type),
      instructions: new Set([instruction]),
      values: new Map(),
    }));
  }

  #rewriteUses(definition: Instruction, definitions: Definitions): void {
    for (const { user, index, block } of usesOutsideBlock(definition)) {
      const isReached = (each: Instruction): boolean =>
        each.block === block && (user.op.isPhi || comesBefore(each, user));
      const local =
        [...definitions.instructions].find(isReached) ??
        (user.op.isPhi ? definitions.values.get(block) : undefined);
      user.setInput(
        index,
        local ? this.updater.resolve(local) : this.updater.readAtStart(definitions.variable, block),
      );
      this.#asked.add(definitions);
    }
  }
}

function comesBefore(first: Instruction, second: Instruction): boolean {
  let next = first.next;
  while (next && next !== second) next = next.next;
  return next !== undefined;
}
