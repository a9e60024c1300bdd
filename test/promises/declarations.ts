import { join } from 'node:path';
import { isIdentifier, isSourceFile, isVariableDeclaration } from 'typescript/ast/is';
import { API, SymbolFlags } from 'typescript/sync';
import { root } from '../support/workspace.ts';

/** The package's exports, and every declaration that they lead to, as a user's editor sees them. */
export function publicDeclarations() {
  const folder = join(root, 'dist/types');
  const entries = ['index.d.ts', 'passes/index.d.ts'].map((name) => join(folder, name));
  const api = new API({ cwd: root });
  try {
    const program = api.createProgram(entries, { types: [] });
    const { checker } = program.getProject();
    const [exports, passExports] = entries.map((entry) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))),
    );
    const texts = new Set();
    const reached = new Set([...exports, ...passExports]);
    for (const symbol of reached) {
      const target = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      for (const handle of target.declarations.filter(({ path }) => path.includes('/dist/types/'))) {
        const node = handle.resolve();
        if (!isVariableDeclaration(node) && !(node.parent && isSourceFile(node.parent))) continue;
        texts.add(`${target.name}\0${tidy(node.getText())}`);
        for (const named of checker.getSymbolAtLocation(identifiersIn(node))) if (named) reached.add(named);
      }
    }
    const names = [
      ...exports.map(({ name }) => `export ${name}`),
      ...passExports.map(({ name }) => `passes export ${name}`),
    ];
    return [...names.sort(), '', ...[...texts].sort().map((text) => text.split('\0')[1])];
  } finally {
    api.close();
  }
}

function identifiersIn(node, found = []) {
  if (isIdentifier(node)) found.push(node);
  node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

/** Without comments and paths, which promise nothing. */
function tidy(text) {
  return text
    .replace(/ *\/\*\*.*?\*\/\s*?\n?/gs, '')
    .replace(/^(export )?(declare )?|import\("[^"]*"\)\.|\n *#private;/g, '');
}
