import { ALLOCATES, effects, State } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const WRITES = effects({ changes: State.native });
const SCHEDULES = effects({ changes: State.world, dependsOn: State.world });

/** What holds an object without keeping it alive. That object is never a bool, a number or a string. */
export const weakIntrinsics = {
  newMap: intrinsic('weakMap.new', [], 'NativeWeakMap', {
    effects: ALLOCATES,
    gives: ['new container'],
    js: 'new WeakMap()',
    evaluate: () => new WeakMap(),
  }),
  get: intrinsic('weakMap.get', ['NativeWeakMap', 'Object'], 'dynamic', {
    summary: 'The value for a key, or null if the key is missing.',
    effects: effects({ dependsOn: State.native }),
    gives: ['contents', 'null'],
    stores: [],
    js: '$0.get($1) ?? null',
    evaluate: (map, key) => map.get(key as object) ?? null,
  }),
  set: intrinsic('weakMap.set', ['NativeWeakMap', 'Object', 'dynamic'], 'void', {
    summary: 'Gives a value to a key that is not a bool, a number or a string.',
    effects: WRITES,
    // No intrinsic gives a key back.
    stores: [2],
    js: '$0.set($1, $2)',
    evaluate: (map, key, value) => map.set(key as object, value),
  }),

  newReference: intrinsic('weakRef.new', ['Object'], 'NativeWeakRef', {
    summary: 'A weak reference to an object that is not a bool, a number or a string.',
    effects: { ...ALLOCATES, pinned: true },
    gives: ['new container'],
    stores: [0],
    js: 'new WeakRef($0)',
    evaluate: (target) => new WeakRef(target as object),
  }),
  target: intrinsic('weakRef.target', ['NativeWeakRef'], 'dynamic', {
    summary: 'The object, or null once it has been collected.',
    effects: effects({ dependsOn: State.world }),
    gives: ['contents', 'null'],
    js: '$0.deref() ?? null',
    evaluate: (reference) => reference.deref() ?? null,
  }),

  newFinalizer: intrinsic('finalizer.new', [], 'NativeFinalizer', {
    summary: 'A finalizer with nothing attached.',
    effects: ALLOCATES,
    helpers: [Helper.describeUncaught],
    js: 'hostFinalizer()',
    // The interpreter never yields to the host, so nothing is finalized while it runs.
    evaluate: () => new FinalizationRegistry(() => {}),
  }),
  attach: intrinsic('finalizer.attach', ['NativeFinalizer', 'Object', 'Object', 'dynamic'], 'void', {
    summary:
      'May have a closure, the third input, called once the second has been collected. The last is null, or a key to detach it by.',
    effects: SCHEDULES,
    stores: [],
    callsLater: 2,
    helpers: [Helper.describeUncaught],
    js: '$0.register($1, $2, $3 ?? undefined)',
    evaluate: (finalizer, value, task, key) => finalizer.register(value as object, task, key ?? undefined),
  }),
  detach: intrinsic('finalizer.detach', ['NativeFinalizer', 'Object'], 'void', {
    summary: 'Forgets the closures that were attached with this key.',
    effects: SCHEDULES,
    stores: [],
    js: '$0.unregister($1)',
    evaluate: (finalizer, key) => finalizer.unregister(key as object),
  }),
} as const satisfies Record<string, Intrinsic>;
