/**
 * The mutable places that instructions read and write, and which of them may be the same. Places differ if their fields,
 * globals or constant indexes do, or if one is in an object that the function allocates and the other cannot be.
 */

import type { LoopForest } from '../../ir/analysis/loops.ts';
import type { Block } from '../../ir/block.ts';
import { State } from '../../ir/effects.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { ListPart } from '../../ir/intrinsics/intrinsic.ts';
import type { Global, Module } from '../../ir/module.ts';
import { Allocate, FieldGet, FieldSet, GlobalGet, GlobalSet, NewList } from '../../ir/ops/index.ts';
import type { Field } from '../../ir/types/declarations.ts';
import { allocationParts, areDistinctObjects, primitiveOf, unrefined } from '../../ir/values.ts';
import type { FunctionAnalysis } from '../framework/analysis.ts';
import { defineAnalysis } from '../framework/analysis.ts';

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

/** What the instructions of a loop may change, those of its inner loops included. */
export class LoopChanges {
  /** The `State` bits of all changes. */
  all: number = State.none;
  /** The bits of the changes that name no field or global. */
  #unnamed: number = State.none;
  readonly #named = new Set<Field | Global>();

  /** Whether the loop may change state of these kinds or, if one is named, that field or global. */
  affects(state: number, variable: Field | Global | undefined): boolean {
    if (!variable) return (this.all & state) !== State.none;
    return (this.#unnamed & state) !== State.none || this.#named.has(variable);
  }

  /** @internal */
  add(instruction: Instruction): void {
    const { changes } = instruction.effects;
    if (changes === State.none) return;
    this.all |= changes;
    if (instruction.is(FieldSet)) this.#named.add(instruction.data.field);
    else if (instruction.is(GlobalSet)) this.#named.add(instruction.data.global);
    else this.#unnamed |= changes;
  }

  /** @internal */
  include(inner: LoopChanges): void {
    this.all |= inner.all;
    this.#unnamed |= inner.#unnamed;
    for (const variable of inner.#named) this.#named.add(variable);
  }
}

const NO_CHANGES = new LoopChanges();

export class Aliasing {
  readonly #byHeader: ReadonlyMap<Block, LoopChanges>;

  /** @internal */
  constructor(forest: LoopForest) {
    this.#byHeader = new Map(forest.loops.map(({ header }) => [header, new LoopChanges()]));
    for (const loop of forest.loops) {
      const changes = this.changesIn(loop.header);
      for (const block of loop.blocks) {
        if (forest.loopOf(block) === loop)
          for (let next = block.first; next; next = next.next) changes.add(next);
      }
      if (loop.parent) this.changesIn(loop.parent.header).include(changes);
    }
  }

  /** Whether two values may be one object. */
  mayAlias(a: Value, b: Value): boolean {
    return !areDistinctObjects(unrefined(a), unrefined(b));
  }

  /** Whether running `writer` may change what `reader` gives. */
  mayClobber(writer: Instruction, reader: Instruction): boolean {
    const [store, place] = [storeOf(writer), placeRead(reader)];
    if (!place) return (writer.effects.changes & reader.effects.dependsOn) !== State.none;
    return store ? mayOverlap(store.place, place) : (stateOverwrittenBy(writer) & place.state) !== State.none;
  }

  /** What the loop with this header may change. Of any other block: nothing. */
  changesIn(header: Block): LoopChanges {
    return this.#byHeader.get(header) ?? NO_CHANGES;
  }
}

export const aliasing: FunctionAnalysis<Aliasing> = defineAnalysis({
  name: 'aliasing',
  run: (fn, cx) => new Aliasing(cx.loops(fn)),
});
