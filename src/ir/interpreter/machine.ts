import { memoized } from '../../support/memoized.ts';
import type { IrFunction } from '../function.ts';
import type { HelperName } from '../helpers.ts';
import type { Instruction } from '../instruction.ts';
import type { System } from '../intrinsics/system.ts';
import type { Module } from '../module.ts';
import { type Activation, DEEPEST_TRACE } from '../stack-trace.ts';
import type { TypeStore } from '../types/store.ts';
import { type Code, type Frame, GeneratorObject, type Slots, type Step } from './code.ts';
import { EventLoop } from './event-loop.ts';
import { Heap } from './heap.ts';
import { type ClosureObject, Exception, Fault, Instance, STACK_OVERFLOW, wrong } from './objects.ts';
import type { World } from './world.ts';

/** In slots. It allows some 100,000 small frames, ten times what Node gives compiled code. */
const STACK_LIMIT = 4_000_000;
const FRAME_OVERHEAD = 32;

/** How a call from outside ended. */
export type Completion =
  | { readonly kind: 'returned'; readonly value: unknown }
  | { readonly kind: 'threw'; readonly exception: Exception }
  | { readonly kind: 'exited' }
  | { readonly kind: 'out-of-steps' }
  | { readonly kind: 'fault'; readonly message: string; readonly instruction: Instruction | undefined };

export interface MachineOptions {
  readonly print: (line: string) => void;
  readonly log: (line: string) => void;
  readonly arguments: readonly string[];
  readonly workingDirectory: string;
  readonly system: System;
  readonly world: World;
  readonly maxSteps: number;
  readonly decode: (machine: Machine, fn: IrFunction) => Code;
}

/** Runs decoded functions: it keeps the frames, and moves control between them. */
export class Machine {
  readonly module: Module;
  readonly types: TypeStore;
  readonly heap: Heap;
  readonly print: (line: string) => void;
  readonly log: (line: string) => void;
  readonly arguments: readonly string[];
  readonly workingDirectory: string;
  readonly system: System;
  readonly world: World;
  exitStatus = 0;
  readonly events = new EventLoop<ClosureObject>();
  readonly codes = new Map<IrFunction, Code>();
  /** The exception that the handler being entered is to catch. */
  inFlight: Exception | undefined = undefined;
  readonly #options: MachineOptions;
  #steps = 0;
  #frame: Frame | undefined = undefined;
  #step: Step | undefined = undefined;
  #completion: Completion = { kind: 'out-of-steps' };

  constructor(module: Module, options: MachineOptions) {
    this.module = module;
    this.types = module.types;
    this.heap = new Heap(module);
    this.print = options.print;
    this.log = options.log;
    this.arguments = options.arguments;
    this.workingDirectory = options.workingDirectory;
    this.system = options.system;
    this.world = options.world;
    this.#options = options;
  }

  codeOf(fn: IrFunction): Code {
    return memoized(this.codes, fn, () => this.#options.decode(this, fn));
  }

  run(fn: IrFunction, values: readonly unknown[]): Completion {
    this.#frame = undefined;
    let resume = (): Step | undefined => this.call(undefined, fn, values);
    for (;;) {
      try {
        this.#loop(resume());
        return this.#completion;
      } catch (error) {
        const step = this.#step;
        if (error instanceof Fault)
          return { kind: 'fault', message: error.message, instruction: step?.instruction };
        // The host has run out of something, such as the length of a string, as it would under compiled code.
        // Or its parser has refused a JSON text.
        if (!(error instanceof RangeError || error instanceof SyntaxError) || !step) throw error;
        resume = () => this.raise(step, this.exception(null, error.message));
      }
    }
  }

  /** Starts a frame whose parameters are in `slots` already. */
  enter(call: Step | undefined, code: Code, slots: Slots): Step | undefined {
    if (call && code.function.isGenerator) return this.#answer(call, new GeneratorObject(code, slots));
    return this.#push(call, code, slots, undefined);
  }

  /**
   * Runs a generator. `call` gives the input of the `Await` at which that suspends, or else null. If nothing is `sent`,
   * it gives whether the generator has suspended.
   */
  resume(call: Step, generator: GeneratorObject, sent?: { readonly value: unknown }): Step | undefined {
    const { state, code, slots, waiting } = generator;
    if (state === 'running') return this.raise(call, this.exception(null, 'Generator is already running'));
    if (state === 'ended') return this.#answer(call, sent ? null : false);
    generator.givesFlag = !sent;
    if (waiting) slots[waiting.result] = sent?.value;
    return this.#push(call, code, slots, generator, state);
  }

  /** The same, but the `Await` at which it stands throws. */
  resumeThrowing(call: Step, generator: GeneratorObject, exception: Exception): Step | undefined {
    const { state, waiting } = generator;
    if (!waiting || typeof state === 'string') return wrong('the generator does not stand at an Await');
    const next = this.resume(call, generator, { value: null });
    return this.#frame?.generator === generator ? this.raise(waiting, exception) : next;
  }

  /** `pending` is the input of an `Await`, and null for a `Yield`. */
  suspend(step: Step, pending: unknown): Step | undefined {
    const generator = this.#frame?.generator ?? wrong('only a generator function can suspend');
    generator.state = step.next ?? 'ended';
    generator.waiting = pending === null ? undefined : step;
    return this.#pop(generator.givesFlag || pending);
  }

  #push(
    call: Step | undefined,
    code: Code,
    slots: Slots,
    generator: GeneratorObject | undefined,
    start: Step = code.entry,
  ): Step | undefined {
    const caller = this.#frame;
    const stackSize = (caller?.stackSize ?? 0) + slots.length + FRAME_OVERHEAD;
    if (call && stackSize > STACK_LIMIT) return this.raise(call, this.exception(null, STACK_OVERFLOW));
    this.#frame = { code, slots, caller, call, generator, stackSize };
    if (generator) generator.state = 'running';
    return start;
  }

  call(call: Step | undefined, fn: IrFunction, values: readonly unknown[]): Step | undefined {
    const code = this.codeOf(fn);
    const slots = code.initialSlots.slice();
    for (const [index, value] of values.entries()) slots[index] = value;
    return this.enter(call, code, slots);
  }

  /** Has a helper of the library throw on behalf of `step`. */
  fail(step: Step, helper: HelperName, ...values: unknown[]): Step | undefined {
    const fn = this.module.functions.get(helper) ?? wrong(`the helper ${helper} is not in the module`);
    return this.call(step, fn, values);
  }

  /** Ends the program, with no handler entered. */
  exit(status: number): undefined {
    this.exitStatus = status;
    this.#completion = { kind: 'exited' };
  }

  return(value: unknown): Step | undefined {
    const generator = this.#frame?.generator;
    if (!generator) return this.#pop(value);
    generator.state = 'ended';
    return this.#pop(generator.givesFlag ? false : null);
  }

  #pop(value: unknown): Step | undefined {
    const frame = this.#frame;
    this.#frame = frame?.caller;
    if (!frame?.caller || !frame.call) {
      this.#completion = { kind: 'returned', value };
      return undefined;
    }
    return this.#answer(frame.call, value);
  }

  /** Ends a step of the current frame. */
  #answer(step: Step, value: unknown): Step | undefined {
    if (this.#frame) this.#frame.slots[step.result] = value;
    return step.next;
  }

  /** An exception that starts here. One of the host has a message, and null for a value. */
  exception(value: unknown, message = ''): Exception {
    const stack: Activation[] = [];
    let step = this.#step;
    for (let frame = this.#frame; frame && stack.length < DEEPEST_TRACE; frame = frame.caller) {
      stack.push({ function: frame.code.function, span: step?.instruction.span });
      step = frame.call;
    }
    const exception = new Exception(value, message, stack);
    if (value instanceof Instance) value.firstThrow ??= exception;
    return exception;
  }

  /** Unwinds to the nearest handler. */
  raise(from: Step, exception: Exception): Step | undefined {
    let step: Step | undefined = from;
    for (let frame = this.#frame; frame && step; frame = this.#frame = frame.caller) {
      if (step.handler) {
        this.inFlight = exception;
        return step.handler(frame.slots);
      }
      if (frame.generator) frame.generator.state = 'ended';
      step = frame.call;
    }
    this.#completion = { kind: 'threw', exception };
    return undefined;
  }

  #loop(first: Step | undefined): void {
    const { maxSteps } = this.#options;
    let slots = this.#frame?.slots ?? [];
    for (let step = first; step !== undefined; ) {
      this.#steps += step.counted.length;
      if (this.#steps > maxSteps) {
        this.#completion = { kind: 'out-of-steps' };
        return;
      }
      this.#step = step;
      step.runs++;
      if (step.compute) {
        slots[step.result] = step.compute(slots);
        step = step.next;
      } else {
        step = step.transfer?.(slots);
        slots = this.#frame?.slots ?? slots;
      }
    }
  }
}
