import {
  Await,
  Branch,
  Catch,
  Guard,
  Jump,
  Rethrow,
  Return,
  Throw,
  Unreachable,
  Yield,
} from '../../ops/index.ts';
import { asException, describe, wrong } from '../objects.ts';
import { computes, transfers } from './semantics.ts';

export const controlSemantics = [
  transfers(Jump, (jump, decoding) => decoding.edge(jump, 0)),

  // A throw leaves from the guarded instruction itself, so whoever gets here has not thrown.
  transfers(Guard, (guard, decoding) => decoding.edge(guard, 0)),

  transfers(Branch, (branch, decoding) => {
    const condition = decoding.slot(branch.input(0));
    const [ifTrue, ifFalse] = [decoding.edge(branch, 0), decoding.edge(branch, 1)];
    return (slots) => {
      const holds = slots[condition];
      if (holds === true) return ifTrue(slots);
      return holds === false ? ifFalse(slots) : wrong(`${describe(holds)} is not a bool`);
    };
  }),

  transfers(Return, ({ inputs }, decoding) => {
    const { machine } = decoding;
    const value = decoding.slot(inputs[0]);
    return (slots) => machine.return(slots[value]);
  }),

  transfers(
    Yield,
    (_, { machine }, step) =>
      () =>
        machine.suspend(step, null),
  ),

  transfers(Await, ({ inputs }, decoding, step) => {
    const pending = decoding.slot(inputs[0]);
    return (slots) => decoding.machine.suspend(step, slots[pending] ?? wrong('null cannot be awaited'));
  }),

  transfers(Unreachable, () => () => wrong('control has reached a place that it never should')),

  computes(
    Catch,
    (_, { machine }) =>
      () =>
        machine.inFlight,
  ),

  transfers(Throw, ({ inputs }, decoding, step) => {
    const { machine } = decoding;
    const value = decoding.slot(inputs[0]);
    return (slots) => machine.raise(step, machine.exception(slots[value] ?? wrong('null cannot be thrown')));
  }),

  transfers(Rethrow, ({ inputs }, decoding, step) => {
    const exception = decoding.slot(inputs[0]);
    return (slots) => decoding.machine.raise(step, asException(slots[exception]));
  }),
];
