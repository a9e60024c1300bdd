// Embeds lib/ in the compiler, with an index that lets it parse only what a program reaches.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { indexLibraryFile } from '../src/frontend/syntax/index.ts';
import { SourceFile } from '../src/support/source.ts';

const root = new URL('../', import.meta.url);
const list = (folder: string): string[] => readdirSync(new URL(folder, root)).sort();

export function embedLibrary(): void {
  const libraries = list('lib').map(
    (name) => `${name}: [\n${list(`lib/${name}`).map((file) => embedded(`lib/${name}/${file}`))}]`,
  );
  writeFileSync(
    fileURLToPath(new URL('src/driver/library.generated.ts', root)),
    `import type { LibrarySources } from '../frontend/index.ts';

export const library: LibrarySources = {\n${libraries}};
`,
  );
}

/** The large parts are getters, because V8 spends nothing on a function that is not called. */
function embedded(path: string): string {
  const text = readFileSync(new URL(path, root), 'utf8');
  const { names, extensionMembers, regions } = indexLibraryFile(new SourceFile(path, text));
  const literal = JSON.stringify;
  return `{
  path: ${literal(path)},
  get text() { return ${literal(text)}; },
  index: {
    names: ${literal(names)},
    extensionMembers: ${literal(extensionMembers)},
    get regions() { return JSON.parse('${literal(regions)}'); },
  },
}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) embedLibrary();
