/**
 * Global value numbering: an instruction that repeats one that dominates it takes that one's result.
 *
 *   a = TypeInfoReadVariable Foo.T this
 *   b = TypeInfoReadVariable Foo.T this      // uses of b become uses of a
 *
 * Two instructions are equal when their `typeCode` and inputs are, `dataEquals` holds, and no path
 * between them changes the state that they depend on. An input counts as the same after a check or a
 * `Refine`. Checks merge too, for the second cannot fail where the first has passed. Allocations never do.
 * State is told apart by kind alone; `load-elimination` knows fields and stores.
 */

import type { Block, DominatorTree, Instruction, Value } from 'reifold/passes';
import { aliasing, canReplace, definePass, isGuarded, State, unrefined } from 'reifold/passes';

const STATE_BITS = Object.values(State).filter((bits) => bits !== State.none && bits !== State.all);

/** Instructions that differ only in their data share a bucket, of which this many are compared. */
const MOST_COMPARED = 64;

/** For each of `STATE_BITS`, the time of its last change. */
type Versions = readonly number[];

export default definePass({
  name: 'gvn',
  summary: 'merges instructions that compute the same value',
  bestAfter: { inline: 'inlining brings repeated work into one function' },
  isIdempotent: true,
  run(fn, cx) {
    const dominators = cx.dominators(fn);
    const memory = cx.get(aliasing, fn);
    const table = new ValueTable(dominators);
    const history = new History();
    const waitingFor = new Map<Block, Available>();

    for (const block of dominators.preorder) {
      history.enter(block, memory.changesIn(block).all);
      const guarded = waitingFor.get(block);
      if (guarded) table.add(guarded);
      for (const instruction of block.instructions()) {
        const { changes, dependsOn, allocates } = instruction.effects;
        history.change(changes);
        if (changes !== State.none || allocates || !instruction.op.hasResult) continue;
        if (!instruction.dataEquals(instruction)) continue;

        const version = history.versionOf(dependsOn);
        const earlier = table.find({ instruction, version, block });
        if (earlier && canReplace(cx.types, instruction, earlier)) {
          cx.replace(instruction, earlier, 'an earlier instruction gives the same value');
        } else if (!isGuarded(instruction)) table.add({ instruction, version, block });
        else waitingFor.set(block.successor(0), { instruction, version, block: block.successor(0) });
      }
      history.leave(block);
    }
  },
});

/** Numbers the states of the program, so that equal versions mean that nothing has changed between. */
class History {
  readonly #atEnd = new Map<Block, Versions>();
  #current: Versions = STATE_BITS.map(() => 0);
  #clock = 0;

  /** All predecessors have been left, but for those on back edges, which `changedInLoop` speaks for. */
  enter(block: Block, changedInLoop: number): void {
    const incoming = block.predecessors.map((from) => this.#atEnd.get(from)).filter((v) => v !== undefined);
    const first = incoming[0] ?? this.#current;
    let changed = changedInLoop;
    for (const other of incoming) {
      if (other === first) continue;
      for (const [index, bit] of STATE_BITS.entries()) if (other[index] !== first[index]) changed |= bit;
    }
    this.#current = first;
    this.change(changed);
  }

  leave(block: Block): void {
    this.#atEnd.set(block, this.#current);
  }

  change(bits: number): void {
    if (bits === State.none) return;
    const now = ++this.#clock;
    this.#current = STATE_BITS.map((bit, index) => (bits & bit ? now : (this.#current[index] ?? 0)));
  }

  /** Along a path, versions only grow, so the latest stands for them all. */
  versionOf(bits: number): number {
    if (bits === State.none) return 0;
    return Math.max(...STATE_BITS.map((bit, index) => (bits & bit ? (this.#current[index] ?? 0) : 0)));
  }
}

/** A result, with the state that it was computed in and the block from which on it exists. */
interface Available {
  readonly instruction: Instruction;
  readonly version: number;
  readonly block: Block;
}

class ValueTable {
  readonly #dominators: DominatorTree;
  readonly #buckets = new Map<number, Available[]>();
  readonly #numbers = new Map<Value, number>();

  constructor(dominators: DominatorTree) {
    this.#dominators = dominators;
  }

  find(wanted: Available): Instruction | undefined {
    return this.#bucketFor(wanted)
      .slice(-MOST_COMPARED)
      .findLast(
        ({ instruction, version }) => version === wanted.version && areEqual(instruction, wanted.instruction),
      )?.instruction;
  }

  add(entry: Available): void {
    this.#bucketFor(entry).push(entry);
  }

  /** The walk never returns to a subtree, so entries that do not dominate now are dropped for good. */
  #bucketFor({ instruction, version, block }: Available): Available[] {
    let hash = instruction.typeCode + version;
    for (const input of instruction.inputs)
      hash = (Math.imul(hash, 92821) + this.#numberOf(input)) & 0x3fffffff;
    const bucket = this.#buckets.get(hash) ?? [];
    this.#buckets.set(hash, bucket);
    for (
      let last = bucket.at(-1);
      last && !this.#dominators.dominates(last.block, block);
      last = bucket.at(-1)
    ) {
      bucket.pop();
    }
    return bucket;
  }

  #numberOf(value: Value): number {
    const origin = unrefined(value);
    const number = this.#numbers.get(origin) ?? this.#numbers.size;
    this.#numbers.set(origin, number);
    return number;
  }
}

function areEqual(a: Instruction, b: Instruction): boolean {
  return (
    a.typeCode === b.typeCode &&
    a.inputs.length === b.inputs.length &&
    a.inputs.every((input, index) => unrefined(input) === unrefined(b.input(index))) &&
    a.dataEquals(b)
  );
}
