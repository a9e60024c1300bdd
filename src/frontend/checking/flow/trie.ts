/**
 * An immutable map from small whole numbers. A change copies one path, and a merge skips whatever
 * two maps share, so a branch costs as much as it changes, however many variables there are.
 */
export type Trie<V> = TrieNode<V> | undefined;

interface TrieNode<V> {
  readonly value: V | undefined;
  /** By the lowest digit of what is left of the key. */
  readonly children: readonly Trie<V>[];
}

const DIGIT_BITS = 3;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

export function lookup<V>(trie: Trie<V>, key: number): V | undefined {
  let node = trie;
  for (let rest = key; rest > 0; rest >>= DIGIT_BITS) node = node?.children[rest & DIGIT_MASK];
  return node?.value;
}

export function insert<V>(trie: Trie<V>, key: number, value: V): Trie<V> {
  if (key === 0) return { value, children: trie?.children ?? [] };
  const children = trie?.children.slice() ?? [];
  children[key & DIGIT_MASK] = insert(children[key & DIGIT_MASK], key >> DIGIT_BITS, value);
  return { value: trie?.value, children };
}

/**
 * Combines the values that differ. `keep` says what becomes of a key that only one map has: it
 * stays if that map is `either`, or the `first`, or else it goes.
 */
export function merge<V>(
  a: Trie<V>,
  b: Trie<V>,
  keep: 'either' | 'first' | 'neither',
  combine: (a: V, b: V) => V,
): Trie<V> {
  const lone = <T>(x: T | undefined, y: T | undefined): T | undefined => {
    if (keep === 'neither') return undefined;
    return keep === 'first' ? x : (x ?? y);
  };
  const visit = (x: Trie<V>, y: Trie<V>): Trie<V> => {
    if (x === y) return x;
    if (!x || !y) return lone(x, y);
    let value = x.value;
    if (value !== y.value) {
      value = value === undefined || y.value === undefined ? lone(value, y.value) : combine(value, y.value);
    }
    const children: Trie<V>[] = [];
    const count = Math.max(x.children.length, y.children.length);
    for (let digit = 0; digit < count; digit++) children.push(visit(x.children[digit], y.children[digit]));
    // Giving back a node that has not changed keeps it shared, for later merges to skip.
    const isSame = (node: TrieNode<V>): boolean =>
      node.value === value && children.every((child, digit) => child === node.children[digit]);
    return [x, y].find(isSame) ?? { value, children };
  };
  return visit(a, b);
}
