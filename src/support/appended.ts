/**
 * The list with one more item, which may be a new array. V8 makes room for 17 items at the first `push`, and most
 * values have one or two users, and most blocks one or two edges.
 */
export function appended<T extends object>(list: T[], item: T): T[] {
  const first = list[0];
  if (first === undefined) return [item];
  if (list.length === 1) return [first, item];
  list.push(item);
  return list;
}
