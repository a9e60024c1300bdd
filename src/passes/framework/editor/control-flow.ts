import {
  checkArray,
  checkBlock,
  checkCallback,
  checkEdge,
  checkFunction,
  checkMap,
  checkPlaced,
  checkType,
  checkValue,
  checkValues,
  describe,
  refuse,
} from '../../../ir/argument-checks.ts';
import type { Block } from '../../../ir/block.ts';
import { blockOf } from '../../../ir/block.ts';
import { FunctionBuilder } from '../../../ir/builder/function-builder.ts';
import type { Clone, Translation } from '../../../ir/clone.ts';
import { Cloner } from '../../../ir/clone.ts';
import { needsGuard } from '../../../ir/effects.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Instruction } from '../../../ir/instruction.ts';
import { Branch, Catch, Guard, Jump, Return, Unreachable } from '../../../ir/ops/index.ts';
import type { Inputs, Op } from '../../../ir/ops/op.ts';
import { counted } from '../../../ir/text/wording.ts';
import { TypeVariable } from '../../../ir/types/declarations.ts';
import { substitute } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { isGuarded, phiInputs, usesOutsideBlock, valueOnEdge } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import { InstructionEditor } from './instructions.ts';

/** What differs in a copy of some code. */
export interface CloneOptions {
  /** Where the original uses a key, the copy uses its value. */
  readonly values?: ReadonlyMap<Value, Value>;
  /** Applied to the static types. The pass must know that the variables stand for these types where the copy runs. */
  readonly types?: ReadonlyMap<TypeVariable, Type>;
}

/**
 * The edits of blocks and edges. A block that nothing reaches is deleted by the end of the rewrite.
 *
 * A new edge needs an input for each phi of its target. Those can be left out where the edge leads to a copy of its
 * old target, or to that target's successor: the editor then knows what arrives.
 */
export class ControlFlowEditor extends InstructionEditor {
  /** A block that holds only an `Unreachable`, until it is given another end. */
  newBlock(fn: IrFunction): Block {
    checkFunction('edit.newBlock', fn);
    const block = this.#endWith(fn.newBlock(), Unreachable, fn.span);
    this.repairs.noteDetached(block);
    return block;
  }

  /** Moves `position` and all that follows it to a new block, which the old one then jumps to. */
  splitBlock(position: Instruction): Block {
    const block = checkPlaced('edit.splitBlock', 'the position', position);
    if (position.op.isPhi || position.op === Catch)
      refuse('edit.splitBlock', `a ${position.op.name} must stay at the start of its block`);
    if (position.previous && isGuarded(position.previous))
      refuse('edit.splitBlock', 'a Guard must stay with the instruction before it');
    const rest = block.splitBefore(position);
    this.#endWith(block, Jump, position.span).addSuccessor(rest);
    this.repairs.noteSplit(block, rest);
    return rest;
  }

  /** Puts a new block, which only jumps, on an edge. */
  splitEdge(from: Block, to: Block): Block {
    checkEdge('edit.splitEdge', from, to);
    if (isHandler(to)) refuse('edit.splitEdge', 'no block can stand between a Guard and its handler');
    const middle = this.#endWith(from.splitEdgeTo(to), Jump, from.terminator.span);
    this.repairs.noteSplit(from, middle);
    return middle;
  }

  /** Leads some of the edges into `block` through one new block, such as a loop's preheader. */
  splitPredecessors(block: Block, predecessors: readonly Block[]): Block {
    checkArray('edit.splitPredecessors', 'the predecessors', predecessors);
    for (const from of predecessors) checkEdge('edit.splitPredecessors', from, block);
    const [first = refuse('edit.splitPredecessors', 'there are no predecessors to lead'), ...others] =
      new Set(predecessors);
    const middle = this.splitEdge(first, block);
    if (others.length === 0) return middle;
    const edges = [middle, ...others].map((from) => block.predecessors.indexOf(from));
    for (const phi of block.phis()) {
      const inputs = edges.map((edge) => phi.input(edge));
      this.setInput(phi, at(edges, 0), this.insertPhi(middle, inputs, phi.type));
    }
    for (const from of others) from.redirect(block, middle);
    this.cache.edgesChanged(block.function);
    return middle;
  }

  /** Appends to a block the one that it jumps to. See `canMerge`. */
  mergeBlocks(block: Block): void {
    checkBlock('edit.mergeBlocks', 'the block', block);
    // The repairs that wait may name the block that is about to go.
    this.repairs.finish();
    if (!canMerge(block))
      refuse('edit.mergeBlocks', 'the block cannot take in its successor; canMerge tells when it can');
    const successor = block.successor(0);
    block.remove(block.terminator);
    while (successor.first) block.insert(successor.first);
    block.removeSuccessor(successor);
    successor.giveSuccessorsTo(block);
    this.cache.edgesChanged(block.function);
  }

  /** Ends a block with a jump, in place of its terminator. */
  setJump(block: Block, target: Block, inputs?: readonly Value[]): void {
    this.#setTerminator('edit.setJump', block, Jump, [], [[target, inputs]]);
  }

  /** Ends a block with a branch. An edge that it has already stays, so this also adds an edge, or swaps two. */
  setBranch(
    block: Block,
    condition: Value,
    ifTrue: Block,
    ifFalse: Block,
    trueInputs?: readonly Value[],
    falseInputs?: readonly Value[],
  ): void {
    checkValue('edit.setBranch', 'the condition', condition);
    if (ifTrue === ifFalse) refuse('edit.setBranch', 'the two targets must differ');
    this.#setTerminator(
      'edit.setBranch',
      block,
      Branch,
      [condition],
      [
        [ifTrue, trueInputs],
        [ifFalse, falseInputs],
      ],
    );
  }

  setReturn(block: Block, value: Value): void {
    checkValue('edit.setReturn', 'the value', value);
    this.#setTerminator('edit.setReturn', block, Return, [value], []);
  }

  /**
   * Leads an edge to `target` in place of `old`. It goes through a new block where it cannot go straight: where `from`
   * has an edge to `target` already, where that would give a `Guard`'s first successor a second way in, or where it
   * passes by phis of `old` that later code reads.
   */
  redirectEdge(from: Block, old: Block, target: Block, inputs?: readonly Value[]): void {
    const caller = 'edit.redirectEdge';
    checkEdge(caller, from, old);
    checkBlock(caller, 'the new target', target, from.function);
    if (target === old) return;
    const passed = this.#inputsForEdge(caller, from, target, inputs, [old]);
    const bypassed =
      old.successors.includes(target) && !this.#areCopies(old, target)
        ? old.phis().filter((phi) => usesOutsideBlock(phi).length > 0)
        : [];
    const isGuardsOwn =
      from.last?.op === Guard && from.successor(0) === old && target.predecessors.length > 0;
    const source =
      bypassed.length > 0 || isGuardsOwn || from.successors.includes(target)
        ? this.splitEdge(from, old)
        : from;
    for (const phi of bypassed) this.repairs.noteDefinition(phi, source, valueOnEdge(phi, source, old));
    source.redirect(old, target);
    addPhiInputs(target, passed);
    this.repairs.noteSuspect(old);
    this.cache.edgesChanged(from.function);
  }

  /** Ends `block` with a jump to one of its successors. Gives the remaining blocks that have lost a predecessor. */
  keepOnlyEdge(block: Block, successor: Block): readonly Block[] {
    checkEdge('edit.keepOnlyEdge', block, successor);
    this.replaceWith(block.terminator, Jump, {}, []);
    return this.#dropEdges(block, [successor]);
  }

  /** Declares that control never reaches `first`, which is no phi, and deletes all that follows from it. */
  cutFrom(first: Instruction): readonly Block[] {
    const block = checkPlaced('edit.cutFrom', 'the instruction', first);
    const end = this.insert(first, Unreachable, {}, []);
    while (block.last && block.last !== end) block.remove(block.last);
    return this.#dropEdges(block, []);
  }

  /**
   * Copies some blocks of one function, with the edges among them and those that leave them. The pass then leads edges
   * into the copy. When the rewrite ends, each use of a copied value gets the original, the copy or a phi of both.
   */
  cloneRegion(blocks: Iterable<Block>, options: CloneOptions = {}): Clone {
    if (!blocks?.[Symbol.iterator])
      refuse('edit.cloneRegion', `the region is ${describe(blocks)}, not a list of blocks`);
    const region = new Set(blocks);
    const [first = refuse('edit.cloneRegion', 'there are no blocks to copy')] = region;
    for (const block of region) {
      checkBlock('edit.cloneRegion', 'a part of the region', block, first.function);
      // The first successor of a `Guard` can have no other predecessor, so each copy needs its own.
      if (block.last?.op === Guard && !region.has(block.successor(0)))
        region.add(this.splitEdge(block, block.successor(0)));
    }
    const clone = new Cloner(this.translationOf('edit.cloneRegion', options));
    clone.copyBlocks([...region], first.function);
    this.repairs.noteCopies(clone);
    this.cache.edgesChanged(first.function);
    return clone;
  }

  /**
   * Puts code before an instruction, with the builder that frontends use, so it may branch and loop. If the
   * instruction is guarded, what the code throws goes to the same handler.
   */
  build(position: Instruction, body: (b: FunctionBuilder) => void): void {
    checkCallback('edit.build', 'the body', body);
    this.#build('edit.build', position, body);
  }

  /** The same in place of the instruction, whose users get the value that `body` returns. */
  expand(old: Instruction, body: (b: FunctionBuilder) => Value | undefined): void {
    checkCallback('edit.expand', 'the body', body);
    this.#build('edit.expand', old, (b) => {
      const value = body(b);
      if (value !== undefined) this.replace(old, value);
      else if (old.usedBy.length === 0 || !b.isReachable) this.remove(old);
      else refuse('edit.expand', `the ${old.op.name} has users, so the callback must return a value`);
    });
  }

  /** @internal */
  protected translationOf(caller: string, options: CloneOptions): Translation {
    if (options instanceof Map) refuse(caller, 'the options are a Map; write { values } or { types }');
    const { values, types } = options;
    if (values) checkMap(caller, "'values'", values);
    if (types) checkMap(caller, "'types'", types);
    for (const [original, value] of values ?? []) {
      checkValue(caller, "a key of 'values'", original);
      checkValue(caller, "an entry of 'values'", value);
    }
    for (const [variable, type] of types ?? []) {
      if (!(variable instanceof TypeVariable))
        refuse(caller, `a key of 'types' is ${describe(variable)}, not a type variable`);
      checkType(caller, type);
    }
    return { values, type: types && ((type) => substitute(this.module.types, type, types)) };
  }

  #build(caller: string, position: Instruction, body: (b: FunctionBuilder) => void): void {
    const before = checkPlaced(caller, 'the position', position);
    const mayMerge = !this.repairs.isPending;
    const handler = isGuarded(position) ? before.successor(1) : undefined;
    const handlerInputs = handler ? phiInputs(before, handler) : [];
    const after = this.splitBlock(position);
    const start = before.function.newBlock();
    before.redirect(after, start);
    const builder = new FunctionBuilder(this.module, before.function, start);
    builder.span = position.span;
    builder.handler = handler;
    body(builder);
    builder.jump(after);
    // The builder has added edges to the handler, but knows nothing of its phis.
    for (const [index, phi] of handler?.phis().entries() ?? []) {
      while (phi.inputs.length < blockOf(phi).predecessors.length) phi.addInput(at(handlerInputs, index));
    }
    builder.finish();
    this.cache.edgesChanged(before.function);
    if (handler && !position.block) this.setJump(after, after.successor(0));
    const [end] = after.predecessors;
    if (!end) this.repairs.noteSuspect(after);
    if (!mayMerge) return;
    this.repairs.finish();
    for (const block of [end, before]) if (block && canMerge(block)) this.mergeBlocks(block);
  }

  #setTerminator(
    caller: string,
    block: Block,
    op: Op,
    inputs: Inputs,
    edges: readonly (readonly [target: Block, inputs: readonly Value[] | undefined])[],
  ): void {
    checkBlock(caller, 'the block', block);
    const changes = edges.flatMap(([target, given]) => {
      checkBlock(caller, 'a target', target, block.function);
      if (block.successors.includes(target) && !given) return [];
      return { target, passed: this.#inputsForEdge(caller, block, target, given, block.successors) };
    });
    const targets = edges.map(([target]) => target);
    for (const successor of [...block.successors]) {
      if (targets.includes(successor) && !changes.some(({ target }) => target === successor)) continue;
      block.removeSuccessor(successor);
      this.repairs.noteSuspect(successor);
    }
    for (const { target, passed } of changes) {
      block.addSuccessor(target);
      addPhiInputs(target, passed);
    }
    if (block.successors[0] !== targets[0]) block.swapSuccessors();
    this.replaceWith(block.terminator, op, {}, inputs);
    this.cache.edgesChanged(block.function);
  }

  /** What a new edge gives to the phis of `target`, where `from` led to one of `olds` before. */
  #inputsForEdge(
    caller: string,
    from: Block,
    target: Block,
    given: readonly Value[] | undefined,
    olds: readonly Block[],
  ): readonly Value[] {
    if (target === target.function.entry)
      refuse(caller, 'no edge may lead to the entry; split it, and lead the edge to its second half');
    const count = target.phis().length;
    if (given) checkValues(caller, given);
    else if (count === 0) return [];
    const twin = olds.find((old) => this.#areCopies(old, target));
    const via = olds.find((old) => old.successors.includes(target));
    const inputs =
      given ??
      (twin
        ? phiInputs(from, twin)
        : via && phiInputs(via, target).map((value) => valueOnEdge(value, from, via)));
    if (inputs?.length === count) return inputs;
    return refuse(
      caller,
      `the target has ${counted(count, 'phi')}, so the edge needs as many inputs, not ${given?.length ?? 'none'}`,
    );
  }

  #areCopies(a: Block, b: Block): boolean {
    return this.repairs.originalOf(a) === this.repairs.originalOf(b);
  }

  #dropEdges(block: Block, kept: readonly Block[]): readonly Block[] {
    const dropped = block.successors.filter((successor) => !kept.includes(successor));
    for (const successor of dropped) block.removeSuccessor(successor);
    const bereft = this.repairs.removeIfCutOff(dropped);
    this.cache.edgesChanged(block.function);
    return bereft;
  }

  #endWith(block: Block, op: typeof Jump | typeof Unreachable, span: Span | undefined): Block {
    block.insert(new Instruction(op, {}, [], this.module.types.void, span));
    this.cache.edgesChanged(block.function);
    return block;
  }
}

/** Whether a block jumps to one that has no other way in, and that it can take in. */
export function canMerge(block: Block): boolean {
  if (block.last?.op !== Jump) return false;
  const successor = block.successor(0);
  if (successor.predecessors.length > 1 || successor.first?.op.isPhi) return false;
  // A guarded instruction must be the only one in its block that can throw or overflow.
  return successor.last?.op !== Guard || !block.instructions().some(({ effects }) => needsGuard(effects));
}

function isHandler(block: Block): boolean {
  return block.firstAfterPhis?.op === Catch;
}

export function addPhiInputs(block: Block, inputs: readonly Value[]): void {
  for (const [index, phi] of block.phis().entries()) phi.addInput(at(inputs, index));
}
