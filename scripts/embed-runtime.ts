// Embeds src/runtime in the compiler as JavaScript fragments, one for each top-level declaration or import of Node's.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Comment, type Node, parse, type Token, tokTypes } from 'acorn';
import { transform } from 'esbuild';
import { analyze } from 'eslint-scope';
import { TYPE_OBJECT_PROPERTIES } from '../src/backend/module/runtime-properties.ts';
import { Helper } from '../src/ir/helpers.ts';
import type { Fragment } from '../src/runtime/fragment.ts';

const folder = new URL('../src/runtime/', import.meta.url);
const OUTPUT = 'fragments.generated.ts';
const ECMA_VERSION = 2023;

interface Declaration {
  readonly name: string;
  readonly text: string;
  /** The names that it uses and does not declare, in order of first use. */
  readonly uses: readonly string[];
}

async function declarationsOf(file: string): Promise<Declaration[]> {
  const { code } = await transform(readFileSync(new URL(file, folder), 'utf8'), {
    loader: 'ts',
    target: 'node20',
    mangleProps: new RegExp(`^(${TYPE_OBJECT_PROPERTIES.join('|')})$`),
    mangleCache: Object.fromEntries(TYPE_OBJECT_PROPERTIES.map((name) => [name, `$${name}`])),
    // Fields are assigned in the constructor, so that V8 never sees them hold `undefined`.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  });
  return parse(code, { ecmaVersion: ECMA_VERSION, sourceType: 'module' })
    .body.filter((node) => node.type !== 'ImportDeclaration' || `${node.source.value}`.startsWith('node:'))
    .map((statement) => {
      const { start, end } =
        (statement.type === 'ExportNamedDeclaration' && statement.declaration) || statement;
      return declarationIn(tidied(code.slice(start, end)), file);
    });
}

function declarationIn(text: string, file: string): Declaration {
  const program = parse(text, { ecmaVersion: ECMA_VERSION, sourceType: 'module', ranges: true });
  const { globalScope } = analyze(program, { ecmaVersion: ECMA_VERSION, sourceType: 'module' });
  const [declared, other] = globalScope.childScopes[0].variables;
  if (!declared || other) throw new Error(`${file}: each statement must declare one name, unlike\n${text}`);
  const free: (Node & { name: string })[] = globalScope.through.map(({ identifier }) => identifier);
  const uses = free.sort((a, b) => a.start - b.start).map(({ name }) => name);
  return { name: declared.name, text, uses: [...new Set(uses)] };
}

/** Without the comments that esbuild keeps or adds, and with `undefined` for its `void 0`. */
function tidied(text: string): string {
  const edits: { start: number; end: number; replacement: string }[] = [];
  const tokens: Token[] = [];
  const comments: Comment[] = [];
  parse(text, { ecmaVersion: ECMA_VERSION, sourceType: 'module', onToken: tokens, onComment: comments });
  for (const { start, end } of comments) {
    edits.push({ start, end: text.length - text.slice(end).trimStart().length, replacement: '' });
  }
  for (const [index, { type, start }] of tokens.entries()) {
    const next = tokens[index + 1];
    if (type === tokTypes._void && next && text.slice(next.start, next.end) === '0') {
      edits.push({ start, end: next.end, replacement: 'undefined' });
    }
  }
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce(
      (edited, { start, end, replacement }) => edited.slice(0, start) + replacement + edited.slice(end),
      text,
    );
}

export async function embedRuntime(): Promise<void> {
  const files = readdirSync(folder).filter((file) => file.endsWith('.ts') && file !== OUTPUT);
  // A module keeps this order, and an initializer uses only what is above it in its own file.
  const declarations = (await Promise.all(files.sort().reverse().map(declarationsOf))).flat();
  const known = new Set([...declarations.map(({ name }) => name), ...Object.values(Helper)]);
  const fragments: Fragment[] = declarations.map(({ name, text, uses }) => ({
    name,
    text,
    needs: uses.filter((used) => known.has(used)),
  }));
  const globals = [...new Set(declarations.flatMap(({ uses }) => uses))].filter((used) => !known.has(used));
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
