import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { substitute } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Task } from './worklist.ts';
import { Cell } from './worklist.ts';

/** Whether a parameter gives type variables their meaning: a type parameter, or a generic receiver. */
export function bindsTypes({ role, type }: Parameter): boolean {
  return role === 'type' || (role === 'receiver' && type.hasVariables);
}

/** All the runs of a function that agree on what its type variables stand for. */
export class CallingContext {
  readonly function: IrFunction;
  /** A type for each parameter that binds types, or none if nothing is known of them. */
  readonly bound: readonly Type[];
  /** @internal */
  readonly parameters: readonly Cell[];
  /** @internal */
  readonly result = new Cell();
  /** The instructions of the blocks that control reaches. @internal */
  readonly tasks = new Map<Instruction, Task>();
  /** By block id: bit `i` is set if control can go to successor `i`. */
  readonly #takenEdges: number[];
  readonly #types: TypeStore;
  readonly #variables: Map<TypeVariable, Type>;
  readonly #concrete = new Map<Type, Type>();

  /** @internal */
  constructor(types: TypeStore, fn: IrFunction, bound: readonly Type[], unknown: Type) {
    this.function = fn;
    this.bound = bound;
    this.parameters = fn.parameters.map(() => new Cell());
    this.#takenEdges = new Array(fn.blockIdLimit);
    this.#types = types;
    this.#variables = new Map(fn.variablesInScope().map((variable) => [variable, unknown]));
    for (const [index, { variable }] of fn.parameters.filter(bindsTypes).entries()) {
      const type = bound[index] ?? unknown;
      if (variable) this.#variables.set(variable, type);
      else if (type.kind === 'Interface') {
        for (const [position, own] of type.class.typeParameters.entries()) {
          this.#variables.set(own, type.arguments[position] ?? unknown);
        }
      }
    }
  }

  /** The calls that lead here. */
  get callers(): { readonly context: CallingContext; readonly instruction: Instruction }[] {
    return [...(this.result.outlets ?? [])];
  }

  /** The contexts that a call runs from this one. */
  calleesOf(call: Instruction): ReadonlySet<CallingContext> {
    return this.tasks.get(call)?.callees ?? new Set();
  }

  /** Whether control reaches the instruction's block in these runs. */
  reaches(instruction: Instruction): boolean {
    return this.tasks.has(instruction);
  }

  /** A static type of the function, as it is in these runs. */
  concrete(type: Type): Type {
    if (!type.hasVariables) return type;
    return memoized(this.#concrete, type, () => substitute(this.#types, type, this.#variables));
  }

  /** Whether control can go along an edge in these runs. */
  takes(from: Block, to: Block): boolean {
    return ((this.#takenEdges[from.id] ?? 0) & (1 << from.successors.indexOf(to))) !== 0;
  }

  /** @internal */
  take(from: Block, edge: number): void {
    this.#takenEdges[from.id] = (this.#takenEdges[from.id] ?? 0) | (1 << edge);
  }
}
