import { effects, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

/** What a list forbids, kept in its property `$flags`. A growable list has no such property. */
export const ListRestriction = { fixedLength: 1, unmodifiable: 3 } as const;

const CONTENTS = State.listElements | State.listLengths;
const READS_RESTRICTION = effects({ dependsOn: State.native });
const RESIZES = effects({ changes: CONTENTS, dependsOn: CONTENTS });

function restrictionOf(list: unknown[]): unknown {
  return '$flags' in list ? list.$flags : undefined;
}

function restrict(name: string, restriction: number): Intrinsic {
  return intrinsic(name, ['List'], 'void', {
    effects: effects({ changes: State.native }),
    js: `$0.$flags = ${restriction}`,
    evaluate: (list) => Object.assign(list, { $flags: restriction }),
  });
}

/** Operations on native lists, with no checks. `list.push` is among the language's intrinsics. */
export const listIntrinsics = {
  isNative: intrinsic('list.isNative', ['dynamic'], 'bool', {
    js: 'Array.isArray($0)',
    evaluate: Array.isArray,
  }),
  length: intrinsic('list.length', ['List'], 'int', {
    effects: effects({ dependsOn: State.listLengths }),
    js: '$0.length',
    evaluate: (list) => list.length,
  }),
  get: intrinsic('list.get', ['List', 'int'], 'dynamic', {
    effects: effects({ dependsOn: State.listElements, pinned: true }),
    js: '$0[$1]',
    evaluate: (list, index) => list[index],
  }),
  /** The index is below the length. */
  set: intrinsic('list.set', ['List', 'int', 'dynamic'], 'void', {
    effects: effects({ changes: State.listElements, pinned: true }),
    js: '$0[$1] = $2',
    evaluate: (list, index, element) => {
      list[index] = element;
    },
  }),
  /** New places must be filled before anything reads them. */
  setLength: intrinsic('list.setLength', ['List', 'int'], 'void', {
    effects: effects({ changes: CONTENTS, pinned: true }),
    js: '$0.length = $1',
    evaluate: (list, length) => {
      list.length = length;
    },
  }),
  fill: intrinsic('list.fill', ['List', 'dynamic', 'int', 'int'], 'void', {
    effects: effects({ changes: State.listElements, dependsOn: State.listLengths }),
    js: '$0.fill($1, $2, $3)',
    evaluate: (list, element, start, end) => list.fill(element, start, end),
  }),
  pop: intrinsic('list.pop', ['List'], 'dynamic', {
    effects: { ...RESIZES, pinned: true },
    js: '$0.pop()',
    evaluate: (list) => list.pop(),
  }),
  insert: intrinsic('list.insert', ['List', 'int', 'dynamic'], 'void', {
    effects: RESIZES,
    js: '$0.splice($1, 0, $2)',
    evaluate: (list, index, element) => list.splice(index, 0, element),
  }),
  /** Takes an index and a count. */
  remove: intrinsic('list.remove', ['List', 'int', 'int'], 'void', {
    effects: RESIZES,
    js: '$0.splice($1, $2)',
    evaluate: (list, index, count) => list.splice(index, count),
  }),

  markFixedLength: restrict('list.markFixedLength', ListRestriction.fixedLength),
  markUnmodifiable: restrict('list.markUnmodifiable', ListRestriction.unmodifiable),
  /** An unmodifiable list has a fixed length too. */
  isFixedLength: intrinsic('list.isFixedLength', ['List'], 'bool', {
    effects: READS_RESTRICTION,
    js: '$0.$flags > 0',
    evaluate: (list) => restrictionOf(list) !== undefined,
  }),
  isUnmodifiable: intrinsic('list.isUnmodifiable', ['List'], 'bool', {
    effects: READS_RESTRICTION,
    js: `$0.$flags === ${ListRestriction.unmodifiable}`,
    evaluate: (list) => restrictionOf(list) === ListRestriction.unmodifiable,
  }),
} as const satisfies Record<string, Intrinsic>;
