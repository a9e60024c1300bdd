import { Helper } from '../../helpers.ts';
import type { Value } from '../../instruction.ts';
import { Allocate, BoundsCheck, FieldGet, FieldSet, GlobalGet, GlobalSet, NewList } from '../../ops/index.ts';
import type { ClassDef, Field } from '../../types/declarations.ts';
import type { InterfaceType } from '../../types/type.ts';
import { allocationParts } from '../../values.ts';
import type { Slots } from '../code.ts';
import { asType, describe, Instance, newList, wrong } from '../objects.ts';
import { computes, type Decoding, proceed, read, slotsOf, transfers } from './semantics.ts';

export const objectSemantics = [
  computes(Allocate, (allocation, decoding) => {
    const cls = allocation.data.class;
    const { descriptor, fields } = allocationParts(allocation);
    const typeOfInstance = describer(decoding, cls, descriptor);
    const layout = decoding.machine.heap.layoutOf(cls);
    const places = slotsOf(decoding, fields);
    return (slots) => new Instance(typeOfInstance(slots), layout, read(slots, places));
  }),

  computes(NewList, ({ inputs: [descriptor, ...elements] }, decoding) => {
    const typeOfList = describer(decoding, decoding.machine.types.core.List, descriptor);
    const places = slotsOf(decoding, elements);
    return (slots) => newList(typeOfList(slots), read(slots, places));
  }),

  computes(FieldGet, ({ data: { field }, inputs }, decoding) => {
    const receiver = decoding.slot(inputs[0]);
    const index = decoding.machine.heap.layoutOf(field.owner).indexOf(field);
    return (slots) => fieldsOf(slots[receiver], field, index)[index];
  }),

  computes(FieldSet, ({ data: { field }, inputs }, decoding) => {
    const [receiver, value] = [decoding.slot(inputs[0]), decoding.slot(inputs[1])];
    const index = decoding.machine.heap.layoutOf(field.owner).indexOf(field);
    return (slots) => {
      fieldsOf(slots[receiver], field, index)[index] = slots[value];
    };
  }),

  computes(GlobalGet, ({ data }, { machine }) => {
    const global = machine.heap.global(data.global);
    return () => global.value;
  }),

  computes(GlobalSet, ({ data, inputs }, decoding) => {
    const global = decoding.machine.heap.global(data.global);
    const value = decoding.slot(inputs[0]);
    return (slots) => {
      global.value = slots[value];
    };
  }),

  transfers(BoundsCheck, ({ inputs }, decoding, step) => {
    const [indexSlot, lengthSlot] = [decoding.slot(inputs[0]), decoding.slot(inputs[1])];
    return (slots) => {
      const index = slots[indexSlot];
      const length = slots[lengthSlot];
      if (typeof index !== 'number' || typeof length !== 'number')
        return wrong('an index or a length is no number');
      if (index >= 0 && index < length) return proceed(step, slots, index);
      return decoding.machine.fail(step, Helper.throwIndexError, index, length);
    };
  }),
];

/** Finds the type of a new instance of `cls`. */
function describer(
  decoding: Decoding,
  cls: ClassDef,
  descriptor: Value | undefined,
): (slots: Slots) => InterfaceType {
  const { types, heap } = decoding.machine;
  const untyped = types.interface(
    cls,
    cls.typeParameters.map(() => types.erased),
  );
  if (!descriptor) return () => untyped;
  const place = decoding.slot(descriptor);
  return (slots) => {
    if (slots[place] === null) return untyped;
    const type = asType(slots[place]);
    return type.kind === 'Interface' && type.class === cls
      ? heap.carried(type)
      : wrong(`the descriptor is not one of ${cls.name}`);
  };
}

function fieldsOf(receiver: unknown, field: Field, index: number): unknown[] {
  if (receiver instanceof Instance && receiver.layout[index] === field) return receiver.fields;
  return wrong(`${describe(receiver)} has no field ${field.owner.name}.${field.name}`);
}
