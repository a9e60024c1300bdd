import { memoized } from '../../support/memoized.ts';
import type { Constant } from '../constants.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';
import type { Global, Module } from '../module.ts';
import { Allocate, As, CallMethod, Closure, Intrinsic, Is, NewList } from '../ops/index.ts';
import { classesFromOutside, rootsOf } from '../roots.ts';
import type { Selector } from '../selector.ts';
import type { ClassDef } from '../types/declarations.ts';
import type { Type } from '../types/type.ts';
import { partsOf } from '../types/type.ts';
import type { ClassHierarchy } from './class-hierarchy.ts';

/**
 * What the roots of a module can reach, by rapid type analysis (Bacon and Sweeney): a method is reached when its class
 * is instantiated, and the receiver of some call can have that class, going by static types.
 */
export class Reachability {
  readonly functions = new Set<IrFunction>();
  readonly globals = new Set<Global>();
  readonly constants = new Set<Constant>();
  /** The classes that have instances. */
  readonly instantiated = new Set<ClassDef>();
  /** The entries of each class's own method table that some call can select. */
  readonly entries = new Map<ClassDef, Set<Selector>>();
  /** The sets of receivers with which each selector is called. `ClassHierarchy` makes each set once. */
  readonly calls = new Map<Selector, Set<ReadonlySet<ClassDef>>>();
  readonly #module: Module;
  readonly #hierarchy: ClassHierarchy;
  /** The selectors whose entries a class will need, should it get an instance. */
  readonly #waiting = new Map<ClassDef, Set<Selector>>();

  /** `given` have instances even if no code makes any. @internal */
  constructor(module: Module, hierarchy: ClassHierarchy, given: readonly ClassDef[]) {
    this.#module = module;
    this.#hierarchy = hierarchy;
    for (const fn of rootsOf(module)) this.functions.add(fn);
    for (const cls of [...given, ...classesFromOutside(module)]) this.#instantiate(cls);
    for (const fn of this.functions) {
      for (const { defaultValue } of fn.parameters) if (defaultValue) this.#visitConstant(defaultValue);
      for (const block of fn.blocks()) for (let next = block.first; next; next = next.next) this.#visit(next);
    }
  }

  /** The classes that what is reached names in any way, if only as types. */
  mentionedClasses(): Set<ClassDef> {
    return mentionedClasses(this.#module, this.functions, this.globals, this.instantiated);
  }

  #visit(instruction: Instruction): void {
    const { op, data, inputs } = instruction;
    const { type, core } = this.#module.types;
    // The type that a test names is never seen as an object.
    const count = op === Is || op === As ? 1 : inputs.length;
    for (let index = 0, input = inputs[0]; input && index < count; input = inputs[++index]) {
      if (input.kind === 'constant') this.#visitConstant(input);
      else if (input.type === type) this.#instantiate(core.Type);
    }
    const row = op === Intrinsic ? data.intrinsic : undefined;
    const helpers = row?.helpers ?? op.helpers;
    if (helpers.length > 0) this.#visitHelpers(helpers);
    if (op === NewList || row?.result === 'List') this.#instantiate(core.List);
    else if (op === Closure) this.#instantiate(core.Function);
    if (row || op.dataKinds.length === 0) return;
    if (data.function) this.functions.add(data.function);
    else if (data.global) {
      this.globals.add(data.global);
      this.#visitConstant(data.global.initial);
    } else if (instruction.is(Allocate)) this.#instantiate(instruction.data.class);
    else if (instruction.is(CallMethod))
      this.#call(instruction.data.selector, this.#hierarchy.receiversOf(instruction));
  }

  #visitHelpers(names: readonly string[]): void {
    for (const name of names) {
      const helper = this.#module.functions.get(name);
      if (helper) this.functions.add(helper);
    }
  }

  #visitConstant(root: Constant): void {
    if (this.constants.has(root)) return;
    const { core } = this.#module.types;
    const pending = [root];
    for (let constant = pending.pop(); constant !== undefined; constant = pending.pop()) {
      if (this.constants.has(constant)) continue;
      this.constants.add(constant);
      const { info } = constant;
      if (info.kind === 'instance') this.#instantiate(info.instanceType.class);
      else if (info.kind === 'list') this.#instantiate(core.List);
      else if (info.kind === 'type') this.#instantiate(core.Type);
      else if (info.kind === 'closure') {
        this.functions.add(info.function);
        this.#instantiate(core.Function);
      }
      for (const part of constant.parts) pending.push(part);
    }
  }

  #instantiate(cls: ClassDef): void {
    if (this.instantiated.has(cls)) return;
    this.instantiated.add(cls);
    for (const selector of this.#waiting.get(cls) ?? []) this.#select(cls, selector);
  }

  #call(selector: Selector, receivers: ReadonlySet<ClassDef>): void {
    const known = memoized(this.calls, selector, () => new Set());
    if (known.has(receivers)) return;
    known.add(receivers);
    for (const cls of receivers) {
      if (this.instantiated.has(cls)) this.#select(cls, selector);
      else memoized(this.#waiting, cls, () => new Set()).add(selector);
    }
  }

  #select(cls: ClassDef, selector: Selector): void {
    for (let owner: ClassDef | undefined = cls; owner; owner = owner.superclass?.class) {
      const entry = this.#module.methodsOf(owner).get(selector);
      if (!entry) continue;
      memoized(this.entries, owner, () => new Set()).add(selector);
      this.functions.add(entry);
      return;
    }
  }
}

/** The classes that some declarations name, if only as types, and that must therefore be declared with them. */
export function mentionedClasses(
  module: Module,
  functions: Iterable<IrFunction>,
  globals: Iterable<Global>,
  classes: Iterable<ClassDef>,
): Set<ClassDef> {
  const named = new Set<Type | ClassDef>(classes);
  const constants = new Set<Constant>();
  for (const { type, initial } of globals) {
    named.add(type);
    constants.add(initial);
  }
  for (const fn of functions) {
    named.add(fn.resultType);
    for (const { type } of fn.variablesInScope()) named.add(type);
    for (const { type, defaultValue } of fn.parameters) {
      named.add(type);
      if (defaultValue) constants.add(defaultValue);
    }
    for (const block of fn.blocks())
      for (let next = block.first; next; next = next.next) addMentions(next, named, constants);
  }
  for (const { info, type, parts } of constants) {
    named.add(info.kind === 'type' || info.kind === 'descriptor' ? info.value : type);
    if (info.kind === 'closure') for (const each of info.defaults) named.add(each);
    if (info.kind === 'instantiation') for (const each of info.typeArguments) named.add(each);
    for (const part of parts) constants.add(part);
  }
  return classesWithin(module, named);
}

function addMentions(
  { op, type, data, inputs }: Instruction,
  named: Set<Type | ClassDef>,
  constants: Set<Constant>,
): void {
  if (op.hasResult) named.add(type);
  for (let index = 0, input = inputs[0]; input; input = inputs[++index])
    if (input.kind === 'constant') constants.add(input);
  if (op.dataKinds.length === 0 || op === Intrinsic) return;
  if (data.template) named.add(data.template);
  const cls = data.class ?? data.field?.owner ?? data.variable?.owner;
  if (cls) named.add(cls);
}

/** `named` grows, by all that its types and the declarations of its classes mention. */
function classesWithin(module: Module, named: Set<Type | ClassDef>): Set<ClassDef> {
  const classes = new Set<ClassDef>();
  for (const next of named) {
    if (!('kind' in next)) {
      classes.add(next);
      for (const { type } of next.typeParameters) named.add(type);
      for (const supertype of next.directSupertypes) named.add(supertype);
      for (const { type } of module.fieldsOf(next)) named.add(type);
    } else if (next.kind === 'Variable') {
      named.add(next.variable.bound);
      if (next.variable.owner) named.add(next.variable.owner);
    } else {
      for (const part of partsOf(next)) named.add(part);
      const cls = next.kind === 'Interface' ? next.class : next.kind === 'Descriptor' && next.describes;
      if (cls) named.add(cls);
    }
  }
  return classes;
}
