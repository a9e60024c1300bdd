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
import type { Op } from '../../../ir/ops/op.ts';
import { fillHoles } from '../../../ir/type-values.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { InterfaceType } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type { ValueSet } from './abstract-values.ts';
import { NOTHING, setOf, unionAll } from './abstract-values.ts';
import { callHelper, callTransfers } from './call-transfers.ts';
import type { Cell, Task } from './cells.ts';
import type { Flow, TransferFunction } from './flow.ts';
import { transfer, verdictOn } from './flow.ts';
import { intrinsicTransfer, throwValues } from './intrinsic-transfers.ts';

/** What the tests of some values against some types can give, so far. */
function outcomesOf(flow: Flow, values: ValueSet, tested: ValueSet): { mayPass: boolean; mayFail: boolean } {
  const { work } = flow;
  const read = (cell: Cell): ValueSet => work.read(cell);
  let mayPass = false;
  let mayFail = false;
  for (const type of flow.partial.typesIn(tested)) {
    for (const value of values) {
      if (value.kind === 'mixed') {
        const passing = work.saturation.narrow(value, type);
        mayPass ||= !passing || read(passing).length > 0;
        mayFail ||= read(flow.doubtsAbout(value, type)).length > 0;
      } else {
        const verdict = verdictOn(flow, value, type, read);
        mayPass ||= verdict !== 'never';
        mayFail ||= verdict !== 'always';
      }
    }
  }
  return { mayPass, mayFail };
}

const typeTransfers = [
  transfer(TypeInfoReadRaw, (_, inputs, flow, task) =>
    setOf(flow.receivers(task, inputs, undefined).map(({ type }) => flow.domain.type(type))),
  ),

  transfer(TypeInfoReadVariable, ({ data: { variable } }, inputs, flow, task) => {
    const { domain, module } = flow;
    const { owner } = variable;
    const found = flow.receivers(task, inputs, variable).flatMap(({ type }) => {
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
    const { domain } = flow;
    const { mayPass, mayFail } = outcomesOf(flow, at(inputs, 0), at(inputs, 1));
    return mayPass ? (mayFail ? domain.bool : domain.true) : mayFail ? domain.false : NOTHING;
  }),

  transfer(As, (_, inputs, flow) => {
    const { partial, work } = flow;
    const [values, tested] = [at(inputs, 0), at(inputs, 1)];
    if (outcomesOf(flow, values, tested).mayFail)
      callHelper(flow, Helper.throwTypeError, [flow.domain.string]);
    const types = partial.typesIn(tested);
    return values.filter((value) => {
      if (value.kind !== 'mixed') return types.some((type) => partial.isInstance(value, type) !== 'never');
      const parts = types.flatMap((type) => work.saturation.narrow(value, type) ?? []);
      if (parts.length < types.length) return true;
      for (const part of parts) work.forward(part);
      return false;
    });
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

const objectTransfers = [
  transfer(Allocate, ({ data: { class: cls } }, inputs, flow, task) => {
    const { types } = flow.module;
    const isGeneric = cls.typeParameters.length > 0;
    const made = (isGeneric ? describedTypes(flow, cls, at(inputs, 0)) : [types.rawType(cls)]).map((type) =>
      // All cells have one type, as do all records of a shape, so only their sites can tell them apart.
      flow.domain.instance(type, cls === types.core._Cell || isRecordClass(types, cls) ? task : undefined),
    );
    flow.module.allFieldsOf(cls).forEach((field, index) => {
      const values = at(inputs, isGeneric ? index + 1 : index);
      for (const object of made) flow.work.write(flow.domain.field(object, field), values);
    });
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
    for (const object of flow.newReceivers(task, inputs, data.field))
      if (object.kind === 'instance') flow.work.forward(flow.domain.field(object, data.field));
    return undefined;
  }),

  transfer(FieldSet, ({ data }, inputs, flow, task) => {
    for (const object of flow.newReceivers(task, inputs, data.field))
      if (object.kind === 'instance') flow.work.write(flow.domain.field(object, data.field), at(inputs, 1));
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

function takeEdges(task: Task, flow: Flow, takesFirst: boolean, takesSecond: boolean): undefined {
  const block = blockOf(task.instruction);
  if (takesFirst) flow.takeEdge(task.context, block, 0);
  if (takesSecond) flow.takeEdge(task.context, block, 1);
}

const controlTransfers = [
  transfer(Jump, (_, _inputs, flow, task) => takeEdges(task, flow, true, false)),
  transfer(Guard, (_, _inputs, flow, task) => takeEdges(task, flow, true, true)),
  transfer(Branch, (_, inputs, flow, task) => {
    const conditions = at(inputs, 0);
    const only = conditions.length === 1 ? conditions[0] : undefined;
    return takeEdges(task, flow, only !== flow.domain.false[0], only !== flow.domain.true[0]);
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

const transfers: ReadonlyMap<Op, TransferFunction<Op>> = tableOfOps([
  ...controlTransfers,
  ...typeTransfers,
  ...objectTransfers,
  ...callTransfers,
  intrinsicTransfer,
]);

/** Runs one instruction of one calling context on the values that its inputs have so far. */
export function evaluate(task: Task, flow: Flow): void {
  const { instruction } = task;
  const inputs: ValueSet[] = [];
  for (let index = 0, input = task.inputs[0]; input; input = task.inputs[++index]) {
    if (input.values.length === 0) return;
    inputs.push(input.values);
  }
  const found =
    transfers.get(instruction.op) ?? fault(`type flow has no transfer function for ${instruction.op.name}`);
  const results = found.apply(instruction, inputs, flow, task);
  if (results) flow.work.write(task.consumer, results);
}
