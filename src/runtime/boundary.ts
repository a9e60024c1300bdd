// What a library's adapters need: checks, wrappers, classes and collections on JavaScript's side.
import { type Exception, type Throwable, thrown } from './exceptions.ts';
import { defineForeign, escapedExceptions } from './foreign.ts';

type Callable = (this: unknown, ...inputs: unknown[]) => unknown;

export function refuse(value: unknown, place: string, expected: string): never {
  const type = typeof value;
  const kind = Array.isArray(value) ? 'an array' : type === 'function' ? 'a function' : 'an object';
  const text = type === 'string' ? JSON.stringify(value) : type === 'bigint' ? `${value}n` : value;
  throw TypeError(`${place} must be ${expected}, but is ${Object(value) === value ? kind : String(text)}`);
}

export function isPlainObject(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  // Each realm has an `Object.prototype` of its own.
  const prototype = Object.getPrototypeOf(value);
  return (
    prototype === null ||
    (Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf'))
  );
}

export function isBuiltIn(value: unknown, name: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${name}]`;
}

export function checkKeys(value: unknown = {}, place: string, known: string[], required: string[]): object {
  // A promise that was not awaited has no keys, and would pass for an empty object.
  if (typeof value !== 'object' || value === null || Symbol.iterator in value || !isBuiltIn(value, 'Object'))
    refuse(value, place, 'a plain object');
  for (const key in value)
    if (!known.includes(key))
      throw TypeError(`${place} has the key '${key}', but takes only ${known.join(', ')}`);
  for (const key of required) {
    const isGiven = key in Object.prototype ? Object.hasOwn(value, key) : key in value;
    if (!isGiven) throw TypeError(`${place} lacks the key '${key}'`);
  }
  return value;
}

/** A constructor that gives another object makes its subclass put the private field on that one. */
export class Blank {
  constructor(prototype: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is its purpose
    return Object.create(prototype);
  }
}

export class Wrapper extends Blank {
  readonly #object: object;

  constructor(prototype: object, object: object) {
    super(prototype);
    this.#object = object;
  }

  static open(value: unknown): object | null {
    return typeof value === 'object' && value !== null && #object in value ? value.#object : null;
  }
}

export function namedFunction(body: (self: unknown, inputs: unknown[]) => unknown, name: string): unknown {
  return {
    [name](...inputs: unknown[]) {
      return body(this, inputs);
    },
  }[name];
}

export interface SentClosure {
  $identity?: unknown[];
  /** The function that it stands for, or the wrapper that it has as an `Object`. */
  $wrapper?: unknown;
  /** The functions that it went out as, by declared type. */
  $sent?: Map<string, object>;
}

export function standFor(closure: SentClosure, original: unknown): void {
  closure.$identity = [original];
  closure.$wrapper = original;
}

export const sentClosures = new WeakMap<object, SentClosure>();

export function sendClosure(fresh: object, closure: SentClosure, key: string): unknown {
  if (typeof closure.$wrapper === 'function') return closure.$wrapper;
  closure.$sent ??= new Map();
  const sent = closure.$sent.get(key) ?? fresh;
  closure.$sent.set(key, sent);
  sentClosures.set(sent, closure);
  return sent;
}

/** Should the error come back, a Dart handler gets the value again, and whoever is beyond gets the same error. */
export function errorFor(
  cause: unknown,
  value: Throwable,
  text: string,
  frames: string,
  isTypeError: boolean,
): Error {
  const error = (isTypeError ? TypeError : Error)(text, { cause });
  if (frames) error.stack = `${error}\n${frames}`;
  const exception: Exception = Object.assign(thrown(value), { foreign: error });
  escapedExceptions.set(error, exception);
  return error;
}

export function defineClass(name: string, inherited: object, construct: Callable | undefined): unknown {
  const cls = class {
    constructor(...inputs: unknown[]) {
      if (new.target !== cls)
        throw TypeError(`${name} is a Dart class, which a JavaScript class cannot extend`);
      if (!construct) throw TypeError(`${name} has no constructor that JavaScript can call`);
      // biome-ignore lint/correctness/noConstructorReturn: a factory may give any wrapper
      return construct(...inputs) as object;
    }
  };
  Object.setPrototypeOf(cls.prototype, inherited);
  return Object.defineProperty(cls, 'name', { value: name });
}

/** For each class, the prototypes whose objects have it though they do not inherit from it. */
export const implementers = new WeakMap<object, object[]>();

export function implementClass(prototype: object, cls: { prototype: object }): void {
  const prototypes = implementers.get(cls) ?? [cls.prototype];
  implementers.set(cls, prototypes);
  prototypes.push(prototype);
  defineMethod(cls, Symbol.hasInstance, (value) =>
    prototypes.some((each) => Object.prototype.isPrototypeOf.call(each, value as object)),
  );
}

export function defineMethod(target: object, key: PropertyKey, value: Callable): void {
  Object.defineProperty(target, key, { value, writable: true, configurable: true });
}

export function defineIterator(target: object, symbol: symbol, iterableOf: Callable): void {
  defineMethod(target, symbol, function () {
    return Object(iterableOf.call(this))[symbol]();
  });
}

export function defineAccessors(target: object, key: string, get: Callable, set: Callable | undefined): void {
  // Without a setter, code that is not strict would lose the write in silence.
  set ??= () => {
    throw TypeError(`'${key}' is read-only`);
  };
  Object.defineProperty(target, key, { get, set, configurable: true });
}

export function freezeCollection(collection: object): void {
  const refuseWrite = (): never => {
    throw TypeError('this collection is a read-only copy');
  };
  if (collection instanceof Set || collection instanceof Map) {
    for (const key of [collection instanceof Set ? 'add' : 'set', 'delete', 'clear'])
      defineMethod(collection, key, refuseWrite);
  }
  Object.freeze(collection);
}

export class ObjectAsMap {
  readonly object: Record<string, unknown>;

  constructor(object: object) {
    this.object = object as Record<string, unknown>;
  }

  get size(): number {
    return Object.keys(this.object).length;
  }

  keys(): IterableIterator<string> {
    return Object.keys(this.object).values();
  }

  has(key: unknown): key is string {
    return typeof key === 'string' && Object.prototype.propertyIsEnumerable.call(this.object, key);
  }

  get(key: string): unknown {
    return this.object[key];
  }

  set(key: unknown, value: unknown): void {
    if (typeof key !== 'string') refuse(key, 'a key of a plain object', 'a string');
    if (this.has(key)) this.object[key] = value;
    else defineForeign(this.object, key, value);
  }

  delete(key: string): void {
    delete this.object[key];
  }

  clear(): void {
    for (const key of Object.keys(this.object)) this.delete(key);
  }
}

/** The `slice` of Node's `Buffer` would share the bytes. */
export function copyBytes(view: ArrayBufferView): unknown {
  const { buffer, byteOffset, byteLength } = view;
  const type = Reflect.get(globalThis, Reflect.get(view, Symbol.toStringTag));
  return new type(buffer.slice(byteOffset, byteOffset + byteLength));
}

/** A minifier renames a function, but must not change what a caller sees of it. */
export function keepName(exported: object, value: string): void {
  Object.defineProperty(exported, 'name', { value });
}
