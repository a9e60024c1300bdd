// The boundary with JavaScript, which may throw anything, and must never get hold of an object of the program.
import type { Exception } from './exceptions.ts';
import { _describeUncaught } from './helpers.ts';

/** Stands for what JavaScript threw, which gets no property of the program's. */
export interface ForeignException extends Exception {
  foreign: unknown;
}

/** The exception behind each `Error` that JavaScript was given for one. */
export const escapedExceptions = new WeakMap<object, Exception>();

/** What a handler gets, in a module that calls JavaScript. */
export function caught(foreign: unknown): Exception | ForeignException {
  const object = Object(foreign);
  if (Object.hasOwn(object, '$dart')) return object;
  const isError = foreign instanceof Error;
  const name = object === foreign ? 'a JavaScript object' : String(foreign);
  return (
    escapedExceptions.get(object) ?? {
      $dart: undefined,
      foreign,
      name,
      message: isError ? `${foreign.message}` : name,
      stack: isError ? `${foreign.stack}` : '',
    }
  );
}

/** What JavaScript gets for an exception. The text is made when it is read, since that runs the program's code. */
export function escaping(exception: Exception | ForeignException): unknown {
  if ('foreign' in exception) return exception.foreign;
  const get = (): string => _describeUncaught(exception.$dart);
  const error = Object.defineProperty(new Error(), 'message', { get, configurable: true });
  // The text of an exception names its class already.
  error.name = '';
  escapedExceptions.set(error, exception);
  return error;
}

export function foreignFunction(body: (self: unknown, inputs: unknown[]) => unknown): unknown {
  return function (this: unknown, ...inputs: unknown[]) {
    try {
      return body(this, inputs);
    } catch (exception) {
      throw escaping(caught(exception));
    }
  };
}

export function throwForeign(value: unknown): never {
  throw value;
}

export function isForeignObject(value: unknown): boolean {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

export function defineForeign(object: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

export const boxes = new WeakMap<object, object>();

export function binaryKind(value: unknown): string {
  const isBinary =
    ArrayBuffer.isView(value) ||
    value instanceof ArrayBuffer ||
    value instanceof (globalThis.SharedArrayBuffer ?? ArrayBuffer);
  return isBinary ? Reflect.get(value, Symbol.toStringTag) : '';
}

/** The operands are any values, which each operator converts in its own way. */
export function operate(operator: string, a: number, b: number): unknown {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return a % b;
    case '**':
      return a ** b;
    case '>>>':
      return a >>> b;
    case '<':
      return a < b;
    case '<=':
      return a <= b;
    case '>':
      return a > b;
    case '>=':
      return a >= b;
    case '&&':
      return a && b;
    case '||':
      return a || b;
    default:
      // biome-ignore lint/suspicious/noDoubleEquals: this is `equals` of dart:js_interop
      return a == b;
  }
}

/** Apart from its callers, so that no bundler takes the name for that of a file to include. */
export function importForeign(name: string): Promise<unknown> {
  return import(name);
}
