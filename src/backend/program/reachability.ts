import { ClassHierarchy } from '../../ir/analysis/class-hierarchy.ts';
import type { Constant } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { Intrinsic as IntrinsicRow } from '../../ir/intrinsics/intrinsic.ts';
import type { Module } from '../../ir/module.ts';
import * as ops from '../../ir/ops/index.ts';
import type { Selector } from '../../ir/selector.ts';
import { isDecidedByClass } from '../../ir/type-values.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { partsOf } from '../../ir/types/type.ts';
import { memoized } from '../../support/memoized.ts';
import { Aliases } from './aliases.ts';

/** `ClassHierarchy` makes each set once, so a set serves as a key. */
export type ClassSet = ReadonlySet<ClassDef>;

/** What `main` and the roots reach, found by rapid type analysis, and what that code can observe. */
export class Reachability {
  readonly hierarchy: ClassHierarchy;
  readonly aliases: Aliases;
  readonly functions = new Set<IrFunction>();
  /** The classes that have instances, native ones included. */
  readonly instantiated = new Set<ClassDef>();
  /** The receivers with which each selector is called. */
  readonly calls = new Map<Selector, Set<ClassSet>>();
  readonly intrinsics = new Set<IntrinsicRow>();
  /** How many instructions and constants make a closure of each function. */
  readonly closureSites = new Map<IrFunction, number>();
  readonly #module: Module;
  readonly #constants = new Set<Constant>();
  /** The selectors whose entries a class will need, should it get an instance. */
  readonly #waiting = new Map<ClassDef, Set<Selector>>();
  readonly #observedSets = new Set<ClassSet>();
  readonly #observed = new Set<ClassDef>();
  readonly #usedResults = new Set<IrFunction | Selector>();
  readonly #live = new Map<ClassSet, readonly ClassDef[]>();
  #hasErasedLists = false;

  constructor(module: Module) {
    this.#module = module;
    this.hierarchy = new ClassHierarchy(module);
    this.aliases = new Aliases(module);
    const { core } = module.types;
    for (const cls of [core.Null, core.bool, core.int, core.double, core.String]) this.instantiated.add(cls);
    if (module.main) this.functions.add(module.main);
    for (const fn of module.functions.values()) if (fn.isRoot && fn !== module.main) this.#addRoot(fn);
    for (const fn of this.functions) this.#visitFunction(fn);
    for (const [selector, receiverSets] of this.calls) {
      if (!this.#usedResults.has(selector)) continue;
      for (const cls of [...receiverSets].flatMap((receivers) => this.live(receivers))) {
        this.#usedResults.add(module.lookUp(cls, selector) ?? selector);
      }
    }
  }

  /** Those of the classes that have instances. */
  live(classes: ClassSet): readonly ClassDef[] {
    return memoized(this.#live, classes, () => [...classes].filter((cls) => this.instantiated.has(cls)));
  }

  /** Whether anything can ask an instance of exactly this class for its run-time type. */
  isObserved(cls: ClassDef): boolean {
    return this.#observed.has(cls) && !this.#module.isErased(cls);
  }

  hasRecords(classes: ClassSet): boolean {
    return this.live(this.hierarchy.subtypesOf(this.#module.types.core.Record)).some((cls) =>
      classes.has(cls),
    );
  }

  /** Whether every observed instance of the class has a property with its type. */
  alwaysHasType(cls: ClassDef): boolean {
    if (cls !== this.#module.types.core.List) return !cls.isNative;
    return !this.#hasErasedLists && !cls.typeParameters.some((variable) => this.#module.isErased(variable));
  }

  isResultUsed(fn: IrFunction): boolean {
    return fn.kind !== 'plain' || this.#usedResults.has(fn);
  }

  #addRoot(fn: IrFunction): void {
    this.functions.add(fn);
    this.#usedResults.add(fn);
    // Its callers may pass any of JavaScript's own values, or what another root gave them.
    const { core } = this.#module.types;
    for (const cls of [core.List, core.Function]) this.#instantiate(cls);
    if (fn.kind !== 'plain') this.closureSites.set(fn, Number.POSITIVE_INFINITY);
  }

  #visitFunction(fn: IrFunction): void {
    for (const { defaultValue } of fn.parameters) if (defaultValue) this.#visitConstant(defaultValue);
    const { types } = this.#module;
    for (const instruction of fn.instructions()) {
      this.aliases.record(instruction);
      const isTest = instruction.op === ops.Is || instruction.op === ops.As;
      for (const input of isTest ? [instruction.input(0)] : instruction.inputs) {
        if (input.kind === 'constant') this.#visitConstant(input);
        else if (input.type === types.type) this.#instantiate(types.core.Type);
      }
      for (const helper of instruction.op.helpers) this.#reachHelper(helper);
      this.#visitInstruction(instruction);
    }
  }

  #visitInstruction(instruction: Instruction): void {
    const { types } = this.#module;
    const isUsed = instruction.usedBy.length > 0;
    if (instruction.is(ops.Intrinsic)) this.#visitIntrinsic(instruction.data.intrinsic, instruction.inputs);
    else if (instruction.is(ops.Call)) {
      this.functions.add(instruction.data.function);
      if (isUsed) this.#usedResults.add(instruction.data.function);
    } else if (instruction.is(ops.CallMethod)) {
      this.#call(instruction.data.selector, this.hierarchy.receiversOf(instruction));
      if (isUsed) this.#usedResults.add(instruction.data.selector);
    } else if (instruction.is(ops.Allocate)) this.#instantiate(instruction.data.class);
    else if (instruction.is(ops.NewList)) {
      this.#instantiate(types.core.List);
      this.#hasErasedLists ||= this.aliases.resolve(instruction.input(0)) === this.#module.constants.null;
    } else if (instruction.is(ops.Closure)) this.#addClosureSite(instruction.data.function);
    else if (instruction.is(ops.GlobalGet) || instruction.is(ops.GlobalSet)) {
      this.#visitConstant(instruction.data.global.initial);
    } else if (instruction.is(ops.Is) || instruction.is(ops.As)) {
      const type = this.aliases.closedType(instruction.input(1));
      if (!type || !isDecidedByClass(types, type)) this.#observe(instruction.input(0));
    } else if (instruction.is(ops.TypeInfoReadRaw) || instruction.is(ops.TypeInfoReadVariable)) {
      if (isUsed) this.#observe(instruction.input(0));
    } else if (instruction.is(ops.CallSpread)) {
      this.#observeClasses(this.hierarchy.classesOfType(types.dynamic));
    } else if (instruction.is(ops.CallChecked)) {
      this.#observed.add(types.core.Function);
      for (const input of instruction.inputs.slice(1)) this.#observe(input);
    } else if (instruction.op.readsTypes) for (const input of instruction.inputs) this.#observe(input);
  }

  #visitIntrinsic(row: IntrinsicRow, inputs: readonly Value[]): void {
    this.intrinsics.add(row);
    if (row.result === 'List') this.#instantiate(this.#module.types.core.List);
    if (row.readsTypes) for (const input of inputs) this.#observe(input);
    for (const helper of row.helpers ?? []) this.#reachHelper(helper);
  }

  #visitConstant(root: Constant): void {
    const { core } = this.#module.types;
    const pending = [root];
    for (let constant = pending.pop(); constant !== undefined; constant = pending.pop()) {
      const { info } = constant;
      if (info.kind === 'primitive' || this.#constants.has(constant)) continue;
      this.#constants.add(constant);
      if (info.kind === 'instance') this.#instantiate(info.instanceType.class);
      else if (info.kind === 'list') this.#instantiate(core.List);
      else if (info.kind === 'type') this.#instantiate(core.Type);
      else if (info.kind === 'closure') this.#addClosureSite(info.function);
      for (const part of constant.parts) pending.push(part);
    }
  }

  #reachHelper(name: string): void {
    const helper = this.#module.functions.get(name);
    if (!helper) return;
    this.functions.add(helper);
    this.#usedResults.add(helper);
  }

  #addClosureSite(fn: IrFunction): void {
    this.functions.add(fn);
    this.closureSites.set(fn, (this.closureSites.get(fn) ?? 0) + 1);
    this.#instantiate(this.#module.types.core.Function);
  }

  #instantiate(cls: ClassDef): void {
    if (this.instantiated.has(cls)) return;
    this.instantiated.add(cls);
    for (const selector of this.#waiting.get(cls) ?? []) this.#reachEntry(cls, selector);
  }

  #call(selector: Selector, receivers: ClassSet): void {
    const known = memoized(this.calls, selector, () => new Set());
    if (known.has(receivers)) return;
    known.add(receivers);
    for (const cls of receivers) {
      if (this.instantiated.has(cls)) this.#reachEntry(cls, selector);
      else memoized(this.#waiting, cls, () => new Set()).add(selector);
    }
  }

  #reachEntry(cls: ClassDef, selector: Selector): void {
    const entry = this.#module.lookUp(cls, selector);
    if (entry) this.functions.add(entry);
  }

  #observe(value: Value): void {
    const classes = this.hierarchy.classesOf(value);
    this.#observeClasses(classes);
    const { core, dynamic } = this.#module.types;
    if (![...this.hierarchy.subtypesOf(core.Record)].some((cls) => classes.has(cls))) return;
    // The type of a record is that of the values in its fields.
    const reached = new Set([value.type]);
    for (const type of reached) {
      this.#observeClasses(this.hierarchy.classesOfType(type));
      if (type.kind === 'Variable') reached.add(type.variable.bound);
      else if (type.kind === 'Tuple' || type.kind === 'Nullable')
        for (const part of partsOf(type)) reached.add(part);
      else if (type.kind === 'Interface' && type.class.superclassChain().includes(core.Record))
        reached.add(dynamic);
    }
  }

  #observeClasses(classes: ClassSet): void {
    if (this.#observedSets.has(classes)) return;
    this.#observedSets.add(classes);
    for (const cls of classes) this.#observed.add(cls);
  }
}
