/**
 * Gives a phi and its inputs one variable wherever their lives do not overlap, so that most moves vanish.
 *
 * The phis of a handler are assigned before each guarded instruction, not on the edge. All guards of
 * a handler can then share one `catch`.
 */
import type { DominatorTree } from '../../ir/analysis/dominators.ts';
import { type Block, blockOf } from '../../ir/block.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import { Catch } from '../../ir/ops/index.ts';
import { memoized } from '../../support/memoized.ts';
import { firstGuarded } from './edges.ts';
import type { Local, Values } from './values.ts';

/** Each instruction has four moments: the early moves read and write, then it reads and writes. */
const [MOVES_READ, MOVES_WRITE, READS, WRITES, MOMENTS] = [0, 1, 2, 3, 4];
const START = -1;
const END = Number.POSITIVE_INFINITY;

/** From the moment of a write to that of the last read, both included, a variable holds `value`. */
interface Range {
  readonly from: number;
  to: number;
  readonly value: Value;
}

interface Group {
  readonly members: Local[];
  readonly ranges: Map<Block, Range[]>;
  size: number;
}

export function coalesce(dominators: DominatorTree, earlyHandlers: ReadonlySet<Block>, values: Values): void {
  const lives = new Lives(dominators, earlyHandlers, values);
  const groups = new Map<Local, Group>();
  const groupOf = (local: Local): Group =>
    memoized(groups, local, () => {
      const ranges = lives.rangesOf(local);
      return { members: [local], ranges, size: ranges.size };
    });

  // Last first: a move on a loop's back edge costs more than one on its way in.
  for (const block of dominators.blocks.toReversed()) {
    for (const phi of block.phis()) {
      const target = values.locals.get(phi);
      if (!target) continue;
      const edges = block.predecessors.map((from, index) => ({ position: dominators.position(from), index }));
      for (const { index } of edges
        .filter(({ position }) => position >= 0)
        .sort((a, b) => b.position - a.position)) {
        const source = values.find(phi.input(index));
        if (!source || source.staysApart || source.definition.is(Catch)) continue;
        const [a, b] = [groupOf(target), groupOf(source)];
        const [small, large] = a.size < b.size ? [a, b] : [b, a];
        if (a === b || overlap(small, large)) continue;
        for (const member of small.members) groups.set(member, large);
        absorb(large, small);
      }
    }
  }
  for (const group of new Set(groups.values())) shareVariable(group.members);
}

function overlap(small: Group, large: Group): boolean {
  for (const [block, ranges] of small.ranges) {
    for (const b of large.ranges.get(block) ?? []) {
      if (ranges.some((a) => a.from <= b.to && b.from <= a.to && a.value !== b.value)) return true;
    }
  }
  return false;
}

function absorb(large: Group, small: Group): void {
  for (const member of small.members) large.members.push(member);
  for (const [block, ranges] of small.ranges) memoized(large.ranges, block, () => []).push(...ranges);
  large.size += small.size;
}

function shareVariable(members: readonly Local[]): void {
  const named = members.filter(({ isNamed }) => isNamed);
  const leader =
    members.find(({ definition }) => definition.kind === 'parameter') ??
    named.find(({ definition }) => definition.kind === 'instruction' && definition.op.isPhi) ??
    named[0] ??
    members[0];
  if (!leader) return;
  const { variable } = leader.reference;
  for (const { reference } of members) {
    const { holds } = reference.variable;
    if (holds !== variable.holds)
      variable.holds = [holds, variable.holds].includes('anything') ? 'anything' : 'defined';
    reference.variable = variable;
  }
}

class Lives {
  readonly #dominators: DominatorTree;
  readonly #earlyHandlers: ReadonlySet<Block>;
  readonly #values: Values;
  readonly #guarded = new Map<Block, Instruction>();
  readonly #moments = new Map<Instruction, number>();

  constructor(dominators: DominatorTree, earlyHandlers: ReadonlySet<Block>, values: Values) {
    this.#dominators = dominators;
    this.#earlyHandlers = earlyHandlers;
    this.#values = values;
  }

  /** Walks back from each use to the definition. */
  rangesOf({ definition: value, uses }: Local): Map<Block, Range[]> {
    const isInstruction = value.kind === 'instruction';
    const home = isInstruction ? blockOf(value) : this.#dominators.blocks[0];
    const born = isInstruction && !value.op.isPhi ? this.#momentOf(value) + WRITES : START;
    const own = new Map<Block, Range>(home && [[home, { from: born, to: born, value }]]);
    const pending: Block[] = [];
    const liveUntil = (block: Block, moment: number): void => {
      const range = own.get(block);
      if (range) range.to = Math.max(range.to, moment);
      else {
        own.set(block, { from: START, to: moment, value });
        pending.push(block);
      }
    };
    for (const use of uses) {
      if (use.kind === 'instruction') liveUntil(blockOf(use), this.#momentOf(use) + READS);
      else if (this.#earlyHandlers.has(use.to)) liveUntil(use.from, this.#guardMoment(use.from) + MOVES_READ);
      else liveUntil(use.from, END);
    }
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      const isEarly = this.#earlyHandlers.has(block);
      // An instruction that throws writes nothing, so its result may take the place of what a handler reads.
      for (const from of this.#predecessorsOf(block))
        liveUntil(from, isEarly ? this.#lastThrowMoment(from) : END);
    }
    const ranges = new Map([...own].map(([block, range]) => [block, [range]]));
    if (isInstruction && value.op.isPhi && home && this.#earlyHandlers.has(home)) {
      for (const [index, from] of home.predecessors.entries()) {
        const moment = this.#guardMoment(from);
        const held = this.#values.find(value.input(index))?.definition ?? value.input(index);
        memoized(ranges, from, () => []).push({
          from: moment + MOVES_WRITE,
          to: this.#lastThrowMoment(from),
          value: held,
        });
      }
    }
    return ranges;
  }

  #predecessorsOf(block: Block): Block[] {
    return block.predecessors.filter((from) => this.#dominators.position(from) >= 0);
  }

  #guardMoment(block: Block): number {
    return this.#momentOf(this.#firstGuarded(block));
  }

  #lastThrowMoment(block: Block): number {
    const { terminator } = block;
    const last = this.#firstGuarded(block) === terminator ? undefined : terminator.previous;
    return this.#momentOf(last ?? terminator) + READS;
  }

  #firstGuarded(block: Block): Instruction {
    return memoized(this.#guarded, block, () => firstGuarded(this.#dominators, block));
  }

  #momentOf(instruction: Instruction): number {
    if (!this.#moments.has(instruction)) {
      for (const [index, each] of blockOf(instruction).instructions().entries())
        this.#moments.set(each, index * MOMENTS);
    }
    return this.#moments.get(instruction) ?? 0;
  }
}
