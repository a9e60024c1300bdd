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

function restrict<Name extends string>(
  name: Name,
  restriction: number,
  mutates: readonly ListPart[],
): Intrinsic<Name> {
  return intrinsic(name, ['List'], 'void', {
    summary:
      'Marks a list that is not unmodifiable. The mark is for tests to read: no intrinsic enforces it.',
    effects: effects({ changes: State.native }),
    mutates,
    js: `$0.$flags = ${restriction}`,
    evaluate: (list) => Object.assign(list, { $flags: restriction }),
  });
}

/** Operations on native lists, with no checks. `list.push` is among the language's intrinsics. */
export const listIntrinsics = {
  isNative: intrinsic('list.isNative', ['dynamic'], 'bool', {
    summary: 'Whether the value is a native list, and no instance of a class that implements `List`.',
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
    summary: 'The element at an index in range.',
    effects: effects({ dependsOn: State.listElements, pinned: true }),
    gives: ['contents'],
    loads: 'element',
    js: '$0[$1]',
    evaluate: (list, index) => list[index],
  }),
  set: intrinsic('list.set', ['List', 'int', 'dynamic'], 'void', {
    summary: 'Replaces the element at an index in range.',
    effects: effects({ changes: State.listElements, pinned: true }),
    stores: [2],
    assigns: 'element',
    mutates: ['element'],
    js: '$0[$1] = $2',
    evaluate: (list, index, element) => {
      list[index] = element;
    },
  }),
  setLength: intrinsic('list.setLength', ['List', 'int'], 'void', {
    summary: 'Cuts or extends the list. New places must be filled before anything reads them.',
    effects: effects({ changes: CONTENTS, pinned: true }),
    mutates: ['element', 'length'],
    js: '$0.length = $1',
    evaluate: (list, length) => {
      list.length = length;
    },
  }),
  fill: intrinsic('list.fill', ['List', 'dynamic', 'int', 'int'], 'void', {
    summary: 'Puts a value at each index from a start up to an end.',
    effects: effects({ changes: State.listElements, dependsOn: State.listLengths }),
    stores: [1],
    mutates: ['element'],
    js: '$0.fill($1, $2, $3)',
    evaluate: (list, element, start, end) => list.fill(element, start, end),
  }),
  pop: intrinsic('list.pop', ['List'], 'dynamic', {
    summary: 'Removes and gives the last element of a list that is not empty.',
    effects: { ...RESIZES, pinned: true },
    gives: ['contents'],
    mutates: ['element', 'length'],
    js: '$0.pop()',
    evaluate: (list) => list.pop(),
  }),
  insert: intrinsic('list.insert', ['List', 'int', 'dynamic'], 'void', {
    summary: 'Adds an element before an index.',
    effects: RESIZES,
    stores: [2],
    mutates: ['element', 'length'],
    js: '$0.splice($1, 0, $2)',
    evaluate: (list, index, element) => list.splice(index, 0, element),
  }),
  remove: intrinsic('list.remove', ['List', 'int', 'int'], 'void', {
    summary: 'Removes elements, given the first index and their count.',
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
  isFixedLength: intrinsic('list.isFixedLength', ['List'], 'bool', {
    summary: 'Whether the list is marked as of fixed length or unmodifiable, or is a constant.',
    effects: READS_RESTRICTION,
    loads: 'isFixedLength',
    js: '$0.$flags > 0',
    evaluate: (list) => restrictionOf(list) !== undefined,
  }),
  isUnmodifiable: intrinsic('list.isUnmodifiable', ['List'], 'bool', {
    summary: 'Whether the list is marked unmodifiable, or is a constant.',
    effects: READS_RESTRICTION,
    loads: 'isUnmodifiable',
    js: `$0.$flags === ${ListRestriction.unmodifiable}`,
    evaluate: (list) => restrictionOf(list) === ListRestriction.unmodifiable,
  }),
} as const satisfies Record<string, Intrinsic>;
