// Stands for src/lab/empty-page.ts under Node, where the page lies beside the compiler.
import { readFileSync } from 'node:fs';

export function emptyExplorerPage(): string {
  return readFileSync(new URL('explorer.html', import.meta.url), 'utf8');
}
