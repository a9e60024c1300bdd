import { type Block, blockOf } from '../../../ir/block.ts';
import { needsGuard } from '../../../ir/effects.ts';
import { Instruction, type Value } from '../../../ir/instruction.ts';
import { Guard, Jump, Phi, Refine, Return } from '../../../ir/ops/index.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import type { Type } from '../../../ir/types/type.ts';
import { isGuarded } from '../../../ir/values.ts';
import { at, fault } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { InlinedCall, Span } from '../../../support/source.ts';
import type { Editor } from '../../framework/editor.ts';
import { typeRebinder } from './rebind.ts';
import type { CallSite } from './site.ts';

/** Puts a copy of the callee's body in the place of a call, and gives the copied instructions in order. */
export function spliceBody(site: CallSite, types: TypeStore, edit: Editor): Instruction[] {
  return new Splicer(site, types, edit).splice();
}

class Splicer {
  readonly #site: CallSite;
  readonly #types: TypeStore;
  readonly #edit: Editor;
  readonly #rebind: (type: Type) => Type;
  readonly #values = new Map<Value, Value>();
  readonly #copies: Instruction[] = [];
  readonly #chains = new Map<InlinedCall | undefined, InlinedCall>();

  constructor(site: CallSite, types: TypeStore, edit: Editor) {
    this.#site = site;
    this.#types = types;
    this.#edit = edit;
    this.#rebind = typeRebinder(types, site);
  }

  splice(): Instruction[] {
    const { call, callee } = this.#site;
    this.#bindParameters();
    if (callee.entry.terminator.is(Return) && !isGuarded(call)) this.#spliceStraightLine();
    else this.#edit.reshape(blockOf(call).function, () => this.#spliceGraph());
    return this.#copies;
  }

  #bindParameters(): void {
    for (const [index, parameter] of this.#site.callee.parameters.entries()) {
      if (parameter.usedBy.length === 0) continue;
      const argument = at(this.#site.arguments, index);
      const type = this.#rebind(parameter.type);
      const isWholeDouble =
        argument.kind === 'constant' && argument.type === this.#types.int && type === this.#types.double;
      const fits = isWholeDouble || this.#types.isSubtype(argument.type, type);
      this.#values.set(
        parameter,
        fits ? argument : this.#edit.insert(this.#site.call, Refine, { type }, [argument]),
      );
    }
  }

  #spliceStraightLine(): void {
    const { call, callee } = this.#site;
    for (const instruction of callee.entry.instructions()) {
      if (instruction.is(Return)) this.#edit.replace(call, this.#valueOf(instruction.input(0)));
      else blockOf(call).insert(this.#copy(instruction), call);
    }
  }

  /** Gives the blocks that may have lost their last predecessor. */
  #spliceGraph(): Block[] {
    const { call, callee } = this.#site;
    const handler = isGuarded(call) ? blockOf(call).successor(1) : undefined;
    const [before, after] = splitBefore(call);
    const handlerInputs = handler?.phis().map((phi) => phi.input(handler.predecessors.indexOf(after))) ?? [];

    const blocks = callee.blocks();
    const starts = new Map<Block, Block>();
    const ends = new Map<Block, Block>();
    const results: Value[] = [];
    for (const block of blocks) {
      let current = block === callee.entry ? this.#entryAfter(before) : before.function.newBlock();
      starts.set(block, current);
      for (const instruction of block.instructions()) {
        if (instruction.is(Return)) {
          results.push(this.#valueOf(instruction.input(0)));
          this.#end(current, Jump).addSuccessor(after);
          continue;
        }
        current.insert(this.#copy(instruction));
        if (handler && needsGuard(instruction.effects) && !isGuarded(instruction)) {
          current = this.#guard(current, handler, handlerInputs);
        }
      }
      ends.set(block, current);
    }
    this.#connect(blocks, starts, ends);

    if (handler) {
      this.#edit.replaceWith(after.terminator, Jump, {}, []);
      after.removeSuccessor(handler);
    }
    if (results.length === 0) return handler ? [after, handler] : [after];
    const merged = (): Value => after.insert(new Instruction(Phi, {}, results, call.type, call.span), call);
    this.#edit.replace(call, results.length === 1 ? at(results, 0) : merged());
    return handler?.predecessors.length === 0 ? [handler] : [];
  }

  /** A handler of the callee must not cover the code before the call. */
  #entryAfter(before: Block): Block {
    if (!this.#site.callee.entry.terminator.is(Guard)) return before;
    const entry = before.function.newBlock();
    this.#end(before, Jump).addSuccessor(entry);
    return entry;
  }

  /** Sends what the last instruction of `block` throws to the caller's handler, and gives the block that follows. */
  #guard(block: Block, handler: Block, handlerInputs: readonly Value[]): Block {
    const next = block.function.newBlock();
    this.#end(block, Guard).addSuccessor(next);
    block.addSuccessor(handler);
    for (const [index, phi] of handler.phis().entries()) phi.addInput(at(handlerInputs, index));
    return next;
  }

  #connect(
    blocks: readonly Block[],
    starts: ReadonlyMap<Block, Block>,
    ends: ReadonlyMap<Block, Block>,
  ): void {
    const copyOf = (block: Block, copies: ReadonlyMap<Block, Block>): Block =>
      copies.get(block) ?? fault(`${this.#site.callee.name} has an edge from an unreachable block`);
    for (const block of blocks) {
      const start = copyOf(block, starts);
      copyOf(block, ends).addEdges(
        [],
        block.successors.map((successor) => copyOf(successor, starts)),
      );
      start.addEdges(
        block.predecessors.map((predecessor) => copyOf(predecessor, ends)),
        [],
      );
      if (!block.first?.op.isPhi) continue;
      const copies = start.phis();
      for (const [index, phi] of block.phis().entries()) {
        for (const input of phi.inputs) at(copies, index).addInput(this.#valueOf(input));
      }
    }
  }

  #end(block: Block, op: typeof Jump | typeof Guard): Block {
    block.insert(new Instruction(op, {}, [], this.#types.void, this.#site.call.span));
    return block;
  }

  /** A phi gets its inputs later, when all of them have been copied. */
  #copy(original: Instruction): Instruction {
    const { op, data } = original;
    const copy = new Instruction(
      op,
      data.type ? { ...data, type: this.#rebind(data.type) } : data,
      op.isPhi ? [] : original.inputs.map((input) => this.#valueOf(input)),
      this.#rebind(original.type),
      this.#inlinedSpan(original.span),
    );
    copy.name = original.name;
    this.#values.set(original, copy);
    this.#copies.push(copy);
    return copy;
  }

  #valueOf(original: Value): Value {
    return this.#values.get(original) ?? original;
  }

  #inlinedSpan(span: Span | undefined): Span | undefined {
    const { call, callee } = this.#site;
    if (!span) return call.span;
    const inlinedAt = memoized(this.#chains, span.inlinedAt, () =>
      span.inlinedAt
        ? { ...span.inlinedAt, span: this.#inlinedSpan(span.inlinedAt.span) }
        : {
            callee: callee.name,
            sourceName: callee.sourceName,
            isHiddenInTraces: callee.isHiddenInTraces,
            declaration: callee.span,
            span: call.span,
          },
    );
    return { file: span.file, start: span.start, end: span.end, focus: span.focus, inlinedAt };
  }
}

/**
 * Cuts a block in two, with no edge between the halves. Calls are inlined in order, so moving the
 * first half keeps a long block linear; only the entry has to stay first.
 */
function splitBefore(position: Instruction): [before: Block, after: Block] {
  const block = blockOf(position);
  const other = block.function.newBlock();
  if (block === block.function.entry) {
    const rest = block.instructions();
    for (const instruction of rest.slice(rest.indexOf(position))) other.insert(instruction);
    block.giveSuccessorsTo(other);
    return [block, other];
  }
  while (block.first && block.first !== position) other.insert(block.first);
  block.givePredecessorsTo(other);
  return [other, block];
}
