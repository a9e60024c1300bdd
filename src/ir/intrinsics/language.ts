import { effects, MAY_OVERFLOW, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

/** The intrinsics that lowering, passes and the backend know by name. */
export const languageIntrinsics = {
  identical: intrinsic('identical', ['dynamic', 'dynamic'], 'bool', {
    summary: "JavaScript's `===`: NaN is not identical to itself, and `0` is to `-0.0`.",
    stores: [],
    js: '$0 === $1',
    evaluate: (a, b) => a === b,
  }),
  not: intrinsic('bool.not', ['bool'], 'bool', { js: '!$0', evaluate: (a) => !a }),
  concat: intrinsic('string.concat', ['String', 'String'], 'String', {
    effects: MAY_OVERFLOW,
    js: '$0 + $1',
    evaluate: (a, b) => a + b,
  }),
  listPush: intrinsic('list.push', ['List', 'dynamic'], 'void', {
    summary: 'Adds an element at the end.',
    effects: effects({ changes: State.listElements | State.listLengths }),
    stores: [1],
    mutates: ['length'],
    js: '$0.push($1)',
    evaluate: (list, element) => list.push(element),
  }),
  runtimeType: intrinsic('type.of', ['dynamic'], 'Type', {
    summary: "The value's run-time type.",
    readsTypes: true,
    js: 'runtimeTypeOf($0)',
  }),
  isSubtype: intrinsic('type.isSubtype', ['Type', 'Type'], 'bool', {
    summary: 'Whether the first type is a subtype of the second.',
    stores: [],
    js: 'isSubtype($0, $1)',
  }),
} as const satisfies Record<string, Intrinsic>;
