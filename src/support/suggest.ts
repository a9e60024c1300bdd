import { closest, distance } from 'fastest-levenshtein';

/** The candidate most like `name`, however far off. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const all = [...candidates];
  return all.length === 0 ? undefined : closest(name, all);
}

/** The candidate that `name` is plausibly a typing slip for. */
export function likelyMeant(name: string, candidates: Iterable<string>): string | undefined {
  const best = nearest(name, candidates);
  return best !== undefined && distance(name, best) <= Math.ceil(name.length / 3) ? best : undefined;
}
