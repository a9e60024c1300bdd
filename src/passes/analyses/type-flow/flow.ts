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
import { at, fault } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AbstractValue, ValueSet } from './abstract-values.ts';
import { isPlain, NOTHING, setOf } from './abstract-values.ts';
import { CallingContext } from './calling-context.ts';
import { Cell, Summary, Task } from './cells.ts';
import { Domain, keyOf } from './domain.ts';
import type { TypeFlowLimits } from './limits.ts';
import { Variants } from './limits.ts';
import type { Mixture } from './mixtures.ts';
import type { Verdict } from './partial-types.ts';
import { PartialTypes } from './partial-types.ts';
import { Worklist } from './worklist.ts';

/** A summary's task runs again for all its receivers when one of them has news. */
const RECEIVERS_PER_TASK = 32;

/** The state of the analysis and, at its fixed point, its answers. */
export class Flow {
  readonly module: Module;
  readonly work: Worklist;
  readonly partial: PartialTypes;
  readonly domain: Domain;
  /** The selectors that are sent to instances of exactly each class. */
  readonly sent = new Map<ClassDef, Set<Selector>>();
  /** What any `Await` hands out, and what is sent to any. Generators are not told apart. */
  readonly pending: Cell;
  readonly awaited: Cell;
  readonly #limits: TypeFlowLimits;
  readonly #contexts = new Map<IrFunction, Variants<Type | string, CallingContext>>();
  readonly #globals = new Map<Global, Cell>();
  readonly #summaries = new Map<Mixture, Map<Op, Map<unknown, Variants<string, Summary>>>>();
  readonly #doubts = new Map<Mixture, Map<Type, Cell>>();

  constructor(module: Module, limits: TypeFlowLimits) {
    const { types } = module;
    this.module = module;
    this.partial = new PartialTypes(types);
    this.work = new Worklist(types, this.partial, limits);
    this.domain = new Domain(module, this.partial, this.work);
    this.pending = new Cell(undefined, types.dynamic, false);
    this.awaited = new Cell(undefined, types.dynamic, false);
    this.#limits = limits;
  }

  /** None, if the function never runs. */
  contextsOf(fn: IrFunction): CallingContext[] {
    return this.#contexts.get(fn)?.all() ?? [];
  }

  valuesOf(context: CallingContext, value: Value): ValueSet {
    return this.#cellOf(context, value)?.values ?? NOTHING;
  }

  global(global: Global): Cell {
    const { type, initial } = global;
    return memoized(
      this.#globals,
      global,
      () => new Cell(global, type, false, this.domain.ofConstant(initial)),
    );
  }

  /** Runs a function with a set for each parameter, and a type for each that binds types. */
  run(fn: IrFunction, bound: readonly Type[], given: readonly ValueSet[]): CallingContext {
    const context = this.#activate(fn, bound);
    const { parameters } = context;
    for (let index = 0, cell = parameters[0]; cell; cell = parameters[++index])
      this.work.write(cell, at(given, index));
    return context;
  }

  /** `run`, as a call by the running task, which gives what the function returns. */
  call(fn: IrFunction, bound: readonly Type[], given: readonly ValueSet[]): void {
    const context = this.run(fn, bound, given);
    this.work.noteCall(context);
    this.work.forward(context.result);
  }

  /**
   * Sends control through edited functions again. No set shrinks, so at the next fixed point every instruction that
   * there is now has had its effect, whatever the edits were.
   */
  revisit(changed: ReadonlySet<IrFunction>): void {
    for (const [fn, contexts] of this.#contexts) {
      const isRemoved = this.module.functions.get(fn.name) !== fn;
      if (!isRemoved && !changed.has(fn)) continue;
      for (const context of contexts.all()) {
        context.retire();
        if (!isRemoved) this.#enter(context, fn.entry);
      }
    }
  }

  takeEdge(context: CallingContext, from: Block, edge: number): void {
    if (!context.take(from, edge)) return;
    const to = from.successor(edge);
    if (!context.tasks.has(to.terminator)) this.#enter(context, to);
    if (!to.first?.op.isPhi) return;
    const position = to.predecessors.indexOf(from);
    for (let phi: Instruction | undefined = to.first; phi?.op.isPhi; phi = phi.next) {
      const input = this.#cellOf(context, phi.input(position)) ?? unreachedDefinition();
      this.work.connect(input, context.tasks.get(phi) ?? unreachedDefinition());
    }
  }

  /**
   * The values of a task's first input, for a transfer function that treats each of them alone. A mixture is left to a
   * summary, which runs the same function on each member. It serves all the instructions of this op and this `datum`,
   * which must be all that the function asks of its instruction.
   */
  receivers(task: Task, inputs: readonly ValueSet[], datum: unknown): readonly AbstractValue[] {
    const values = at(inputs, 0);
    if (isPlain(values)) return values;
    for (const value of values) {
      if (value.kind !== 'mixed') break;
      const summary = this.#summaryFor(value, task, inputs, datum);
      summary.arguments.forEach((cell, index) => void this.work.write(cell, at(inputs, index + 1)));
      if (task.summaries?.has(summary)) continue;
      task.summaries ??= new Set();
      task.summaries.add(summary);
      summary.clients.push(task);
      this.work.connect(summary, task);
    }
    return values.filter((value) => value.kind !== 'mixed');
  }

  /**
   * The `receivers` that the task has not yet taken with its present other inputs. For a transfer function that reads no
   * cell: it need not do again what it did.
   */
  newReceivers(task: Task, inputs: readonly ValueSet[], datum: unknown): readonly AbstractValue[] {
    const { seen } = task;
    task.seen = inputs;
    const receivers = this.receivers(task, inputs, datum);
    if (!seen?.every((values, index) => index === 0 || values === inputs[index])) return receivers;
    return receivers.filter((value) => !at(seen, 0).includes(value));
  }

  /** A cell that holds `false` once some member of the mixture may fail a test for the type. */
  doubtsAbout(mixture: Mixture, type: Type): Cell {
    const { types } = this.module;
    return memoized(
      memoized(this.#doubts, mixture, () => new Map()),
      type,
      () => {
        const cell = new Cell(undefined, types.bool, false);
        this.work.saturation.watch(mixture, types.core.Object, (members) => {
          const allPass = members.every((member) => this.partial.isInstance(member, type) === 'always');
          if (!allPass) this.work.write(cell, this.domain.false);
          return allPass;
        });
        return cell;
      },
    );
  }

  #summaryFor(mixture: Mixture, client: Task, inputs: readonly ValueSet[], datum: unknown): Summary {
    const { context, instruction } = client;
    const { types } = this.module;
    const ofOp = memoized(
      memoized(this.#summaries, mixture, () => new Map()),
      instruction.op,
      () => new Map(),
    );
    // Calls with different type arguments are kept apart, as contexts are.
    const typeArguments = inputs.flatMap(([only, other]) =>
      only?.kind === 'type' && !other ? only.denotes : [],
    );
    return memoized(ofOp, datum, () => new Variants(this.#limits.contexts)).get(keyOf(typeArguments), () => {
      const summary = new Summary(instruction, types.dynamic);
      this.work.saturation.watch(mixture, types.core.Object, (members) => {
        for (let first = 0; first < members.length; first += RECEIVERS_PER_TASK) {
          const some = setOf(members.slice(first, first + RECEIVERS_PER_TASK));
          const receivers = new Cell(undefined, types.dynamic, false, some);
          this.work.start(new Task(context, instruction, [receivers, ...summary.arguments], summary));
        }
        return true;
      });
      return summary;
    });
  }

  #activate(fn: IrFunction, bound: readonly Type[]): CallingContext {
    const known = this.#contexts.get(fn) ?? this.#firstContexts(fn, bound);
    const key = bound.length === 1 ? at(bound, 0) : bound.length === 0 ? '' : keyOf(bound);
    const existing = known.find(key);
    if (existing) return existing;
    const { types } = this.module;
    // Past the limit, all further runs share one context, which knows nothing of their types.
    const context = known.get(
      key,
      (isShared) => new CallingContext(types, fn, isShared ? undefined : bound, this.partial.unknown),
    );
    this.#enter(context, fn.entry);
    // The body of a generator counts as run once it is called.
    if (fn.isGenerator) this.work.write(context.result, [this.domain.host]);
    return context;
  }

  #firstContexts(fn: IrFunction, bound: readonly Type[]): Variants<Type | string, CallingContext> {
    const contexts = new Variants<Type | string, CallingContext>(
      bound.length > 0 ? this.#limits.contexts : 1,
    );
    this.#contexts.set(fn, contexts);
    return contexts;
  }

  #enter(context: CallingContext, block: Block): void {
    for (let instruction = block.first; instruction; instruction = instruction.next) {
      // A phi never runs: `takeEdge` connects its inputs to it.
      const { isPhi } = instruction.op;
      const inputs: Cell[] = [];
      for (
        let input = isPhi ? undefined : instruction.inputs[0];
        input;
        input = instruction.inputs[inputs.length]
      )
        inputs.push(this.#cellOf(context, input) ?? unreachedDefinition());
      const retired = context.retiredTasks?.get(instruction);
      if (retired && retired.type === context.concrete(instruction.type)) {
        context.tasks.set(instruction, retired);
        this.work.resume(retired, inputs);
        continue;
      }
      const task = new Task(context, instruction, inputs);
      context.tasks.set(instruction, task);
      if (!isPhi) this.work.start(task);
    }
  }

  #cellOf(context: CallingContext, value: Value): Cell | undefined {
    if (value.kind === 'instruction') return context.tasks.get(value);
    if (value.kind === 'constant') return this.domain.cellOf(value);
    return context.parameters[context.function.parameters.indexOf(value)];
  }
}

/** Control comes to a definition before any of its uses. */
function unreachedDefinition(): never {
  return fault('a value is used where its definition is not reached');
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
    const [only, other] = new Set(
      read(cell).map((value) => (value.kind === 'mixed' ? 'maybe' : verdictOn(flow, value, part, read))),
    );
    return only && !other ? only : 'maybe';
  });
  if (!verdicts) return verdict;
  return verdicts.includes('never') ? 'never' : verdicts.includes('maybe') ? 'maybe' : 'always';
}

/** What one op does to sets of values. It runs once every input has some, and gives its results. */
export interface TransferFunction<O extends Op> {
  readonly op: O;
  apply(
    instruction: InstructionOf<O>,
    inputs: readonly ValueSet[],
    flow: Flow,
    task: Task,
  ): ValueSet | undefined;
}

export function transfer<O extends Op>(op: O, apply: TransferFunction<O>['apply']): TransferFunction<O> {
  return { op, apply };
}
