import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter, Value } from '../../../ir/instruction.ts';
import {
  Allocate,
  As,
  CallSpread,
  Is,
  NewList,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../../../ir/ops/index.ts';
import { isDecidedByClass, isTypeInstruction } from '../../../ir/type-values.ts';
import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import { hasShape } from '../../../ir/types/records.ts';
import { freeVariables, partsOf, type Type } from '../../../ir/types/type.ts';
import { constantTypeOf } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Activation } from '../../analyses/type-flow/activation.ts';
import type { Atom } from '../../analyses/type-flow/atoms.ts';
import type { Flow } from '../../analyses/type-flow/flow.ts';
import { recordFieldsOf } from '../../analyses/type-flow/records.ts';
import { trialsOf } from '../type-flow/decide-checks.ts';
import { consumersOf } from './consumers.ts';

/**
 * What can hold a type at run time: a type value, a class or one of its variables in every instance, the lists that
 * one `NewList` makes or a constant list, or the signatures of the closures of a function.
 */
export type Holder = Instruction | Parameter | TypeVariable | ClassDef | Constant | IrFunction;

/** Why a holder is needed: `at` hands its type on to `for`, or, if there is no `for`, looks at it. */
export interface Need {
  readonly at: Instruction;
  readonly for: Holder | undefined;
}

/** Finds the holders whose types can reach an observer, breadth first, so each chain of needs is a shortest one. */
export class Liveness {
  readonly needs = new Map<Holder, Need>();
  /** The inputs that only hand a type on, each with the holders that it is for. */
  readonly handovers: {
    readonly user: Instruction;
    readonly index: number;
    readonly to: readonly Holder[];
  }[] = [];
  readonly #flow: Flow;
  readonly #sources = new Map<Holder, { readonly source: Holder; readonly at: Instruction }[]>();

  constructor(flow: Flow) {
    this.#flow = flow;
    for (const fn of flow.module.functions.values()) {
      const activations = flow.activationsOf(fn);
      for (const instruction of fn.instructions()) {
        this.#linkInputs(instruction);
        if (looksAtTypes(instruction)) this.#linkObjects(instruction, activations);
      }
    }
    for (const holder of this.needs.keys()) {
      for (const { source, at } of this.#sources.get(holder) ?? []) {
        if (!this.needs.has(source)) this.needs.set(source, { at, for: holder });
      }
    }
  }

  isLive(holder: Holder): boolean {
    return this.needs.has(holder);
  }

  /** `source` is needed if `consumer` is, or in any case if there is none. */
  #link(source: Holder, consumer: Holder | undefined, at: Instruction): void {
    if (consumer) memoized(this.#sources, consumer, () => []).push({ source, at });
    else if (!this.needs.has(source)) this.needs.set(source, { at, for: undefined });
  }

  #linkInputs(user: Instruction): void {
    user.inputs.forEach((input, index) => {
      const isTypeValue =
        input.kind === 'instruction'
          ? isTypeInstruction(input)
          : input.kind === 'parameter' && input.role === 'type';
      const consumers = consumersOf(user, index, this.#flow);
      if (consumers) this.handovers.push({ user, index, to: consumers });
      if (isTypeValue) for (const consumer of consumers ?? [undefined]) this.#link(input, consumer, user);
    });
  }

  /** Links an instruction that looks at the types of objects to what holds those types. */
  #linkObjects(instruction: Instruction, activations: readonly Activation[]): void {
    const flow = this.#flow;
    const atomsOf = (value: Value): Set<Atom> =>
      new Set(activations.flatMap((each) => flow.atomsOf(each, value)));
    const link = (holders: readonly Holder[], consumer?: Holder): void => {
      for (const holder of holders) this.#link(holder, consumer, instruction);
    };

    if (instruction.is(TypeInfoReadVariable)) {
      const { variable } = instruction.data;
      const { owner } = variable;
      link([variable], instruction);
      link(
        [...atomsOf(instruction.input(0))].map(({ cls }) => cls),
        instruction,
      );
      if (!owner) return;
      const position = owner.typeParameters.indexOf(variable);
      for (const atom of atomsOf(instruction.input(0)))
        link(this.#holdersOfArgument(atom, owner, position), instruction);
    } else if (instruction.is(TypeInfoReadRaw)) {
      // A copy of an instance needs no more than the original has.
      if (instruction.usedBy.every((user) => user.is(Allocate))) return;
      for (const atom of atomsOf(instruction.input(0))) link(holdersOf(atom), instruction);
    } else if (instruction.is(Is) || instruction.is(As)) {
      const tested = constantTypeOf(instruction.input(1));
      if (tested && isDecidedByClass(flow.module.types, tested)) return;
      link([...atomsOf(instruction.input(0))].map(({ cls }) => cls));
      for (const { atom, type } of trialsOf(instruction, activations, flow))
        link(this.#holdersTested(atom, type));
    } else if (instruction.is(CallSpread)) {
      const operands = instruction.inputs.flatMap((input) => [...atomsOf(input)]);
      for (const atom of operands.flatMap((each) => (each.kind === 'list' ? each.contents.atoms : each)))
        link(this.#holdersWithin(atom));
    } else {
      for (const input of instruction.inputs)
        for (const atom of atomsOf(input)) link(this.#holdersWithin(atom));
    }
  }

  #holdersTested(atom: Atom, type: Type): readonly Holder[] {
    const { partial, module } = this.#flow;
    const { types } = module;
    const tested = type.kind === 'Nullable' ? type.inner : type;
    if (tested.kind === 'Interface') {
      return tested.arguments.flatMap((argument, position) =>
        types.isTop(argument) ? [] : this.#holdersOfArgument(atom, tested.class, position),
      );
    }
    if (tested.kind === 'Signature') return atom.kind === 'closure' ? holdersOf(atom) : [];
    if (tested.kind === 'Tuple') {
      if (!hasShape(types, atom.cls, tested)) return [];
      // The parts of a deep type may be shared so often that following each would take too long.
      const parts = partsOf(partial.shallow(tested));
      return (recordFieldsOf(this.#flow, atom) ?? []).flatMap((cell, index) =>
        cell.atoms.flatMap((value) => [
          value.cls,
          ...this.#holdersTested(value, parts[index] ?? partial.unknown),
        ]),
      );
    }
    return types.isTop(tested) || tested.kind === 'Never' ? [] : this.#holdersWithin(atom);
  }

  /** What holds any part of the atom's run-time type. That of a record is made of its fields'. */
  #holdersWithin(atom: Atom): readonly Holder[] {
    const reached = new Set([atom]);
    for (const next of reached)
      for (const value of recordFieldsOf(this.#flow, next)?.flatMap((cell) => cell.atoms) ?? [])
        reached.add(value);
    return [...reached].flatMap(holdersOf);
  }

  /** What holds one of the arguments that the atom's values have when they are seen as a `cls`. */
  #holdersOfArgument(atom: Atom, cls: ClassDef, position: number): readonly Holder[] {
    const seen = this.#flow.module.types.supertypesOf(atom.cls).get(cls);
    const variables = seen ? freeVariables(at(seen.arguments, position)) : [];
    return atom.kind === 'list' && variables.length > 0 ? [atom.site] : variables;
  }
}

function looksAtTypes(instruction: Instruction): boolean {
  return instruction.op.readsTypes || instruction.data.intrinsic?.readsTypes === true;
}

function holdersOf(atom: Atom): readonly Holder[] {
  if (atom.kind === 'list') return [atom.site];
  return atom.kind === 'closure' ? [atom.function] : [atom.cls, ...atom.cls.typeParameters];
}

export function isListSite(holder: Holder): boolean {
  return (
    'kind' in holder && (holder.kind === 'constant' || (holder.kind === 'instruction' && holder.is(NewList)))
  );
}
