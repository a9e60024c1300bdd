import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';

/** The values of one activation: its parameters first, then its results and constants. */
export type Slots = unknown[];

/** Gives an instruction's result. Control goes on with the next step. */
export type Compute = (slots: Slots) => unknown;

/** Gives the step to go on with, maybe in another frame, or nothing when the run has ended. */
export type Transfer = (slots: Slots) => Step | undefined;

/** One instruction, decoded. It has a `compute` or a `transfer`. */
export class Step {
  readonly instruction: Instruction;
  /** The slot of its result. */
  readonly result: number;
  /** The instructions that running it stands for: itself, and the phis before it. None for an observer's step. */
  counted: readonly Instruction[] = [];
  compute: Compute | undefined = undefined;
  transfer: Transfer | undefined = undefined;
  next: Step | undefined = undefined;
  /** The edge to its handler, if it is guarded. */
  handler: Transfer | undefined = undefined;
  runs = 0;

  constructor(instruction: Instruction, result: number) {
    this.instruction = instruction;
    this.result = result;
  }
}

/** A function, decoded. */
export interface Code {
  readonly function: IrFunction;
  readonly entry: Step;
  readonly steps: readonly Step[];
  /** What a frame starts as: it holds the constants, and the defaults of optional parameters. */
  readonly initialSlots: Slots;
}

/** An activation. It lives on the heap, so the depth of calls owes nothing to the host's stack. */
export interface Frame {
  readonly code: Code;
  readonly slots: Slots;
  /** Absent in the outermost frame. */
  readonly caller: Frame | undefined;
  /** The caller's step that waits for the result. */
  readonly call: Step | undefined;
  /** Set if the frame runs a generator, and `call` resumed it. */
  readonly generator: GeneratorObject | undefined;
  /** The room that this frame and those below it take. */
  readonly stackSize: number;
}

/** A call of a generator function. It keeps its slots while it has no frame. */
export class GeneratorObject {
  readonly code: Code;
  readonly slots: Slots;
  /** Where it goes on. */
  state: Step | 'running' | 'ended';
  /** The `Await` at which it stands, if it does. */
  waiting: Step | undefined = undefined;
  /** Whether the step that runs it asks only if it has suspended, and not for what. */
  givesFlag = false;

  constructor(code: Code, slots: Slots) {
    this.code = code;
    this.slots = slots;
    this.state = code.entry;
  }
}
