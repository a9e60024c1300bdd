import { memoized } from '../../../support/memoized.ts';
import { Helper } from '../../helpers.ts';
import {
  As,
  Is,
  NullCheck,
  Refine,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../../ops/index.ts';
import { fillHoles } from '../../type-values.ts';
import { normalize } from '../../types/substitution.ts';
import type { Type } from '../../types/type.ts';
import { castMessage } from '../closures.ts';
import { asType, describe, hasType, typeOf, wrong } from '../objects.ts';
import { computes, proceed, read, slotsOf, transfers } from './semantics.ts';

/** The types that one expression has built, by their inputs, one at each level. */
interface Built {
  readonly more: Map<unknown, Built>;
  type?: Type;
}

export const typeInfoSemantics = [
  computes(TypeInfoReadRaw, ({ inputs }, decoding) => {
    const place = decoding.slot(inputs[0]);
    return (slots) => typeOf(decoding.machine.types, slots[place]);
  }),

  computes(TypeInfoReadVariable, ({ data: { variable }, inputs }, decoding) => {
    const { types } = decoding.machine;
    const place = decoding.slot(inputs[0]);
    const owner = variable.owner ?? wrong(`${variable.name} is not a type parameter of a class`);
    const index = owner.typeParameters.indexOf(variable);
    const known = new Map<Type, Type>();
    return (slots) => {
      const type = typeOf(types, slots[place]);
      return memoized(known, type, () => {
        const seen = type.kind === 'Interface' ? types.asInstanceOf(type, owner) : undefined;
        return normalize(
          types,
          seen?.arguments[index] ?? wrong(`${describe(slots[place])} is no instance of ${owner.name}`),
        );
      });
    };
  }),

  computes(TypeInfoExpression, ({ data: { template }, inputs }, decoding) => {
    const places = slotsOf(decoding, inputs);
    const { types } = decoding.machine;
    const filler = (value: unknown): Type => (value === null ? types.erased : asType(value));
    const nothingYet = (): Built => ({ more: new Map() });
    const root = nothingYet();
    return (slots) => {
      let built = root;
      for (const place of places) built = memoized(built.more, slots[place], nothingYet);
      built.type ??= normalize(types, fillHoles(types, template, read(slots, places).map(filler)));
      return built.type;
    };
  }),

  computes(Is, ({ inputs }, decoding) => {
    const { types } = decoding.machine;
    const [value, type] = [decoding.slot(inputs[0]), decoding.slot(inputs[1])];
    return (slots) => hasType(types, slots[value], asType(slots[type]));
  }),

  transfers(As, ({ data: { target }, inputs }, decoding, step) => {
    const { machine } = decoding;
    const [valueSlot, typeSlot] = [decoding.slot(inputs[0]), decoding.slot(inputs[1])];
    return (slots) => {
      const value = slots[valueSlot];
      const type = asType(slots[typeSlot]);
      if (hasType(machine.types, value, type)) return proceed(step, slots, value);
      return machine.fail(step, Helper.throwTypeError, castMessage(machine.types, value, target ?? type));
    };
  }),

  transfers(NullCheck, ({ data: { target }, inputs }, decoding, step) => {
    const message =
      target === undefined
        ? 'Null check operator used on a null value'
        : castMessage(decoding.machine.types, null, target);
    const value = decoding.slot(inputs[0]);
    return (slots) =>
      slots[value] === null
        ? decoding.machine.fail(step, Helper.throwTypeError, message)
        : proceed(step, slots, slots[value]);
  }),

  computes(Refine, ({ inputs }, decoding) => {
    const value = decoding.slot(inputs[0]);
    return (slots) => slots[value];
  }),
];
