import type { Loop, LoopForest } from '../../ir/analysis/loops.ts';
import { State } from '../../ir/effects.ts';
import type { Instruction } from '../../ir/instruction.ts';
import type { Global } from '../../ir/module.ts';
import { FieldSet, GlobalSet } from '../../ir/ops/index.ts';
import type { Field } from '../../ir/types/declarations.ts';

/** What the instructions of a loop may change, those of its inner loops included. */
export class LoopChanges {
  /** The `State` bits of all changes. */
  all: number = State.none;
  /** The bits of the changes that name no field or global. */
  #unnamed: number = State.none;
  readonly #named = new Set<Field | Global>();

  /** Whether the loop may change state of these kinds or, if one is named, that field or global. */
  affects(state: number, variable: Field | Global | undefined): boolean {
    if (!variable) return (this.all & state) !== State.none;
    return (this.#unnamed & state) !== State.none || this.#named.has(variable);
  }

  add(instruction: Instruction): void {
    const { changes } = instruction.effects;
    if (changes === State.none) return;
    this.all |= changes;
    if (instruction.is(FieldSet)) this.#named.add(instruction.data.field);
    else if (instruction.is(GlobalSet)) this.#named.add(instruction.data.global);
    else this.#unnamed |= changes;
  }

  include(inner: LoopChanges): void {
    this.all |= inner.all;
    this.#unnamed |= inner.#unnamed;
    for (const variable of inner.#named) this.#named.add(variable);
  }
}

/** The changes of each loop, by its header. */
export function changesOfLoops(forest: LoopForest): ReadonlyMap<Loop['header'], LoopChanges> {
  const byHeader = new Map(forest.loops.map(({ header }) => [header, new LoopChanges()]));
  for (const loop of forest.loops) {
    const changes = byHeader.get(loop.header) ?? new LoopChanges();
    for (const block of loop.blocks) {
      if (forest.loopOf(block) !== loop) continue;
      for (let next = block.first; next; next = next.next) changes.add(next);
    }
    if (loop.parent) byHeader.get(loop.parent.header)?.include(changes);
  }
  return byHeader;
}
