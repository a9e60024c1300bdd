import type { ClassHierarchy } from '../../ir/analysis/class-hierarchy.ts';
import type { Constant } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import type { Global, Module } from '../../ir/module.ts';
import { Allocate, CallMethod } from '../../ir/ops/index.ts';
import type { Selector } from '../../ir/selector.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { memoized } from '../../support/memoized.ts';

/** What the roots of a module can reach, by rapid type analysis. */
export class Reachability {
  readonly functions = new Set<IrFunction>();
  readonly globals = new Set<Global>();
  readonly constants = new Set<Constant>();
  readonly instantiated = new Set<ClassDef>();
  /** The entries of method tables that some call can select. */
  readonly entries = new Map<ClassDef, Set<Selector>>();
  readonly #module: Module;
  readonly #hierarchy: ClassHierarchy;
  readonly #sent = new Map<ClassDef, Set<Selector>>();
  readonly #receiverSets = new Map<Selector, Set<ReadonlySet<ClassDef>>>();

  constructor(module: Module, hierarchy: ClassHierarchy) {
    this.#module = module;
    this.#hierarchy = hierarchy;
    for (const fn of module.functions.values()) if (fn.isRoot || fn === module.main) this.functions.add(fn);
    // Unknown callers can bring objects of any class.
    const isOpen = [...this.functions].some((fn) => fn !== module.main);
    for (const cls of module.allClasses())
      if (cls.isNative || (isOpen && !cls.isAbstract)) this.#instantiate(cls);
    for (const fn of this.functions) this.#visitFunction(fn);
  }

  #visitFunction(fn: IrFunction): void {
    for (const { defaultValue } of fn.parameters) if (defaultValue) this.#visitConstant(defaultValue);
    for (const instruction of fn.instructions()) this.#visitInstruction(instruction);
  }

  #visitInstruction(instruction: Instruction): void {
    const { data } = instruction;
    if (data.function) this.functions.add(data.function);
    if (data.global) {
      this.globals.add(data.global);
      this.#visitConstant(data.global.initial);
    }
    for (const name of data.intrinsic?.helpers ?? instruction.op.helpers) {
      const helper = this.#module.functions.get(name);
      if (helper) this.functions.add(helper);
    }
    for (const input of instruction.inputs) if (input.kind === 'constant') this.#visitConstant(input);
    if (instruction.is(Allocate)) this.#instantiate(instruction.data.class);
    if (instruction.is(CallMethod))
      this.#send(instruction.data.selector, this.#hierarchy.receiversOf(instruction));
  }

  #visitConstant(root: Constant): void {
    const pending = [root];
    for (let constant = pending.pop(); constant !== undefined; constant = pending.pop()) {
      if (this.constants.has(constant)) continue;
      this.constants.add(constant);
      const { info } = constant;
      if (info.kind === 'closure') this.functions.add(info.function);
      if (info.kind === 'instance') this.#instantiate(info.instanceType.class);
      for (const part of constant.parts) pending.push(part);
    }
  }

  #instantiate(cls: ClassDef): void {
    if (this.instantiated.has(cls)) return;
    this.instantiated.add(cls);
    for (const selector of this.#sent.get(cls) ?? []) this.#select(cls, selector);
  }

  #send(selector: Selector, receivers: ReadonlySet<ClassDef>): void {
    const done = memoized(this.#receiverSets, selector, () => new Set());
    if (done.has(receivers)) return;
    done.add(receivers);
    for (const cls of receivers) {
      if (this.instantiated.has(cls)) this.#select(cls, selector);
      else memoized(this.#sent, cls, () => new Set()).add(selector);
    }
  }

  #select(cls: ClassDef, selector: Selector): void {
    for (const owner of cls.superclassChain()) {
      const entry = this.#module.methodsOf(owner).get(selector);
      if (!entry) continue;
      memoized(this.entries, owner, () => new Set()).add(selector);
      this.functions.add(entry);
      return;
    }
  }
}
