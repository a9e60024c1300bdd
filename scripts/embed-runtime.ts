// Embeds src/runtime in the compiler as JavaScript fragments, one for each top-level declaration.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';
import { Helper } from '../src/ir/helpers.ts';
import type { Fragment } from '../src/runtime/fragment.ts';

const folder = new URL('../src/runtime/', import.meta.url);
const OUTPUT = 'fragments.generated.ts';
const DECLARATION = /^(?:function|class|const|let) ([\w$]+)/;

async function declarationsOf(file: string): Promise<string[]> {
  const { code } = await transform(readFileSync(new URL(file, folder), 'utf8'), {
    loader: 'ts',
    target: 'node20',
    // Fields are assigned in the constructor, so that V8 never sees them hold `undefined`.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  });
  return code
    .replaceAll(/^ *\/\*\*.*\*\/\n|\/\* @__PURE__ \*\/ /gm, '')
    .replaceAll('void 0', 'undefined')
    .split(/^export /m)
    .filter((text) => DECLARATION.test(text))
    .map((text) => text.trimEnd());
}

/** The words of a declaration that are neither in a plain string nor a property's name. */
function wordsOf(text: string): string[] {
  const code = text.replaceAll(/"[^"\n]*"|(?<!\.)\.[\w$]+/g, ' ');
  return [...new Set(code.match(/[A-Za-z_$][\w$]*/g))];
}

export async function embedRuntime(): Promise<void> {
  const files = readdirSync(folder).filter((file) => file.endsWith('.ts') && file !== OUTPUT);
  // A module keeps this order, and an initializer uses only what is above it in its own file.
  const texts = (await Promise.all(files.sort().reverse().map(declarationsOf))).flat();
  const declarations = texts.map((text) => ({ name: DECLARATION.exec(text)?.[1] ?? '', text }));
  const known = new Set([...declarations.map(({ name }) => name), ...Object.values(Helper)]);
  const fragments: Fragment[] = declarations.map(({ name, text }) => ({
    name,
    text,
    needs: wordsOf(text).filter((word) => word !== name && known.has(word)),
  }));
  const globals = wordsOf(texts.join('\n')).filter((word) => Object.hasOwn(globalThis, word));
  writeFileSync(
    fileURLToPath(new URL(OUTPUT, folder)),
    `import type { Fragment } from './fragment.ts';

export const fragments: readonly Fragment[] = ${JSON.stringify(fragments, undefined, 2)};

/** The globals that the fragments name. */
export const runtimeGlobals: readonly string[] = ${JSON.stringify(globals)};
`,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await embedRuntime();
