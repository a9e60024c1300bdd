/** The mutable places that instructions read and write. */

import { State } from '../../ir/effects.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { Intrinsic as Row } from '../../ir/intrinsics/intrinsic.ts';
import { listIntrinsics as lists } from '../../ir/intrinsics/lists.ts';
import type { Global, Module } from '../../ir/module.ts';
import {
  Allocate,
  FieldGet,
  FieldSet,
  GlobalGet,
  GlobalSet,
  Intrinsic,
  NewList,
} from '../../ir/ops/index.ts';
import type { Field } from '../../ir/types/declarations.ts';
import { allocationParts, primitiveOf, unrefined } from '../../ir/values.ts';
import { applies, areDistinctObjects } from '../shared/matching.ts';

/** How many of the first elements of a new list are worth remembering. */
const MOST_ELEMENTS = 8;

const LIST_LOADS = [lists.length, lists.get, lists.isFixedLength, lists.isUnmodifiable];

/** Its values are unrefined. */
export interface Place {
  /** One bit of `State`. */
  readonly state: number;
  readonly variable?: Field | Global;
  /** For a part of a list: the intrinsic that reads it. */
  readonly reader?: Row;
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
  if (!load.is(Intrinsic) || !LIST_LOADS.includes(load.data.intrinsic)) return undefined;
  return partOf(load.input(0), load.data.intrinsic, load.inputs[1]);
}

/** For an instruction whose whole effect is to write one place. */
export function storeOf(store: Instruction): Store | undefined {
  if (store.is(FieldSet)) return { place: fieldOf(store.input(0), store.data.field), value: store.input(1) };
  if (store.is(GlobalSet)) {
    return { place: { state: State.globals, variable: store.data.global }, value: store.input(0) };
  }
  if (!applies(store, lists.set)) return undefined;
  return { place: partOf(store.input(0), lists.get, store.input(1)), value: store.input(2) };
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
        place: partOf(instruction, lists.get, constants.primitive(index)),
        value,
      })),
      { place: partOf(instruction, lists.length), value: constants.primitive(elements.length) },
      { place: partOf(instruction, lists.isFixedLength), value: constants.false },
      { place: partOf(instruction, lists.isUnmodifiable), value: constants.false },
    ];
  }
  return [];
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.variable === b.variable && a.reader === b.reader && a.object === b.object && a.index === b.index;
}

export function mayOverlap(a: Place, b: Place): boolean {
  if (a.variable !== b.variable || a.reader !== b.reader) return false;
  if (a.object && b.object && areDistinctObjects(a.object, b.object)) return false;
  const [first, second] = [a.index && primitiveOf(a.index), b.index && primitiveOf(b.index)];
  return first === undefined || second === undefined || first === second;
}

function fieldOf(object: Value, field: Field): Place {
  return { state: State.fields, variable: field, object: unrefined(object) };
}

function partOf(list: Value, reader: Row, index?: Value): Place {
  return {
    state: reader.effects.dependsOn,
    reader,
    object: unrefined(list),
    index: index && unrefined(index),
  };
}
