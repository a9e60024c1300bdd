import { type Block, blockOf } from '../../ir/block.ts';
import type { IrFunction } from '../../ir/function.ts';
import { Instruction, type Parameter, replaceAllUses, type Value } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import { Catch, Jump, Phi, Refine, Unreachable } from '../../ir/ops/index.ts';
import type { AnyData, Inputs, Op } from '../../ir/ops/op.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import type { NoInfer } from '../../support/no-infer.ts';
import type { Analyses } from './analyses.ts';
import { DeadBlockRemover } from './dead-blocks.ts';

/** The edits of which a rewrite is made. Each keeps the analyses up to date. */
export class Editor {
  readonly #module: Module;
  readonly #analyses: Analyses;
  readonly #deadBlocks = new DeadBlockRemover();

  /** @internal */
  constructor(module: Module, analyses: Analyses) {
    this.#module = module;
    this.#analyses = analyses;
  }

  /** A new instruction just before `position`, with its source span. */
  insert<D extends AnyData, I extends Inputs>(
    position: Instruction,
    op: Op<D, I>,
    data: NoInfer<D>,
    inputs: NoInfer<Readonly<I>>,
    type: Type = op.defaultType(data, this.#module.types),
  ): Instruction<D, I> {
    const instruction = new Instruction(op, data, inputs, type, position.span);
    return this.#touch(position).insert(instruction, position);
  }

  /** `value`, with a `Refine` before `position` if its own type says less than `type`. */
  refine(position: Instruction, value: Value, type: Type): Value {
    return saysAsMuch(this.#module.types, value, type)
      ? value
      : this.insert(position, Refine, { type }, [value]);
  }

  /** A new phi at the start of `block`. It must have an input for each predecessor when the rewrite ends. */
  insertPhi(block: Block, inputs: readonly Value[], type: Type): Instruction {
    return this.insert(block.firstAfterPhis ?? block.terminator, Phi, {}, inputs, type);
  }

  /** Puts a new block, which only jumps, on an edge. */
  splitEdge(from: Block, to: Block): Block {
    const middle = from.splitEdgeTo(to);
    middle.insert(new Instruction(Jump, {}, [], this.#module.types.void, from.terminator.span));
    this.#analyses.graphChanged(from.function);
    return middle;
  }

  /**
   * Gives the users of `old` another value, and removes it. If that value's type says less than the
   * old one's, a `Refine` stays in its place, so that its users keep what they knew.
   */
  replace(old: Instruction, value: Value): void {
    const block = blockOf(old);
    let position = old;
    while (position.next && (position.is(Phi) || position.is(Catch))) position = position.next;
    const replacement = old.usedBy.length > 0 ? this.refine(position, value, old.type) : value;
    if (replacement.kind === 'instruction') replacement.name ??= old.name;
    replaceAllUses(old, replacement);
    block.remove(old);
    this.#analyses.bodyChanged(block.function);
  }

  /** Puts a new instruction in the place of `old`, with its type unless another is given. */
  replaceWith<D extends AnyData, I extends Inputs>(
    old: Instruction,
    op: Op<D, I>,
    data: NoInfer<D>,
    inputs: NoInfer<Readonly<I>>,
    type: Type = old.type,
  ): Instruction<D, I> {
    const instruction = this.insert(old, op, data, inputs, type);
    instruction.name = old.name;
    replaceAllUses(old, instruction);
    this.remove(old);
    return instruction;
  }

  /** Gives the users of `old` another value, as it is, and leaves `old` where it is. */
  replaceUses(old: Instruction | Parameter, value: Value): void {
    const [user] = old.usedBy;
    if (user) this.#touch(user);
    replaceAllUses(old, value);
  }

  /** Whatever still uses the instruction must go in the same rewrite. */
  remove(instruction: Instruction): void {
    this.#touch(instruction).remove(instruction);
  }

  move(instruction: Instruction, position: Instruction): void {
    this.#touch(position).insert(instruction, position);
  }

  setInput(instruction: Instruction, index: number, value: Value): void {
    this.#touch(instruction);
    instruction.setInput(index, value);
  }

  removeInput(instruction: Instruction, index: number): void {
    this.#touch(instruction);
    instruction.removeInput(index);
  }

  /** States a better bound for the result. A `Refine` has its type as data: replace it instead. */
  setType(instruction: Instruction, type: Type): void {
    this.#touch(instruction);
    instruction.type = type;
  }

  /** Ends `block` with a jump to one of its successors. The result is that of `reshape`. */
  keepOnlyEdge(block: Block, successor: Block): readonly Block[] {
    this.replaceWith(block.terminator, Jump, {}, []);
    return this.#dropEdges(block, successor);
  }

  /** Declares that control never reaches `first`, which is no phi, and deletes all that follows from it. */
  cutFrom(first: Instruction): readonly Block[] {
    const block = blockOf(first);
    const end = this.insert(first, Unreachable, {}, []);
    while (block.last && block.last !== end) block.remove(block.last);
    return this.#dropEdges(block, undefined);
  }

  /**
   * For any other change to the edges of a function: `change` uses the methods of `Block`, and returns
   * the blocks that have lost a predecessor. Those that nothing reaches any more are deleted. The
   * result is the remaining blocks that have lost a predecessor, to the change or to a deletion.
   * @internal
   */
  reshape(fn: IrFunction, change: () => readonly Block[] | undefined): readonly Block[] {
    const bereft = this.#deadBlocks.removeIfCutOff(change() ?? []);
    this.#analyses.graphChanged(fn);
    return bereft;
  }

  /** For changes to classes, method tables, signatures, or the module's lists of them. */
  redeclare(change: (module: Module) => void): void {
    change(this.#module);
    this.#analyses.declarationsChanged();
  }

  /** For removing declarations that no remaining code depends on, which gives no pass anything new to do. @internal */
  prune(change: (module: Module) => void): void {
    change(this.#module);
    this.#analyses.declarationsPruned();
  }

  #dropEdges(block: Block, kept: Block | undefined): readonly Block[] {
    return this.reshape(block.function, () => {
      const dropped = block.successors.filter((successor) => successor !== kept);
      for (const successor of dropped) block.removeSuccessor(successor);
      return dropped;
    });
  }

  #touch(instruction: Instruction): Block {
    const block = blockOf(instruction);
    this.#analyses.bodyChanged(block.function);
    return block;
  }
}

/** Whether `Editor.replace` can keep the type of `old`. A descriptor cannot be refined. */
export function canReplace(types: TypeStore, old: Instruction, value: Value): boolean {
  return old.type.kind !== 'Descriptor' || types.isSubtype(value.type, old.type);
}

/**
 * Whether `value` can take the place of a value of `type` with no `Refine`. A constant need only be of
 * the right class, which in code that never runs it may not be.
 */
export function saysAsMuch(types: TypeStore, value: Value, type: Type): boolean {
  if (types.isSubtype(value.type, type)) return true;
  if (value.kind !== 'constant') return false;
  if (type.kind === 'Variable') return saysAsMuch(types, value, type.variable.bound);
  if (type.kind === 'Nullable') return saysAsMuch(types, value, type.inner);
  if (type.kind === 'Signature') return value.type.kind === 'Signature';
  if (type === types.double) return value.type === types.int;
  return type.kind === 'Interface' && types.isSubtype(value.type, types.rawType(type.class));
}
