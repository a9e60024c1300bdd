import { State } from '../../../ir/effects.ts';
import { Helper } from '../../../ir/helpers.ts';
import type { Intrinsic as Row } from '../../../ir/intrinsics/intrinsic.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { listIntrinsics } from '../../../ir/intrinsics/lists.ts';
import { runtimeIntrinsics } from '../../../ir/intrinsics/runtime.ts';
import { Intrinsic } from '../../../ir/ops/index.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import { at } from '../../../support/fault.ts';
import { type Atom, type Atoms, atomsFrom, type ListAtom, unionAll } from './atoms.ts';
import { callHelper } from './call-rules.ts';
import type { Cell, Task } from './cell.ts';
import type { Flow } from './flow.ts';
import type { Verdict } from './partial-types.ts';
import { rule } from './rule.ts';

export function throwValues(flow: Flow, thrown: Atoms): undefined {
  flow.work.write(flow.atoms.host.contents, thrown);
  callHelper(flow, Helper.describeUncaught, [thrown]);
}

function listsIn(inputs: readonly Atoms[]): ListAtom[] {
  return at(inputs, 0).filter((atom) => atom.kind === 'list');
}

function restrict(flow: Flow, cells: readonly Cell[]): Atoms {
  for (const cell of cells) flow.work.write(cell, flow.atoms.true);
  return flow.atoms.null;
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

/** The intrinsics of which more is known than their signatures say. */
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
    listIntrinsics.markFixedLength,
    (inputs, flow) =>
      restrict(
        flow,
        listsIn(inputs).map((list) => list.isFixedLength),
      ),
  ],
  [
    listIntrinsics.markUnmodifiable,
    (inputs, flow) =>
      restrict(
        flow,
        listsIn(inputs).flatMap((list) => [list.isFixedLength, list.isUnmodifiable]),
      ),
  ],
  [
    listIntrinsics.isFixedLength,
    (inputs, { work }) => unionAll(listsIn(inputs).map((list) => work.read(list.isFixedLength))),
  ],
  [
    listIntrinsics.isUnmodifiable,
    (inputs, { work }) => unionAll(listsIn(inputs).map((list) => work.read(list.isUnmodifiable))),
  ],
  [
    runtimeIntrinsics.throwWithTrace,
    (inputs, flow) => {
      flow.work.write(flow.atoms.host.contents, at(inputs, 1));
      return throwValues(flow, at(inputs, 0)) ?? flow.atoms.null;
    },
  ],
]);

/**
 * Any other intrinsic is taken by its signature. Its first operand is its container. If it changes
 * state, it may store its other operands there, or their contents; a `dynamic` result may be anything
 * stored there, and an `Object` result is a view of that container or some host object.
 */
function bySignature(row: Row, inputs: readonly Atoms[], flow: Flow, task: Task): Atoms {
  const { atoms, work } = flow;
  const contentsOf = (containers: Atoms): Cell[] => [
    ...new Set(
      containers.map((atom) => (atom.kind === 'list' || atom.kind === 'host' ? atom : atoms.host).contents),
    ),
  ];
  const readAll = (containers: Atoms): Atoms =>
    unionAll(contentsOf(containers).map((cell) => work.read(cell)));
  const containers = inputs[0] ?? [atoms.host];

  if ((row.effects.changes & ~State.world) !== 0) {
    const stored = row.inputs.flatMap((kind, index) => {
      if (index === 0) return [];
      if (kind === 'List' || kind === 'NativeMap') return [readAll(at(inputs, index))];
      return kind === 'dynamic' || kind === 'Object' || kind === 'Type' ? [at(inputs, index)] : [];
    });
    if (stored.length > 0) for (const cell of contentsOf(containers)) work.write(cell, unionAll(stored));
  }

  switch (row.result) {
    case 'bool':
    case 'int':
      return atoms[row.result];
    case 'double':
    case 'num':
      return atoms.num;
    case 'String':
      return atoms.string;
    case 'Type':
      return [atoms.type(flow.partial.unknown)];
    case 'NativeMap':
      return [atoms.container(task)];
    case 'Object':
      return row.inputs[0] === 'NativeMap' ? containers : [atoms.host];
    case 'void':
      return atoms.null;
    case 'List':
      return containers;
    case 'dynamic': {
      for (const cell of contentsOf(containers)) work.forward(cell);
      // One that needs no check before it, as `map.get` needs none, answers null for what is missing.
      if (row.effects.pinned) return [];
      return row.inputs[0] === 'List' || row.inputs[0] === 'NativeMap'
        ? atoms.null
        : [...atoms.null, atoms.host];
    }
    default:
      return [atoms.host];
  }
}

export const intrinsicRule = rule(
  Intrinsic,
  ({ data: { intrinsic } }, inputs, flow, task) =>
    known.get(intrinsic)?.(inputs, flow) ?? bySignature(intrinsic, inputs, flow, task),
);
