import { ALLOCATES, ANYTHING } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { typeOfOperand } from '../intrinsics/intrinsic.ts';
import { shapeKey } from '../selector.ts';
import { defineOp } from './op.ts';

/** Runs a plain function, with one input for each of its parameters. */
export const Call = defineOp({
  name: 'Call',
  data: ['function'],
  variadic: true,
  result: (_, types) => types.dynamic,
  effects: ANYTHING,
});

/**
 * Runs the entry for `selector` in the receiver's method table; the arguments follow the receiver.
 * The receiver implements `class`, or is null if that is `Object`, and the entry always exists.
 */
export const CallMethod = defineOp({
  name: 'CallMethod',
  data: ['class', 'selector'],
  inputs: [['receiver', 'value']],
  variadic: true,
  result: (_, types) => types.dynamic,
  effects: ANYTHING,
});

/** Runs a closure that is known to accept the arguments, which follow it. */
export const CallClosure = defineOp({
  name: 'CallClosure',
  data: ['shape'],
  inputs: [['callee', 'object']],
  variadic: true,
  result: (_, types) => types.dynamic,
  effects: ANYTHING,
  dataEquals: (a, b) => shapeKey(a.shape) === shapeKey(b.shape),
});

/**
 * Runs a closure of unknown signature. It first checks the shape, fills in type arguments that are
 * left out, and checks bounds and argument types.
 */
export const CallChecked = defineOp({
  name: 'CallChecked',
  readsTypes: true,
  data: ['shape'],
  inputs: [['callee', 'object']],
  variadic: true,
  result: (_, types) => types.dynamic,
  effects: ANYTHING,
  dataEquals: (a, b) => shapeKey(a.shape) === shapeKey(b.shape),
  helpers: [Helper.throwTypeError, Helper.throwNoSuchMethod],
});

/**
 * `CallChecked` with a shape that is known only at run time. Its operands are native lists: the
 * positional arguments, the distinct names of the others, and a value for each name.
 */
export const CallSpread = defineOp({
  name: 'CallSpread',
  readsTypes: true,
  inputs: [
    ['callee', 'object'],
    ['positional', 'object'],
    ['names', 'object'],
    ['values', 'object'],
  ],
  result: (_, types) => types.dynamic,
  effects: ANYTHING,
  helpers: [Helper.throwTypeError, Helper.throwNoSuchMethod],
});

/**
 * A new closure. After its signature come a default for each of its own type parameters, then its
 * captures: see `closureParts`. The signature is `null` where the program cannot observe it.
 */
export const Closure = defineOp({
  name: 'Closure',
  data: ['function'],
  inputs: [['signature', 'value']],
  variadic: true,
  result: (_, types) => types.function,
  effects: ALLOCATES,
});

/** A generic closure with its type arguments, which follow it, fixed. Equal parts give equal results. */
export const Instantiate = defineOp({
  name: 'Instantiate',
  inputs: [['generic', 'object']],
  variadic: true,
  result: (_, types) => types.function,
  effects: ALLOCATES,
});

export const Intrinsic = defineOp({
  name: 'Intrinsic',
  data: ['intrinsic'],
  variadic: true,
  result: ({ intrinsic }, types) => typeOfOperand(types, intrinsic.result),
  effects: ({ intrinsic }) => intrinsic.effects,
});
