/**
 * Finds the statements that jumps need around the ordered blocks: a loop for each header, a labelled
 * block that ends at each block jumped to, and a `try` that ends at each handler.
 */
import type { Block } from '../../ir/block.ts';
import { Jump } from '../../ir/ops/index.ts';
import { at, fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { Label } from '../js/ast.ts';
import type { BlockCode } from './block-code.ts';
import type { BlockOrder } from './block-order.ts';
import { handlerOf, isHandler } from './edges.ts';

export interface Scope {
  /** A handler gets a `block` if one `try` cannot cover its guards; each then has its own. */
  readonly kind: 'loop' | 'block' | 'try';
  readonly label: Label;
  /** The loop's header, or the block that follows. */
  readonly target: Block;
}

/** Block `i` has its statements at point `2i`, and its guarded statements and terminator at `2i + 1`. */
export class Scopes {
  /** Those that have code, or do more than jump. */
  readonly blocks: readonly Block[];
  readonly #code: ReadonlyMap<Block, BlockCode>;
  readonly #indices = new Map<Block, number>();
  readonly #forwards = new Map<Block, Block>();
  /** The headers of the loops that end just before each index, innermost first. */
  readonly #loopsEnding = new Map<number, Block[]>();
  readonly #opening = new Map<number, number>();
  readonly #closing = new Map<number, Scope[]>();
  readonly #loops = new Map<Block, Scope>();
  readonly #labels = new Map<Block, Scope>();
  /** The outermost scopes that have ended so far, as the points that they span. */
  readonly #closed: { readonly start: number; readonly end: number }[] = [];

  constructor(order: BlockOrder, code: ReadonlyMap<Block, BlockCode>) {
    this.#code = code;
    for (const block of order.blocks.slice(1).reverse()) {
      const { statements, moves } = code.get(block) ?? fault('a block has no code');
      const isEmpty = block.terminator.op === Jump && statements.length === 0 && moves[0]?.length === 0;
      if (!isEmpty || order.loopEnds.has(block) || isHandler(block)) continue;
      this.#forwards.set(block, this.destination(block.successor(0)));
    }
    const keptBefore = [0];
    for (const block of order.blocks) {
      if (!this.#forwards.has(block)) this.#indices.set(block, this.#indices.size);
      keptBefore.push(this.#indices.size);
    }
    this.blocks = [...this.#indices.keys()];
    for (const [header, end] of order.loopEnds) {
      memoized(this.#loopsEnding, at(keptBefore, end), () => []).push(header);
    }
    this.#findScopes();
  }

  /** Where a jump to the block ends up, past blocks that only jump on. */
  destination(block: Block): Block {
    return this.#forwards.get(block) ?? block;
  }

  isBackward(from: Block, to: Block): boolean {
    return this.#indexOf(to) <= this.#indexOf(from);
  }

  fallsThrough(from: Block, to: Block): boolean {
    const index = this.#indexOf(to);
    return index === this.#indexOf(from) + 1 && !this.#loopsEnding.has(index) && !isHandler(to);
  }

  /** The scope that a jump leaves or repeats. */
  scopeFor(from: Block, to: Block): Scope {
    return (this.isBackward(from, to) ? this.#loops : this.#labels).get(to) ?? fault('a jump has no scope');
  }

  openingAt(point: number): number {
    return this.#opening.get(point) ?? 0;
  }

  /** The scopes that end just before a block, innermost first. */
  closingBefore(index: number): readonly Scope[] {
    return this.#closing.get(index) ?? [];
  }

  #indexOf(block: Block): number {
    return this.#indices.get(block) ?? fault('a block has no place');
  }

  #throwsUnguarded(block: Block): boolean {
    return this.#code.get(block)?.throwsUnguarded ?? fault('a block has no code');
  }

  #findScopes(): void {
    const firstJumps = new Map<Block, number>();
    for (let index = 0; index <= this.blocks.length; index++) {
      for (const target of this.#loopsEnding.get(index) ?? []) {
        const scope: Scope = { kind: 'loop', label: new Label('outer'), target };
        this.#loops.set(target, scope);
        this.#add(scope, this.#widen(2 * this.#indexOf(target)), index);
      }
      const block = this.blocks[index];
      if (!block) break;
      const firstJump = firstJumps.get(block);
      if (firstJump !== undefined) {
        const start = this.#widen(firstJump);
        const kind = isHandler(block) && this.#oneTrySuffices(start, block) ? 'try' : 'block';
        const scope: Scope = { kind, label: new Label('done'), target: block };
        this.#labels.set(block, scope);
        this.#add(scope, start, index);
      }
      const targets = block.successors.map((successor) => this.destination(successor));
      for (const [edge, target] of targets.entries()) {
        // Of two edges to the next block, only one can fall through.
        const needsJump = !this.fallsThrough(block, target) || (edge === 1 && target === targets[0]);
        if (needsJump && !firstJumps.has(target))
          firstJumps.set(target, 2 * index + (handlerOf(block) && !this.#throwsUnguarded(block) ? 0 : 1));
      }
    }
  }

  /** Scopes nest, so one that would start inside another starts with it. */
  #widen(point: number): number {
    let start = point;
    for (let last = this.#closed.at(-1); last && last.end > start; last = this.#closed.at(-1)) {
      start = Math.min(start, last.start);
      this.#closed.pop();
    }
    return start;
  }

  #add(scope: Scope, start: number, endIndex: number): void {
    this.#closed.push({ start, end: 2 * endIndex });
    this.#opening.set(start, this.openingAt(start) + 1);
    memoized(this.#closing, endIndex, () => []).push(scope);
  }

  /** Whether every throw between `start` and the handler goes to it, or to one in between. */
  #oneTrySuffices(start: number, handler: Block): boolean {
    const end = this.#indexOf(handler);
    if (handler.predecessors.some((from) => (this.#indices.get(from) ?? -1) >= end)) return false;
    for (let index = Math.floor(start / 2); index < end; index++) {
      const block = at(this.blocks, index);
      const own = handlerOf(block);
      if (own && this.#indexOf(own) > end) return false;
      if (2 * index >= start && this.#throwsUnguarded(block)) return false;
    }
    return true;
  }
}
