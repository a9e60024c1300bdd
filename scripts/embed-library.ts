// Embeds lib/ in the compiler, with an index that lets it parse only what a program reaches.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { indexLibraryFile } from '../src/frontend/syntax/index.ts';
import { SourceFile } from '../src/support/source.ts';

const root = new URL('../', import.meta.url);
const list = (folder: string): string[] => readdirSync(new URL(folder, root)).sort();

export function embedLibrary(): void {
  const libraries = list('lib').map((name) => [
    name,
    list(`lib/${name}`).map((file) => {
      const path = `lib/${name}/${file}`;
      const text = readFileSync(new URL(path, root), 'utf8');
      return { path, text, index: indexLibraryFile(new SourceFile(path, text)) };
    }),
  ]);
  writeFileSync(
    fileURLToPath(new URL('src/driver/library.generated.ts', root)),
    `import type { LibrarySources } from '../frontend/index.ts';

export const library: LibrarySources = JSON.parse(${JSON.stringify(JSON.stringify(Object.fromEntries(libraries)))});
`,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) embedLibrary();
