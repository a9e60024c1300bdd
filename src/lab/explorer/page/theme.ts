import { part } from './dom.ts';
import { recall, remember } from './storage.ts';

/** The theme is the system's until the user switches it. */
export function restoreTheme(): void {
  document.documentElement.style.colorScheme = recall('theme') ?? '';
  part('#theme').addEventListener('click', switchTheme);
}

export function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
  remember('theme', style.colorScheme);
}
