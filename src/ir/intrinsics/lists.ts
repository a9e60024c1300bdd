import { effects, State } from '../effects.ts';
import { UINT32 } from '../range.ts';
import { type Intrinsic, intrinsic, type ListPart } from './intrinsic.ts';

/** What a list forbids, kept in its property `$flags`. A growable list has no such property. */
export const ListRestriction = { fixedLength: 1, unmodifiable: 3 } as const;

const CONTENTS = State.listElements | State.listLengths;
const READS_RESTRICTION = effects({ dependsOn: State.native });
const RESIZES = effects({ changes: CONTENTS, dependsOn: CONTENTS });

function restrictionOf(list: unknown[]): unknown {
  return '$flags' in list ? list.$flags : undefined;
}

function restrict(name: string, restriction: number, mutates: readonly ListPart[]): Intrinsic {
  return intrinsic(name, ['List'], 'void', {
    effects: effects({ changes: State.native }),
    mutates,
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
    loads: 'length',
    range: () => UINT32,
    js: '$0.length',
    evaluate: (list) => list.length,
  }),
  get: intrinsic('list.get', ['List', 'int'], 'dynamic', {
    effects: effects({ dependsOn: State.listElements, pinned: true }),
    gives: ['contents'],
    loads: 'element',
    js: '$0[$1]',
    evaluate: (list, index) => list[index],
  }),
  /** The index is below the length. */
  set: intrinsic('list.set', ['List', 'int', 'dynamic'], 'void', {
    effects: effects({ changes: State.listElements, pinned: true }),
    stores: [2],
    assigns: 'element',
    mutates: ['element'],
    js: '$0[$1] = $2',
    evaluate: (list, index, element) => {
      list[index] = element;
    },
  }),
  /** New places must be filled before anything reads them. */
  setLength: intrinsic('list.setLength', ['List', 'int'], 'void', {
    effects: effects({ changes: CONTENTS, pinned: true }),
    mutates: ['element', 'length'],
    js: '$0.length = $1',
    evaluate: (list, length) => {
      list.length = length;
    },
  }),
  fill: intrinsic('list.fill', ['List', 'dynamic', 'int', 'int'], 'void', {
    effects: effects({ changes: State.listElements, dependsOn: State.listLengths }),
    stores: [1],
    mutates: ['element'],
    js: '$0.fill($1, $2, $3)',
    evaluate: (list, element, start, end) => list.fill(element, start, end),
  }),
  pop: intrinsic('list.pop', ['List'], 'dynamic', {
    effects: { ...RESIZES, pinned: true },
    gives: ['contents'],
    mutates: ['element', 'length'],
    js: '$0.pop()',
    evaluate: (list) => list.pop(),
  }),
  insert: intrinsic('list.insert', ['List', 'int', 'dynamic'], 'void', {
    effects: RESIZES,
    stores: [2],
    mutates: ['element', 'length'],
    js: '$0.splice($1, 0, $2)',
    evaluate: (list, index, element) => list.splice(index, 0, element),
  }),
  /** Takes an index and a count. */
  remove: intrinsic('list.remove', ['List', 'int', 'int'], 'void', {
    effects: RESIZES,
    mutates: ['element', 'length'],
    js: '$0.splice($1, $2)',
    evaluate: (list, index, count) => list.splice(index, count),
  }),

  markFixedLength: restrict('list.markFixedLength', ListRestriction.fixedLength, ['isFixedLength']),
  markUnmodifiable: restrict('list.markUnmodifiable', ListRestriction.unmodifiable, [
    'isFixedLength',
    'isUnmodifiable',
  ]),
  /** An unmodifiable list has a fixed length too. */
  isFixedLength: intrinsic('list.isFixedLength', ['List'], 'bool', {
    effects: READS_RESTRICTION,
    loads: 'isFixedLength',
    js: '$0.$flags > 0',
    evaluate: (list) => restrictionOf(list) !== undefined,
  }),
  isUnmodifiable: intrinsic('list.isUnmodifiable', ['List'], 'bool', {
    effects: READS_RESTRICTION,
    loads: 'isUnmodifiable',
    js: `$0.$flags === ${ListRestriction.unmodifiable}`,
    evaluate: (list) => restrictionOf(list) === ListRestriction.unmodifiable,
  }),
} as const satisfies Record<string, Intrinsic>;
