// Compares and updates the copies that JavaScript holds of a library's collections.
import { isPlainObject, ObjectAsMap } from './boundary.ts';

/** From each copy inside a copy to the collection that it was made of. */
type Parts = Map<unknown, unknown> | null;

/**
 * The caller may hold any part of `target`, so a part of the same collection stays, and takes the new one's place in
 * `sourceParts`. Gives whether `source` is flat.
 */
export function refill(target: object, source: object, targetParts: Parts, sourceParts: Parts): boolean {
  const copiesOf = new Map<unknown, unknown[]>();
  for (const [copy, collection] of [...(targetParts ?? [])].reverse()) {
    const copies = copiesOf.get(collection) ?? [];
    copiesOf.set(collection, copies);
    if (!Object.isFrozen(copy)) copies.push(copy);
  }
  const places = new Map<unknown, unknown>([[source, target]]);
  let isFlat = true;
  const placeOf = (part: unknown): unknown => {
    if (typeof part !== 'object' || !contentsOf(part) || targetParts?.has(part)) return part;
    isFlat = false;
    if (places.has(part)) return places.get(part);
    const collection = sourceParts?.get(part);
    const old = copiesOf.get(collection)?.pop();
    const place = old && isOfSameKind(old, part) ? old : part;
    if (collection) sourceParts?.delete(part);
    if (collection) sourceParts?.set(place, collection);
    if (sourceParts) places.set(part, place);
    return place;
  };
  for (const [from, to] of places) assignContents(to, contentsOf(from)?.map(placeOf));
  return isFlat;
}

/** It writes only what differs: a loop over a `Map` that was cleared and filled would start anew. */
export function assignContents(target: unknown, contents: unknown[] | undefined): void {
  if (!contents || target instanceof Date) return;
  if (Array.isArray(target)) {
    for (let index = 0; index < contents.length; index++)
      if (index >= target.length || !Object.is(target[index], contents[index]))
        target[index] = contents[index];
    if (target.length > contents.length) target.length = contents.length;
    return;
  }
  const table = target instanceof Set || target instanceof Map ? target : new ObjectAsMap(target as object);
  const step = table instanceof Set ? 1 : 2;
  let index = 0;
  for (const key of [...table.keys()]) {
    if (index < contents.length && Object.is(key, contents[index])) index += step;
    else table.delete(key);
  }
  for (index = 0; index < contents.length; index += step) {
    const [key, value] = [contents[index], contents[index + 1]];
    if (table instanceof Set) table.add(key);
    else if (!table.has(key) || !Object.is(table.get(key as string), value)) table.set(key, value);
  }
}

export function isOfSameKind(first: unknown, second: unknown): boolean {
  return Object.getPrototypeOf(first) === Object.getPrototypeOf(second);
}

/** Whether two copies of one collection may have these in the same place. */
export function areMadeAnew(first: unknown, second: unknown): boolean {
  if (Object(first) !== first || Object(second) !== second) return false;
  if (ArrayBuffer.isView(first)) return isOfSameKind(first, second) && String(first) === String(second);
  return [first as object, second as object].every(
    (value) =>
      value instanceof Promise ||
      value instanceof ArrayBuffer ||
      Object.hasOwn(value, Symbol.iterator) ||
      Object.hasOwn(value, Symbol.asyncIterator),
  );
}

export function contentsOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return [...value].flat();
  if (value instanceof Date) return [value.getTime()];
  return isPlainObject(value) ? Object.entries(value as object).flat() : undefined;
}

/** Of two copies of a collection. Each has promises and iterables of its own, which only the strict test tells apart. */
export function haveSameContents(first: unknown, second: unknown, isStrict: boolean): boolean {
  const compared = new Map<unknown, Set<unknown>>();
  const pairs = [[first, second]];
  for (const [a, b] of pairs) {
    if (Object.is(a, b) || compared.get(a)?.has(b)) continue;
    compared.set(a, (compared.get(a) ?? new Set()).add(b));
    const [ours, theirs] = [contentsOf(a), contentsOf(b)];
    if (ours?.length !== theirs?.length) return false;
    // A `Map` that has lost its last key that is no string would now be made as a plain object.
    if (ours ? a !== first && !isOfSameKind(a, b) : isStrict || !areMadeAnew(a, b)) return false;
    if (!ours || !theirs) continue;
    for (let index = 0; index < ours.length; index++)
      if (!Object.is(ours[index], theirs[index])) pairs.push([ours[index], theirs[index]]);
  }
  return true;
}
