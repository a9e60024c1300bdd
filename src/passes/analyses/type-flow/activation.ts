import type { Block } from '../../../ir/block.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { substitute } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { memoized } from '../../../support/memoized.ts';
import { Cell, type Task } from './cell.ts';

/** Whether a parameter gives type variables their meaning: a type parameter, or a generic receiver. */
export function bindsTypes({ role, type }: Parameter): boolean {
  return role === 'type' || (role === 'receiver' && type.hasVariables);
}

/** All the runs of a function that agree on what its type variables stand for. */
export class Activation {
  readonly function: IrFunction;
  readonly bound: readonly Type[];
  readonly parameters: readonly Cell[];
  readonly result = new Cell();
  /** The instructions of the blocks that control reaches. */
  readonly tasks = new Map<Instruction, Task>();
  /** By block id: bit `i` is set if control can go to successor `i`. */
  readonly #takenEdges: number[];
  readonly #types: TypeStore;
  readonly #variables: Map<TypeVariable, Type>;
  readonly #concrete = new Map<Type, Type>();

  /** `bound` has a type for each parameter that binds types, or is empty if nothing is known of them. */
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
  get callers(): Iterable<Task> {
    return this.result.outlets ?? [];
  }

  /** A static type of the function, as it is in these runs. */
  concrete(type: Type): Type {
    if (!type.hasVariables) return type;
    return memoized(this.#concrete, type, () => substitute(this.#types, type, this.#variables));
  }

  takes(from: Block, to: Block): boolean {
    return ((this.#takenEdges[from.id] ?? 0) & (1 << from.successors.indexOf(to))) !== 0;
  }

  take(from: Block, edge: number): void {
    this.#takenEdges[from.id] = (this.#takenEdges[from.id] ?? 0) | (1 << edge);
  }
}
