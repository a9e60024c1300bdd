import type { Instruction, InstructionOf, Value } from '../../instruction.ts';
import type { Op } from '../../ops/op.ts';
import type { Compute, Slots, Step, Transfer } from '../code.ts';
import type { Machine } from '../machine.ts';

/** What an op's semantics may ask while its function is decoded. */
export interface Decoding {
  readonly machine: Machine;
  slot(value: Value): number;
  /** Takes an edge out of the instruction's block, and sets the phis at its end. */
  edge(from: Instruction, index: number): Transfer;
}

/** The meaning of one op. */
export interface Semantics<O extends Op> {
  readonly op: O;
  prepare(step: Step, decoding: Decoding): void;
}

/** For an op that gives its result and goes on. */
export function computes<O extends Op>(
  op: O,
  decode: (instruction: InstructionOf<O>, decoding: Decoding) => Compute,
): Semantics<O> {
  return {
    op,
    prepare(step, decoding) {
      if (step.instruction.is(op)) step.compute = decode(step.instruction, decoding);
    },
  };
}

/** For an op that may jump, call or throw. */
export function transfers<O extends Op>(
  op: O,
  decode: (instruction: InstructionOf<O>, decoding: Decoding, step: Step) => Transfer,
): Semantics<O> {
  return {
    op,
    prepare(step, decoding) {
      if (step.instruction.is(op)) step.transfer = decode(step.instruction, decoding, step);
    },
  };
}

export function slotsOf(decoding: Decoding, values: readonly Value[]): number[] {
  return values.map((value) => decoding.slot(value));
}

export function read(slots: Slots, places: readonly number[]): unknown[] {
  const values: unknown[] = [];
  for (const place of places) values.push(slots[place]);
  return values;
}

/** Ends a check that has passed. */
export function proceed(step: Step, slots: Slots, result: unknown): Step | undefined {
  slots[step.result] = result;
  return step.next;
}
