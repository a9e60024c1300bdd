import { appended } from '../support/appended.ts';
import { fault } from '../support/fault.ts';
import type { IrFunction } from './function.ts';
import type { Instruction } from './instruction.ts';

/**
 * Phis, then ordinary instructions, then one terminator, which chooses among `successors`. Input `i`
 * of a phi comes from predecessor `i`. At most one edge leads from one block to another.
 */
export class Block {
  readonly function: IrFunction;
  /** Unique in the function and below its `blockIdLimit`: an index for side tables, not an order. */
  readonly id: number;
  readonly predecessors: readonly Block[] = [];
  readonly successors: readonly Block[] = [];
  first: Instruction | undefined = undefined;
  last: Instruction | undefined = undefined;

  /** @internal */
  constructor(fn: IrFunction, id: number) {
    this.function = fn;
    this.id = id;
  }

  get terminator(): Instruction {
    return this.last?.op.isTerminator ? this.last : fault(`a block of ${this.function.name} has no end`);
  }

  /** A snapshot, so the block may be changed while it is walked. */
  instructions(): Instruction[] {
    const all: Instruction[] = [];
    for (let next = this.first; next; next = next.next) all.push(next);
    return all;
  }

  phis(): Instruction[] {
    const phis: Instruction[] = [];
    for (let next = this.first; next?.op.isPhi; next = next.next) phis.push(next);
    return phis;
  }

  get firstAfterPhis(): Instruction | undefined {
    let next = this.first;
    while (next?.op.isPhi) next = next.next;
    return next;
  }

  /** Puts an instruction before `position`, or last. If it is in a block already, it moves. @internal */
  insert<I extends Instruction>(instruction: I, position?: Instruction): I {
    if (instruction.block) instruction.block.#unlink(instruction);
    const previous = position ? position.previous : this.last;
    instruction.block = this;
    instruction.previous = previous;
    instruction.next = position;
    if (previous) previous.next = instruction;
    else this.first = instruction;
    if (position) position.previous = instruction;
    else this.last = instruction;
    return instruction;
  }

  /** Deletes an instruction for good. Its users must go too, or be given another input. @internal */
  remove(instruction: Instruction): void {
    this.#unlink(instruction);
    instruction.releaseInputs();
  }

  /** The caller then gives each phi of `successor` one more input. @internal */
  addSuccessor(successor: Block): void {
    appendSuccessor(this, successor);
    appendPredecessor(successor, this);
  }

  /** Removes the edge, and the inputs that it gave to phis. @internal */
  removeSuccessor(successor: Block): void {
    edgesOf(this).successors.splice(this.successors.indexOf(successor), 1);
    successor.#forget(this);
  }

  /** Bends an edge, which keeps its place. The caller then gives each phi of `to` one more input. @internal */
  redirect(from: Block, to: Block): void {
    edgesOf(this).successors[this.successors.indexOf(from)] = to;
    from.#forget(this);
    appendPredecessor(to, this);
  }

  /** Hands every outgoing edge to `heir`, which has none. The phis of the successors stay as they are. @internal */
  giveSuccessorsTo(heir: Block): void {
    for (const successor of edgesOf(this).successors.splice(0)) {
      appendSuccessor(heir, successor);
      edgesOf(successor).predecessors[successor.predecessors.indexOf(this)] = heir;
    }
  }

  /** Hands every incoming edge to `heir`, which has none. The phis should follow. @internal */
  givePredecessorsTo(heir: Block): void {
    for (const predecessor of edgesOf(this).predecessors.splice(0)) {
      appendPredecessor(heir, predecessor);
      edgesOf(predecessor).successors[predecessor.successors.indexOf(this)] = heir;
    }
  }

  /** Hands `position`, all that follows it and the outgoing edges to a new block. This one is left without an end. @internal */
  splitBefore(position: Instruction): Block {
    const rest = this.function.newBlock();
    while (position.next) rest.insert(position.next);
    rest.insert(position, rest.first);
    this.giveSuccessorsTo(rest);
    return rest;
  }

  /** Puts a new, empty block on an edge. The phis of `successor` stay as they are. @internal */
  splitEdgeTo(successor: Block): Block {
    const middle = this.function.newBlock();
    edgesOf(this).successors[this.successors.indexOf(successor)] = middle;
    edgesOf(successor).predecessors[successor.predecessors.indexOf(this)] = middle;
    appendPredecessor(middle, this);
    appendSuccessor(middle, successor);
    return middle;
  }

  /** For building a copy of a graph, with its edges in the same order. @internal */
  addEdges(predecessors: readonly Block[], successors: readonly Block[]): void {
    const edges = edgesOf(this);
    edges.predecessors = edges.predecessors.concat(predecessors);
    edges.successors = edges.successors.concat(successors);
  }

  /** @internal */
  swapSuccessors(): void {
    edgesOf(this).successors.reverse();
  }

  successor(index: number): Block {
    return this.successors[index] ?? fault(`a block of ${this.function.name} has no successor ${index}`);
  }

  #forget(predecessor: Block): void {
    const index = this.predecessors.indexOf(predecessor);
    edgesOf(this).predecessors.splice(index, 1);
    for (const phi of this.phis()) phi.removeInput(index);
  }

  #unlink(instruction: Instruction): void {
    const { previous, next } = instruction;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.last = previous;
    instruction.block = instruction.previous = instruction.next = undefined;
  }
}

/** Edges change through here alone, so that the function knows when its order of blocks is out of date. */
function edgesOf(block: Block): { predecessors: Block[]; successors: Block[] } {
  block.function.forgetOrder();
  return block as Block & { predecessors: Block[]; successors: Block[] };
}

function appendSuccessor(block: Block, successor: Block): void {
  const edges = edgesOf(block);
  edges.successors = appended(edges.successors, successor);
}

function appendPredecessor(block: Block, predecessor: Block): void {
  const edges = edgesOf(block);
  edges.predecessors = appended(edges.predecessors, predecessor);
}

export function blockOf(instruction: Instruction): Block {
  return instruction.block ?? fault(`a ${instruction.op.name} is in no block`);
}
