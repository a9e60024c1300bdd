import type * as ast from '../syntax/ast.ts';

/** Any node inside a body. The kinds that no walk tells apart are left out of the union. */
export type Syntax =
  | ast.Statement
  | ast.CollectionElement
  | ast.ConstructorDeclaration
  | ast.ConstructorInitializer
  | ast.SwitchGroup
  | ast.CatchClause;

/** The nodes directly inside `node`, in no particular order. */
export function childrenOf(node: Syntax): Syntax[] {
  return Object.values(node).flat().filter(isSyntax);
}

function isSyntax(value: unknown): value is Syntax {
  return typeof value === 'object' && value !== null && 'kind' in value;
}
