import { memoized } from '../../support/memoized.ts';
import type { Constant } from '../constants.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';
import type { Global, Module } from '../module.ts';
import { Allocate, CallMethod, Intrinsic } from '../ops/index.ts';
import type { Selector } from '../selector.ts';
import type { ClassDef } from '../types/declarations.ts';
import type { ClassHierarchy } from './class-hierarchy.ts';
import { Mentions } from './mentions.ts';

/** What the roots of a module can reach, by rapid type analysis. */
export class Reachability {
  readonly functions = new Set<IrFunction>();
  readonly globals = new Set<Global>();
  readonly constants = new Set<Constant>();
  readonly instantiated = new Set<ClassDef>();
  /** The entries of method tables that some call can select. */
  readonly entries = new Map<ClassDef, Set<Selector>>();
  readonly mentions = new Mentions();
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
      if (cls.isNative || (isOpen && !module.isAbstract(cls))) this.#instantiate(cls);
    for (const fn of this.functions) this.#visitFunction(fn);
  }

  #visitFunction(fn: IrFunction): void {
    this.mentions.addSignature(fn);
    for (const { defaultValue } of fn.parameters) if (defaultValue) this.#visitConstant(defaultValue);
    for (const block of fn.blocks()) {
      for (let next = block.first; next; next = next.next) this.#visitInstruction(next);
    }
  }

  #visitInstruction(instruction: Instruction): void {
    const { op, data, inputs } = instruction;
    this.mentions.addInstruction(instruction);
    for (const input of inputs) {
      if (input.kind === 'constant' && !this.constants.has(input)) this.#visitConstant(input);
    }
    const helpers = op === Intrinsic ? (data.intrinsic?.helpers ?? op.helpers) : op.helpers;
    if (helpers.length > 0) this.#visitHelpers(helpers);
    if (op.dataKinds.length === 0 || op === Intrinsic) return;
    if (data.function) this.functions.add(data.function);
    else if (data.global) {
      this.globals.add(data.global);
      this.mentions.addType(data.global.type);
      this.#visitConstant(data.global.initial);
    } else if (instruction.is(Allocate)) this.#instantiate(instruction.data.class);
    else if (instruction.is(CallMethod))
      this.#send(instruction.data.selector, this.#hierarchy.receiversOf(instruction));
  }

  #visitHelpers(names: readonly string[]): void {
    for (const name of names) {
      const helper = this.#module.functions.get(name);
      if (helper) this.functions.add(helper);
    }
  }

  #visitConstant(root: Constant): void {
    const pending = [root];
    for (let constant = pending.pop(); constant !== undefined; constant = pending.pop()) {
      if (this.constants.has(constant)) continue;
      this.constants.add(constant);
      this.mentions.addConstant(constant);
      const { info } = constant;
      if (info.kind === 'closure') this.functions.add(info.function);
      if (info.kind === 'instance') this.#instantiate(info.instanceType.class);
      for (const part of constant.parts) pending.push(part);
    }
  }

  #instantiate(cls: ClassDef): void {
    if (this.instantiated.has(cls)) return;
    this.instantiated.add(cls);
    this.mentions.addClass(cls);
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
