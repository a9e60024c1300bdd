import type { Span } from '../support/source.ts';
import { Block } from './block.ts';
import type { Instruction, InstructionOf, Parameter } from './instruction.ts';
import type { Module } from './module.ts';
import type { Op } from './ops/op.ts';
import type { TypeVariable } from './types/declarations.ts';
import type { Type } from './types/type.ts';

/**
 * A `plain` function is reached by `Call` or from a method table, with every argument given. The
 * other two are reached through `Closure` and `CallClosure` alone. Two closures of a `tearOff` are
 * equal when their captures are identical; those of a `closure` only when they are.
 */
export type FunctionKind = 'plain' | 'closure' | 'tearOff';

export class IrFunction {
  /** The module that it was made for. */
  readonly module: Module;
  /** Unique in the module: `main`, `Foo.make`, `Foo.new`, `Foo.size=`, `Foo.make#1`. */
  readonly name: string;
  /** What stack traces and source maps call it. Like the spans, it is not part of the text form. */
  sourceName: string;
  /** Stack traces leave it out, since it does what the language does by itself. Not part of the text form either. */
  isHiddenInTraces = false;
  kind: FunctionKind;
  /** Captures, the receiver, type parameters, positional values, then named values sorted by name. */
  parameters: Parameter[] = [];
  resultType: Type;
  /** Variables of enclosing code that types here may mention, though no parameter gives their value. */
  outerVariables: TypeVariable[] = [];
  inlining: 'always' | 'never' | undefined = undefined;
  /** Of a plain function: a call runs none of it, and gives a generator for `generator.resume` to run. */
  isGenerator = false;
  /** It stays, with its parameters. In a module without `main` it has callers that the module does not show. */
  isRoot = false;
  span: Span | undefined = undefined;
  readonly entry: Block;
  #blockIdLimit = 0;
  #order: readonly Block[] | undefined;

  /** @internal */
  constructor(module: Module, name: string, kind: FunctionKind, resultType: Type) {
    this.module = module;
    this.name = name;
    this.sourceName = name;
    this.kind = kind;
    this.resultType = resultType;
    this.entry = this.newBlock();
  }

  /** Above the `id` of each of its blocks. */
  get blockIdLimit(): number {
    return this.#blockIdLimit;
  }

  get receiver(): Parameter | undefined {
    return this.parameters.find(({ role }) => role === 'receiver');
  }

  /** The variables that the types in this function may mention. */
  variablesInScope(): TypeVariable[] {
    const receiverType = this.receiver?.type;
    const ofClass = receiverType?.kind === 'Interface' ? receiverType.class.typeParameters : [];
    const all = ofClass.concat(this.outerVariables.filter((variable) => !ofClass.includes(variable)));
    for (const { variable } of this.parameters) if (variable && !all.includes(variable)) all.push(variable);
    return all;
  }

  /** A block joins the function when an edge reaches it. @internal */
  newBlock(): Block {
    return new Block(this, this.#blockIdLimit++);
  }

  /**
   * The blocks that the entry reaches, in reverse postorder, first successors first. The order
   * depends on the graph alone. A change to the edges leaves an earlier answer as it was.
   */
  blocks(): readonly Block[] {
    this.#order ??= this.entry.successors.length === 0 ? [this.entry] : this.#findOrder();
    return this.#order;
  }

  /** For `Block`, when an edge changes. @internal */
  forgetOrder(): void {
    this.#order = undefined;
  }

  #findOrder(): Block[] {
    const order: Block[] = [];
    const isSeen = new Array<boolean>(this.#blockIdLimit);
    const path: Block[] = [];
    isSeen[this.entry.id] = true;
    for (let block: Block | undefined = this.entry; block !== undefined; ) {
      const { successors }: Block = block;
      let unseen: Block | undefined;
      for (let edge = successors.length - 1; edge >= 0 && !unseen; edge--) {
        const successor = successors[edge];
        if (successor && !isSeen[successor.id]) unseen = successor;
      }
      if (unseen) {
        isSeen[unseen.id] = true;
        path.push(block);
      } else order.push(block);
      block = unseen ?? path.pop();
    }
    return order.reverse();
  }

  /** A snapshot, in the order of `blocks`. */
  instructions(): Instruction[] {
    const all: Instruction[] = [];
    for (const block of this.blocks()) for (let next = block.first; next; next = next.next) all.push(next);
    return all;
  }

  /** The instructions of one op. Those that are removed during the walk are passed over. */
  *instructionsOf<O extends Op>(op: O): Iterable<InstructionOf<O>> {
    if (!op?.dataKinds) throw new TypeError('instructionsOf: it takes an op such as Intrinsic or Call');
    const found: InstructionOf<O>[] = [];
    for (const block of this.blocks()) {
      for (let next = block.first; next; next = next.next) if (next.is(op)) found.push(next);
    }
    for (const instruction of found) if (instruction.block) yield instruction;
  }
}
