import { ClassHierarchy } from '../../ir/analysis/class-hierarchy.ts';
import { Reachability } from '../../ir/analysis/reachability.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { Intrinsic as IntrinsicRow } from '../../ir/intrinsics/intrinsic.ts';
import type { Module } from '../../ir/module.ts';
import * as ops from '../../ir/ops/index.ts';
import { rootsOf } from '../../ir/roots.ts';
import type { Selector } from '../../ir/selector.ts';
import { isDecidedByClass } from '../../ir/type-values.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { partsOf } from '../../ir/types/type.ts';
import { isUnion } from '../../ir/types/unions.ts';
import { memoized } from '../../support/memoized.ts';
import { Aliases } from './aliases.ts';

/** `ClassHierarchy` makes each set once, so a set serves as a key. */
export type ClassSet = ReadonlySet<ClassDef>;

/** What the roots reach, and what that code can observe. No pass follows, so even a native class needs code that makes its values. */
export class ReachedCode extends Reachability {
  readonly hierarchy: ClassHierarchy;
  readonly aliases: Aliases;
  readonly intrinsics = new Set<IntrinsicRow>();
  /** The classes that can arrive at each place that reads or writes a field, or that reads a run-time type. */
  readonly accessed = new Set<ClassSet>();
  /** How many instructions and constants make a closure of each function. */
  readonly closureSites = new Map<IrFunction, number>();
  readonly #module: Module;
  readonly #observedSets = new Set<ClassSet>();
  readonly #observed = new Set<ClassDef>();
  readonly #usedResults = new Set<IrFunction | Selector>();
  readonly #live = new Map<ClassSet, readonly ClassDef[]>();
  readonly #includesErased = new Map<ClassSet, boolean>();
  #hasErasedLists = false;
  #callsJavaScript = false;

  constructor(module: Module) {
    const hierarchy = new ClassHierarchy(module);
    const { core } = module.types;
    super(module, hierarchy, [core.Null, core.bool, core.int, core.double, core.String]);
    this.#module = module;
    this.hierarchy = hierarchy;
    this.aliases = new Aliases(module);
    for (const root of rootsOf(module).filter((fn) => fn !== module.main)) {
      this.#usedResults.add(root);
      if (root.kind !== 'plain') this.closureSites.set(root, Number.POSITIVE_INFINITY);
    }
    for (const { info } of this.constants) if (info.kind === 'closure') this.#addClosureSite(info.function);
    for (const fn of this.functions) for (const instruction of fn.instructions()) this.#visit(instruction);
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

  /** Whether erasure has left some instances of these classes without a type of their own. */
  includesErased(classes: ClassSet): boolean {
    const module = this.#module;
    return memoized(this.#includesErased, classes, () =>
      this.live(classes).some((cls) =>
        cls === module.types.core.List ? !this.alwaysHasType(cls) : !cls.isNative && module.isErased(cls),
      ),
    );
  }

  /** Whether JavaScript's own code may run, which can throw any value. */
  get callsJavaScript(): boolean {
    return this.#callsJavaScript;
  }

  isResultUsed(fn: IrFunction): boolean {
    return fn.kind !== 'plain' || this.#usedResults.has(fn);
  }

  #visit(instruction: Instruction): void {
    const { types, functions, constants } = this.#module;
    const { op, data, inputs } = instruction;
    const isUsed = instruction.usedBy.length > 0;
    this.aliases.record(instruction);
    for (const name of data.intrinsic?.helpers ?? op.helpers) {
      const helper = functions.get(name);
      if (helper) this.#usedResults.add(helper);
    }
    if (instruction.is(ops.Intrinsic)) {
      this.intrinsics.add(instruction.data.intrinsic);
      if (instruction.data.intrinsic.isForeign) this.#callsJavaScript = true;
      if (instruction.data.intrinsic.readsTypes) for (const input of inputs) this.#observe(input);
    } else if (instruction.is(ops.Call)) {
      if (isUsed) this.#usedResults.add(instruction.data.function);
    } else if (instruction.is(ops.CallMethod)) {
      if (isUsed) this.#usedResults.add(instruction.data.selector);
    } else if (op === ops.FieldGet || op === ops.FieldSet) {
      this.accessed.add(this.hierarchy.classesOf(instruction.input(0)));
    } else if (instruction.is(ops.NewList)) {
      this.#hasErasedLists ||= this.aliases.resolve(instruction.input(0)) === constants.null;
    } else if (instruction.is(ops.Closure)) this.#addClosureSite(instruction.data.function);
    else if (op === ops.Is || op === ops.As) {
      const type = this.aliases.closedType(instruction.input(1));
      if (!type || !isDecidedByClass(types, type)) this.#observe(instruction.input(0));
    } else if (op === ops.TypeInfoReadRaw || op === ops.TypeInfoReadVariable) {
      if (isUsed) this.#observe(instruction.input(0));
    } else if (op === ops.CallSpread) {
      this.#observeClasses(this.hierarchy.classesOfType(types.dynamic));
    } else if (op === ops.CallChecked) {
      this.#observed.add(types.core.Function);
      for (const input of inputs.slice(1)) this.#observe(input);
    } else if (op.readsTypes) for (const input of inputs) this.#observe(input);
  }

  #addClosureSite(fn: IrFunction): void {
    this.closureSites.set(fn, (this.closureSites.get(fn) ?? 0) + 1);
  }

  #observe(value: Value): void {
    const classes = this.hierarchy.classesOf(value);
    this.accessed.add(classes);
    this.#observeClasses(classes);
    const { core, dynamic } = this.#module.types;
    if (![...this.hierarchy.subtypesOf(core.Record)].some((cls) => classes.has(cls))) return;
    // The type of a record is that of the values in its fields.
    const reached = new Set([value.type]);
    for (const type of reached) {
      this.#observeClasses(this.hierarchy.classesOfType(type));
      if (type.kind === 'Variable') reached.add(type.variable.bound);
      else if (isUnion(type)) reached.add(type.inner);
      else if (type.kind === 'Tuple') for (const part of partsOf(type)) reached.add(part);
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
