import { memoized } from '../../../support/memoized.ts';
import type { Block } from '../../block.ts';
import type { IrFunction } from '../../function.ts';
import type { Instruction, Parameter, Value } from '../../instruction.ts';
import type { Module } from '../../module.ts';
import type { AnyData, DataKind, DataKinds } from '../../ops/op.ts';
import { instanceTemplate } from '../../type-values.ts';
import type { TypeVariable } from '../../types/declarations.ts';
import {
  BareName,
  spell,
  spellPath,
  spellSelector,
  spellShape,
  spellTypeName,
  UniqueSpellings,
} from '../spelling.ts';
import { SharedNames } from './shared.ts';
import { TypePrinter } from './types.ts';

/** A line of text, with what it shows. A label has a block and no instruction. */
export interface Line {
  readonly text: string;
  readonly block?: Block;
  readonly instruction?: Instruction;
}

type DatumPrinters = { readonly [Kind in DataKind]: (datum: DataKinds[Kind], data: AnyData) => string };

/** The names given so far. Printing a function again with them leaves what remains of it named as before. */
export class StableNames {
  readonly #taken = new UniqueSpellings();
  readonly #values = new Map<Value, string>();
  readonly #blocks = new Map<Block, number>();
  #lastNumber = 0;

  value(value: Instruction | Parameter): string {
    return memoized(this.#values, value, () =>
      value.name === undefined
        ? `%${++this.#lastNumber}`
        : `%${this.#taken.claim(spell(BareName.simple, value.name))}`,
    );
  }

  block(block: Block): number {
    return memoized(this.#blocks, block, () => this.#blocks.size);
  }
}

/**
 * Names the values and blocks of a function as it is now, and prints it. Fresh names follow from the
 * graph alone. A function that does not verify still prints, with `?` for what is not part of it.
 */
export class FunctionPrinter {
  readonly types: TypePrinter;
  readonly #module: Module;
  readonly #function: IrFunction;
  readonly #shared: SharedNames;
  /** In reverse postorder. */
  readonly #blocks = new Map<Block, number>();
  readonly #values = new Map<Value, string>();
  readonly #data: DatumPrinters = {
    class: ({ name }) => spellTypeName(name),
    variable: (variable) => this.types.qualified(variable),
    field: ({ owner, name }) => `${spellTypeName(owner.name)}.${spell(BareName.member, name)}`,
    function: spellPath,
    global: spellPath,
    selector: spellSelector,
    shape: spellShape,
    intrinsic: spellPath,
    type: (type) => this.types.type(type),
    expressionKind: (kind) => kind,
    template: (template, { expressionKind }) =>
      expressionKind === 'INSTANCE' &&
      template.kind === 'Interface' &&
      template === instanceTemplate(this.#module.types, template.class)
        ? spellTypeName(template.class.name)
        : this.types.type(template),
  };

  constructor(
    module: Module,
    fn: IrFunction,
    shared: SharedNames = new SharedNames(module),
    names: StableNames = new StableNames(),
  ) {
    this.#module = module;
    this.#function = fn;
    this.#shared = shared;
    const receiverType = fn.receiver?.type;
    this.types = new TypePrinter(module, shared.aliases, [
      ...(receiverType?.kind === 'Interface' ? receiverType.class.typeParameters : []),
      ...fn.parameters.flatMap(({ variable }) => variable ?? []),
      ...fn.outerVariables,
    ]);

    const name = (value: Instruction | Parameter): void => void this.#values.set(value, names.value(value));
    fn.parameters.forEach(name);
    for (const block of fn.blocks()) {
      this.#blocks.set(block, names.block(block));
      for (let next = block.first; next; next = next.next) if (next.op.hasResult) name(next);
    }
  }

  /** `%sum`, `%2`, `1`, `@3`. */
  value(value: Value): string {
    if (value.kind === 'constant') return this.#shared.constant(value);
    return this.#values.get(value) ?? `%?${value.name ?? ''}`;
  }

  /** `b2`. */
  label(block: Block): string {
    return `b${this.#blocks.get(block) ?? '?'}`;
  }

  instruction(instruction: Instruction): string {
    const { op, data, type } = instruction;
    let text = op.name;
    if (op.hasResult) {
      const stated = type === op.defaultType(data, this.#module.types) ? '' : `: ${this.types.type(type)}`;
      text = `${this.value(instruction)}${stated} = ${text}`;
    }
    for (const [index, kind] of op.dataKinds.entries()) {
      text += kind === 'selector' && op.dataKinds[index - 1] === 'class' ? '.' : ' ';
      text += this.#datum(kind, data);
    }
    const operands = this.#operands(instruction);
    if (operands.length > 0) text += ` ${operands.join(', ')}`;
    return data.target === undefined ? text : `${text} for ${JSON.stringify(data.target)}`;
  }

  /** The function, from its header to its closing brace. */
  lines(): Line[] {
    const lines: Line[] = [{ text: `${this.header()} {` }];
    for (const block of this.#blocks.keys()) {
      if (this.#blocks.size > 1 || block.predecessors.length > 0) {
        lines.push({ text: `${this.label(block)}:`, block });
      }
      for (let instruction = block.first; instruction; instruction = instruction.next) {
        lines.push({ text: `  ${this.instruction(instruction)}`, block, instruction });
      }
    }
    lines.push({ text: '}' });
    return lines;
  }

  header(): string {
    const fn = this.#function;
    const declared = new Set<TypeVariable>();
    const modifiers = [
      fn.isRoot && 'root',
      fn.inlining && `${fn.inlining}-inline`,
      fn.module.isErased(fn) && 'erased',
      fn.isGenerator && 'generator',
      fn.kind !== 'plain' && fn.kind,
    ];
    const keywords = [...modifiers.filter(Boolean), 'function'].join(' ');
    const parameters = fn.parameters.map((parameter) => this.#parameter(parameter, declared)).join(', ');
    const result = this.types.type(fn.resultType);
    const outer = fn.outerVariables.map((variable) => this.#variable(variable, declared)).join(', ');
    return `${keywords} ${spellPath(fn)}(${parameters}): ${result}${outer && ` outer ${outer}`}`;
  }

  #parameter(parameter: Parameter, declared: Set<TypeVariable>): string {
    const { role, variable, isCaptured, label, defaultValue } = parameter;
    const words = [
      isCaptured && 'captured',
      role !== 'value' && role,
      label !== undefined && `named ${spell(BareName.simple, label)}`,
      `${this.value(parameter)}:`,
      variable ? this.#variable(variable, declared) : this.#parameterType(parameter),
      defaultValue && `= ${this.value(defaultValue)}`,
    ];
    return words.filter(Boolean).join(' ');
  }

  /** A reader must see the receiver's class, to know which variables are in scope. */
  #parameterType({ role, type }: Parameter): string {
    return role === 'receiver' ? this.types.typeInFull(type) : this.types.type(type);
  }

  #variable(variable: TypeVariable, declared: Set<TypeVariable>): string {
    if (variable.owner) return this.types.qualified(variable);
    const spelling = this.types.variable(variable);
    if (declared.has(variable)) return spelling;
    declared.add(variable);
    const home = this.#shared.homes.get(variable);
    if (home && home.function !== this.#function) {
      const renaming = home.spelling === spelling ? '' : ` as ${spelling}`;
      return `${home.spelling} of ${spellPath(home.function)}${renaming}`;
    }
    this.#shared.homes.set(variable, { function: this.#function, spelling });
    return this.types.declaration(variable);
  }

  #datum<Kind extends DataKind>(kind: Kind, data: Partial<DataKinds>): string {
    const datum: DataKinds[Kind] | undefined = data[kind];
    return datum === undefined ? '?' : this.#data[kind](datum, data);
  }

  #operands({ op, inputs, block }: Instruction): string[] {
    if (!op.isPhi) {
      const targets = op.isTerminator && block ? block.successors.map((to) => this.label(to)) : [];
      return [...inputs.map((input) => this.value(input)), ...targets];
    }
    return inputs
      .map((input, index) => {
        const from = block?.predecessors[index];
        return { input, position: from && this.#blocks.get(from) };
      })
      .sort((a, b) => (a.position ?? this.#blocks.size) - (b.position ?? this.#blocks.size))
      .map(({ input, position }) => `b${position ?? '?'}: ${this.value(input)}`);
  }
}

/** One function alone, after the aliases and constants that it names. */
export function listFunction(module: Module, fn: IrFunction, names?: StableNames): Line[] {
  const shared = new SharedNames(module);
  const lines = new FunctionPrinter(module, fn, shared, names).lines();
  return [...shared.declarations().map((text) => ({ text })), ...lines];
}

export function printFunction(module: Module, fn: IrFunction, names?: StableNames): string {
  return listFunction(module, fn, names)
    .map(({ text }) => `${text}\n`)
    .join('');
}
