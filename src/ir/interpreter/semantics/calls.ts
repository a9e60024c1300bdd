import { memoized } from '../../../support/memoized.ts';
import type { IrFunction } from '../../function.ts';
import {
  Call,
  CallChecked,
  CallClosure,
  CallMethod,
  CallSpread,
  Closure,
  Instantiate,
} from '../../ops/index.ts';
import type { Shape } from '../../selector.ts';
import { spellSelector } from '../../text/spelling.ts';
import type { ClassDef } from '../../types/declarations.ts';
import type { SignatureType } from '../../types/type.ts';
import { closureParts } from '../../values.ts';
import { instantiateClosure, refusalOf } from '../closures.ts';
import type { Code, Slots, Step } from '../code.ts';
import type { Machine } from '../machine.ts';
import { asClosure, asType, ClosureObject, classOf, describe, isList, wrong } from '../objects.ts';
import { computes, read, slotsOf, transfers } from './semantics.ts';

export const callSemantics = [
  transfers(Call, ({ data, inputs }, decoding, step) => {
    const { machine } = decoding;
    const places = slotsOf(decoding, inputs);
    let code: Code | undefined;
    return (slots) => {
      code ??= machine.codeOf(data.function);
      return machine.enter(step, code, slotsFor(code, slots, places));
    };
  }),

  transfers(CallMethod, ({ data: { selector }, inputs }, decoding, step) => {
    const { machine } = decoding;
    const receiver = decoding.slot(inputs[0]);
    const places = slotsOf(decoding, inputs);
    const entries = new Map<ClassDef, Code>();
    const lookUp = (cls: ClassDef, value: unknown): Code =>
      memoized(entries, cls, () =>
        machine.codeOf(
          machine.module.lookUp(cls, selector) ??
            wrong(`${describe(value)} has no method ${spellSelector(selector)}`),
        ),
      );
    return (slots) => {
      const cls = classOf(machine.types, slots[receiver]);
      const code = entries.get(cls) ?? lookUp(cls, slots[receiver]);
      return machine.enter(step, code, slotsFor(code, slots, places));
    };
  }),

  transfers(CallClosure, ({ data: { shape }, inputs: [calleeValue, ...rest] }, decoding, step) => {
    const callee = decoding.slot(calleeValue);
    const places = slotsOf(decoding, rest);
    const enter = closureCaller(decoding.machine, step, shape);
    return (slots) => {
      const closure = asClosure(slots[callee]);
      if (closure.defaults.length !== shape.typeCount)
        wrong(`${describe(closure)} takes other type arguments`);
      return enter(closure, read(slots, places));
    };
  }),

  transfers(CallChecked, ({ data: { shape }, inputs: [calleeValue, ...rest] }, decoding, step) => {
    const { machine } = decoding;
    const callee = decoding.slot(calleeValue);
    const typePlaces = slotsOf(decoding, rest.slice(0, shape.typeCount));
    const valuePlaces = slotsOf(decoding, rest.slice(shape.typeCount));
    const enter = closureCaller(machine, step, shape);
    return (slots) => {
      const closure = asClosure(slots[callee]);
      const typeArguments = (shape.typeCount > 0 ? read(slots, typePlaces) : closure.defaults).map(asType);
      const values = read(slots, valuePlaces);
      const refusal = refusalOf(machine.types, signatureOf(closure), shape, typeArguments, values);
      return refusal
        ? machine.fail(step, refusal.helper, refusal.message)
        : enter(closure, [...typeArguments, ...values]);
    };
  }),

  transfers(CallSpread, ({ inputs }, decoding, step) => {
    const { machine } = decoding;
    const places = slotsOf(decoding, inputs);
    return (slots) => {
      const [callee, positional, labels, named] = read(slots, places);
      if (!isList(positional) || !isList(labels) || !isList(named))
        return wrong('the arguments are not lists');
      const closure = asClosure(callee);
      const names = labels.map(String).sort();
      const shape = { typeCount: 0, positionalCount: positional.length, names };
      const values = [...positional, ...names.map((name) => named[labels.indexOf(name)])];
      const typeArguments = closure.defaults.map(asType);
      const refusal = refusalOf(machine.types, signatureOf(closure), shape, typeArguments, values);
      return refusal
        ? machine.fail(step, refusal.helper, refusal.message)
        : closureCaller(machine, step, shape)(closure, [...typeArguments, ...values]);
    };
  }),

  computes(Closure, (closure, decoding) => {
    const parts = closureParts(closure);
    const signatureSlot = decoding.slot(parts.signature);
    const [defaults, captures] = [slotsOf(decoding, parts.defaults), slotsOf(decoding, parts.captures)];
    return (slots) => {
      const signature = slots[signatureSlot] === null ? undefined : asType(slots[signatureSlot]);
      if (signature && signature.kind !== 'Signature') return wrong('the signature is not a function type');
      return new ClosureObject(
        closure.data.function,
        signature,
        read(slots, defaults),
        read(slots, captures),
      );
    };
  }),

  computes(Instantiate, ({ inputs: [genericValue, ...rest] }, decoding) => {
    const generic = decoding.slot(genericValue);
    const places = slotsOf(decoding, rest);
    return (slots) =>
      instantiateClosure(decoding.machine.types, asClosure(slots[generic]), read(slots, places).map(asType));
  }),
];

function signatureOf(closure: ClosureObject): SignatureType {
  return closure.signature ?? wrong(`${describe(closure)} has no signature to check a call against`);
}

function slotsFor(code: Code, caller: Slots, places: readonly number[]): Slots {
  const slots = code.initialSlots.slice();
  let index = 0;
  for (const place of places) slots[index++] = caller[place];
  return slots;
}

/** Calls closures from one place. `given` starts with the type arguments that the closure still takes. */
function closureCaller(
  machine: Machine,
  step: Step,
  shape: Shape,
): (closure: ClosureObject, given: readonly unknown[]) => Step | undefined {
  const targets = new Map<IrFunction, { readonly code: Code; readonly places: readonly number[] }>();
  return ({ function: fn, captures }, given) => {
    const { code, places } = memoized(targets, fn, () => ({
      code: machine.codeOf(fn),
      places: placesOf(fn, shape),
    }));
    const slots = code.initialSlots.slice();
    let index = 0;
    for (const capture of captures) slots[index++] = capture;
    let next = 0;
    while (next < given.length - places.length) slots[index++] = given[next++];
    for (const place of places) slots[place] = given[next++];
    return machine.enter(step, code, slots);
  };
}

/** The parameter that each value argument goes to. Those that get none keep their defaults. */
function placesOf({ name, parameters }: IrFunction, { positionalCount, names }: Shape): number[] {
  const places: number[] = [];
  for (const [index, { role, isCaptured, label, defaultValue }] of parameters.entries()) {
    if (isCaptured || role !== 'value') continue;
    const isGiven = label === undefined ? places.length < positionalCount : names.includes(label);
    if (isGiven) places.push(index);
    else if (!defaultValue) wrong(`a closure of ${name} is called without an argument that it needs`);
  }
  const namedCount = places.filter((place) => parameters[place]?.label !== undefined).length;
  if (namedCount === names.length && places.length === positionalCount + namedCount) return places;
  return wrong(`a closure of ${name} is called with an argument that it does not take`);
}
