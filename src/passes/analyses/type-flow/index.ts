import { blockOf } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import { Call, NullCheck } from '../../../ir/ops/index.ts';
import { externalRoots, rootsOf } from '../../../ir/roots.ts';
import type { Selector } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { once } from '../../../support/once.ts';
import type { ModuleAnalysis } from '../../framework/analysis.ts';
import { defineAnalysis } from '../../framework/analysis.ts';
import type { AbstractList, AbstractValue } from './abstract-values.ts';
import { unionAll } from './abstract-values.ts';
import type { CallingContext } from './calling-context.ts';
import { Flow, recordFieldsOf, verdictOn } from './flow.ts';
import type { Verdict } from './partial-types.ts';
import { evaluate } from './transfers.ts';

/** How many choices of types each function is analysed for: in the first attempt, and in the last. */
const ATTEMPTS = [48, 0];
const BASE_BUDGET = 2_000_000;
const BUDGET_PER_BLOCK = 400;

/**
 * Runs the whole program on sets of abstract values, from `main`, until no set grows. Each function is analysed
 * once for each choice of its type arguments, so a type variable is mostly one known type, and an
 * object's type arguments are exact. It gives up if the program has unknown callers, or takes more work
 * than its size warrants.
 */
export const typeFlow: ModuleAnalysis<TypeFlow | NoTypeFlow> = defineAnalysis({
  name: 'type-flow',
  runOnModule: analyzeTypeFlow,
});

export interface NoTypeFlow {
  readonly ok: false;
  readonly reason: string;
}

export function analyzeTypeFlow(module: Module): TypeFlow | NoTypeFlow {
  if (!module.main && module.exports.size === 0)
    return { ok: false, reason: "without 'main', any value may come from outside" };
  const [root] = externalRoots(module);
  if (root) return { ok: false, reason: `${root.name} is a root, so any value may come from outside` };
  for (const mostContexts of ATTEMPTS) {
    const flow = new Flow(module, mostContexts, budgetFor(module));
    for (const fn of rootsOf(module))
      flow.call(
        fn,
        [],
        fn.parameters.map(() => [flow.domain.host]),
      );
    if (flow.work.drain((task) => evaluate(task, flow))) return new TypeFlow(flow);
  }
  return { ok: false, reason: 'too many kinds of values meet in this program to follow them all' };
}

function budgetFor(module: Module): number {
  return [...module.functions.values()].reduce(
    (sum, fn) => sum + fn.blockIdLimit * BUDGET_PER_BLOCK,
    BASE_BUDGET,
  );
}

/** An abstract value that comes to a test, the type that it is tested for, and the answer. */
export interface Trial {
  readonly value: AbstractValue;
  readonly type: Type;
  readonly verdict: Verdict;
  /** If not, the inputs have values, but control never gets to the test with them. */
  readonly isReached: boolean;
}

const NO_TARGETS: ReadonlySet<IrFunction> = new Set();

/** What type flow has found. Each set may hold too much, but never too little. An empty one means that the code never runs. */
export class TypeFlow {
  readonly ok = true;
  readonly module: Module;
  /** Stands for a part of a type that the analysis has lost track of. It prints as `?`, and must not get into the IR. */
  readonly unknown: Type;
  /** The selectors that are sent to instances of exactly each class. */
  readonly sent: ReadonlyMap<ClassDef, ReadonlySet<Selector>>;
  readonly #flow: Flow;
  readonly #owners = once(
    () =>
      new Map(
        [...this.module.functions.values()].flatMap((fn) => fn.parameters.map((each) => [each, fn] as const)),
      ),
  );

  /** @internal */
  constructor(flow: Flow) {
    this.module = flow.module;
    this.unknown = flow.partial.unknown;
    this.sent = flow.sent;
    this.#flow = flow;
  }

  /** The functions that a call of any kind reaches. */
  targetsOf(call: Instruction): ReadonlySet<IrFunction> {
    if (!call.is(Call)) return this.#flow.targets.get(call) ?? NO_TARGETS;
    const isMade = this.contextsOf(blockOf(call).function).some(
      (context) => context.calleesOf(call).size > 0,
    );
    return isMade ? new Set([call.data.function]) : NO_TARGETS;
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
    if (context) return this.#flow.valuesOf(context, value);
    if (value.kind === 'constant') return this.#flow.domain.ofConstant(value);
    const fn = value.kind === 'parameter' ? this.#owners().get(value) : blockOf(value).function;
    return unionAll(fn ? this.contextsOf(fn).map((each) => this.#flow.valuesOf(each, value)) : []);
  }

  /** What a list holds. */
  elementsOf(list: AbstractList): readonly AbstractValue[] {
    return list.contents.values;
  }

  /** What each field holds, if the value is a record. */
  recordFieldsOf(value: AbstractValue): (readonly AbstractValue[])[] | undefined {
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

  /** Every way in which an `Is`, an `As` or a `NullCheck` is put to work. */
  trialsOf(test: Instruction): Trial[] {
    const flow = this.#flow;
    return this.contextsOf(blockOf(test).function).flatMap((context) => {
      const types = test.is(NullCheck)
        ? [flow.module.types.object]
        : flow.partial.typesIn(flow.valuesOf(context, test.input(1)));
      const values = flow.valuesOf(context, test.input(0));
      const isReached = context.reaches(test);
      return types.flatMap((type) =>
        values.map((value) => ({ value, type, verdict: verdictOn(flow, value, type), isReached })),
      );
    });
  }
}
