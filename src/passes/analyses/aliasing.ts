/** The mutable places that instructions read and write. */

import { State } from '../../ir/effects.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { ListPart } from '../../ir/intrinsics/intrinsic.ts';
import type { Global, Module } from '../../ir/module.ts';
import { Allocate, FieldGet, FieldSet, GlobalGet, GlobalSet, NewList } from '../../ir/ops/index.ts';
import type { Field } from '../../ir/types/declarations.ts';
import { allocationParts, primitiveOf, unrefined } from '../../ir/values.ts';
import { areDistinctObjects } from '../shared/matching.ts';

/** How many of the first elements of a new list are worth remembering. */
const MOST_ELEMENTS = 8;

const STATE_OF: Readonly<Record<ListPart, number>> = {
  element: State.listElements,
  length: State.listLengths,
  isFixedLength: State.native,
  isUnmodifiable: State.native,
};

/** Its values are unrefined. */
export interface Place {
  /** One bit of `State`. */
  readonly state: number;
  readonly variable?: Field | Global;
  readonly part?: ListPart;
  readonly object?: Value;
  readonly index?: Value | undefined;
}

export interface Store {
  readonly place: Place;
  readonly value: Value;
}

export function placeRead(load: Instruction): Place | undefined {
  if (load.is(FieldGet)) return load.data.field.mutable ? fieldOf(load.input(0), load.data.field) : undefined;
  if (load.is(GlobalGet)) return { state: State.globals, variable: load.data.global };
  const part = load.data.intrinsic?.loads;
  return part && partOf(load.input(0), part, load.inputs[1]);
}

/** For an instruction whose whole effect is to write one place. */
export function storeOf(store: Instruction): Store | undefined {
  if (store.is(FieldSet)) return { place: fieldOf(store.input(0), store.data.field), value: store.input(1) };
  if (store.is(GlobalSet)) {
    return { place: { state: State.globals, variable: store.data.global }, value: store.input(0) };
  }
  const part = store.data.intrinsic?.assigns;
  const value = store.inputs.at(-1);
  return part && value && { place: partOf(store.input(0), part, store.input(1)), value };
}

/** The `State` bits of the places that may lose their values. Adding an element leaves the others alone. */
export function stateOverwrittenBy({ data, effects }: Instruction): number {
  return (
    data.intrinsic?.mutates?.reduce((state, part) => state | STATE_OF[part], State.none) ?? effects.changes
  );
}

/** What the places of a new object hold. */
export function initialContents(instruction: Instruction, module: Module): Store[] {
  const { constants } = module;
  if (instruction.is(Allocate)) {
    const fields = module.allFieldsOf(instruction.data.class);
    return allocationParts(instruction).fields.flatMap((value, index) => {
      const field = fields[index];
      return field?.mutable ? [{ place: fieldOf(instruction, field), value }] : [];
    });
  }
  if (instruction.is(NewList)) {
    const elements = instruction.inputs.slice(1);
    return [
      ...elements.slice(0, MOST_ELEMENTS).map((value, index) => ({
        place: partOf(instruction, 'element', constants.primitive(index)),
        value,
      })),
      { place: partOf(instruction, 'length'), value: constants.primitive(elements.length) },
      { place: partOf(instruction, 'isFixedLength'), value: constants.false },
      { place: partOf(instruction, 'isUnmodifiable'), value: constants.false },
    ];
  }
  return [];
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.variable === b.variable && a.part === b.part && a.object === b.object && a.index === b.index;
}

export function mayOverlap(a: Place, b: Place): boolean {
  if (a.variable !== b.variable || a.part !== b.part) return false;
  if (a.object && b.object && areDistinctObjects(a.object, b.object)) return false;
  const [first, second] = [a.index && primitiveOf(a.index), b.index && primitiveOf(b.index)];
  return first === undefined || second === undefined || first === second;
}

function fieldOf(object: Value, field: Field): Place {
  return { state: State.fields, variable: field, object: unrefined(object) };
}

function partOf(list: Value, part: ListPart, index?: Value): Place {
  return {
    state: STATE_OF[part],
    part,
    object: unrefined(list),
    index: part === 'element' && index ? unrefined(index) : undefined,
  };
}
