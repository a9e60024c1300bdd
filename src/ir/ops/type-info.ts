import { MAY_OVERFLOW, MAY_THROW, PINNED } from '../effects.ts';
import { Helper } from '../helpers.ts';
import type { Value } from '../instruction.ts';
import { type CastData, defineOp, type Op } from './op.ts';

// An object's type is fixed at allocation, so no store or call changes what the two reads give.

/**
 * The descriptor that the receiver carries. Its type names a class only if the receiver is exactly of it. A value that
 * carries none, such as a number, gives one that serves only an `Is` or an `As`.
 */
export const TypeInfoReadRaw = defineOp({
  name: 'TypeInfoReadRaw',
  readsTypes: true,
  inputs: [['receiver', 'value']],
  result: (_, types) => types.descriptor(undefined),
  effects: MAY_OVERFLOW,
});

/** The receiver's argument for `variable`, seen from the class that declares it. */
export const TypeInfoReadVariable = defineOp({
  name: 'TypeInfoReadVariable',
  readsTypes: true,
  data: ['variable'],
  inputs: [['receiver', 'object']],
  result: (_, types) => types.type,
  effects: MAY_OVERFLOW,
  // By declaration, never by name: Box's T and Cell's T are different variables.
  dataEquals: (a, b) => a.variable === b.variable,
});

/**
 * Fills the holes of `template` with the inputs, which are run-time types. `COMPLETE` gives that
 * type; its holes are numbered in order of first occurrence. `INSTANCE` gives the descriptor that an
 * allocation takes; its template is the class's this-type, `C<$0, ..., $n>`.
 */
export const TypeInfoExpression = defineOp({
  name: 'TypeInfoExpression',
  data: ['expressionKind', 'template'],
  variadic: true,
  result: ({ expressionKind, template }, types) =>
    expressionKind === 'INSTANCE' && template.kind === 'Interface'
      ? types.descriptor(template.class)
      : types.type,
  effects: MAY_OVERFLOW,
});

/** A third input is the value's descriptor, which the test then need not read. So too for `As`. */
export const Is = defineOp({
  name: 'Is',
  variadic: true,
  readsTypes: true,
  inputs: [
    ['value', 'value'],
    ['type', 'type'],
  ],
  result: (_, types) => types.bool,
  effects: MAY_OVERFLOW,
});

/** The value, once it is known to have the type. What the check guards uses this result. */
export const As: Op<CastData, readonly [Value, Value, ...Value[]], 'As'> = defineOp({
  name: 'As',
  variadic: true,
  readsTypes: true,
  refinesInput: true,
  inputs: [
    ['value', 'value'],
    ['type', 'type'],
  ],
  result: (_, types) => types.dynamic,
  effects: MAY_THROW,
  helpers: [Helper.throwTypeError],
});

/** The value, once it is known not to be null. */
export const NullCheck: Op<CastData, readonly [Value], 'NullCheck'> = defineOp({
  name: 'NullCheck',
  refinesInput: true,
  inputs: [['value', 'value']],
  result: (_, types) => types.object,
  effects: MAY_THROW,
  helpers: [Helper.throwTypeError],
});

/** The value, known from here on to have `type`. It runs no code, and nothing that uses it moves above it. */
export const Refine = defineOp({
  name: 'Refine',
  refinesInput: true,
  data: ['type'],
  inputs: [['value', 'value']],
  result: ({ type }) => type,
  effects: PINNED,
});
