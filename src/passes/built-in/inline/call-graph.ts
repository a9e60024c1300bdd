import { blockOf } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction } from '../../../ir/instruction.ts';
import { CallMethod } from '../../../ir/ops/index.ts';
import { memoized } from '../../../support/memoized.ts';
import type { PassContext } from '../../framework/context.ts';
import { type Profile, profileOf } from './policy.ts';

/** A function, or the targets of a call that has several. */
type Callee = IrFunction | ReadonlySet<IrFunction>;

/** Who refers to whom, how often, and which functions may run many times. */
export class CallGraph {
  /** Every function, after those that it calls, as far as recursion allows. */
  readonly calleesFirst: IrFunction[] = [];
  readonly #cx: PassContext;
  readonly #callees = new Map<Callee, Callee[]>();
  readonly #uses = new Map<Callee, number>();
  readonly #repeated = new Set<Callee>();
  readonly #profiles = new Map<IrFunction, Profile>();

  constructor(cx: PassContext) {
    this.#cx = cx;
    for (const fn of cx.module.functions.values()) this.#scan(fn);
    this.#order();
    for (const caller of this.#repeated)
      for (const callee of this.#callees.get(caller) ?? []) this.#repeated.add(callee);
  }

  profile(fn: IrFunction): Profile {
    return memoized(this.#profiles, fn, () => profileOf(fn));
  }

  noteChanged(fn: IrFunction): void {
    this.#profiles.delete(fn);
  }

  isUsedOnce(fn: IrFunction): boolean {
    return !fn.isRoot && this.#uses.get(fn) === 1;
  }

  /** If not, it runs no more often than the program's text says, and its speed does not matter. */
  mayRepeat(fn: IrFunction): boolean {
    return this.#repeated.has(fn);
  }

  isInLoop(instruction: Instruction): boolean {
    const block = blockOf(instruction);
    return this.profile(block.function).hasLoop && this.#cx.loops(block.function).loopOf(block) !== undefined;
  }

  /** Counts the references that an instruction makes, and gives what it calls or makes a closure of. */
  count(instruction: Instruction): Callee | undefined {
    for (const input of instruction.inputs) {
      if (input.kind === 'constant' && input.info.kind === 'closure') this.#use(input.info.function);
    }
    if (!instruction.is(CallMethod)) return instruction.data.function && this.#use(instruction.data.function);
    const targets = this.#cx.hierarchy.targetsOf(instruction);
    const [only, other] = targets;
    if (!other) return only && this.#use(only);
    if (!this.#callees.has(targets)) {
      this.#callees.set(targets, [...targets]);
      // It stays for this call, whatever becomes of its other uses.
      for (const target of targets) this.#uses.set(target, Infinity);
    }
    return targets;
  }

  #use(fn: IrFunction): IrFunction {
    this.#uses.set(fn, (this.#uses.get(fn) ?? 0) + 1);
    return fn;
  }

  #scan(fn: IrFunction): void {
    const callees: Callee[] = [];
    for (const instruction of fn.instructions()) {
      const callee = this.count(instruction);
      if (!callee) continue;
      callees.push(callee);
      if (this.isInLoop(instruction)) this.#repeated.add(callee);
    }
    this.#callees.set(fn, callees);
    if (fn.kind !== 'plain' || (fn.isRoot && fn !== this.#cx.module.main)) this.#repeated.add(fn);
  }

  #order(): void {
    const waiting = new Map<Callee, Callee[]>();
    const finished = new Set<Callee>();
    const functions = [...this.#cx.module.functions.values()];
    // A constant closure is no instruction's callee, so closures go first.
    for (const start of [...functions.filter(({ kind }) => kind !== 'plain'), ...functions]) {
      const path: Callee[] = waiting.has(start) ? [] : [start];
      for (let caller = path.at(-1); caller !== undefined; caller = path.at(-1)) {
        const callees = this.#callees.get(caller) ?? [];
        const callee = memoized(waiting, caller, () => callees.toReversed()).pop();
        if (callee === undefined) {
          finished.add(caller);
          path.pop();
          if ('name' in caller) this.calleesFirst.push(caller);
        } else if (!waiting.has(callee)) path.push(callee);
        else if (!finished.has(callee)) this.#repeated.add(callee);
      }
    }
  }
}
