import { ALLOCATES, effects, State } from '../effects.ts';
import { UINT32 } from '../range.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const READS = effects({ dependsOn: State.native });
const WRITES = effects({ changes: State.native });
const READS_AND_WRITES = effects({ changes: State.native, dependsOn: State.native });

function isCursor(value: unknown): value is Iterator<unknown> {
  return typeof value === 'object' && value !== null && 'next' in value;
}

/** JavaScript's `Map`, under which NaN is one key and `-0.0` is stored as `0`, and cursors over it. */
export const mapIntrinsics = {
  create: intrinsic('map.new', [], 'NativeMap', {
    summary: 'An empty map. Keys are compared as by `identical`, except that NaN is one key.',
    effects: ALLOCATES,
    gives: ['new container'],
    js: 'new Map()',
    evaluate: () => new Map(),
  }),
  size: intrinsic('map.size', ['NativeMap'], 'int', {
    effects: READS,
    range: () => UINT32,
    js: '$0.size',
    evaluate: (map) => map.size,
  }),
  has: intrinsic('map.has', ['NativeMap', 'dynamic'], 'bool', {
    effects: READS,
    stores: [],
    js: '$0.has($1)',
    evaluate: (map, key) => map.has(key),
  }),
  get: intrinsic('map.get', ['NativeMap', 'dynamic'], 'dynamic', {
    summary: 'The value for a key, or null if the key is missing.',
    effects: READS,
    gives: ['contents', 'null'],
    stores: [],
    js: '$0.get($1) ?? null',
    evaluate: (map, key) => map.get(key) ?? null,
  }),
  set: intrinsic('map.set', ['NativeMap', 'dynamic', 'dynamic'], 'void', {
    effects: WRITES,
    stores: [1, 2],
    js: '$0.set($1, $2)',
    evaluate: (map, key, value) => map.set(key, value),
  }),
  delete: intrinsic('map.delete', ['NativeMap', 'dynamic'], 'bool', {
    summary: 'Removes a key, and tells whether it was there.',
    effects: READS_AND_WRITES,
    stores: [],
    js: '$0.delete($1)',
    evaluate: (map, key) => map.delete(key),
  }),
  clear: intrinsic('map.clear', ['NativeMap'], 'void', {
    effects: WRITES,
    js: '$0.clear()',
    evaluate: (map) => map.clear(),
  }),
  keys: intrinsic('map.keys', ['NativeMap'], 'Object', {
    summary: 'A cursor over the keys, in order of insertion.',
    effects: ALLOCATES,
    gives: ['view'],
    js: '$0.keys()',
    evaluate: (map) => map.keys(),
  }),
  values: intrinsic('map.values', ['NativeMap'], 'Object', {
    summary: 'A cursor over the values, in order of insertion.',
    effects: ALLOCATES,
    gives: ['view'],
    js: '$0.values()',
    evaluate: (map) => map.values(),
  }),
  next: intrinsic('cursor.next', ['Object'], 'dynamic', {
    summary: 'The next item of a cursor, which must have one left.',
    effects: { ...READS_AND_WRITES, pinned: true },
    gives: ['contents'],
    js: '$0.next().value',
    evaluate: (cursor) => (isCursor(cursor) ? cursor.next().value : null),
  }),
} as const satisfies Record<string, Intrinsic>;
