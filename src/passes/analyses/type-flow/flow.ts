import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, InstructionOf, Value } from '../../../ir/instruction.ts';
import type { Global, Module } from '../../../ir/module.ts';
import type { Op } from '../../../ir/ops/op.ts';
import type { Selector } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { Type } from '../../../ir/types/type.ts';
import { partsOf } from '../../../ir/types/type.ts';
import { unionFree } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AbstractValue, ValueSet } from './abstract-values.ts';
import { NOTHING, without } from './abstract-values.ts';
import { CallingContext } from './calling-context.ts';
import { Domain, keyOf } from './domain.ts';
import type { Verdict } from './partial-types.ts';
import { PartialTypes } from './partial-types.ts';
import type { Task } from './worklist.ts';
import { Cell, Worklist } from './worklist.ts';

/** The state of the analysis and, at its fixed point, its answers. */
export class Flow {
  readonly module: Module;
  readonly work: Worklist;
  readonly partial: PartialTypes;
  readonly domain: Domain;
  /** The functions that each call reaches. */
  readonly targets = new Map<Instruction, Set<IrFunction>>();
  /** The selectors that are sent to instances of exactly each class. */
  readonly sent = new Map<ClassDef, Set<Selector>>();
  /** What any `Await` hands out, and what is sent to any. Generators are not told apart. */
  readonly pending = new Cell(NOTHING);
  readonly awaited = new Cell(NOTHING);
  readonly #mostContexts: number;
  readonly #contexts = new Map<IrFunction, Map<string, CallingContext>>();
  readonly #globals = new Map<Global, Cell>();

  constructor(module: Module, mostContexts: number, budget: number) {
    this.module = module;
    this.partial = new PartialTypes(module.types);
    this.work = new Worklist(this.partial, budget);
    this.domain = new Domain(module, this.partial, this.work);
    this.#mostContexts = mostContexts;
  }

  /** None, if the function never runs. */
  contextsOf(fn: IrFunction): CallingContext[] {
    return [...(this.#contexts.get(fn)?.values() ?? [])];
  }

  valuesOf(context: CallingContext, value: Value): ValueSet {
    if (value.kind === 'constant') return this.domain.ofConstant(value);
    return (
      (value.kind === 'parameter'
        ? context.parameters[context.function.parameters.indexOf(value)]
        : context.tasks.get(value)
      )?.values ?? NOTHING
    );
  }

  global(global: Global): Cell {
    return memoized(this.#globals, global, () => new Cell(this.domain.ofConstant(global.initial)));
  }

  /** Runs a function with a set for each parameter. The running task gives what it returns. */
  call(fn: IrFunction, bound: readonly Type[], given: readonly ValueSet[]): void {
    const context = this.#activate(fn, bound);
    fn.parameters.forEach((parameter, index) => {
      const cell = at(context.parameters, index);
      const values = at(given, index);
      if (values === cell.values) return;
      const fitting =
        parameter.role === 'type' ? values : this.partial.filter(values, context.concrete(parameter.type));
      if (this.work.write(cell, fitting)) this.work.wake(context, parameter.usedBy);
    });
    // The body of a generator counts as run once it is called.
    if (fn.isGenerator) this.work.write(context.result, [this.domain.host]);
    this.work.returnFrom(context);
  }

  takeEdge(context: CallingContext, from: Block, edge: number): void {
    const to = from.successor(edge);
    if (context.takes(from, to)) return;
    context.take(from, edge);
    if (context.tasks.has(to.terminator)) this.work.wake(context, to.phis());
    else this.#enter(context, to);
  }

  #activate(fn: IrFunction, bound: readonly Type[]): CallingContext {
    const known = memoized(this.#contexts, fn, () => new Map());
    const own = bound.length === 0 ? '' : keyOf(bound);
    const existing = known.get(own);
    if (existing) return existing;
    // Past the limit, all further runs share one context, which knows nothing of their types.
    const isShared = known.size >= this.#mostContexts;
    return memoized(known, isShared ? 'shared' : own, () => {
      const context = new CallingContext(this.module.types, fn, isShared ? [] : bound, this.partial.unknown);
      this.#enter(context, fn.entry);
      return context;
    });
  }

  #enter(context: CallingContext, block: Block): void {
    for (let instruction = block.first; instruction; instruction = instruction.next) {
      const type = context.concrete(instruction.type);
      const task = {
        context,
        instruction,
        type,
        values: NOTHING,
        seen: undefined,
        callees: undefined,
        isQueued: false,
      };
      context.tasks.set(instruction, task);
      this.work.add(task);
    }
  }
}

/** The place of each field, if the value is a record. A record's type follows from the values in them. */
export function recordFieldsOf({ module, domain }: Flow, value: AbstractValue): Cell[] | undefined {
  if (value.kind !== 'instance' || !isRecordClass(module.types, value.cls)) return undefined;
  return module.fieldsOf(value.cls).map((field) => domain.field(value, field));
}

/** Whether the run-time values behind an abstract one pass a test for a type. Until the fixed point, cells must be `read` by the worklist. */
export function verdictOn(
  flow: Flow,
  value: AbstractValue,
  type: Type,
  read = (cell: Cell): ValueSet => cell.values,
): Verdict {
  const verdict = flow.partial.isInstance(value, type);
  const tested = unionFree(type);
  if (verdict !== 'maybe' || tested.kind !== 'Tuple' || flow.partial.shallow(tested) !== tested)
    return verdict;
  const verdicts = recordFieldsOf(flow, value)?.map((cell, index) => {
    const part = at(partsOf(tested), index);
    const [only, other] = new Set(read(cell).map((value) => verdictOn(flow, value, part, read)));
    return only && !other ? only : 'maybe';
  });
  if (!verdicts) return verdict;
  return verdicts.includes('never') ? 'never' : verdicts.includes('maybe') ? 'maybe' : 'always';
}

/** What one op does to sets of values. It runs once every input has some, and gives its results. */
export interface TransferFunction<O extends Op> {
  readonly op: O;
  apply(task: Task, inputs: readonly ValueSet[], flow: Flow): ValueSet | undefined;
}

export function transfer<O extends Op>(
  op: O,
  apply: (
    instruction: InstructionOf<O>,
    inputs: readonly ValueSet[],
    flow: Flow,
    task: Task,
  ) => ValueSet | undefined,
): TransferFunction<O> {
  return {
    op,
    apply: (task, inputs, flow) =>
      task.instruction.is(op) ? apply(task.instruction, inputs, flow, task) : undefined,
  };
}

/**
 * The values of the first input that the task has not yet taken with its present other inputs. For a transfer function
 * that treats each of them alone and reads no cell: it need not do again what it did.
 */
export function newReceivers(task: Task, inputs: readonly ValueSet[]): ValueSet {
  const { seen } = task;
  task.seen = inputs;
  const isRestSame = seen?.every((values, index) => index === 0 || values === inputs[index]);
  return seen && isRestSame ? without(at(inputs, 0), at(seen, 0)) : at(inputs, 0);
}
