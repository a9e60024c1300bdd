import { at, fault } from '../support/fault.ts';
import type { Span } from '../support/source.ts';
import { type Block, blockOf } from './block.ts';
import type { Constant } from './constants.ts';
import { IrFunction } from './function.ts';
import { Instruction, Parameter, type Value } from './instruction.ts';
import type { AnyData } from './ops/op.ts';
import type { Type } from './types/type.ts';

/** Leads from original code to its copy. */
export interface Clone {
  /** What stands for a value in the copy. One from outside the copied code stands for itself. */
  valueOf(original: Value): Value;
  /** The copy of a block. One that was not copied stands for itself. */
  blockOf(original: Block): Block;
  instructionOf(original: Instruction): Instruction;
}

/** What differs in a copy. */
export interface Translation {
  readonly values?: ReadonlyMap<Value, Value> | undefined;
  readonly type?: ((type: Type) => Type) | undefined;
  /** By default only the `type` among an instruction's data changes. */
  readonly data?: ((original: Instruction) => AnyData) | undefined;
  readonly constant?: ((constant: Constant) => Constant) | undefined;
  readonly span?: ((span: Span | undefined) => Span | undefined) | undefined;
}

/** Copies instructions and blocks, for inlining and for cloning regions and functions. */
export class Cloner implements Clone {
  /** From each original to its copy, in the order of copying. */
  readonly instructions = new Map<Instruction, Instruction>();
  readonly blocks = new Map<Block, Block>();
  readonly #translation: Translation;

  constructor(translation: Translation) {
    this.#translation = translation;
  }

  valueOf(original: Value): Value {
    const { values, constant } = this.#translation;
    const given = values?.get(original);
    if (given) return given;
    if (original.kind === 'constant') return constant?.(original) ?? original;
    return (original.kind === 'instruction' ? this.instructions.get(original) : undefined) ?? original;
  }

  blockOf(original: Block): Block {
    return this.blocks.get(original) ?? original;
  }

  instructionOf(original: Instruction): Instruction {
    return this.instructions.get(original) ?? fault(`this ${original.op.name} was not copied`);
  }

  /** A copy that is in no block yet. */
  copyInstruction(original: Instruction, inputs: readonly Value[]): Instruction {
    const { op, data, type, span } = original;
    const { data: newData, type: newType, span: newSpan } = this.#translation;
    const copy = new Instruction(
      op,
      newData?.(original) ?? (data.type && newType ? { ...data, type: newType(data.type) } : data),
      inputs,
      newType ? newType(type) : type,
      newSpan ? newSpan(span) : span,
    );
    copy.name = original.name;
    this.instructions.set(original, copy);
    return copy;
  }

  /**
   * Copies blocks into `fn`, with the edges among them and those that leave them. No edge enters the copy. The
   * blocks of a whole function come with a `start`, to which the copy of the entry is appended.
   */
  copyBlocks(blocks: readonly Block[], fn: IrFunction, start?: Block): void {
    for (const block of blocks) this.blocks.set(block, (block === blocks[0] && start) || fn.newBlock());
    const isUncopied = (input: Value): boolean =>
      input.kind === 'instruction' && !this.instructions.has(input) && this.blocks.has(blockOf(input));
    // Phis get their inputs afterwards. In reverse postorder, nothing else has to wait.
    const waiting: Instruction[] = [];
    for (const block of blocks) {
      const copy = this.blockOf(block);
      for (let next = block.first; next; next = next.next) {
        const mustWait = next.op.isPhi || (!start && next.inputs.some(isUncopied));
        if (mustWait) waiting.push(next);
        copy.insert(
          this.copyInstruction(next, mustWait ? [] : next.inputs.map((input) => this.valueOf(input))),
        );
      }
    }
    for (const original of waiting) {
      const { predecessors } = blockOf(original);
      const copy = this.instructionOf(original);
      for (const [index, input] of original.inputs.entries()) {
        if (!original.op.isPhi || this.blocks.has(at(predecessors, index)))
          copy.addInput(this.valueOf(input));
      }
    }
    for (const block of blocks) this.#copyEdges(block);
  }

  #copyEdges(block: Block): void {
    const copy = this.blockOf(block);
    copy.addEdges(
      block.predecessors.map((from) => this.blocks.get(from)).filter((from) => from !== undefined),
      block.successors.map((to) => this.blockOf(to)),
    );
    for (const exit of block.successors) {
      if (this.blocks.has(exit)) continue;
      const edge = exit.predecessors.indexOf(block);
      for (const phi of exit.phis()) phi.addInput(this.valueOf(phi.input(edge)));
      exit.addEdges([copy], []);
    }
  }
}

/** A copy that is in no module yet, and is no root. A receiver keeps its type, which is always its class's own. */
export function cloneFunction(
  fn: IrFunction,
  name: string,
  translation: Translation = {},
): { readonly copy: IrFunction; readonly clone: Clone } {
  const { type = (same: Type): Type => same } = translation;
  const copy = new IrFunction(fn.module, name, fn.kind, fn.resultType);
  const { entry: _entry, name: _name, isRoot: _isRoot, ...attributes } = fn;
  Object.assign(copy, attributes, { resultType: type(fn.resultType) });
  copy.parameters = fn.parameters.map(
    (each) => new Parameter({ ...each, type: each.role === 'value' ? type(each.type) : each.type }),
  );
  const parameters = fn.parameters.map((each, index): [Value, Value] => [each, at(copy.parameters, index)]);
  const clone = new Cloner({
    ...translation,
    values: new Map([...parameters, ...(translation.values ?? [])]),
  });
  clone.copyBlocks(fn.blocks(), copy, copy.entry);
  return { copy, clone };
}
