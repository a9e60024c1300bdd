/** The transfer functions of control flow, types and objects. */

import { blockOf } from '../../../ir/block.ts';
import { Helper } from '../../../ir/helpers.ts';
import {
  Allocate,
  As,
  Await,
  BoundsCheck,
  Branch,
  Catch,
  FieldGet,
  FieldSet,
  GlobalGet,
  GlobalSet,
  Guard,
  Is,
  Jump,
  NewList,
  NullCheck,
  Refine,
  Rethrow,
  Return,
  Throw,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
  tableOfOps,
  Unreachable,
  Yield,
} from '../../../ir/ops/index.ts';
import { fillHoles } from '../../../ir/type-values.ts';
import type { ClassDef, Field } from '../../../ir/types/declarations.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { InterfaceType } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type { ValueSet } from './abstract-values.ts';
import { setOf, unionAll } from './abstract-values.ts';
import { callHelper, callTransfers } from './call-transfers.ts';
import type { Flow } from './flow.ts';
import { newReceivers, transfer, verdictOn } from './flow.ts';
import { intrinsicTransfer, throwValues } from './intrinsic-transfers.ts';
import type { Verdict } from './partial-types.ts';
import type { Cell, Task } from './worklist.ts';

/** Whether the test of each value against each type has this answer. */
function allGive(flow: Flow, values: ValueSet, tested: ValueSet, verdict: Verdict): boolean {
  const read = (cell: Cell): ValueSet => flow.work.read(cell);
  return flow.partial.typesIn(tested).every((type) => {
    flow.work.spend(values.length);
    return values.every((value) => verdictOn(flow, value, type, read) === verdict);
  });
}

const typeTransfers = [
  transfer(TypeInfoReadRaw, (_, inputs, { domain }) =>
    setOf(at(inputs, 0).map(({ type }) => domain.type(type))),
  ),

  transfer(TypeInfoReadVariable, ({ data: { variable } }, inputs, { domain, module }) => {
    const { owner } = variable;
    const found = at(inputs, 0).flatMap(({ type }) => {
      const seen = owner && type.kind === 'Interface' ? module.types.asInstanceOf(type, owner) : undefined;
      return seen ? domain.type(at(seen.arguments, seen.class.typeParameters.indexOf(variable))) : [];
    });
    return setOf(found);
  }),

  transfer(TypeInfoExpression, ({ data: { template } }, inputs, { domain, partial, module }) => {
    const choices = inputs.map((input) => [
      ...new Set(partial.typesIn(input).map((type) => partial.shallow(type))),
    ]);
    return setOf(
      partial.combinations(choices).map((types) => domain.type(fillHoles(module.types, template, types))),
    );
  }),

  transfer(Is, (_, inputs, flow) => {
    const [values, tested] = [at(inputs, 0), at(inputs, 1)];
    if (allGive(flow, values, tested, 'always')) return flow.domain.true;
    return allGive(flow, values, tested, 'never') ? flow.domain.false : flow.domain.bool;
  }),

  transfer(As, (_, inputs, flow) => {
    const [values, tested] = [at(inputs, 0), at(inputs, 1)];
    if (allGive(flow, values, tested, 'always')) return values;
    callHelper(flow, Helper.throwTypeError, [flow.domain.string]);
    const types = flow.partial.typesIn(tested);
    return values.filter((value) => types.some((type) => flow.partial.isInstance(value, type) !== 'never'));
  }),

  transfer(NullCheck, (_, inputs, flow) => {
    const values = at(inputs, 0);
    const present = values.filter((value) => value !== flow.domain.null[0]);
    if (present.length < values.length) callHelper(flow, Helper.throwTypeError, [flow.domain.string]);
    return present;
  }),

  // Every result is held to its static type, which is all that a `Refine` does.
  transfer(Refine, (_, inputs) => inputs[0]),
];

function describedTypes({ partial, module }: Flow, cls: ClassDef, descriptors: ValueSet): InterfaceType[] {
  return partial.typesIn(descriptors).map((type) => {
    if (type.kind !== 'Interface' || type.class !== cls) return partial.unknownInstance(cls);
    return module.replaceErased(type, () => partial.unknown);
  });
}

function cellsOf({ domain }: Flow, objects: ValueSet, field: Field): Cell[] {
  return objects.filter((value) => value.kind === 'instance').map((value) => domain.field(value, field));
}

const objectTransfers = [
  transfer(Allocate, ({ data: { class: cls } }, inputs, flow, task) => {
    const { types } = flow.module;
    const isGeneric = cls.typeParameters.length > 0;
    const made = (isGeneric ? describedTypes(flow, cls, at(inputs, 0)) : [types.rawType(cls)]).map((type) =>
      // All cells have one type, as do all records of a shape, so only their sites can tell them apart.
      flow.domain.instance(type, cls === types.core._Cell || isRecordClass(types, cls) ? task : undefined),
    );
    for (const [index, field] of flow.module.allFieldsOf(cls).entries()) {
      for (const cell of cellsOf(flow, made, field))
        flow.work.write(cell, at(inputs, isGeneric ? index + 1 : index));
    }
    return setOf(made);
  }),

  transfer(NewList, (instruction, inputs, flow) => {
    const made = describedTypes(flow, flow.module.types.core.List, at(inputs, 0)).map((type) =>
      flow.domain.list(instruction, type),
    );
    const elements = unionAll(inputs.slice(1));
    for (const list of made) flow.work.write(list.contents, elements);
    return setOf(made);
  }),

  transfer(FieldGet, ({ data }, inputs, flow, task) => {
    for (const cell of cellsOf(flow, newReceivers(task, inputs), data.field)) flow.work.forward(cell);
    return undefined;
  }),

  transfer(FieldSet, ({ data }, inputs, flow, task) => {
    for (const cell of cellsOf(flow, newReceivers(task, inputs), data.field))
      flow.work.write(cell, at(inputs, 1));
    return undefined;
  }),

  transfer(GlobalGet, ({ data }, _, flow) => flow.work.forward(flow.global(data.global))),

  transfer(GlobalSet, ({ data }, inputs, flow) => {
    flow.work.write(flow.global(data.global), at(inputs, 0));
    return undefined;
  }),

  transfer(BoundsCheck, (_, inputs, flow) => {
    callHelper(flow, Helper.throwIndexError, inputs);
    return inputs[0];
  }),
];

function takeEdges(task: Task, flow: Flow, edges: readonly number[]): undefined {
  for (const edge of edges) flow.takeEdge(task.context, blockOf(task.instruction), edge);
}

const controlTransfers = [
  transfer(Jump, (_, _inputs, flow, task) => takeEdges(task, flow, [0])),
  transfer(Guard, (_, _inputs, flow, task) => takeEdges(task, flow, [0, 1])),
  transfer(Branch, (_, inputs, flow, task) => {
    const isOnly = (answer: ValueSet): boolean => at(inputs, 0).every((value) => value === answer[0]);
    return takeEdges(task, flow, isOnly(flow.domain.true) ? [0] : isOnly(flow.domain.false) ? [1] : [0, 1]);
  }),
  transfer(Return, (_, inputs, flow, { context }) => {
    if (!context.function.isGenerator) flow.work.write(context.result, at(inputs, 0));
    return undefined;
  }),
  transfer(Catch, (_, _inputs, flow) => [flow.domain.host]),
  transfer(Throw, (_, inputs, flow) => throwValues(flow, at(inputs, 0))),
  transfer(Yield, () => undefined),
  transfer(Await, (_, inputs, flow) => {
    flow.work.write(flow.pending, at(inputs, 0));
    return flow.work.forward(flow.awaited);
  }),
  transfer(Rethrow, () => undefined),
  transfer(Unreachable, () => undefined),
];

const transfers = tableOfOps([
  ...controlTransfers,
  ...typeTransfers,
  ...objectTransfers,
  ...callTransfers,
  intrinsicTransfer,
]);

/** Runs one instruction of one calling context on the values that its inputs have so far. */
export function evaluate(task: Task, flow: Flow): void {
  const { context, instruction } = task;
  flow.work.spend(instruction.inputs.length);
  if (instruction.op.isPhi) {
    const block = blockOf(instruction);
    const taken = instruction.inputs.filter((_, edge) => context.takes(at(block.predecessors, edge), block));
    flow.work.give(task, unionAll(taken.map((input) => flow.valuesOf(context, input))));
    return;
  }
  const inputs: ValueSet[] = [];
  for (const input of instruction.inputs) {
    const values = flow.valuesOf(context, input);
    if (values.length === 0) return;
    inputs.push(values);
  }
  const found =
    transfers.get(instruction.op) ?? fault(`type flow has no transfer function for ${instruction.op.name}`);
  const results = found.apply(task, inputs, flow);
  if (results) flow.work.give(task, results);
}
