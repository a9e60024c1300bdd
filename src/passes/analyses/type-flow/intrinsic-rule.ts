import { Helper } from '../../../ir/helpers.ts';
import type { ListPart, ResultSource, Intrinsic as Row } from '../../../ir/intrinsics/intrinsic.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { runtimeIntrinsics } from '../../../ir/intrinsics/runtime.ts';
import { Intrinsic } from '../../../ir/ops/index.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import { at } from '../../../support/fault.ts';
import { type Atom, type Atoms, atomsFrom, NOTHING, unionAll } from './atoms.ts';
import { callHelper } from './call-rules.ts';
import type { Cell, Task } from './cell.ts';
import type { Flow } from './flow.ts';
import type { Verdict } from './partial-types.ts';
import { rule } from './rule.ts';

export function throwValues(flow: Flow, thrown: Atoms): undefined {
  flow.work.write(flow.atoms.host.contents, thrown);
  callHelper(flow, Helper.describeUncaught, [thrown]);
}

function areIdentical(flow: Flow, a: Atom, b: Atom): Verdict {
  if (a.constant && b.constant) return a.constant === b.constant ? 'always' : 'never';
  const isNumber = (atom: Atom): boolean => flow.atoms.num.includes(atom);
  return a.cls === b.cls || (isNumber(a) && isNumber(b)) ? 'maybe' : 'never';
}

function compareAll<T>(
  flow: Flow,
  left: readonly T[],
  right: readonly T[],
  compare: (a: T, b: T) => Verdict,
): Atoms {
  let first: Verdict | undefined;
  for (const a of left) {
    for (const b of right) {
      const verdict = compare(a, b);
      first ??= verdict;
      if (verdict !== first || verdict === 'maybe') return flow.atoms.bool;
    }
    flow.work.spend(right.length);
  }
  return first === 'always' ? flow.atoms.true : first === 'never' ? flow.atoms.false : flow.atoms.bool;
}

/** The intrinsics that answer questions about the sets themselves, and the one that throws. */
const known = new Map<Row, (inputs: readonly Atoms[], flow: Flow) => Atoms>([
  [
    languageIntrinsics.identical,
    (inputs, flow) => compareAll(flow, at(inputs, 0), at(inputs, 1), (a, b) => areIdentical(flow, a, b)),
  ],
  [
    languageIntrinsics.not,
    (inputs, { atoms }) =>
      unionAll(
        at(inputs, 0).map((atom) =>
          atom === atoms.true[0] ? atoms.false : atom === atoms.false[0] ? atoms.true : atoms.bool,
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
    (inputs, { atoms, partial, module }) => {
      // An `int` that has overflowed to NaN is a `double` here.
      const typeOf = (atom: Atom) =>
        atom.kind === 'host' || atoms.num.includes(atom) || isRecordClass(module.types, atom.cls)
          ? partial.unknown
          : atom.type;
      return atomsFrom(at(inputs, 0).map((atom) => atoms.type(typeOf(atom))));
    },
  ],
  [
    runtimeIntrinsics.throwWithTrace,
    (inputs, flow) => {
      flow.work.write(flow.atoms.host.contents, at(inputs, 1));
      return throwValues(flow, at(inputs, 0)) ?? flow.atoms.null;
    },
  ],
]);

/** The places that hold what is stored in these containers. */
function contentsOf({ atoms }: Flow, containers: Atoms): Set<Cell> {
  return new Set(
    containers.map((atom) => (atom.kind === 'list' || atom.kind === 'host' ? atom : atoms.host).contents),
  );
}

function isRestriction(part: ListPart | undefined): part is 'isFixedLength' | 'isUnmodifiable' {
  return part === 'isFixedLength' || part === 'isUnmodifiable';
}

/** Any other intrinsic does what its row declares. */
function asDeclared(row: Row, inputs: readonly Atoms[], flow: Flow, task: Task): Atoms {
  const { atoms, work } = flow;
  const [containers = NOTHING] = inputs;
  if (row.stores.length > 0) {
    const stored = unionAll(row.stores.map((index) => at(inputs, index)));
    for (const cell of contentsOf(flow, containers)) work.write(cell, stored);
  }
  // A restriction is only ever added.
  for (const part of row.mutates?.filter(isRestriction) ?? []) {
    for (const list of containers) if (list.kind === 'list') work.write(list[part], atoms.true);
  }
  const { loads } = row;
  if (isRestriction(loads)) {
    return unionAll(containers.map((list) => (list.kind === 'list' ? work.read(list[loads]) : NOTHING)));
  }
  return unionAll(row.gives.map((source) => valuesFrom(source, containers, flow, task)));
}

function valuesFrom(source: ResultSource, containers: Atoms, flow: Flow, task: Task): Atoms {
  const { atoms, work } = flow;
  switch (source) {
    case 'null':
    case 'bool':
    case 'int':
    case 'num':
      return atoms[source];
    case 'String':
      return atoms.string;
    case 'Type':
      return [atoms.type(flow.partial.unknown)];
    case 'contents':
      for (const cell of contentsOf(flow, containers)) work.forward(cell);
      return NOTHING;
    case 'view':
      return containers;
    case 'new container':
      return [atoms.container(task)];
    case 'host object':
      return [atoms.host];
  }
}

export const intrinsicRule = rule(
  Intrinsic,
  ({ data: { intrinsic } }, inputs, flow, task) =>
    known.get(intrinsic)?.(inputs, flow) ?? asDeclared(intrinsic, inputs, flow, task),
);
