import { Helper } from '../../../ir/helpers.ts';
import {
  Allocate,
  BoundsCheck,
  FieldGet,
  FieldSet,
  GlobalGet,
  GlobalSet,
  NewList,
} from '../../../ir/ops/index.ts';
import type { ClassDef, Field } from '../../../ir/types/declarations.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { InterfaceType } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { type Atoms, atomsFrom, unionAll } from './atoms.ts';
import { callHelper } from './call-rules.ts';
import type { Cell } from './cell.ts';
import type { Flow } from './flow.ts';
import { newReceivers, rule } from './rule.ts';

function describedTypes({ partial, module }: Flow, cls: ClassDef, descriptors: Atoms): InterfaceType[] {
  return partial.typesIn(descriptors).map((type) => {
    if (type.kind !== 'Interface' || type.class !== cls) return partial.unknownInstance(cls);
    return module.replaceErased(type, () => partial.unknown);
  });
}

function cellsOf({ atoms }: Flow, objects: Atoms, field: Field): Cell[] {
  return objects.filter((atom) => atom.kind === 'instance').map((atom) => atoms.field(atom, field));
}

export const objectRules = [
  rule(Allocate, ({ data: { class: cls } }, inputs, flow, task) => {
    const { types } = flow.module;
    const isGeneric = cls.typeParameters.length > 0;
    const made = (isGeneric ? describedTypes(flow, cls, at(inputs, 0)) : [types.rawType(cls)]).map((type) =>
      // All cells have one type, as do all records of a shape, so only their sites can tell them apart.
      flow.atoms.instance(type, cls === types.core._Cell || isRecordClass(types, cls) ? task : undefined),
    );
    for (const [index, field] of flow.module.allFieldsOf(cls).entries()) {
      for (const cell of cellsOf(flow, made, field))
        flow.work.write(cell, at(inputs, isGeneric ? index + 1 : index));
    }
    return atomsFrom(made);
  }),

  rule(NewList, (instruction, inputs, flow) => {
    const made = describedTypes(flow, flow.module.types.core.List, at(inputs, 0)).map((type) =>
      flow.atoms.list(instruction, type),
    );
    const elements = unionAll(inputs.slice(1));
    for (const list of made) flow.work.write(list.contents, elements);
    return atomsFrom(made);
  }),

  rule(FieldGet, ({ data }, inputs, flow, task) => {
    for (const cell of cellsOf(flow, newReceivers(task, inputs), data.field)) flow.work.forward(cell);
    return undefined;
  }),

  rule(FieldSet, ({ data }, inputs, flow, task) => {
    for (const cell of cellsOf(flow, newReceivers(task, inputs), data.field))
      flow.work.write(cell, at(inputs, 1));
    return undefined;
  }),

  rule(GlobalGet, ({ data }, _, flow) => flow.work.forward(flow.global(data.global))),

  rule(GlobalSet, ({ data }, inputs, flow) => {
    flow.work.write(flow.global(data.global), at(inputs, 0));
    return undefined;
  }),

  rule(BoundsCheck, (_, inputs, flow) => {
    callHelper(flow, Helper.throwIndexError, inputs);
    return inputs[0];
  }),
];
