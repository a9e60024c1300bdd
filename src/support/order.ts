/**
 * `roots` and all that they depend on, each after its dependencies; a cycle starts with the member
 * that was met first. Working in this order keeps lazy resolution shallow, however long the chains are.
 */
export function dependenciesFirst<T>(roots: readonly T[], dependenciesOf: (item: T) => readonly T[]): T[] {
  const entered = new Set<T>();
  const finished = new Set<T>();
  const pending = roots.toReversed();
  for (let item = pending.pop(); item !== undefined; item = pending.pop()) {
    // It is met again after its dependencies, or sooner if one of them leads back to it.
    if (entered.has(item)) {
      finished.add(item);
      continue;
    }
    entered.add(item);
    pending.push(item);
    for (const dependency of dependenciesOf(item)) pending.push(dependency);
  }
  return [...finished];
}
