import { ALLOCATES, effects, MAY_THROW, PURE, State } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { defineOp } from './op.ts';

const READS_FIELD = effects({ dependsOn: State.fields });

/** A new instance, from its descriptor (if the class is generic) and a value for each of its fields. */
export const Allocate = defineOp({
  name: 'Allocate',
  data: ['class'],
  variadic: true,
  result: (data, types) => types.rawType(data.class),
  effects: ALLOCATES,
});

/** A new growable list of the remaining inputs. */
export const NewList = defineOp({
  name: 'NewList',
  inputs: [['descriptor', 'descriptor']],
  variadic: true,
  result: (_, types) => types.list(types.dynamic),
  effects: ALLOCATES,
});

/** The receiver is an instance of the field's class or of a subclass, not merely of its interface. */
export const FieldGet = defineOp({
  name: 'FieldGet',
  data: ['field'],
  inputs: [['receiver', 'object']],
  result: ({ field }, types) => (field.type.hasVariables ? types.dynamic : field.type),
  effects: ({ field }) => (field.mutable ? READS_FIELD : PURE),
});

export const FieldSet = defineOp({
  name: 'FieldSet',
  data: ['field'],
  inputs: [
    ['receiver', 'object'],
    ['value', 'value'],
  ],
  effects: effects({ changes: State.fields }),
});

export const GlobalGet = defineOp({
  name: 'GlobalGet',
  data: ['global'],
  result: ({ global }) => global.type,
  effects: effects({ dependsOn: State.globals }),
});

export const GlobalSet = defineOp({
  name: 'GlobalSet',
  data: ['global'],
  inputs: [['value', 'value']],
  effects: effects({ changes: State.globals }),
});

/** The index, once it is known that `0 <= index < length`. */
export const BoundsCheck = defineOp({
  name: 'BoundsCheck',
  refinesInput: true,
  inputs: [
    ['index', 'int'],
    ['length', 'int'],
  ],
  result: (_, types) => types.int,
  effects: MAY_THROW,
  helpers: [Helper.throwIndexError],
});
