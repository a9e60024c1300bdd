import { Helper } from '../../../ir/helpers.ts';
import type { ListPart, ResultSource, Intrinsic as Row } from '../../../ir/intrinsics/intrinsic.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { runtimeIntrinsics } from '../../../ir/intrinsics/runtime.ts';
import { Intrinsic } from '../../../ir/ops/index.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import { at } from '../../../support/fault.ts';
import type { AbstractValue, ValueSet } from './abstract-values.ts';
import { NOTHING, setOf, unionAll } from './abstract-values.ts';
import { callBack, callHelper, callTasks, callWith } from './call-transfers.ts';
import type { Cell, Task } from './cells.ts';
import type { Flow } from './flow.ts';
import { transfer } from './flow.ts';
import type { Mixture } from './mixtures.ts';
import type { Verdict } from './partial-types.ts';

export function throwValues(flow: Flow, thrown: ValueSet): undefined {
  flow.work.write(flow.domain.host.contents, thrown);
  callHelper(flow, Helper.describeUncaught, [thrown]);
}

function areIdentical(flow: Flow, a: AbstractValue | Mixture, b: AbstractValue | Mixture): Verdict {
  if (a.kind === 'mixed' || b.kind === 'mixed')
    return a.kind === 'primitive' || b.kind === 'primitive' ? 'never' : 'maybe';
  if (a.constant && b.constant) return a.constant === b.constant ? 'always' : 'never';
  const isNumber = (value: AbstractValue): boolean => flow.domain.num.includes(value);
  return a.cls === b.cls || (isNumber(a) && isNumber(b)) ? 'maybe' : 'never';
}

function compareAll<T>(
  flow: Flow,
  left: readonly T[],
  right: readonly T[],
  compare: (a: T, b: T) => Verdict,
): ValueSet {
  let first: Verdict | undefined;
  for (let i = 0, a = left[0]; a; a = left[++i]) {
    for (let j = 0, b = right[0]; b; b = right[++j]) {
      const verdict = compare(a, b);
      first ??= verdict;
      if (verdict !== first || verdict === 'maybe') return flow.domain.bool;
    }
  }
  return first === 'always' ? flow.domain.true : first === 'never' ? flow.domain.false : flow.domain.bool;
}

/** The intrinsics that answer questions about the sets themselves, those that throw, and those that talk to an `Await`. */
const known = new Map<Row, (inputs: readonly ValueSet[], flow: Flow) => ValueSet>([
  [
    languageIntrinsics.identical,
    (inputs, flow) => compareAll(flow, at(inputs, 0), at(inputs, 1), (a, b) => areIdentical(flow, a, b)),
  ],
  [
    languageIntrinsics.not,
    (inputs, { domain }) =>
      unionAll(
        at(inputs, 0).map((value) =>
          value === domain.true[0] ? domain.false : value === domain.false[0] ? domain.true : domain.bool,
        ),
      ),
  ],
  [
    languageIntrinsics.isSubtype,
    (inputs, flow) => {
      const { partial } = flow;
      const [subs, sups] = [partial.typesIn(at(inputs, 0)), partial.typesIn(at(inputs, 1))];
      return compareAll(flow, subs, sups, (sub, sup) => partial.isSubtype(sub, sup));
    },
  ],
  [
    languageIntrinsics.runtimeType,
    (inputs, { domain, partial, module }) => {
      // An `int` that has overflowed to NaN is a `double` here.
      const typeOf = (value: AbstractValue | Mixture) =>
        value.kind === 'mixed' ||
        value.kind === 'host' ||
        domain.num.includes(value) ||
        isRecordClass(module.types, value.cls)
          ? partial.unknown
          : value.type;
      return setOf(at(inputs, 0).map((value) => domain.type(typeOf(value))));
    },
  ],
  [
    runtimeIntrinsics.send,
    (inputs, flow) => {
      flow.work.write(flow.awaited, at(inputs, 1));
      return flow.work.forward(flow.pending) ?? flow.domain.null;
    },
  ],
  [
    runtimeIntrinsics.throwIn,
    (inputs, flow) => {
      flow.work.write(flow.domain.host.contents, at(inputs, 2));
      throwValues(flow, at(inputs, 1));
      return flow.work.forward(flow.pending) ?? flow.domain.null;
    },
  ],
  [
    runtimeIntrinsics.throwWithTrace,
    (inputs, flow) => {
      flow.work.write(flow.domain.host.contents, at(inputs, 1));
      return throwValues(flow, at(inputs, 0)) ?? flow.domain.null;
    },
  ],
  [runtimeIntrinsics.throwWithFrames, (inputs, flow) => throwValues(flow, at(inputs, 0)) ?? flow.domain.null],
]);

/** The places that hold what is stored in these containers. */
function contentsOf({ domain }: Flow, containers: readonly AbstractValue[]): Set<Cell> {
  return new Set(
    containers.map(
      (value) => (value.kind === 'list' || value.kind === 'host' ? value : domain.host).contents,
    ),
  );
}

function isRestriction(part: ListPart | undefined): part is 'isFixedLength' | 'isUnmodifiable' {
  return part === 'isFixedLength' || part === 'isUnmodifiable';
}

function containersOf(
  row: Row,
  inputs: readonly ValueSet[],
  flow: Flow,
  task: Task,
): readonly AbstractValue[] {
  const { gives } = row;
  if (gives.includes('new container')) return [flow.domain.container(task)];
  const usesContainer =
    row.stores.length > 0 ||
    gives.includes('contents') ||
    gives.includes('view') ||
    isRestriction(row.loads) ||
    row.mutates?.some(isRestriction);
  return usesContainer && inputs.length > 0 ? flow.receivers(task, inputs, row) : NOTHING;
}

/** Any other intrinsic does what its row declares. */
function asDeclared(row: Row, inputs: readonly ValueSet[], flow: Flow, task: Task): ValueSet {
  const { domain, work } = flow;
  const containers = containersOf(row, inputs, flow, task);
  if (row.callsLater !== undefined) callTasks(at(inputs, row.callsLater), flow);
  if (row.callsBack !== undefined) callBack(at(inputs, row.callsBack), flow);
  if (row.delegatesTo !== undefined) callWith(at(inputs, row.delegatesTo), at(inputs, 0), flow);
  if (row.stores.length > 0) {
    const stored = unionAll(row.stores.map((index) => at(inputs, index)));
    for (const cell of contentsOf(flow, containers)) work.write(cell, stored);
  }
  // A restriction is only ever added.
  for (const part of row.mutates?.filter(isRestriction) ?? NOTHING) {
    for (const list of containers) if (list.kind === 'list') work.write(list[part], domain.true);
  }
  const { loads } = row;
  if (isRestriction(loads)) {
    return unionAll(containers.map((list) => (list.kind === 'list' ? work.read(list[loads]) : NOTHING)));
  }
  if (row.gives.length === 1) return valuesFrom(at(row.gives, 0), containers, flow);
  return unionAll(row.gives.map((source) => valuesFrom(source, containers, flow)));
}

function valuesFrom(source: ResultSource, containers: readonly AbstractValue[], flow: Flow): ValueSet {
  const { domain, work } = flow;
  switch (source) {
    case 'null':
    case 'bool':
    case 'int':
    case 'num':
      return domain[source];
    case 'String':
      return domain.string;
    case 'Type':
      return [domain.type(flow.partial.unknown)];
    case 'contents':
      for (const cell of contentsOf(flow, containers)) work.forward(cell);
      return NOTHING;
    case 'view':
    case 'new container':
      return containers;
    case 'host object':
      return [domain.host];
  }
}

export const intrinsicTransfer = transfer(
  Intrinsic,
  ({ data: { intrinsic } }, inputs, flow, task) =>
    known.get(intrinsic)?.(inputs, flow) ?? asDeclared(intrinsic, inputs, flow, task),
);
