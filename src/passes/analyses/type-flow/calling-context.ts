import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { substitute } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Consumer, Task } from './cells.ts';
import { Cell } from './cells.ts';

/** Whether a parameter gives type variables their meaning: a type parameter, or a generic receiver. */
export function bindsTypes({ role, type }: Parameter): boolean {
  return role === 'type' || (role === 'receiver' && type.hasVariables);
}

/** All the runs of a function that agree on what its type variables stand for. */
export class CallingContext {
  readonly function: IrFunction;
  /** A type for each parameter that binds types, or none if nothing is known of them. */
  readonly bound: readonly Type[];
  /** Whether it stands for all the choices past the limit. */
  readonly isShared: boolean;
  /** @internal */
  readonly parameters: readonly Cell[];
  /** @internal */
  readonly result: Cell;
  /** The instructions of the blocks that control reaches. @internal */
  tasks = new Map<Instruction, Task>();
  /** Those from before the function's last edit. @internal */
  retiredTasks: ReadonlyMap<Instruction, Task> | undefined = undefined;
  /** @internal */
  readonly calls: Consumer[] = [];
  /** By block id: bit `i` is set if control can go to successor `i`. */
  readonly #takenEdges: number[];
  readonly #types: TypeStore;
  readonly #unknown: Type;
  #variables: Map<TypeVariable, Type> | undefined;
  #concrete: Map<Type, Type> | undefined;

  /** With no `bound`, it is the shared one. @internal */
  constructor(types: TypeStore, fn: IrFunction, bound: readonly Type[] | undefined, unknown: Type) {
    this.function = fn;
    this.bound = bound ?? [];
    this.isShared = !bound;
    this.#takenEdges = new Array(fn.blockIdLimit);
    this.#types = types;
    this.#unknown = unknown;
    this.parameters = fn.parameters.map((parameter) =>
      parameter.role === 'type'
        ? new Cell(parameter, types.type, false)
        : new Cell(parameter, this.concrete(parameter.type), true),
    );
    this.result = new Cell(fn, this.concrete(fn.resultType), false);
  }

  /** The calls that lead here. */
  get callers(): { readonly context: CallingContext; readonly instruction: Instruction }[] {
    return [...new Set(this.calls.flatMap((call) => call.clients).filter((task) => !task.isRetired))];
  }

  /** The contexts that a call runs from this one. */
  calleesOf(call: Instruction): ReadonlySet<CallingContext> {
    const task = this.tasks.get(call);
    if (!task?.summaries) return task?.callees ?? new Set();
    return new Set([task, ...task.summaries].flatMap(({ callees }) => [...(callees ?? [])]));
  }

  /** Whether control reaches the instruction's block in these runs. */
  reaches(instruction: Instruction): boolean {
    return this.tasks.has(instruction);
  }

  /** A static type of the function, as it is in these runs. */
  concrete(type: Type): Type {
    if (!type.hasVariables) return type;
    this.#variables ??= this.#bindVariables();
    this.#concrete ??= new Map();
    const variables = this.#variables;
    if (type.kind === 'Variable') return variables.get(type.variable) ?? type;
    return memoized(this.#concrete, type, () => substitute(this.#types, type, variables));
  }

  /** Whether control can go along an edge in these runs. */
  takes(from: Block, to: Block): boolean {
    return ((this.#takenEdges[from.id] ?? 0) & (1 << from.successors.indexOf(to))) !== 0;
  }

  /** Tells whether the edge is new. @internal */
  take(from: Block, edge: number): boolean {
    const taken = this.#takenEdges[from.id] ?? 0;
    this.#takenEdges[from.id] = taken | (1 << edge);
    return (taken & (1 << edge)) === 0;
  }

  /** Forgets where control has been. The parameters and the result keep their values. @internal */
  retire(): void {
    for (const task of this.tasks.values()) task.isRetired = true;
    this.retiredTasks = this.tasks;
    this.tasks = new Map();
    this.#takenEdges.fill(0);
  }

  #bindVariables(): Map<TypeVariable, Type> {
    const unknown = this.#unknown;
    const variables = new Map(this.function.variablesInScope().map((variable) => [variable, unknown]));
    this.function.parameters.filter(bindsTypes).forEach(({ variable }, index) => {
      const type = this.bound[index] ?? unknown;
      if (variable) variables.set(variable, type);
      else if (type.kind === 'Interface') {
        type.class.typeParameters.forEach((own, position) => {
          variables.set(own, type.arguments[position] ?? unknown);
        });
      }
    });
    return variables;
  }
}
