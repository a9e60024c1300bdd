import type { Reference, Value } from './checks.ts';
import type { RuntimeType } from './types.ts';

interface Class {
  readonly prototype: object;
}

/** Shares methods without `extends`, so that each constructor sets all its fields and calls no other. */
export function inherit(cls: Class, superclass: Class): void {
  Object.setPrototypeOf(cls.prototype, superclass.prototype);
}

// Lists and closures have a function each, so that V8 sees few shapes at either store.
export function typedList(type: RuntimeType, elements: Value[] & Reference): Value[] {
  elements.$type = type;
  return elements;
}

export function constantList(elements: Value[], flags: number): Value[] {
  return Object.assign(elements, { $flags: flags });
}

export const identityHashes = new WeakMap<object, number>();

export let lastIdentityHash = 0;

export function identityHash(object: object): number {
  let hash = identityHashes.get(object);
  if (hash === undefined) {
    hash = lastIdentityHash = (lastIdentityHash + 0x278dde6d) & 0x3fffffff;
    identityHashes.set(object, hash);
  }
  return hash;
}

/** What a generator has suspended for. */
export function pendingAfter(step: IteratorResult<Value | undefined>): Value {
  return step.done ? null : (step.value ?? null);
}
