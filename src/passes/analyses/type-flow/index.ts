import { blockOf } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import { NullCheck } from '../../../ir/ops/index.ts';
import { externalRoots, rootsOf } from '../../../ir/roots.ts';
import type { Selector } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { memoized } from '../../../support/memoized.ts';
import { once } from '../../../support/once.ts';
import type { ModuleAnalysis } from '../../framework/analysis.ts';
import { defineAnalysis } from '../../framework/analysis.ts';
import type { PassContext } from '../../framework/context.ts';
import type { AbstractList, AbstractValue } from './abstract-values.ts';
import { expanded, unionAll } from './abstract-values.ts';
import type { CallingContext } from './calling-context.ts';
import type { Summary } from './cells.ts';
import { Flow, recordFieldsOf, verdictOn } from './flow.ts';
import { DEFAULT_LIMITS, type TypeFlowLimits } from './limits.ts';
import type { Mixture } from './mixtures.ts';
import type { Verdict } from './partial-types.ts';
import { SymbolicProofs } from './symbolic-proofs.ts';
import { evaluate } from './transfers.ts';

/**
 * Runs the whole program on sets of abstract values, from `main`, until no set grows. Each function is analysed
 * once for each choice of its type arguments, so a type variable is mostly one known type, and an
 * object's type arguments are exact. Where a function has too many choices, or a value too many kinds of objects,
 * these are merged, there alone. So it takes about linear time, and fails only if the program has unknown callers.
 */
export const typeFlow: ModuleAnalysis<TypeFlow | NoTypeFlow> = defineAnalysis({
  name: 'type-flow',
  runOnModule: (module) => analyzeTypeFlow(module),
  update: (outdated, changed, { module }) =>
    outdated.ok ? outdated.updated(changed) : analyzeTypeFlow(module),
});

/** `cx.get(typeFlow)`, or `cx.getUpdated`, for a pass that declares `typeFlowOptions`, within the limits that they set. */
export function typeFlowFor(cx: PassContext, how: 'get' | 'getUpdated' = 'get'): TypeFlow | NoTypeFlow {
  const limits = { values: cx.option('values'), contexts: cx.option('contexts') };
  const isDefault = limits.values === DEFAULT_LIMITS.values && limits.contexts === DEFAULT_LIMITS.contexts;
  if (!isDefault) return analyzeTypeFlow(cx.module, limits);
  return how === 'get' ? cx.get(typeFlow) : cx.getUpdated(typeFlow);
}

export interface NoTypeFlow {
  readonly ok: false;
  readonly reason: string;
}

export function analyzeTypeFlow(
  module: Module,
  limits: TypeFlowLimits = DEFAULT_LIMITS,
): TypeFlow | NoTypeFlow {
  if (!module.main && module.exports.size === 0)
    return { ok: false, reason: "without 'main', any value may come from outside" };
  const [root] = externalRoots(module);
  if (root) return { ok: false, reason: `${root.name} is a root, so any value may come from outside` };
  const flow = new Flow(module, limits);
  for (const fn of rootsOf(module)) {
    const foreign = fn.parameters.map(() => [flow.domain.host]);
    flow.call(fn, [], foreign);
  }
  flow.work.drain((task) => evaluate(task, flow));
  return new TypeFlow(flow);
}

/** An abstract value that comes to a test, the type that it is tested for, and the answer. */
export interface Trial {
  readonly value: AbstractValue;
  readonly type: Type;
  readonly verdict: Verdict;
  /** If not, the inputs have values, but control never gets to the test with them. */
  readonly isReached: boolean;
}

/** What type flow has found. Each set may hold too much, but never too little. An empty one means that the code never runs. */
export class TypeFlow {
  readonly ok = true;
  readonly module: Module;
  /** Stands for a part of a type that the analysis has lost track of. It prints as `?`, and must not get into the IR. */
  readonly unknown: Type;
  /** The selectors that are sent to instances of exactly each class. */
  readonly sent: ReadonlyMap<ClassDef, ReadonlySet<Selector>>;
  readonly #flow: Flow;
  readonly #summaryTargets = new Map<Summary, { readonly id: number; readonly targets: Set<IrFunction> }>();
  readonly #mergedTargets = new Map<string, ReadonlySet<IrFunction>>();
  readonly #agreements = new Map<Mixture, Map<string, boolean>>();
  readonly #owners = once(
    () =>
      new Map(
        [...this.module.functions.values()].flatMap((fn) => fn.parameters.map((each) => [each, fn] as const)),
      ),
  );
  readonly #proofs = once(
    () =>
      new SymbolicProofs(this.#flow, {
        targetsOf: (call) => this.targetsOf(call),
        ownerOf: (parameter) => this.#owners().get(parameter),
      }),
  );

  /** @internal */
  constructor(flow: Flow) {
    this.module = flow.module;
    this.unknown = flow.partial.unknown;
    this.sent = flow.sent;
    this.#flow = flow;
  }

  /** Carries the analysis on over the bodies as they are now. This result is spent. @internal */
  updated(changed: ReadonlySet<IrFunction>): TypeFlow {
    const flow = this.#flow;
    flow.revisit(changed);
    flow.work.drain((task) => evaluate(task, flow));
    return new TypeFlow(flow);
  }

  /** The functions that a call of any kind reaches. Calls on the same mixtures share one set. */
  targetsOf(call: Instruction): ReadonlySet<IrFunction> {
    const own = new Set<IrFunction>();
    const summaries = new Set<Summary>();
    for (const context of this.contextsOf(blockOf(call).function)) {
      const task = context.tasks.get(call);
      task?.callees?.forEach((callee) => void own.add(callee.function));
      task?.summaries?.forEach((summary) => void summaries.add(summary));
    }
    if (summaries.size === 0) return own;
    const parts = [...summaries].map((summary) =>
      memoized(this.#summaryTargets, summary, () => ({
        id: this.#summaryTargets.size,
        targets: new Set([...(summary.callees ?? [])].map((callee) => callee.function)),
      })),
    );
    const others = [...own].filter((fn) => !parts.some(({ targets }) => targets.has(fn)));
    return memoized(
      this.#mergedTargets,
      JSON.stringify([parts.map(({ id }) => id), others.map(({ name }) => name)]),
      () => new Set([...parts.flatMap(({ targets }) => [...targets]), ...others]),
    );
  }

  /** The exact classes that a value can have. A whole number has the class `int`. */
  classesOf(value: Value): Set<ClassDef> {
    return new Set(this.valuesOf(value).map(({ cls }) => cls));
  }

  /** The run-time types that a value can have, with their exact type arguments. */
  typesOf(value: Value): Set<Type> {
    return new Set(this.valuesOf(value).map(({ type }) => type));
  }

  /** One for each choice of type arguments with which the function runs. */
  contextsOf(fn: IrFunction): CallingContext[] {
    return this.#flow.contextsOf(fn);
  }

  /** What a value can be in one context of its function, or in any. */
  valuesOf(value: Value, context?: CallingContext): readonly AbstractValue[] {
    return expanded(this.compactValuesOf(value, context));
  }

  /** `valuesOf` with mixtures left whole. A pass that looks at each mixture once takes linear time. */
  compactValuesOf(value: Value, context?: CallingContext): readonly (AbstractValue | Mixture)[] {
    if (context) return this.#flow.valuesOf(context, value);
    if (value.kind === 'constant') return this.#flow.domain.ofConstant(value);
    const fn = value.kind === 'parameter' ? this.#owners().get(value) : blockOf(value).function;
    return unionAll(fn ? this.contextsOf(fn).map((each) => this.#flow.valuesOf(each, value)) : []);
  }

  /** What a list holds. */
  elementsOf(list: AbstractList): readonly AbstractValue[] {
    return expanded(list.contents.values);
  }

  /** What each field holds, if the value is a record. */
  recordFieldsOf(value: AbstractValue): (readonly AbstractValue[])[] | undefined {
    return this.compactFieldsOf(value)?.map(expanded);
  }

  /** `recordFieldsOf` with mixtures left whole. */
  compactFieldsOf(value: AbstractValue): (readonly (AbstractValue | Mixture)[])[] | undefined {
    return recordFieldsOf(this.#flow, value)?.map(({ values }) => values);
  }

  /** Whether the run-time values behind an abstract one have a closed type. Of a record it sees only the shape. */
  isInstance(value: AbstractValue, type: Type): Verdict {
    return this.#flow.partial.isInstance(value, type);
  }

  /** The type, or `unknown` if it is deeper than the analysis follows. */
  shallow(type: Type): Type {
    return this.#flow.partial.shallow(type);
  }

  /** The types that an `Is`, an `As` or a `NullCheck` tests for in one context. */
  testedTypesOf(test: Instruction, context: CallingContext): Type[] {
    const flow = this.#flow;
    return test.is(NullCheck)
      ? [flow.module.types.object]
      : flow.partial.typesIn(flow.valuesOf(context, test.input(1)));
  }

  /** Every way in which such a test is put to work. */
  trialsOf(test: Instruction): Trial[] {
    return this.contextsOf(blockOf(test).function).flatMap((context) => {
      const values = this.valuesOf(test.input(0), context);
      const isReached = context.reaches(test);
      return this.testedTypesOf(test, context).flatMap((type) =>
        values.map((value) => ({ value, type, verdict: this.verdictOn(value, type), isReached })),
      );
    });
  }

  /** `isInstance`, with the fields of a record taken into account. */
  verdictOn(value: AbstractValue, type: Type): Verdict {
    return verdictOn(this.#flow, value, type);
  }

  /**
   * Whether an `As` passes for every choice of type arguments, because the objects whose arguments it tests for are made with
   * exactly those that their static types name. This needs no sets, so it also holds where they have lost track.
   */
  passesSymbolically(cast: Instruction): boolean {
    return this.#proofs().alwaysPasses(cast);
  }

  /** Whether a test for `type` and one for `other` are known to give these values the same answers. */
  testsAgree(value: AbstractValue | Mixture, type: Type, other: Type): boolean {
    if (value.kind !== 'mixed') {
      const verdict = this.verdictOn(value, type);
      return verdict !== 'maybe' && verdict === this.isInstance(value, other);
    }
    const agrees = (member: AbstractValue): boolean => this.testsAgree(member, type, other);
    return memoized(
      memoized(this.#agreements, value, () => new Map()),
      `${type.id} ${other.id}`,
      () => value.candidatesFor(other).every(agrees) && value.candidatesFor(type).every(agrees),
    );
  }
}
