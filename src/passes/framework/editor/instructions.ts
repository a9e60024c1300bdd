import {
  checkBlock,
  checkMap,
  checkOperation,
  checkPlaced,
  checkType,
  checkValue,
  describe,
  refuse,
} from '../../../ir/argument-checks.ts';
import type { Block } from '../../../ir/block.ts';
import type { Parameter, Value } from '../../../ir/instruction.ts';
import { Instruction, replaceAllUses } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import { Catch, Phi, Refine } from '../../../ir/ops/index.ts';
import type { AnyData, Inputs, Op } from '../../../ir/ops/op.ts';
import { Variable } from '../../../ir/ssa-updater.ts';
import { counted } from '../../../ir/text/wording.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import type { Type } from '../../../ir/types/type.ts';
import { acyclicBound, isUnion, membersOf } from '../../../ir/types/unions.ts';
import type { NoInfer } from '../../../support/no-infer.ts';
import type { AnalysisCache } from '../analysis.ts';
import { Repairs } from './repairs.ts';
import type { SsaVariable } from './ssa-variable.ts';

/** The edits of instructions. */
export class InstructionEditor {
  /** @internal */
  protected readonly module: Module;
  /** @internal */
  protected readonly cache: AnalysisCache;
  /** @internal */
  readonly repairs: Repairs;

  /** @internal */
  constructor(module: Module, cache: AnalysisCache) {
    this.module = module;
    this.cache = cache;
    this.repairs = new Repairs(cache);
  }

  /** A new instruction just before `position`, with its source span. */
  insert<D extends AnyData, I extends Inputs>(
    position: Instruction,
    op: Op<D, I>,
    data: NoInfer<D>,
    inputs: NoInfer<Readonly<I>>,
    type?: Type,
  ): Instruction<D, I> {
    return this.#insert('edit.insert', position, op, data, inputs, type);
  }

  /** `value`, with a `Refine` before `position` if its own type says less than `type`. */
  refine(position: Instruction, value: Value, type: Type): Value {
    checkValue('edit.refine', 'the value', value);
    checkType('edit.refine', type);
    return saysAsMuch(this.module.types, value, type)
      ? value
      : this.#insert('edit.refine', position, Refine, { type }, [value], type);
  }

  /** A new phi, after the others of `block`. It must have an input for each predecessor when the rewrite ends. */
  insertPhi(block: Block, inputs: readonly Value[], type: Type): Instruction {
    checkBlock('edit.insertPhi', 'the block', block);
    return this.#insert('edit.insertPhi', block.firstAfterPhis ?? block.terminator, Phi, {}, inputs, type);
  }

  /**
   * Gives the users of `old` another value, and removes it. If that value's type says less than the
   * old one's, a `Refine` stays in its place, so that its users keep what they knew.
   */
  replace(old: Instruction, value: Value): void {
    const block = this.#touch('edit.replace', old);
    checkValue('edit.replace', 'the new value', value);
    let position = old;
    while (position.next && (position.is(Phi) || position.is(Catch))) position = position.next;
    const replacement = old.usedBy.length > 0 ? this.refine(position, value, old.type) : value;
    if (replacement.kind === 'instruction') replacement.name ??= old.name;
    this.#replaceUses(old, replacement);
    this.#remove(block, old);
  }

  /** Puts a new instruction in the place of `old`, with its type unless another is given. */
  replaceWith<D extends AnyData, I extends Inputs>(
    old: Instruction,
    op: Op<D, I>,
    data: NoInfer<D>,
    inputs: NoInfer<Readonly<I>>,
    type?: Type,
  ): Instruction<D, I> {
    const block = checkPlaced('edit.replaceWith', 'the instruction', old);
    const instruction = this.#insert('edit.replaceWith', old, op, data, inputs, type ?? old.type);
    instruction.name = old.name;
    if (old.op.hasResult) this.#replaceUses(old, instruction);
    this.#remove(block, old);
    return instruction;
  }

  /** Gives the users of `old` another value, as it is, and leaves `old` where it is. */
  replaceUses(old: Instruction | Parameter, value: Value): void {
    if (!old?.usedBy)
      refuse('edit.replaceUses', `the old value is ${describe(old)}, not an instruction or a parameter`);
    checkValue('edit.replaceUses', 'the new value', value);
    const [user] = old.usedBy;
    if (user) this.#touch('edit.replaceUses', user);
    this.#replaceUses(old, value);
  }

  /** Whatever still uses the instruction must go in the same rewrite. */
  remove(instruction: Instruction): void {
    this.#remove(this.#touch('edit.remove', instruction), instruction);
  }

  move(instruction: Instruction, position: Instruction): void {
    const { function: fn } = this.#touch('edit.move', instruction);
    const block = checkPlaced('edit.move', 'the position', position);
    checkBlock('edit.move', "the position's block", block, fn);
    if (position === instruction) return;
    this.repairs.noteRemoval(instruction);
    block.insert(instruction, position);
  }

  setInput(instruction: Instruction, index: number, value: Value): void {
    this.#touchInput('edit.setInput', instruction, index);
    checkValue('edit.setInput', 'the new input', value);
    instruction.setInput(index, value);
  }

  addInput(instruction: Instruction, value: Value): void {
    this.#touch('edit.addInput', instruction);
    checkValue('edit.addInput', 'the new input', value);
    instruction.addInput(value);
  }

  removeInput(instruction: Instruction, index: number): void {
    this.#touchInput('edit.removeInput', instruction, index);
    instruction.removeInput(index);
  }

  /** States a better bound for the result. A `Refine` has its type as data: replace it instead. */
  setType(instruction: Instruction, type: Type): void {
    this.#touch('edit.setType', instruction);
    checkType('edit.setType', type);
    instruction.type = type;
  }

  /**
   * Turns storage into SSA values. From each instruction of `writes` on, the variable holds the value given for it,
   * until the next. A write must lie on every path to a read, and keeps its place if its instruction goes.
   */
  ssaVariable(name: string | undefined, type: Type, writes: ReadonlyMap<Instruction, Value>): SsaVariable {
    const caller = 'edit.ssaVariable';
    checkType(caller, type);
    checkMap(caller, "'writes'", writes);
    for (const value of writes.values()) checkValue(caller, 'a written value', value);
    for (const write of writes.keys()) checkPlaced(caller, 'a write', write);
    return this.repairs.newVariable(new Variable(name, type), writes);
  }

  #insert<D extends AnyData, I extends Inputs>(
    caller: string,
    position: Instruction,
    op: Op<D, I>,
    data: D,
    inputs: Readonly<I>,
    type: Type | undefined,
  ): Instruction<D, I> {
    const block = checkPlaced(caller, 'the position', position);
    checkOperation(caller, op, data, inputs);
    if (type !== undefined) checkType(caller, type);
    this.cache.bodyChanged(block.function);
    const made = new Instruction(
      op,
      data,
      inputs,
      type ?? op.defaultType(data, this.module.types),
      position.span,
    );
    return block.insert(made, position);
  }

  #replaceUses(old: Instruction | Parameter, value: Value): void {
    this.repairs.noteReplacement(old, value);
    replaceAllUses(old, value);
  }

  #remove(block: Block, instruction: Instruction): void {
    this.repairs.noteRemoval(instruction);
    block.remove(instruction);
  }

  #touch(caller: string, instruction: Instruction): Block {
    const block = checkPlaced(caller, 'the instruction', instruction);
    this.cache.bodyChanged(block.function);
    return block;
  }

  #touchInput(caller: string, instruction: Instruction, index: number): void {
    this.#touch(caller, instruction);
    const { op, inputs } = instruction;
    if (!inputs[index])
      refuse(
        caller,
        `the index is ${describe(index)}, but this ${op.name} has ${counted(inputs.length, 'input')}, from 0`,
      );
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
  if (type.kind === 'Variable') return saysAsMuch(types, value, acyclicBound(types, type.variable));
  if (isUnion(type)) return membersOf(types, type).some((member) => saysAsMuch(types, value, member));
  if (type.kind === 'Signature') return value.type.kind === 'Signature';
  if (type === types.double) return value.type === types.int;
  return type.kind === 'Interface' && types.isSubtype(value.type, types.rawType(type.class));
}
