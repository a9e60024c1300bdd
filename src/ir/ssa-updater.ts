import { at } from '../support/fault.ts';
import { memoized } from '../support/memoized.ts';
import type { DominatorTree } from './analysis/dominators.ts';
import type { Block } from './block.ts';
import type { IrFunction } from './function.ts';
import { Instruction, replaceAllUses, type Value } from './instruction.ts';
import { Phi } from './ops/index.ts';
import type { Type } from './types/type.ts';

/** A place that can be assigned many times. It exists only while code is being built or edited. */
export class Variable {
  /** The values that it holds take this name, unless they have one. */
  readonly name: string | undefined;
  /** An upper bound on every value written to it, and the type of its phis. */
  readonly type: Type;

  /** @internal */
  constructor(name: string | undefined, type: Type) {
    this.name = name;
    this.type = type;
  }
}

/** A phi that stays outside the graph until it is known to be needed. */
interface Candidate {
  readonly phi: Instruction;
  readonly variable: Variable;
  readonly block: Block;
  operands: readonly Value[];
  /** The candidates that have this one, or one that it replaced, as an operand. */
  users: Candidate[];
}

/**
 * Turns reads and writes of variables into SSA values, after Braun et al., "Simple and Efficient
 * Construction of Static Single Assignment Form". A read looks up through sealed blocks, and stops at
 * the first merge with a phi. The phis get their operands in `finish`, from a worklist, so nothing
 * recurses and no value that the caller holds goes stale. The builder and the editor both place their phis here.
 */
export class SsaUpdater {
  readonly #unwritten: (variable: Variable) => Value;
  readonly #dominatorsOf: (fn: IrFunction) => DominatorTree;
  readonly #proposed = new Map<Variable, Map<Block, Value>>();
  readonly #latest = new Map<Variable, Map<Block, Value>>();
  /** Absent once a variable is written again. */
  readonly #onlyWrites = new Map<Variable, { readonly block: Block; readonly value: Value } | undefined>();
  readonly #unsealed = new Set<Block>();
  readonly #candidates = new Map<Value, Candidate>();
  readonly #replacements = new Map<Value, Value>();

  /** `unwritten` gives what a variable holds before its first write. Dominators are asked for only in `finish`. */
  constructor(unwritten: (variable: Variable) => Value, dominatorsOf: (fn: IrFunction) => DominatorTree) {
    this.#unwritten = unwritten;
    this.#dominatorsOf = dominatorsOf;
  }

  /** Marks a block that may gain predecessors after its code is built. `finish` seals it. */
  leaveUnsealed(block: Block): void {
    this.#unsealed.add(block);
  }

  write(variable: Variable, block: Block, value: Value): void {
    this.#valuesOf(variable).set(block, value);
    this.#onlyWrites.set(variable, this.#onlyWrites.has(variable) ? undefined : { block, value });
  }

  /** What the variable holds at the end of the block, as far as that is written. */
  read(variable: Variable, block: Block): Value {
    const values = this.#valuesOf(variable);
    const passed: Block[] = [];
    let above = block;
    let value = values.get(above);
    while (!value) {
      passed.push(above);
      if (above.predecessors.length > 1 || this.#unsealed.has(above))
        value = this.readAtStart(variable, above);
      else if (above.predecessors.length === 0) value = this.#unwritten(variable);
      else {
        above = at(above.predecessors, 0);
        value = values.get(above);
      }
    }
    for (const below of passed) values.set(below, value);
    return value;
  }

  /** It looks at no edge before `finish`, so the graph may still change, and more writes may follow. */
  readAtStart(variable: Variable, block: Block): Value {
    return memoized(
      memoized(this.#proposed, variable, () => new Map()),
      block,
      () => {
        const phi = new Instruction(Phi, {}, [], variable.type);
        phi.name = variable.name;
        this.#candidates.set(phi, { phi, variable, block, operands: [], users: [] });
        return phi;
      },
    );
  }

  /** Keeps a written value from going stale. */
  noteReplacement(old: Value, replacement: Value): void {
    if (this.resolve(replacement) !== old) this.#replacements.set(old, replacement);
  }

  /** Puts the phis that choose between different values into the graph, and replaces the others. Gives the functions concerned. */
  finish(): Set<IrFunction> {
    const changed = new Set<IrFunction>();
    // A lookup may propose more phis, and the iteration reaches those too.
    for (const candidate of this.#candidates.values()) {
      candidate.operands = this.#operandsOf(candidate);
      for (const operand of candidate.operands)
        this.#candidates.get(this.resolve(operand))?.users.push(candidate);
      changed.add(candidate.block.function);
    }
    this.#findTrivialPhis();
    const kept: Candidate[] = [];
    for (const candidate of this.#candidates.values()) {
      if (this.#replacements.has(candidate.phi)) replaceAllUses(candidate.phi, this.resolve(candidate.phi));
      else if (candidate.block.first) kept.push(candidate);
    }
    const positions = new Map<Block, Instruction | undefined>();
    for (const { phi, block, operands } of kept) {
      for (const operand of operands) phi.addInput(this.resolve(operand));
      block.insert(
        phi,
        memoized(positions, block, () => block.firstAfterPhis),
      );
    }
    return changed;
  }

  /** Most variables are written once. Their lookups need not cross every merge on the way up. */
  #operandsOf({ variable, block }: Candidate): Value[] {
    const write = this.#onlyWrites.get(variable);
    if (block === block.function.entry) return [this.#unwritten(variable)];
    if (write && write.block !== block && this.#dominatorsOf(block.function).dominates(write.block, block)) {
      return block.predecessors.map(() => write.value);
    }
    return block.predecessors.map((from) => this.read(variable, from));
  }

  #valuesOf(variable: Variable): Map<Block, Value> {
    return memoized(this.#latest, variable, () => new Map());
  }

  #findTrivialPhis(): void {
    const pending = new Set([...this.#candidates.values()].reverse());
    for (const candidate of pending) {
      pending.delete(candidate);
      const only = this.#replacements.has(candidate.phi) ? undefined : this.#onlyOperand(candidate);
      if (!only) continue;
      this.#replacements.set(candidate.phi, only);
      const heir = this.#candidates.get(only);
      for (const user of candidate.users) {
        if (this.#replacements.has(user.phi)) continue;
        pending.add(user);
        heir?.users.push(user);
      }
    }
  }

  #onlyOperand({ phi, operands }: Candidate): Value | undefined {
    let only: Value | undefined;
    for (const operand of operands) {
      const value = this.resolve(operand);
      if (value === phi || value === only) continue;
      if (only) return undefined;
      only = value;
    }
    return only;
  }

  /** What has taken the place of a value, or else itself. */
  resolve(value: Value): Value {
    let end = value;
    for (let next = this.#replacements.get(end); next; next = this.#replacements.get(end)) end = next;
    for (let step: Value | undefined = value; step && step !== end; ) {
      const next = this.#replacements.get(step);
      this.#replacements.set(step, end);
      step = next;
    }
    return end;
  }
}
