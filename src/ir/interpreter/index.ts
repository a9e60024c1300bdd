import type { IrFunction } from '../function.ts';
import { Helper } from '../helpers.ts';
import type { Instruction } from '../instruction.ts';
import type { System } from '../intrinsics/system.ts';
import type { Module } from '../module.ts';
import { FunctionPrinter } from '../text/index.ts';
import { Counts } from './counts.ts';
import { decode, type Observer } from './decode.ts';
import { type Completion, Machine } from './machine.ts';
import { classOf, type Exception } from './objects.ts';
import { Sandbox, type SandboxInputs } from './sandbox.ts';
import { typeChecker } from './type-checks.ts';
import { REAL_WORLD, type World } from './world.ts';

export type { Counts, Observer };

export interface InterpretOptions {
  /** Takes each line that the program prints, without its line break. */
  readonly print: (line: string) => void;
  /** Takes each line that it writes to standard error. By default they are dropped. */
  readonly log?: ((line: string) => void) | undefined;
  /** The program's command-line arguments. */
  readonly arguments?: readonly string[] | undefined;
  /** An absolute path, `/` by default. One that starts otherwise makes the host Windows. */
  readonly workingDirectory?: string | undefined;
  /** What `dart:io` works on. By default it is a sandbox, whose standard streams go to `print` and `log`. */
  readonly system?: System | undefined;
  readonly sandboxInputs?: SandboxInputs | undefined;
  /** The clocks and the random numbers. By default they are the real ones. */
  readonly world?: World | undefined;
  /** How many instructions may run. By default, there is no limit. */
  readonly maxSteps?: number | undefined;
  readonly observer?: Observer | undefined;
  /** Makes it a fault for a result not to have the type that its instruction claims. */
  readonly checkTypes?: boolean | undefined;
}

/** A finished program has a `status` if it set one other than zero, through `dart:io`. */
export type Ending =
  | { readonly kind: 'finished'; readonly status?: number }
  | { readonly kind: 'uncaught'; readonly className: string; readonly text: string; readonly stack: string }
  | { readonly kind: 'out-of-steps' }
  /** The module did what no correct one does, such as reading a field that an object lacks. */
  | { readonly kind: 'fault'; readonly message: string; readonly instruction: Instruction | undefined };

export type InterpretResult = Ending & { readonly counts: Counts };

/** Runs the `main` of a module that verifies, if it has one, and then its microtasks and timers, without waiting for them. */
export function interpret(module: Module, options: InterpretOptions): InterpretResult {
  const { print, log = () => {}, maxSteps = Number.POSITIVE_INFINITY, observer, checkTypes } = options;
  const observers = observer ? [observer] : [];
  const sandbox = new Sandbox(print, log, options.sandboxInputs);
  const machine = new Machine(module, {
    print: (line) => sandbox.output.writeLine(line),
    log: (line) => sandbox.errors.writeLine(line),
    system: options.system ?? sandbox,
    arguments: options.arguments ?? [],
    workingDirectory: options.workingDirectory ?? '/',
    world: options.world ?? REAL_WORLD,
    maxSteps,
    decode: (running, fn) => decode(running, fn, observers),
  });
  if (checkTypes) observers.push(typeChecker(machine));
  const ending: Ending = module.main
    ? endingOf(machine, runToEnd(machine, module.main))
    : { kind: 'finished' };
  sandbox.output.finish();
  sandbox.errors.finish();
  return { ...ending, counts: new Counts([...machine.codes.values()].flatMap(({ steps }) => steps)) };
}

/** Whether the module may be right, and has stopped only because it came to a foreign value. */
export function needsJavaScript({ instruction }: Extract<Ending, { kind: 'fault' }>): boolean {
  return instruction?.data.intrinsic?.isForeign === true;
}

/** Runs `main`, then the event loop, until no task is left or one of them does not return. */
function runToEnd(machine: Machine, main: IrFunction): Completion {
  let completion = machine.run(main, []);
  if (completion.kind !== 'returned') return completion;
  for (const task of machine.events.tasks()) {
    completion = machine.run(task.function, task.captures);
    if (completion.kind !== 'returned') break;
  }
  return completion;
}

function endingOf(machine: Machine, completion: Completion): Ending {
  switch (completion.kind) {
    case 'returned':
    case 'exited':
      return { kind: 'finished', ...(machine.exitStatus !== 0 && { status: machine.exitStatus }) };
    case 'threw':
      return uncaught(machine, completion.exception);
    case 'out-of-steps':
      return completion;
    case 'fault': {
      const { instruction, message } = completion;
      const fn = instruction?.block?.function;
      if (!fn) return completion;
      if (needsJavaScript(completion)) return { ...completion, message: `${message}, as '${fn.name}' does` };
      const printed = new FunctionPrinter(machine.module, fn).instruction(instruction);
      return { ...completion, message: `in ${fn.name}, at \`${printed}\`: ${message}` };
    }
  }
}

function uncaught(machine: Machine, exception: Exception): Ending {
  const { value, message } = exception;
  const ending = (className: string, text: string): Ending => ({
    kind: 'uncaught',
    className,
    text,
    stack: exception.stackText,
  });
  if (exception.isStackOverflow) return ending('StackOverflowError', 'Stack Overflow');
  if (value === null) return ending('Error', message);
  const { displayName } = classOf(machine.types, value);
  const describe = machine.module.functions.get(Helper.describeUncaught);
  const described = describe && machine.run(describe, [value]);
  if (described && described.kind !== 'returned' && described.kind !== 'threw')
    return endingOf(machine, described);
  const text = described?.kind === 'returned' ? described.value : undefined;
  return ending(displayName, typeof text === 'string' ? text : `Instance of '${displayName}'`);
}
