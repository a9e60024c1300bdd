import { ANYTHING, effects, MAY_THROW, PINNED, State } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { defineOp } from './op.ts';

export const Phi = defineOp({
  name: 'Phi',
  variadic: true,
  isPhi: true,
  result: (_, types) => types.dynamic,
  effects: PINNED,
  // Equal inputs say nothing about phis of different blocks.
  dataEquals: () => false,
});

export const Jump = defineOp({ name: 'Jump', successors: 1, effects: PINNED });

/** Goes to the first successor if the condition holds, else to the second. */
export const Branch = defineOp({
  name: 'Branch',
  inputs: [['condition', 'bool']],
  successors: 2,
  effects: PINNED,
});

/** A function that gives nothing returns `null`. */
export const Return = defineOp({
  name: 'Return',
  inputs: [['value', 'value']],
  successors: 0,
  effects: PINNED,
});

/** Suspends a generator. Any other code may run before it goes on, and it may never go on. */
export const Yield = defineOp({
  name: 'Yield',
  effects: effects({ changes: State.all, dependsOn: State.all, pinned: true }),
});

/**
 * Suspends a generator, and hands `pending` to the code that ran it. Its result is what `generator.send` goes on with,
 * and it throws what `generator.throw` does. Any other code may run before that, which may never happen.
 */
export const Await = defineOp({
  name: 'Await',
  inputs: [['pending', 'object']],
  result: (_, types) => types.dynamic,
  effects: effects({ ...ANYTHING, pinned: true }),
  dataEquals: () => false,
});

/** Ends a block whose end is never reached, as after a `Throw`. */
export const Unreachable = defineOp({ name: 'Unreachable', successors: 0, effects: PINNED });

/**
 * Puts the instruction just before it under a handler. If that throws, control goes to the second
 * successor, and its result does not exist there. Otherwise it goes to the first, which has no other
 * predecessor. Nothing else in the block may throw, and that instruction need not. An overflow in it
 * goes to the handler too, unless the handler uses its result.
 */
export const Guard = defineOp({ name: 'Guard', successors: 2, effects: PINNED });

/**
 * Opens a handler, just after its phis; only the second edges of `Guard`s lead there. Its result is
 * the exception in flight, which `Rethrow` and the `exception.*` intrinsics take.
 */
export const Catch = defineOp({
  name: 'Catch',
  result: (_, types) => types.object,
  effects: effects({ pinned: true, allocates: true }),
});

export const Throw = defineOp({
  name: 'Throw',
  inputs: [['value', 'object']],
  effects: MAY_THROW,
  dataEquals: () => false,
  helpers: [Helper.describeUncaught],
});

/** Sends a caught exception on, with its stack trace. */
export const Rethrow = defineOp({
  name: 'Rethrow',
  inputs: [['exception', 'value']],
  effects: MAY_THROW,
  dataEquals: () => false,
});
