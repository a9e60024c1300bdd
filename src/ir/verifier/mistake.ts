/** What is wrong, in words, if anything is. */
export type Mistake = string | undefined;

export function firstMistake<T>(items: Iterable<T>, check: (item: T, index: number) => Mistake): Mistake {
  let index = 0;
  for (const item of items) {
    const mistake = check(item, index++);
    if (mistake) return mistake;
  }
  return undefined;
}

export function unless(holds: boolean, mistake: string): Mistake {
  return holds ? undefined : mistake;
}
