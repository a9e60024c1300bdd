import { at } from '../../../support/fault.ts';
import type { Block } from '../../block.ts';
import type { IrFunction } from '../../function.ts';
import { Instruction, type Value } from '../../instruction.ts';
import type { Global, Module } from '../../module.ts';
import type { AnyData } from '../../ops/op.ts';
import { instanceTemplate } from '../../type-values.ts';
import type { ClassDef, Field } from '../../types/declarations.ts';
import type {
  BlockSyntax,
  DatumSyntax,
  FunctionSyntax,
  InstructionSyntax,
  Name,
  OperandSyntax,
  ValueName,
} from '../syntax.ts';
import { type Attempts, declare, TextError, unknown } from '../text-error.ts';
import type { ConstantResolver } from './constants.ts';
import type { Scope, TypeResolver } from './types.ts';

/** What a body can name outside itself. */
export interface Surroundings {
  readonly module: Module;
  readonly attempts: Attempts;
  readonly types: TypeResolver;
  readonly constants: ConstantResolver;
  function(name: Name): IrFunction;
  global(name: Name): Global;
  field(owner: ClassDef, name: Name): Field;
}

/** Builds the graph of one function: blocks and instructions first, then edges, then inputs. */
export class BodyResolver {
  readonly #around: Surroundings;
  readonly #function: IrFunction;
  readonly #scope: Scope;
  readonly #blocks = new Map<string, Block>();
  readonly #values = new Map<string, Value>();
  readonly #names: ValueName[] = [];
  readonly #instructions = new Map<InstructionSyntax, Instruction>();

  constructor(around: Surroundings, fn: IrFunction, scope: Scope) {
    this.#around = around;
    this.#function = fn;
    this.#scope = scope;
  }

  resolve({ name, parameters, blocks }: FunctionSyntax): void {
    const { attempts } = this.#around;
    const fn = this.#function;
    if (blocks.length === 0)
      throw new TextError('empty-function', name.span, `'${name.text}' has no instructions`);
    for (const [index, parameter] of parameters.entries())
      this.#define(parameter.name, at(fn.parameters, index));
    for (const { label } of blocks) {
      declare(this.#blocks, 'the block', label, this.#blocks.size === 0 ? fn.entry : fn.newBlock());
    }
    for (const { label, instructions } of blocks) {
      attempts.each(instructions, (syntax) => this.#create(syntax, this.#block(label)));
    }
    for (const block of blocks) this.#connect(block);
    const reached = new Set(fn.blocks());
    for (const { label } of blocks) {
      if (reached.has(this.#block(label))) continue;
      throw new TextError('unreachable-block', label.span, `nothing leads to the block '${label.text}'`);
    }
    attempts.each(this.#instructions, ([syntax, instruction]) => {
      const inputs = syntax.op.isPhi ? this.#inPredecessorOrder(syntax, instruction) : syntax.inputs;
      for (const input of inputs) instruction.addInput(this.#operand(input));
    });
  }

  #define(name: ValueName, value: Value): void {
    declare(this.#values, 'the value', { ...name, text: written(name) }, value, name.key);
    this.#names.push(name);
  }

  #block(label: Name): Block {
    return this.#blocks.get(label.text) ?? unknown('block', label, this.#blocks.keys());
  }

  #operand(operand: OperandSyntax): Value {
    if (operand.kind !== 'value') return this.#around.constants.constant(operand);
    return (
      this.#values.get(operand.key) ??
      unknown('value', { ...operand, text: written(operand) }, this.#names.map(written))
    );
  }

  #create(syntax: InstructionSyntax, block: Block): void {
    const { module, types } = this.#around;
    const { op, result, span } = syntax;
    // A stand-in, so that a mistake here does not make every use of the result another.
    if (result) this.#define(result, module.constants.null);
    let data: AnyData = {};
    for (const datum of syntax.data) data = { ...data, ...this.#datum(datum, data) };
    const type = syntax.type ? types.type(syntax.type, this.#scope) : op.defaultType(data, module.types);
    const instruction = block.insert(new Instruction(op, data, [], type, span));
    if (result && !result.isAnonymous) instruction.name = result.text;
    if (result) this.#values.set(result.key, instruction);
    this.#instructions.set(syntax, instruction);
  }

  #datum(datum: DatumSyntax, earlier: AnyData): AnyData {
    const around = this.#around;
    const { module, types } = around;
    switch (datum.kind) {
      case 'ready':
        return datum.data;
      case 'class':
        return { class: types.class(datum.name) };
      case 'function':
        return { function: around.function(datum.name) };
      case 'global':
        return { global: around.global(datum.name) };
      case 'variable':
        return { variable: types.qualified(datum.variable) };
      case 'field':
        return { field: around.field(types.class(datum.owner), datum.name) };
      case 'selector':
        return { selector: module.selector(datum.selector) };
      case 'type':
        return { type: types.type(datum.type, this.#scope) };
      case 'template': {
        const { type } = datum;
        return earlier.expressionKind === 'INSTANCE' && type.kind === 'named' && type.arguments.length === 0
          ? { template: instanceTemplate(module.types, types.class(type.name)) }
          : { template: types.type(type, this.#scope) };
      }
    }
  }

  #connect({ label, instructions }: BlockSyntax): void {
    const end = instructions.findIndex(({ op }) => op.isTerminator);
    const terminator = instructions[end];
    if (!terminator) {
      const span = instructions.at(-1)?.span ?? label.span;
      throw new TextError('no-terminator', span, 'this block must end by jumping, branching or returning');
    }
    const extra = instructions[end + 1];
    if (extra) {
      const message = `the block ends at the ${terminator.op.name} before this`;
      throw new TextError('after-terminator', extra.span, message, 'start another block with a label');
    }
    const block = this.#block(label);
    for (const target of terminator.labels) {
      const successor = this.#block(target);
      if (block.successors.includes(successor)) {
        throw new TextError(
          'duplicate-edge',
          target.span,
          `only one edge may lead from here to '${target.text}'`,
        );
      }
      block.addSuccessor(successor);
    }
  }

  #inPredecessorOrder({ labels, inputs, span }: InstructionSyntax, phi: Instruction): OperandSyntax[] {
    const byBlock = new Map<Block, OperandSyntax | undefined>(
      phi.block?.predecessors.map((from) => [from, undefined]),
    );
    for (const [index, label] of labels.entries()) {
      const from = this.#block(label);
      if (!byBlock.has(from) || byBlock.get(from)) {
        const cause = byBlock.has(from) ? 'is given twice' : 'does not lead to this block';
        throw new TextError('phi-input', label.span, `'${label.text}' ${cause}`);
      }
      byBlock.set(from, at(inputs, index));
    }
    return [...byBlock].map(([from, input]) => {
      if (input) return input;
      const label = [...this.#blocks].find(([, block]) => block === from)?.[0];
      throw new TextError('phi-input', span, `this phi has no input from '${label}'`);
    });
  }
}

function written({ span }: ValueName): string {
  return span.file.text.slice(span.start, span.end);
}
