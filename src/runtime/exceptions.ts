// An exception is an `Error`: one of the engine's own, or one that carries a Dart value. `foreign.ts` deals with the rest.
import { _describeUncaught } from './helpers.ts';

export interface Exception extends Error {
  /** The thrown value. No error of JavaScript's has a property of this name. */
  $dart?: Throwable | undefined;
  /** The program's stack trace object, once there is one. */
  trace?: object | undefined;
}

export type Throwable = { $firstThrow?: Exception } | boolean | number | string;

export function thrown(value: Throwable): Exception {
  const exception: Exception = new Error();
  exception.$dart = value;
  if (typeof value === 'object') value.$firstThrow ??= exception;
  return exception;
}

/** Capturing frames is costly, and needless where the trace or its text is at hand, as for an `await` that fails. */
export function thrownWithoutCapture(value: Throwable, trace: object | undefined, stack = ''): Exception {
  const exception: Exception = { $dart: value, trace, name: '', message: '', stack };
  if (typeof value === 'object') value.$firstThrow ??= exception;
  return exception;
}

export function throwWithTrace(value: Throwable, trace: object): never {
  throw Object.assign(thrown(value), { trace });
}

export function throwWithFrames(value: Throwable, frames: string): never {
  throw thrownWithoutCapture(value, undefined, `Error\n${frames}`);
}

export function thrownValue(exception: Exception): Throwable | null {
  return exception.$dart ?? null;
}

export function attachedTrace(exception: Exception): object | null {
  return exception.trace ?? null;
}

export function firstThrowOf(value: { $firstThrow?: Exception }): Exception | null {
  return value.$firstThrow ?? null;
}

/** V8 and JavaScriptCore speak of the call stack, SpiderMonkey of recursion. A pattern might find no room to compile. */
export function isStackOverflow({ message }: Exception): boolean {
  return message.includes('call stack') || message === 'too much recursion';
}

export function stackText(exception: Exception): string {
  return `${exception.stack}`.replace(/^\w*Error.*\n( +at thrown .*\n)?/, '');
}

/** Without the engine's own frames, such as a generator's `next`: they have no place, so what parses stacks stumbles on them. */
export function placedFrames(exception: Exception): string {
  return stackText(exception).replace(/\n +at .* \(<anonymous>\)/g, '');
}

export function reportUncaught(exception: Exception): void {
  const { $dart: value } = exception;
  let text = isStackOverflow(exception) ? 'Stack Overflow' : exception.message;
  try {
    if (value !== undefined) text = _describeUncaught(value);
  } catch {
    text = "an object whose 'toString' throws";
  }
  console.error(['Unhandled exception:', text, stackText(exception)].join('\n'));
  if (typeof process === 'object') process.exitCode = 1;
}

export function breakpoint(): void {
  // biome-ignore lint/suspicious/noDebugger: this is `debugger()` of dart:developer
  debugger;
}
