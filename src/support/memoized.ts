import type { NoInfer } from './no-infer.ts';

/** The entry for `key`, computed and kept the first time that it is asked for. */
export function memoized<K, V>(table: Map<K, V>, key: K, compute: () => NoInfer<V>): V {
  let value = table.get(key);
  if (value === undefined) {
    value = compute();
    table.set(key, value);
  }
  return value;
}
