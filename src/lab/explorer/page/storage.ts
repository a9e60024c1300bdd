// A browser may refuse its storage, by a setting or because it is full. The page works without it.

export const PREFIX = 'reifold/';

export function recall(key: string): string | undefined {
  return attempt(() => localStorage.getItem(PREFIX + key) ?? undefined);
}

/** Tells whether the browser took it. No `value` removes the entry. */
export function remember(key: string, value: string | undefined): boolean {
  const isDone = attempt(() => {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  });
  return isDone ?? false;
}

export function rememberedKeys(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

function attempt<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
