import { mentionedClasses } from '../../ir/analysis/reachability.ts';
import { type FunctionKind, IrFunction } from '../../ir/function.ts';
import { Module } from '../../ir/module.ts';
import type { AnyData, Op } from '../../ir/ops/op.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import { fault } from '../../support/fault.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { FunctionElement } from '../declarations/elements.ts';
import { UserHierarchy } from '../declarations/inheritance/user-hierarchy.ts';
import type { CheckedBodies } from '../tree/bodies.ts';
import { Body } from './body.ts';
import { ConstantLowering } from './definitions/constants.ts';
import { functionOf } from './definitions/functions.ts';
import { Layouts } from './definitions/layouts.ts';
import { Dispatch } from './dispatch/index.ts';
import type { Origin } from './origins.ts';
import { type PrecompiledLibrary, Reader } from './precompiled/read.ts';

/** A program that has passed the checker. */
export interface CheckedProgram {
  readonly declarations: Declarations;
  readonly bodies: CheckedBodies;
  /** Gives the platform's functions, so that their bodies need no checking. */
  readonly precompiled?: PrecompiledLibrary | undefined;
}

/** What the lowering of the platform's code may ask of a program: whether asserts run, and whether it has lists of its own. */
export type Condition = 'asserts' | 'userLists';

export interface FunctionHeader {
  readonly name: string;
  readonly kind?: FunctionKind;
  readonly resultType: Type;
  /** Absent if nothing in the source stands for it. */
  readonly origin?: Origin;
  /** It is built after the others, because it asks what they use. */
  readonly isBuiltLast?: boolean;
}

/**
 * The lowering of one program. A function is declared when something first names it and built
 * later, from a queue, so only what is reached is made and the depth of the call graph costs no stack.
 */
export class Program {
  readonly declarations: Declarations;
  readonly bodies: CheckedBodies;
  readonly types: TypeStore;
  readonly module: Module;
  readonly layouts: Layouts;
  readonly constants: ConstantLowering;
  readonly userHierarchy: UserHierarchy;
  readonly dispatch: Dispatch;
  /** Whether any function that has been built works on foreign values. */
  callsJavaScript = false;
  /** The functions that are built last, since what they do depends on the others. */
  readonly variants = new Set<IrFunction>();
  /** The functions whose lowering asked whether a `Condition` holds. */
  readonly conditional = new Set<IrFunction>();
  readonly #conditions: Readonly<Record<Condition, boolean>>;
  readonly #reader: Reader | undefined;
  readonly #unbuilt = new Map<IrFunction, () => void>();
  readonly #builtLast = new Map<IrFunction, () => void>();
  #building: IrFunction | undefined;

  constructor({ declarations, bodies, precompiled }: CheckedProgram, enableAsserts: boolean) {
    this.declarations = declarations;
    this.bodies = bodies;
    this.types = declarations.types;
    this.module = new Module(this.types);
    this.layouts = new Layouts(declarations);
    this.constants = new ConstantLowering(this);
    this.userHierarchy = new UserHierarchy(declarations);
    this.#conditions = {
      asserts: enableAsserts,
      userLists: this.userHierarchy.hasSubtypeOf(this.types.core.List),
    };
    this.#reader = precompiled && new Reader(this, precompiled);
    this.dispatch = new Dispatch(this);
  }

  has(condition: Condition): boolean {
    if (this.#building) this.conditional.add(this.#building);
    return this.#conditions[condition];
  }

  /** Those that the library is precompiled for. */
  get hasUsualConditions(): boolean {
    return !this.#conditions.asserts && !this.#conditions.userLists;
  }

  /** The function of this name. If it is new, `build` will give it its parameters and body. */
  define(header: FunctionHeader, build: (b: Body) => void): IrFunction {
    const known = this.module.functions.get(header.name) ?? this.#reader?.define(header.name);
    if (known) return known;
    const fn = this.declare(header);
    if (header.isBuiltLast) this.variants.add(fn);
    this.buildLater(fn, () => {
      const body = new Body(this, fn);
      build(body);
      body.finish();
    });
    return fn;
  }

  buildLater(fn: IrFunction, build: () => void): void {
    (this.variants.has(fn) ? this.#builtLast : this.#unbuilt).set(fn, build);
  }

  /** Adds a function that the caller builds. */
  declare({ name, kind = 'plain', resultType, origin }: FunctionHeader): IrFunction {
    const fn = new IrFunction(this.module, name, kind, this.declarations.reified(resultType));
    if (origin) {
      fn.span = origin.span;
      fn.sourceName = origin.sourceName;
      fn.isHiddenInTraces = origin.isHiddenInTraces;
    }
    this.module.functions.set(name, fn);
    return fn;
  }

  /** One of the top-level functions that `lib/` has for the compiler. */
  helper(name: string): FunctionElement {
    const element = this.declarations.platformElement(name);
    return element?.kind === 'function' ? element : fault(`the core library has no function '${name}'`);
  }

  requireHelper(name: string): void {
    if (!this.module.functions.has(name) && !this.#reader?.define(name)) functionOf(this, this.helper(name));
  }

  /** Call it for each op that a function comes to hold. */
  noteOperation(op: Op, { intrinsic }: AnyData): void {
    if (intrinsic?.isForeign) this.callsJavaScript = true;
    for (const helper of intrinsic?.helpers ?? op.helpers) this.requireHelper(helper);
  }

  /** Builds every function that is declared, and those that they name in their turn. */
  buildAll({ isFinal }: { readonly isFinal: boolean }): void {
    this.#buildEach(this.#unbuilt);
    while (isFinal && this.#builtLast.size > 0) {
      this.#buildEach(this.#builtLast);
      this.#buildEach(this.#unbuilt);
    }
  }

  #buildEach(queue: Map<IrFunction, () => void>): void {
    for (const [fn, build] of queue) {
      queue.delete(fn);
      this.#building = fn;
      build();
    }
  }

  finish(): Module {
    this.buildAll({ isFinal: true });
    this.declarations.reifyClasses();
    const { functions, globals, classes } = this.module;
    const core = new Set(Object.values(this.types.core));
    for (const cls of mentionedClasses(this.module, functions.values(), globals.values(), classes.values())) {
      if (!core.has(cls)) classes.set(cls.name, cls);
    }
    for (const cls of this.module.classes.values())
      this.module.setAbstract(cls, !this.dispatch.isInstantiated(cls));
    return this.module;
  }
}
